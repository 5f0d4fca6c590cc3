"""The instructor's rules, from `course.toml`: weights, limits, deadlines and exceptions."""

import math
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated, Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from grader.common.errors import UsageError
from grader.source.answers import Question

POLICY_FILE = "course.toml"

Amount = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Percent = Annotated[float, msgspec.Meta(ge=0, le=100)]
Words = Annotated[str, msgspec.Meta(pattern=r"\S")]
# TOML's own date or date-time, or the same in quotes. `read_policy` leaves ISO text with a zone.
Deadline = Any


class _TomlTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of `course.toml`, in which a mistyped key is an error."""


class LateRule(_TomlTable, frozen=True):
    percent_per_day: Percent = 0  # Of the points earned, for each day or part of one.
    max_percent: Percent = 100
    grace_minutes: Amount = 0
    flag_days: Annotated[int, msgspec.Meta(ge=0)] = 0  # What a bare "late" flag counts as.


class Limits(_TomlTable, frozen=True):
    time_factor: Annotated[float, msgspec.Meta(ge=0.1, le=100)] = 1.0
    memory_mb: Annotated[int, msgspec.Meta(ge=64, le=65536)] = 512


class Terms(_TomlTable, frozen=True):
    weight: Amount = 1
    due: Deadline = None


class Item(_TomlTable, frozen=True):
    """Something that staff mark by hand."""

    points: Annotated[float, msgspec.Meta(gt=0, le=1e6)]
    question: Annotated[str, msgspec.Meta(pattern=r"\w")]
    about: Literal["answer", "code"] = "answer"
    exercise: str = ""  # Whose code, if not that of the whole assignment.
    rubric: dict[str, Amount] = {}  # What each deduction takes off.


class Declaration(_TomlTable, frozen=True):
    exercises: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    due: Deadline = None
    groups: bool = True  # Whether one member's work counts for the roster's whole group.
    items: dict[str, Item] = {}


class Override(_TomlTable, frozen=True):
    student: Words
    score: Amount
    reason: Words  # For the staff: it may well name another student.
    exercise: str = ""  # One of these two. `read_policy` leaves either's name in this one.
    item: str = ""
    task: str = ""
    comment: str = ""  # For the student.


class Grant(_TomlTable, frozen=True, kw_only=True):
    """Something for one student, on either an exercise or an assignment."""

    student: Words
    exercise: str = ""
    assignment: str = ""

    @property
    def subject(self) -> str:
        return self.exercise or self.assignment


class Extension(Grant, frozen=True):
    """`read_policy` leaves one for each exercise."""

    due: Deadline
    reason: Words


class Excuse(Grant, frozen=True):
    """`read_policy` leaves one for each exercise."""

    reason: Words


class Bonus(Grant, frozen=True):
    points: Amount
    reason: Words
    comment: str = ""


class Comment(Grant, frozen=True):
    text: Words


class Lateness(NamedTuple):
    """`basis` is what the LMS recorded: "time", "flag" or "nothing". Empty with no deadline."""

    basis: str = ""
    late: bool = False
    days: int = 0
    percent: float = 0


class Policy(_TomlTable, frozen=True):
    title: str = ""
    time_zone: str = ""
    late: LateRule = LateRule()
    limits: Limits = Limits()
    exercises: dict[str, Terms] = {}
    assignments: dict[str, Declaration] = {}
    extensions: tuple[Extension, ...] = msgspec.field(default=(), name="extension")
    overrides: tuple[Override, ...] = msgspec.field(default=(), name="override")
    excuses: tuple[Excuse, ...] = msgspec.field(default=(), name="excuse")
    bonuses: tuple[Bonus, ...] = msgspec.field(default=(), name="bonus")
    comments: tuple[Comment, ...] = msgspec.field(default=(), name="comment")

    @property
    def exceptions(self) -> dict[str, tuple[Grant | Override, ...]]:
        """All that names a student, by field."""
        fields = ("extensions", "overrides", "excuses", "bonuses", "comments")
        return {field: getattr(self, field) for field in fields}

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else UTC

    def assignment_of(self, exercise: str) -> str | None:
        return next((k for k, each in self.assignments.items() if exercise in each.exercises), None)

    def exercises_of(self, assignment: str) -> tuple[str, ...]:
        if assignment not in self.assignments:
            declared = ", ".join(self.assignments) or "none"
            raise UsageError(f"{POLICY_FILE} has no assignment {assignment!r}. It has {declared}.")
        return self.assignments[assignment].exercises

    def scope_of(self, grant: Grant) -> tuple[str, ...]:
        return (grant.exercise,) if grant.exercise else self.exercises_of(grant.assignment)

    def questions(self, assignment: str) -> tuple[Question, ...]:
        return tuple(
            Question(assignment, name, each.points, each.question, each.about == "answer")
            for name, each in self.assignments[assignment].items.items()
        )

    def written(self, exercises: Collection[str] | None = None) -> list[Question]:
        """The questions with written answers, of the assignments with any of these exercises."""
        names = (
            name
            for name, each in self.assignments.items()
            if exercises is None or {*each.exercises} & {*exercises}
        )
        return [each for name in names for each in self.questions(name) if each.is_written]

    def with_answers(self, exercises: Sequence[str]) -> tuple[str, ...]:
        """All that is handed in for these exercises: their own files, and written items."""
        return (*exercises, *(each.item for each in self.written(exercises)))

    def shares(self, part: str) -> bool:
        """For an exercise, or an item."""
        return all(
            each.groups
            for name, each in self.assignments.items()
            if part in each.exercises or part.rpartition(".")[0] == name
        )

    def due(self, exercise: str) -> str | None:
        """An exercise's own deadline goes before its assignment's."""
        declared = (each.due for each in self.assignments.values() if exercise in each.exercises)
        return self.exercises.get(exercise, Terms()).due or next(declared, None)

    def moment(self, when: datetime) -> datetime:
        """In UTC, where every day has 24 hours. A time with no zone is in the course's."""
        return when.replace(tzinfo=when.tzinfo or self.zone).astimezone(UTC)

    def as_meant(self, when: datetime) -> datetime:
        """PST is Manila's time in Manila."""
        local = when.replace(tzinfo=self.zone)
        return local if when.tzinfo and when.tzname() == local.tzname() else when

    def lateness(
        self, due: datetime | None, submitted: datetime | None, flagged: bool | None
    ) -> Lateness:
        if due and submitted:
            over = self.moment(submitted) - due
            if over <= timedelta(minutes=self.late.grace_minutes):
                return Lateness("time")
            # A change of the clocks never costs a day. Within one zone, Python subtracts by them.
            by_clock = self.moment(submitted).astimezone(self.zone) - due.astimezone(self.zone)
            basis, days = "time", max(1, math.ceil(min(over, by_clock) / timedelta(days=1)))
        elif flagged:
            basis, days = "flag", self.late.flag_days
        elif due:
            return Lateness("nothing" if flagged is None else "flag")
        else:
            return Lateness()
        percent = min(days * self.late.percent_per_day, self.late.max_percent)
        return Lateness(basis, True, days, percent)
