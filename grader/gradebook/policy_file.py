"""Find, read and check `course.toml`."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.course.catalog import Course, read_toml
from grader.gradebook.policy import (
    POLICY_FILE,
    Deadline,
    Declaration,
    Grant,
    Item,
    Override,
    Policy,
)
from grader.intake.times import YEARS
from grader.source.answers import words_of

G = TypeVar("G", bound=Grant)
# These go into files' names, headings and a spreadsheet's cells.
_NAME = re.compile(r"[^\W_]([\w -]{,58}\w)?")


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
    assignments = {name: _assignment(name, policy, course) for name in policy.assignments}
    policy = replace(policy, exercises=dict(terms), assignments=assignments)
    extensions = tuple(
        replace(each, due=_deadline(each.due, policy))
        for each in _by_exercise(policy.extensions, policy, course)
    )
    overrides = tuple(_check_override(each, policy, course) for each in policy.overrides)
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
    return replace(
        policy,
        extensions=extensions,
        overrides=overrides,
        excuses=tuple(_by_exercise(policy.excuses, policy, course)),
        bonuses=tuple(_check_grant(each, policy, course) for each in policy.bonuses),
        comments=tuple(_check_grant(each, policy, course) for each in policy.comments),
    )


def _assignment(name: str, policy: Policy, course: Course) -> Declaration:
    declared = policy.assignments[name]
    exercises = tuple(exercise.name for exercise in course.select(declared.exercises))
    if declared.items:
        _check_names("an assignment with items", [name])
        _check_names(f"an item of {name}", declared.items)
    items = {
        key: _check_item(f"{name}.{key}", item, exercises, course)
        for key, item in declared.items.items()
    }
    return replace(declared, exercises=exercises, due=_deadline(declared.due, policy), items=items)


def _check_item(name: str, item: Item, exercises: tuple[str, ...], course: Course) -> Item:
    exercise = item.exercise and course.find(item.exercise).name
    if exercise and item.about != "code":
        raise UsageError(f'{name} names an exercise, so it needs about = "code".')
    if exercise and exercise not in exercises:
        raise UsageError(f"{name} is about {exercise}, which is not in its assignment.")
    _check_names(f"a deduction of {name}", item.rubric)
    for deduction, amount in item.rubric.items():
        if deduction[0].isdecimal():
            raise UsageError(f"Start the deduction {deduction!r} of {name} with a letter.")
        if amount > item.points:
            raise UsageError(f"{deduction!r} takes off {amount:g}, but {name} has {item.points:g}.")
    return replace(item, exercise=exercise, question=textwrap.dedent(item.question).strip())


def _check_names(kind: str, names: Iterable[str]) -> None:
    seen: dict[tuple[str, ...], str] = {}
    for name in names:
        if not _NAME.fullmatch(name):
            raise UsageError(f"{name!r} cannot name {kind}: use letters, digits, spaces, - and _.")
        if (other := seen.setdefault(words_of(name), name)) != name:
            raise UsageError(f"{other!r} and {name!r} are too alike to name {kind} each.")


def _check_grant(grant: G, policy: Policy, course: Course) -> G:
    if bool(grant.exercise) == bool(grant.assignment):
        kind = type(grant).__name__.lower()
        raise UsageError(
            f"The {kind} for {grant.student!r} needs either `exercise` or `assignment`."
        )
    if grant.assignment:
        policy.exercises_of(grant.assignment)
        return grant
    return replace(grant, exercise=course.find(grant.exercise).name)


def _by_exercise(grants: Iterable[G], policy: Policy, course: Course) -> Iterator[G]:
    for grant in grants:
        for name in policy.scope_of(_check_grant(grant, policy, course)):
            yield replace(grant, exercise=name, assignment="")


def _check_override(override: Override, policy: Policy, course: Course) -> Override:
    if bool(override.exercise) == bool(override.item) or (override.item and override.task):
        raise UsageError(
            f"The override for {override.student!r} needs either `exercise` or `item`."
        )
    if override.item:
        items = {q.item: q.points for each in policy.assignments for q in policy.questions(each)}
        if override.item not in items:
            declared = ", ".join(items) or "none"
            raise UsageError(f"There is no item {override.item!r}. The items are: {declared}.")
        name, task, most = override.item, None, items[override.item]
    else:
        exercise = course.find(override.exercise)
        task = exercise.task(override.task) if override.task else None
        name, most = exercise.name, task.points if task else exercise.points
    if override.score > round(most, 6):
        raise UsageError(
            f"The override for {override.student!r} gives {override.score:g} points, "
            f"but {override.task or name} has only {most:g}."
        )
    return replace(override, exercise=name, item="", task=task.name if task else "")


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
