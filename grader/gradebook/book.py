"""The gradebook, from which all other output derives."""

import hashlib
import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.common.errors import KataError, UsageError
from grader.common.shell import command_line
from grader.common.text import closest, one_line, some
from grader.course.catalog import Exercise
from grader.course.identity import suite_digest
from grader.gradebook import backups, storage
from grader.gradebook.grades import (
    Assignment,
    GradedExercise,
    GradedItem,
    HandMark,
    StudentGrade,
    Unsettled,
)
from grader.gradebook.items import graded_items
from grader.gradebook.policy import POLICY_FILE, Policy, Terms
from grader.gradebook.reader import GradeReader
from grader.gradebook.settings import GradebookSettings
from grader.intake.records import Person, Submission
from grader.intake.roster import Roster
from grader.marking.jobs import Setup
from grader.sandbox.choice import Sandbox
from grader.verdicts.results import points

_decode_student = msgspec.json.Decoder(Person).decode


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def digest(data: str | bytes) -> bytes:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).digest()


class Gradebook:
    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self.database = database
        self.folder = folder
        stored = database.execute("SELECT name, value FROM settings")
        self.settings = msgspec.convert(
            {name: msgspec.json.decode(value) for name, value in stored}, GradebookSettings
        )

    def remember(self, **settings: object) -> None:
        self.settings = replace(self.settings, **settings)
        vars(self).pop("policy", None)
        rows = [(name, to_json(value)) for name, value in settings.items()]
        self.database.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    @cached_property
    def policy(self) -> Policy:
        """Its exceptions follow a student through a merge or a change of id."""
        policy = self.settings.policy
        current = {
            field: tuple(
                replace(each, student=self.current_id(each.student)) for each in exceptions
            )
            for field, exceptions in policy.exceptions.items()
        }
        return replace(policy, **current)

    def current_id(self, student: str) -> str:
        """After any merge or change of id."""
        return self.settings.aliases.get(student, student)

    def command(self, *words: str) -> str:
        """One that the instructor can paste."""
        name = str(self.folder)
        return command_line("grader", *words, *(["--out", name] if name != "grades" else []))

    def place_of(self, path: Path) -> str:
        """From the gradebook's folder, so that both can move together."""
        try:
            return os.path.relpath(path.resolve(), self.folder.resolve())
        except ValueError:  # On another of Windows's drives.
            return str(path.resolve())

    @property
    def policy_path(self) -> Path | None:
        """The file that the policy was read from, if it is still there."""
        path = (self.folder.resolve() / self.settings.policy_file).resolve()
        return path if path.is_file() else None

    def setup(self, root: Path, exercises: tuple[str, ...], sandbox: Sandbox) -> Setup:
        assert self.settings.seed is not None
        seed, limits = self.settings.seed, self.policy.limits
        return Setup(str(root), exercises, seed, sandbox, limits.time_factor, limits.memory_mb)

    def commit(self) -> None:
        self.database.commit()

    def back_up(self) -> None:
        backups.save(self.database, self.folder, self.settings.step)

    def forget_work(self) -> None:
        self.remember(assignments=(), suites={}, course="")
        for table in (
            "attempts",
            "results",
            "copies",
            "remarks",
            "passed_over",
            "unsettled",
            "students",
            "exercises",
        ):
            self.database.execute(f"DELETE FROM {table}")

    def save_exercise(self, exercise: Exercise, fingerprint: str) -> None:
        """A new fingerprint puts the exercise's results out of date."""
        tasks = to_json({task.name: task.points for task in exercise.tasks})
        row = [exercise.name, exercise.manifest.title, tasks, fingerprint]
        self.remember(suites=self.settings.suites | {exercise.name: suite_digest(exercise)})
        self.database.execute("INSERT OR REPLACE INTO exercises VALUES (?, ?, ?, ?)", row)

    def save_assignment(self, exercises: tuple[str, ...]) -> None:
        """Unless they are a part of one already, these exercises now make up an assignment."""
        held = self.settings.assignments
        self.remember(current=exercises)
        if not any({*exercises} <= {*each} for each in held):
            others = (tuple(name for name in each if name not in exercises) for each in held)
            self.remember(assignments=(*filter(None, others), exercises))

    def assignments(self) -> list[Assignment]:
        """Oldest first, each with those of its exercises that the gradebook holds."""
        held, found = self.fingerprints(), defaultdict(list)
        for group in self.settings.assignments:
            owners = {name: self.policy.assignment_of(name) for name in group if name in held}
            undeclared = "+".join(name for name, owner in owners.items() if not owner)
            for name, owner in owners.items():
                found[owner or undeclared].append(name)
        return [self._assignment(name, tuple(sorted(each))) for name, each in found.items()]

    def _assignment(self, name: str, exercises: tuple[str, ...]) -> Assignment:
        first, *others = {self.policy.due(each) for each in exercises}
        due = datetime.fromisoformat(first) if first and not others else None
        return Assignment(name, exercises, due, name in self.policy.assignments)

    def current_assignment(self) -> Assignment:
        """The one that the last download was for."""
        every = self.assignments()
        return next((a for a in every if {*a.exercises} & {*self.settings.current}), every[-1])

    @cached_property
    def unsettled(self) -> list[Unsettled]:
        """Not to be read until a run has filed its download."""
        found = []
        query = "SELECT number, exercises, submission FROM unsettled WHERE owner IS NULL"
        for number, names, stored in self.database.execute(query):
            submission = msgspec.json.decode(stored, type=Submission)
            sender, doubt = submission.student, submission.doubt
            assert doubt
            suspects = tuple(map(self.current_id, doubt.suspects))
            owner = suspects[0] if len(suspects) == 1 else "STUDENT"
            why = f"{sender} {doubt.text} {' or '.join(suspects)}".strip()
            text = (
                f"{why}. To count it: {self.command('settle', str(number), owner)}. "
                f"Not to: {self.command('settle', str(number), '--drop')}."
            )
            exercises = tuple(msgspec.json.decode(names))
            found.append(Unsettled(number, sender, exercises, suspects, text))
        return found

    def pages(self) -> set[str]:
        return {page for (page,) in self.database.execute("SELECT page FROM students")}

    def options_for(self, exercises: tuple[str, ...]) -> str:
        """How a command names the assignment with these exercises."""
        if declared := self.policy.assignment_of(exercises[0]):
            return command_line("-a", declared)
        return command_line(*(word for name in exercises for word in ("-e", name)))

    def sent_under(self, numbers: Collection[str]) -> Counter[str]:
        """How many attempts came under these LMS numbers, by exercise."""
        sent = self.database.execute(
            "SELECT exercise, lms_id FROM attempts JOIN exercises ON name = exercise"
        )
        return Counter(exercise for exercise, number in sent if number in numbers)

    def only_assignment(self, numbers: Collection[str] = ()) -> tuple[str, ...]:
        """The exercises of the one assignment there is, or that came under these LMS numbers."""
        here = self.sent_under(numbers)
        # Work that came by mail keeps its student's number from an earlier week.
        counts = {each: max(here[name] for name in each.exercises) for each in self.assignments()}
        fits = [each for each in counts if counts[each] == max(counts.values())]
        if len(fits) != 1:
            options = "".join(f"\n  {self.options_for(each.exercises)}" for each in fits)
            raise UsageError(f"Say with -a or -e which assignment is meant. Add one of:{options}")
        return fits[0].exercises

    def insist_on(self, exercises: Collection[str]) -> None:
        if lacking := sorted({*exercises} - self.fingerprints().keys()):
            raise UsageError(f"{self.folder} holds no grades for {', '.join(lacking)}.")

    def task_points(self) -> dict[str, dict[str, float]]:
        rows = self.database.execute("SELECT name, tasks FROM exercises")
        return {name: msgspec.json.decode(tasks) for name, tasks in rows}

    def students_with_rivals(self) -> list[str]:
        query = "SELECT DISTINCT student FROM attempts WHERE role = 'rival'"
        return [student for (student,) in self.database.execute(query)]

    def fingerprints(self) -> dict[str, str]:
        return dict(self.database.execute("SELECT name, fingerprint FROM exercises ORDER BY name"))

    @cached_property
    def exercises(self) -> dict[str, GradedExercise]:
        """By name, in course order. Not to be read until a run has filed its download."""
        found = {}
        for name, title, encoded, fingerprint in self.database.execute(
            "SELECT name, title, tasks, fingerprint FROM exercises ORDER BY name"
        ):
            tasks = msgspec.json.decode(encoded)
            weight = points(self.policy.exercises.get(name, Terms()).weight, 6)
            most = points(sum(tasks.values()))
            found[name] = GradedExercise(name, title, tasks, fingerprint, most, weight)
        return found

    @cached_property
    def items(self) -> dict[str, GradedItem]:
        """By full name. Not to be read until a run has filed its download."""
        return graded_items(self.policy, self.exercises)

    def max_score(self, exercises: Collection[str]) -> float:
        """Of these exercises, with the items of each assignment that they make up."""
        chosen = (self.exercises[name] for name in exercises)
        items = (each for each in self.items.values() if {*each.scope} <= {*exercises})
        return points(sum(e.weight * e.max_score for e in chosen) + sum(i.max_score for i in items))

    def marks(self) -> dict[str, HandMark]:
        """By their answers' keys."""
        rows = self.database.execute("SELECT key, mark FROM marks")
        return {key: msgspec.json.decode(mark, type=HandMark) for key, mark in rows}

    def students(self) -> Iterator[Person]:
        for (details,) in self.database.execute("SELECT details FROM students ORDER BY id"):
            yield _decode_student(details)

    def lookup(self, spelling: str) -> list[Person]:
        """The student with this id, or else all who go by it in some other way."""
        everyone = list(self.students())
        exact = [each for each in everyone if each.id == self.current_id(spelling)]
        return exact or Roster.of(everyone).resembling(Person(spelling.strip(), spelling))

    def find(self, spelling: str) -> Person:
        """The one student who goes by this, or an error that names the nearest."""
        if len(found := self.lookup(spelling)) == 1:
            return found[0]
        if found:
            advice = f"Give one id: {some([str(each) for each in found])}."
            raise UsageError(one_line(f"Several students go by {spelling!r}. {advice}"))
        known = {word: each for each in self.students() for word in (each.id, each.name) if word}
        close = closest(spelling, known)
        advice = f"Did you mean {known[close]}?" if close else "The ids are in gradebook.csv."
        raise UsageError(one_line(f"No student in {self.folder} goes by {spelling!r}. {advice}"))

    def grades(self) -> Iterator[StudentGrade]:
        """Everyone's final grades, one at a time, in the order of their ids."""
        for (student,) in self.database.execute("SELECT id FROM students ORDER BY id").fetchall():
            yield self.grade(student)

    def grade(self, student: str, *, as_group: bool = False) -> StudentGrade:
        """`as_group` leaves out what the policy says of them alone, for the others' eyes."""
        return self._reader.grade(student, as_group=as_group)

    @cached_property
    def _reader(self) -> GradeReader:
        return GradeReader(self)

    def source(self, number: int) -> str:
        query = "SELECT text FROM sources WHERE id = ?"
        return str(self.database.execute(query, [number]).fetchone()[0])

    def download_remarks(self) -> list[str]:
        query = "SELECT DISTINCT subject, text FROM remarks WHERE kind = 'download'"
        return [f"{name[1:]}: {text}" for name, text in self.database.execute(query)]

    def record_published(self, grade: StudentGrade) -> dict[str, float]:
        """Note these scores and answers as reported, and return the scores reported before."""
        student = grade.student.id
        query = "SELECT published FROM students WHERE id = ?"
        (before,) = self.database.execute(query, [student]).fetchone()
        now = to_json(grade.final_scores)
        self.database.executemany(
            "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)",
            [
                (student, answer.key, name, each.max_score)
                for name, each in grade.items.items()
                for answer in each.answers
            ],
        )
        if now != before:
            self.database.execute("UPDATE students SET published = ? WHERE id = ?", [now, student])
        return dict(msgspec.json.decode(before))


@contextmanager
def read_gradebook(folder: Path) -> Iterator[Gradebook]:
    """Open the gradebook in an output folder, provided that its grades are final."""
    if not (folder / storage.FILENAME).is_file():
        raise UsageError(
            f"{folder} holds no gradebook. Run `grader grade` first, or name its --out."
        )
    with storage.connect(folder, write=False) as database:
        book = Gradebook(database, folder)
        remedy = f"Run `{book.command('grade', '--stored')}` first."
        if book.settings.seed is None:  # Every run so far was refused.
            raise UsageError(f"{folder} holds no grades yet. Run `grader grade` first.")
        if not book.settings.finished:
            raise KataError(f"The last run in {folder} did not finish. {remedy}")
        path = book.policy_path
        if path and digest(path.read_bytes()).hex() != book.settings.policy_digest:
            raise KataError(f"{path} has changed since the last run. {remedy}")
        if not book.settings.policy_file and Path(POLICY_FILE).is_file():
            raise KataError(f"{POLICY_FILE} has not been applied to these grades. {remedy}")
        yield book
