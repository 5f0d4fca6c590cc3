"""Make an editable copy of a whole course, with fresh stubs."""

from pathlib import Path

from grader.common.errors import UsageError
from grader.common.files import write_whole
from grader.course.catalog import Course
from grader.course.files import files_below
from grader.course.work import lay_out
from grader.handouts.contents import FOLDERS, PAGES, is_part_of
from grader.handouts.front_matter import from_template

_SETTINGS = {
    "conftest.py": "conftest.py",
    "pyproject.toml": "pytest.toml",
    ".gitignore": "gitignore",
}


def duplicate(course: Course, target: Path) -> None:
    if is_part_of(course, target):
        raise UsageError(f"{target} is inside the course that would be copied. Choose another.")
    if target.is_file() or any(not path.name.startswith(".") for path in target.glob("*")):
        raise UsageError(f"{target} is not an empty folder. Choose a new one.")
    for path in _files_of(course):
        write_whole(target / path.relative_to(course.root), path.read_bytes())
    for name, template in _SETTINGS.items():
        if not (target / name).exists():
            write_whole(target / name, from_template(template))
    lay_out(Course(target))


def _files_of(course: Course) -> list[Path]:
    typed_in = {exercise.work for exercise in course.exercises if exercise.recorded.exists()}
    typed_in |= {
        path for each in course.exercises for path in (each.own_figure, each.own_animation)
    }
    inside = (path for folder in FOLDERS for path in files_below(course.root / folder))
    pages = filter(Path.is_file, (course.root / page for page in PAGES))
    return sorted({*inside, *pages} - typed_in)
