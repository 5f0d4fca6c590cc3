"""What the instructor asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.course.catalog import Course
from grader.gradebook.book import Gradebook
from grader.sandbox.choice import Sandbox


@dataclass(frozen=True)
class Batch:
    """What to grade: `submissions`, or a course's `own_work`, or else what `out` already holds."""

    out: Path
    course: Path | None = None  # By default, the gradebook's own.
    submissions: Path | None = None
    student: str = ""  # Whose all of the submissions are, if the instructor says.
    own_work: Course | None = None
    # A change to make instead, which says what it did. Nothing else is then graded again.
    edit: Callable[[Gradebook, Course], str] | None = None
    assignment: str = ""  # With neither this nor `exercises`, the download decides.
    exercises: tuple[str, ...] = ()  # As they were typed.
    seed: int | None = None
    workers: int | None = None  # By default, one for each usable core.
    sandbox: Sandbox = "auto"
    policy: Path | None = None
    roster: Path | None = None
    earlier: tuple[Path, ...] = ()  # Other years' output folders, to search for copies.
    command: str = "grader grade …"  # As it was typed, to suggest it again with more.
