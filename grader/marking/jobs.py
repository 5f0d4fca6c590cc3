"""The unit of work, the same on one core, in a pool and on a cluster."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from grader.sandbox.choice import Sandbox


class Setup(NamedTuple):
    """All that decides a grade, apart from the student's file and the course's own."""

    root: str  # The course's folder.
    exercises: tuple[str, ...]
    seed: int
    sandbox: Sandbox = "auto"
    time_factor: float = 1.0  # Multiplies every task's time limit.
    memory_mb: int = 512
    detailed: bool = False  # Describe every check in full, for the instructor.


class Job(NamedTuple):
    """One student's file for one exercise."""

    student: str
    exercise: str
    source: str


def by_student(jobs: Iterable[Job]) -> Iterator[tuple[Job, ...]]:
    """A student's files, which must come one after another, are marked together."""
    return (tuple(own) for _, own in groupby(jobs, lambda job: job.student))
