"""The files that an exercise's suites may use, wherever they run, and how they import them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from grader.course.catalog import Exercise

_COURSE_MODULES = ("exercises", "solutions")


def files_below(folder: Path) -> Iterator[Path]:
    """In a fixed order, without hidden files and Python's caches."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "__pycache__")
        yield from (Path(parent, name) for name in sorted(names) if name[0] != ".")


def visible_suite_files(exercise: Exercise) -> list[Path]:
    """The shared helpers, the data, and the exercise's folder but for its lesson and the work."""
    folders = (exercise.folder, exercise.root / "exercises" / "shared", exercise.root / "data")
    lesson = {exercise.lesson, exercise.figure_script, exercise.figure_image, exercise.estimators}
    lesson.update(exercise.lesson_pictures)
    work = {exercise.work, exercise.notebook, exercise.blank_notebook}
    work |= {exercise.own_figure, exercise.own_animation}
    return [path for each in folders for path in files_below(each) if path not in lesson | work]


def suite_files(exercise: Exercise) -> list[Path]:
    """All that grading needs: the above, and the solutions but for the other right answers."""
    folders = (exercise.secrets, exercise.root / "solutions" / "shared")
    answers = set(exercise.other_answers)
    secret = [path for each in folders for path in files_below(each) if path not in answers]
    return visible_suite_files(exercise) + secret


@contextmanager
def course_imports(root: Path) -> Iterator[None]:
    """Inside, `exercises.shared` is this course's, as it is on disk now. After, all is restored."""
    path, modules = sys.path[:], _forget_course_modules()
    sys.path.insert(0, str(root))
    try:
        yield
    finally:
        _forget_course_modules()
        sys.modules.update(modules)
        sys.path[:] = path


def _forget_course_modules() -> dict[str, ModuleType]:
    names = [name for name in list(sys.modules) if name.partition(".")[0] in _COURSE_MODULES]
    return {name: sys.modules.pop(name) for name in names}
