"""The files at the top of a release or a copied course, which come from `templates/`."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.course.catalog import Exercise

TEMPLATES = Path(__file__).with_name("templates")
SET_UP = "grader/set_up.py"  # Only a release has this file.


def from_template(name: str, **values: object) -> bytes:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return templates.get_template(f"{name}.in").render(values).encode()


def front_matter(first: Exercise, notebooks: bool) -> dict[str, bytes]:
    values = {"first": first, "number": first.name.partition("_")[0], "notebooks": notebooks}
    return {
        name: from_template(Path(name).name.lstrip("."), **values)
        for name in ("README.md", "conftest.py", "pyproject.toml", ".gitignore", SET_UP)
    }
