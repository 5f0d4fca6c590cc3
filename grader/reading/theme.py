"""The pages' templates, style sheet, script and font."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pygments.formatters import HtmlFormatter

from grader.common.markup import prose
from grader.course.files import files_below

_HERE = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["prose"] = prose


def fill(template: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")


def fill_file(template: Path, **values: object) -> bytes:
    """One that is kept elsewhere, since students get all of ours."""
    return _TEMPLATES.from_string(template.read_text(encoding="utf-8")).render(values).encode()


def style_sheet() -> bytes:
    light, dark = (
        "\n".join(HtmlFormatter(style=name).get_token_style_defs("pre"))
        for name in ("xcode", "github-dark")
    )
    return fill("page.css", light_code=light, dark_code=dark)


def assets() -> dict[str, bytes]:
    files = {f"assets/{path.name}": path.read_bytes() for path in files_below(_HERE / "assets")}
    return files | {"assets/page.css": style_sheet()}
