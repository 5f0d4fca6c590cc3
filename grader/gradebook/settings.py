"""What a gradebook remembers from one run to the next."""

import msgspec

from grader.gradebook.policy import Policy
from grader.intake.records import Person


class LastRun(msgspec.Struct, frozen=True):
    """What the last change was, so that its reports can be written again."""

    exercises: tuple[str, ...] = ()
    origin: str = ""  # The download and its layout.
    notices: tuple[str, ...] = ()
    graded: int = 0  # How many files.
    edit: str = ""  # What was done, if it was no grading.

    @property
    def summary(self) -> str:
        return self.edit or f"Graded {self.origin or 'the stored files'}."


class GradebookSettings(msgspec.Struct, frozen=True):
    seed: int | None = None  # Secret: it decides the hidden suites' data.
    policy: Policy = Policy()
    policy_file: str = ""  # Relative to the gradebook's folder, so both can move together.
    policy_digest: str = ""
    roster_kind: str = ""
    roster: tuple[Person, ...] = ()
    roster_groups: dict[str, str] = {}  # By student id.
    assignments: tuple[tuple[str, ...], ...] = ()  # Their exercises, in the order of arrival.
    current: tuple[str, ...] = ()  # The exercises of the last run that took a download.
    aliases: dict[str, str] = {}  # Today's id, by one that was merged into it or renamed.
    course: str = ""  # Its folder, from the gradebook's or whole. Format 1 did not know it.
    homes: tuple[str, ...] = ()  # Those whose releases count as this course's.
    suites: dict[str, str] = {}  # A digest by exercise, to know the course again if it moves.
    step: int = 0  # How many changes there have been. Each leaves a copy with its number.
    half_up: bool = True  # One begun in format 1 rounds as it did, so that no score moves.
    began_empty: bool = False  # Not in format 1.
    earlier: tuple[str, ...] = ()  # Other years' output folders, to search for copies.
    last_run: LastRun = LastRun()
    own_work: bool = False  # It holds the course's own exercises/, not a class.
    finished: bool = False  # The last run got as far as writing its reports.
