"""Which of a course's files students get. A file goes out only if a rule here names it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.common.files import contents, is_within
from grader.course.catalog import MANIFEST, PACKAGE, Course, Exercise
from grader.course.files import files_below
from grader.course.identity import MARK, mark_of
from grader.source.text import decode

STUDENTS_HALF = (
    "common", "source", "verdicts", "course", "reading", "runner", "checks", "practice",
    "library", "comparison", "notebooks", "cli",
)  # fmt: skip
FOLDERS = ("exercises", "solutions", "data")
PAGES = ("LICENSE", "exercises/README.md", "docs/glossary.md", "docs/library.md", "data/README.md")
TABLES = (".csv", ".npy", ".npz", ".tsv", ".txt")
PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg")


def runtime_files() -> dict[str, bytes]:
    """The students' half of `grader`, by path from the top of a release."""
    packages = (path for package in STUDENTS_HALF for path in files_below(PACKAGE / package))
    return contents([*PACKAGE.glob("__*__.py"), *packages], PACKAGE.parent)


def course_marks(exercises: Sequence[Exercise]) -> dict[str, bytes]:
    return {f"exercises/{each.name}/{MARK}": mark_of(each).encode() for each in exercises}


def course_files(
    course: Course, exercises: Sequence[Exercise], also: Iterable[Path] = ()
) -> list[Path]:
    """Lessons, checks and figures, with the helpers and data that they name. Never a stub."""
    files = [path for exercise in exercises for path in _exercise_files(exercise)]
    files += [path for page in PAGES if (path := course.root / page).is_file()]
    files += also
    files += _helpers(course.root / "exercises" / "shared", files)
    return files + _named_in(files, (course.root / "data").rglob("*"), TABLES + PICTURES)


def _exercise_files(exercise: Exercise) -> list[Path]:
    files = [exercise.folder / MANIFEST, exercise.recorded, exercise.visible_suite]
    optional = (exercise.lesson, exercise.figure_script, exercise.figure_image, exercise.estimators)
    files += [path for path in optional if path.is_file()]
    others = set(exercise.folder.iterdir()) - {*files, exercise.own_figure, exercise.own_animation}
    return files + _named_in(files, others, TABLES + PICTURES)


def _helpers(folder: Path, users: list[Path]) -> list[Path]:
    """The modules in `folder` that these files import, directly or through one another."""
    found: list[Path] = []
    while users:
        imports = re.findall(
            r"\bexercises\.shared(?:\.(\w+)| import (\([^)]*|.*))", _text_of(users)
        )
        names = set(re.findall(r"\w+", " ".join(map(" ".join, imports))))
        users = sorted({path for path in folder.glob("*.py") if path.stem in names} - {*found})
        found += users
    return found


def _named_in(files: list[Path], candidates: Iterable[Path], suffixes: Sequence[str]) -> list[Path]:
    text = _text_of(files)
    return sorted(
        path
        for path in candidates
        if path.suffix.lower() in suffixes
        and re.search(rf"(?<![\w.-]){re.escape(path.name)}", text)
    )


def _text_of(paths: Iterable[Path]) -> str:
    return "\n".join(decode(path.read_bytes()) for path in paths if path.suffix in (".md", ".py"))


def is_part_of(course: Course, target: Path) -> bool:
    parts = [PACKAGE, *(course.root / folder for folder in FOLDERS)]
    return any(is_within(target, part) for part in parts)
