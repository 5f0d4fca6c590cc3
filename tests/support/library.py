"""A student's folder with answers in place, and the library that runs on it."""

import shutil
from contextlib import contextmanager

import pytest

from grader.course.catalog import Course
from grader.library import finding
from tests.support.commands import ROOT

COURSE = Course(ROOT)
HOMES = finding.homes_in(COURSE)


def answered(root, choose=lambda exercise: exercise.reference):
    """`choose` gives each exercise's answer, or None to leave the stub."""
    for part in ("exercises", "data"):
        shutil.copytree(ROOT / part, root / part, ignore=shutil.ignore_patterns("*.png", "__py*"))
    for exercise in COURSE.exercises:
        if answer := choose(exercise):
            shutil.copy(answer, root / exercise.work.relative_to(ROOT))
    return root


@contextmanager
def library_of(root):
    """`grader.library`, as if Python had been started in this folder."""
    import grader.library

    def forget():
        finding.course.cache_clear()
        finding.homes.cache_clear()

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MLKATA_COURSE", str(root))
        forget()
        try:
            yield grader.library
        finally:
            forget()
