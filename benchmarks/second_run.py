"""What a student's second `pytest` costs on a solved exercise."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import GRADER, command, medians
from grader.course.catalog import Course, Exercise

# As in a student's environment, which has none of the plugins of the kit's own tests.
# The kit keeps NumPy to one thread, which is cheaper to start, so the empty test gets that too.
_PYTEST = ("env", "OPENBLAS_NUM_THREADS=1", sys.executable, "-mpytest", "--disable-plugin-autoload")


def second_runs(
    course: Course, scratch: Path, times: int = 7
) -> Iterator[tuple[str, float, float]]:
    """Each exercise, with its CPU seconds and those of an empty test that imports NumPy."""
    solved, empty = scratch / "second-run", scratch / "empty-test"
    command([GRADER, "release", solved], course.root)
    empty.mkdir()
    (empty / "test_empty.py").write_text("import numpy\n\ndef test_nothing():\n    pass\n")
    nothing = partial(command, _PYTEST, empty)
    nothing()
    for exercise in course.exercises:
        shutil.copy(exercise.reference, Exercise(solved, exercise.name).work)
        checks = partial(command, [*_PYTEST, f"exercises/{exercise.name}"], solved)
        checks()
        ours, theirs = medians(checks, nothing, times=times)
        yield exercise.name, ours.cpu, theirs.cpu
