"""The files that released pages link to, such as slides. They go out too, unless secret."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from grader.common.files import is_within
from grader.course.catalog import Course, Exercise
from grader.course.files import files_below
from grader.course.work import read_source
from grader.handouts.contents import PICTURES
from grader.handouts.links import files_linked_in
from grader.marking.reference import BEGIN
from grader.source.stubs import written_tasks
from grader.source.text import decode

PUBLIC_FOLDERS = ("exercises", "data", "docs")
# No gradebook, roster or setting is of these kinds, so they may come from any other folder too.
DOCUMENTS = (".key", ".mp4", ".odp", ".pdf", ".ppt", ".pptx", *PICTURES)


def attachments(
    course: Course, exercises: Sequence[Exercise], released: Collection[Path]
) -> tuple[list[Path], list[str]]:
    """The further files to release, and a warning for each that must be left out."""
    found: list[Path] = []
    warnings = []
    held_back = [each.folder for each in course.exercises if each not in exercises]
    seen = {course.root / "README.md", *released}
    seen |= {path for each in exercises for path in (each.work, each.notebook)}
    pages = [path for path in released if path.suffix == ".md"]
    for page in pages:  # The list grows, as a linked page may link further.
        for address in files_linked_in(decode(page.read_bytes())):
            path = Path(os.path.normpath(page.parent / address))
            if any(each.is_relative_to(path) for each in seen):
                continue
            seen.add(path)
            is_held_back = any(is_within(path, folder) for folder in held_back)
            if is_held_back or _is_in_removed_exercise(course, path):
                continue
            if reason := _why_not(course, path):
                name = page.relative_to(course.root).as_posix()
                warnings.append(f"{name} links to {address}, which is left out: {reason}.")
            else:
                found.append(path)
                pages += [path] * (path.suffix == ".md")
    return found, warnings


def is_in_solutions(course: Course, path: Path) -> bool:
    return is_within(path, course.root / "solutions")


def _is_in_removed_exercise(course: Course, path: Path) -> bool:
    """The index, and other lessons, may still link to one."""
    return path.parent.parent == course.root / "exercises" and not path.parent.exists()


def _why_not(course: Course, path: Path) -> str | None:
    if is_in_solutions(course, path):
        return "it is in solutions/"
    if not path.is_file():
        return "it is a folder" if path.is_dir() else "there is no such file"
    for place, root in ((path, course.root), (path.resolve(), course.root.resolve())):
        if not place.is_relative_to(root):
            return "it is outside the course"
        parts = place.relative_to(root).parts
        if any(part.startswith(".") for part in parts):
            return "it is hidden"
        if parts[0] not in PUBLIC_FOLDERS and place.suffix.lower() not in DOCUMENTS:
            return "a file of its kind must be in exercises/, data/ or docs/"
    return "it holds answers" if _holds_answers(course, path) else None


def _holds_answers(course: Course, path: Path) -> bool:
    data = path.read_bytes()
    secrets = files_below(course.root / "solutions")
    if BEGIN.encode() in data or any(
        each.stat().st_size == len(data) and each.read_bytes() == data for each in secrets
    ):
        return True
    tasks = {task for exercise in course.exercises for task in exercise.all_task_names}
    may_be_code = path.suffix in (".ipynb", ".md", ".py", ".txt")
    return may_be_code and bool(written_tasks(read_source(path), tasks))
