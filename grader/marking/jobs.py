"""The unit of work, the same on one core, in a pool and on a cluster."""

from typing import NamedTuple


class Setup(NamedTuple):
    """All that decides a grade, apart from the student's file and the course's own."""

    root: str  # The course's folder.
    exercises: tuple[str, ...]
    seed: int
    confined: bool = True
    time_factor: float = 1.0  # Multiplies every task's time limit.
    memory_mb: int = 512
    detailed: bool = False  # Describe every check in full, for the instructor.


class Job(NamedTuple):
    """One student's file for one exercise."""

    student: str
    exercise: str
    source: str
