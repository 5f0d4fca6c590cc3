"""Spread jobs over this machine's cores."""

import gc
from collections.abc import Generator, Iterable
from contextlib import closing

from grader.marking.jobs import Job, Setup, by_student
from grader.marking.marker import Marker
from grader.marking.workers import Workers
from grader.verdicts.results import ExerciseResult

Graded = tuple[Job, ExerciseResult]


def grade_all(setup: Setup, jobs: Iterable[Job], workers: int) -> Generator[Graded]:
    """Yield results in any order."""
    with closing(Marker(setup)) as marker:
        # Imports make a great many objects and no garbage. Freezing them also keeps the collector
        # from touching, and so copying, the pages that forked workers share.
        gc.disable()
        try:
            marker.get_ready()
        finally:
            gc.freeze()
            gc.enable()
        if workers == 1:
            for own in by_student(jobs):
                yield from zip(own, marker.mark_together(own), strict=True)
        else:
            marker.launchers.close()  # Each worker starts its own.
            with closing(Workers(marker, workers)) as pool:
                yield from pool.grade(by_student(jobs))
