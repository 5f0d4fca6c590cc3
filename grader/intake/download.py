"""Open a folder or zip of submissions, whichever system it came from."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from grader.common.errors import Refused, UsageError
from grader.common.text import some
from grader.course.catalog import Course, Exercise
from grader.intake.choose import Choice
from grader.intake.files import Entry, OnDisk, open_zip, readable, zip_root
from grader.intake.inventory import Handin, Inventory
from grader.intake.layouts import list_students, one_student
from grader.intake.names import Names
from grader.intake.recognise import CODE_SUFFIX, Recogniser
from grader.intake.records import Person, Submission
from grader.intake.roster import Enrolment, Roster


class Download:
    """A class's submissions, read one at a time, in the order of their ids."""

    def __init__(
        self,
        inventory: Inventory,
        recogniser: Recogniser,
        wanted: Sequence[str],
        roster: Roster | None,
    ) -> None:
        self.layout = inventory.layout  # Such as "plain folders", "Canvas" or "Moodle".
        self.unmatched = inventory.unmatched  # A sentence for each file that is no student's.
        self.is_from_lms = not inventory.by_file_names
        self._recogniser, self._wanted = recogniser, wanted
        if roster:
            _enrol(inventory, roster)
        self._handins = sorted(inventory.handins.values(), key=lambda each: each.student.id)

    def __len__(self) -> int:
        return len(self._handins)

    def __iter__(self) -> Iterator[Submission]:
        for handin in self._handins:
            choice = self._choose(handin)
            idle = choice.stubs - self._attempted if choice.stubs else set()
            notes = [note for exercise, note in choice.notes if exercise not in idle]
            problems = [*handin.problems, *choice.problems]
            if idle and idle == choice.work.keys():
                problems.append(f"Handed in only untouched stubs: {some(sorted(idle))}.")
            yield Submission(
                handin.student,
                {name: work for name, work in choice.work.items() if name not in idle},
                handin.group,
                tuple(notes),
                tuple(problems),
            )

    def _choose(self, handin: Handin) -> Choice:
        return Choice(handin.uploads, self._recogniser, self._wanted or self._recogniser.tasks)

    @cached_property
    def _attempted(self) -> set[str]:
        """The exercises whose stubs count as handed in. A copy of the course has all of them."""
        if self._wanted:
            return set(self._wanted)
        touched: set[str] = set()
        for handin in self._handins:
            choice = self._choose(handin)
            touched |= choice.work.keys() - choice.stubs
        return touched or set(self._recogniser.tasks)


@contextmanager
def open_download(
    path: Path,
    course: Course,
    wanted: Sequence[Exercise] = (),
    roster: Roster | None = None,
    *,
    single: bool = False,
    known: Collection[str] = (),
) -> Iterator[Download]:
    """Find the work on the `wanted` exercises in a folder or zip, which `single` says is one
    student's. With none wanted, find it on every exercise that anyone has touched.
    Ids that are `known`, or on the roster, help to tell a student's folder from a class's.

    A roster adds names, other identifiers and Moodle's submission times. A student's id stays as
    the download gives it, except that Moodle's participant numbers, which change with every
    assignment, give way to the roster's lasting ids. `Person.lms_id` still holds the number.
    """
    if not path.exists():
        raise UsageError(f"{path} does not exist. Name a folder or zip of submissions.")
    recogniser = Recogniser(course.exercises)
    name, place = readable(Path(os.path.abspath(path)).name), str(path.resolve())  # noqa: PTH100
    with ExitStack() as stack:
        try:
            root: Entry
            if path.is_dir():
                root = OnDisk(name, "folder", place)
            elif path.is_file() and CODE_SUFFIX.search(name):
                root, single = OnDisk(name, "file", place), True
            else:
                root = zip_root(open_zip(stack.enter_context(path.open("rb"))), Path(name).stem)
            names = Names(recogniser, known, roster)
            zipped = not path.is_dir()
            inventory = (
                one_student(root)
                if single
                else list_students(root, recogniser, names, zipped=zipped)
            )
        except Refused as refusal:
            raise UsageError(f"{path} {refusal}. Name a folder or zip of submissions.") from refusal
        if not inventory.handins:
            found = " ".join(inventory.unmatched[:3])
            raise UsageError(f"{path} holds no submissions. {found}".strip())
        yield Download(inventory, recogniser, [exercise.name for exercise in wanted], roster)


def _enrol(inventory: Inventory, roster: Roster) -> None:
    """Complete each student from the roster."""
    from_moodle = inventory.layout == "Moodle"
    _split_groups(inventory, roster)
    rows = roster.assign(handin.student for handin in inventory.handins.values())
    claims = Counter(rows.values())
    for key, row in rows.items():
        handin = inventory.handins[key]
        if from_moodle and handin.student.lms_id == row.student.lms_id:
            _apply_record(handin, row)
        lasting = from_moodle and claims[row] == 1 and row.student.id not in inventory.handins
        handin.student = _merged(handin.student, row.student, row.student.id if lasting else key)
        if claims[row] > 1:
            handin.problems += (f"Another submission also matches {row.student.id} on the roster.",)


def _split_groups(inventory: Inventory, roster: Roster) -> None:
    """Give each member the work that is filed under their group's name."""
    groups = {
        key: student.name or key
        for key, student in ((key, each.student) for key, each in inventory.handins.items())
        if roster.members(student.name or key) and (student.name or not roster.match(student))
    }
    for name, group in [(name, inventory.handins.pop(key)) for key, name in groups.items()]:
        members = [row.student for row in roster.members(name)]
        for member in members:
            handin = inventory.add(member, *group.uploads)
            handin.group = tuple(other.id for other in members if other is not member)


def _apply_record(handin: Handin, row: Enrolment) -> None:
    handin.uploads = [
        upload._replace(submitted=row.submitted, late=row.late) for upload in handin.uploads
    ]


def _merged(seen: Person, listed: Person, key: str) -> Person:
    """The roster spells names better, but only the download knows this assignment's numbers."""
    known = {
        field: getattr(listed, field) or getattr(seen, field) for field in seen.__struct_fields__
    }
    return replace(Person(**known), id=key, lms_id=seen.lms_id or listed.lms_id)
