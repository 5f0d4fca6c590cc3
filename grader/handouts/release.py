"""Write the students' copy of a course, as a folder or a zip, with nothing from `solutions/`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.common.errors import UsageError
from grader.common.files import contents, write_whole, write_zip
from grader.course.catalog import PACKAGE, Course, Exercise
from grader.course.work import blank, lay_out
from grader.handouts.contents import FOLDERS, course_files, course_marks, runtime_files
from grader.handouts.links import mend_links
from grader.handouts.notebook import notebook_bytes
from grader.marking.reference import Reference
from grader.source.text import decode

TEMPLATES = Path(__file__).with_name("templates")
SET_UP = "grader/set_up.py"  # Only a release has this file.

Files = dict[str, bytes]  # By path from the top of the release.


def release(
    course: Course, exercises: Sequence[Exercise], target: Path, *, notebooks: bool = False
) -> list[Path]:
    """Returns the files in `target` that hold someone's work, and so were left alone."""
    if is_part_of(course, target) or Course(target).has_solutions:
        raise UsageError(
            f"{target} is part of a course with its solutions. Release into a folder of its own."
        )
    for exercise in exercises:
        if blank(exercise, exercise.work).decode() != Reference(exercise).stub():
            raise UsageError(f"{exercise.name} is older than its solution. Run `grader build`.")
    files = runtime_files() | course_marks(exercises) | _front_matter(exercises[0], notebooks)
    files |= contents(course_files(course, exercises), course.root)
    earlier = Course(target)
    work = {_inside(course, e.work): _inside(course, e.notebook) for e in exercises}
    present = {*files, *(work.values() if notebooks else work)}
    present |= {_inside(earlier, path) for path in target.glob("exercises/*/*")}
    mend = partial(mend_links, present=present, renamed=work if notebooks else {})
    for name in [name for name in files if name.endswith(".md")]:
        files[name] = mend(decode(files[name]), name).encode()
    for exercise in exercises if notebooks else ():
        name = _inside(course, exercise.blank_notebook)
        files[name] = notebook_bytes(exercise, partial(mend, page=name))
    if is_zip(target):
        write_zip(target, files.items(), kind="release")
        return []
    return _write_folder(files, target, exercises)


def is_zip(target: Path) -> bool:
    return target.suffix.lower() == ".zip"


def is_part_of(course: Course, target: Path) -> bool:
    parts = [PACKAGE, *(course.root / folder for folder in FOLDERS)]
    return any(map(target.resolve().is_relative_to, parts))


def from_template(name: str, **values: object) -> bytes:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return templates.get_template(f"{name}.in").render(values).encode()


def _front_matter(first: Exercise, notebooks: bool) -> Files:
    values = {"first": first, "number": first.name.partition("_")[0], "notebooks": notebooks}
    return {
        name: from_template(Path(name).name.lstrip("."), **values)
        for name in ("README.md", "conftest.py", "pyproject.toml", ".gitignore", SET_UP)
    }


def _write_folder(files: Files, target: Path, exercises: Sequence[Exercise]) -> list[Path]:
    if target.is_file():
        raise UsageError(f"{target} is a file. Name a folder, or a file that ends in .zip.")
    if not (target / SET_UP).exists():
        if in_the_way := [name for name in files if (target / name).exists()]:
            raise UsageError(
                f"{target} is not an earlier release, and its {in_the_way[0]} would be "
                "overwritten. Choose a new folder."
            )
        write_whole(target / SET_UP, files[SET_UP])  # First, so that a cut-short run can resume.
    kept = []
    for exercise in exercises:
        released = Exercise(target, exercise.name)
        for path in (released.folder / exercise.filename, released.notebook):
            if path.is_file() and path.read_bytes() == blank(released, path):
                path.unlink()  # Nobody has typed in it, so it makes way for today's.
            elif path.exists():
                kept.append(path)
        released.blank_notebook.unlink(missing_ok=True)
    for name, data in files.items():
        write_whole(target / name, data)
    lay_out(Course(target))
    return kept


def _inside(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()
