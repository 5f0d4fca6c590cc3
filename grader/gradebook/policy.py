"""The instructor's rules, from `course.toml`: weights, limits, deadlines and exceptions."""

import math
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.course.catalog import Course, read_toml
from grader.intake.times import YEARS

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


class Declaration(_TomlTable, frozen=True):
    exercises: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    due: Deadline = None
    groups: bool = True  # Whether one member's work counts for the roster's whole group.


class Extension(_TomlTable, frozen=True):
    student: Words
    due: Deadline
    reason: Words
    exercise: str = ""  # One of these two. `read_policy` leaves an extension for each exercise.
    assignment: str = ""


class Override(_TomlTable, frozen=True):
    student: Words
    exercise: str
    score: Amount
    reason: Words  # For the staff: it may well name another student.
    task: str = ""
    comment: str = ""  # For the student.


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

    def shares(self, exercise: str) -> bool:
        return all(each.groups for each in self.assignments.values() if exercise in each.exercises)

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


def policies_at_hand(course: Course) -> list[Path]:
    """The current folder's, then the course's."""
    return [path for path in (Path(POLICY_FILE), course.root / POLICY_FILE) if path.is_file()]


def read_policy(path: Path, course: Course) -> Policy:
    """Read and check a policy, spelling out its exercises' names and its deadlines."""
    policy = read_toml(path, Policy)
    try:
        return _spell_out(policy, course)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from error


def _spell_out(policy: Policy, course: Course) -> Policy:
    try:
        policy.zone  # noqa: B018
    except (KeyError, ValueError, OSError) as error:
        raise UsageError(
            f'time_zone {policy.time_zone!r} is unknown. Write one like "Europe/Berlin".'
        ) from error
    if 0 < policy.late.percent_per_day < 1:
        raise UsageError("percent_per_day is a percentage: write 10, not 0.1, for a tenth.")

    terms = [
        (course.find(name).name, replace(each, due=_deadline(each.due, policy)))
        for name, each in policy.exercises.items()
    ]
    assignments = {
        name: replace(
            each,
            exercises=tuple(exercise.name for exercise in course.select(each.exercises)),
            due=_deadline(each.due, policy),
        )
        for name, each in policy.assignments.items()
    }
    policy = replace(policy, exercises=dict(terms), assignments=assignments)
    extensions = tuple(each for one in policy.extensions for each in _extended(one, policy, course))
    overrides = tuple(_check_override(each, course) for each in policy.overrides)
    subjects = Counter(
        [f"[exercises] table for {name}" for name, _ in terms]
        + [f"assignment with {name}" for each in assignments.values() for name in each.exercises]
        + [f"extension of {each.exercise} for {each.student!r}" for each in extensions]
        + [
            f"override of {each.task or 'all'} in {each.exercise} for {each.student!r}"
            for each in overrides
        ]
    )
    for subject, count in subjects.items():
        if count > 1:
            raise UsageError(f"There is more than one {subject}. Keep one.")
    return replace(policy, extensions=extensions, overrides=overrides)


def _extended(extension: Extension, policy: Policy, course: Course) -> list[Extension]:
    if bool(extension.exercise) == bool(extension.assignment):
        raise UsageError(
            f"The extension for {extension.student!r} needs either `exercise` or `assignment`."
        )
    names = [course.find(extension.exercise).name] if extension.exercise else []
    return [
        replace(extension, exercise=name, assignment="", due=_deadline(extension.due, policy))
        for name in names or policy.exercises_of(extension.assignment)
    ]


def _check_override(override: Override, course: Course) -> Override:
    exercise = course.find(override.exercise)
    task = exercise.task(override.task) if override.task else None
    most = task.points if task else exercise.points
    if override.score > round(most, 6):
        raise UsageError(
            f"The override for {override.student!r} gives {override.score:g} points, "
            f"but {override.task or exercise.name} has only {most:g}."
        )
    return replace(override, exercise=exercise.name, task=task.name if task else "")


def _deadline(value: Deadline, policy: Policy) -> str | None:
    if value is None:
        return None
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    try:
        if len(text) <= len("2026-03-04"):
            due = datetime.combine(date.fromisoformat(text), time(23, 59, 59))
        else:
            due = datetime.fromisoformat(text)
    except ValueError as error:
        raise UsageError(f'due = {text!r} is unclear. Write it like "2026-03-04 17:00".') from error
    if due.year not in YEARS:
        raise UsageError(f"due = {text} is out of range. For no deadline, leave `due` out.")
    if not (due.tzinfo or policy.time_zone):
        raise UsageError(f'due = {text} needs a zone. Add a first line like time_zone = "UTC".')
    return due.replace(tzinfo=due.tzinfo or policy.zone).isoformat()
