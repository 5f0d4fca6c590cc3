"""Which estimators a course has: the public classes of each exercise's `estimators.py`."""

import runpy
from functools import cache
from typing import Any

from grader.common.errors import KataError
from grader.course.catalog import Course, Exercise
from grader.course.files import course_imports
from grader.source.statements import split
from grader.source.text import decode


@cache
def course() -> Course:
    """The one around us when it was first asked for, wherever the program goes after that."""
    return Course.locate()


@cache
def homes() -> dict[str, Exercise]:
    return homes_in(course())


def homes_in(course: Course) -> dict[str, Exercise]:
    """Each estimator's exercise. No file is run, so a faulty one spoils no other's estimators."""
    found: dict[str, Exercise] = {}
    for exercise in course.exercises:
        for name in names_in(exercise):
            if (first := found.setdefault(name, exercise)) != exercise:
                raise KataError(f"Both {first.name} and {exercise.name} have an estimator {name}.")
    return found


def names_in(exercise: Exercise) -> list[str]:
    source = decode(exercise.estimators.read_bytes()) if exercise.estimators.is_file() else ""
    classes = (name for each in split(source) if each.is_class for name in each.binds)
    return [name for name in classes if name.isidentifier() and name[0].isupper()]


def estimator(name: str) -> Any:
    return _loaded(homes()[name])[name]


def load(exercise: Exercise) -> dict[str, Any]:
    with course_imports(exercise.root):
        names = runpy.run_path(str(exercise.estimators))
    classes = {name: names[name] for name in names_in(exercise)}
    for each in classes.values():
        each.__module__ = "grader.library"  # Where pickle will look for it, in any process.
    return classes


_loaded = cache(load)
