"""The gradebook, from which all other output derives."""

import hashlib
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
    Attempt,
    ExerciseGrade,
    GradedExercise,
    Scorer,
    StudentGrade,
    Unsettled,
)
from grader.gradebook.policy import POLICY_FILE, Policy, Terms
from grader.intake.records import Person, Submission
from grader.intake.roster import Roster
from grader.marking.jobs import Job, Setup
from grader.sandbox.choice import Sandbox
from grader.verdicts.results import ExerciseResult, points

_decode_result = msgspec.json.Decoder(ExerciseResult).decode
_decode_student = msgspec.json.Decoder(Person).decode


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def digest(data: str | bytes) -> bytes:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).digest()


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
    """What a gradebook remembers from one run to the next."""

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
    last_run: LastRun = LastRun()
    own_work: bool = False  # It holds the course's own exercises/, not a class.
    finished: bool = False  # The last run got as far as writing its reports.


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
        return replace(
            policy,
            extensions=tuple(replace(e, student=self.today(e.student)) for e in policy.extensions),
            overrides=tuple(replace(e, student=self.today(e.student)) for e in policy.overrides),
        )

    def today(self, student: str) -> str:
        return self.settings.aliases.get(student, student)

    def command(self, *words: str) -> str:
        """One that the instructor can paste."""
        name = str(self.folder)
        return command_line("grader", *words, *(["--out", name] if name != "grades" else []))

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
        due = None if others else _time(first)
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
            suspects = tuple(map(self.today, doubt.suspects))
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
        sent = self.database.execute("SELECT exercise, lms_id FROM attempts")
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

    def students(self) -> Iterator[Person]:
        for (details,) in self.database.execute("SELECT details FROM students ORDER BY id"):
            yield _decode_student(details)

    def lookup(self, spelling: str) -> list[Person]:
        """The student with this id, or else all who go by it in some other way."""
        everyone = list(self.students())
        exact = [each for each in everyone if each.id == self.today(spelling)]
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
        """`as_group` leaves out their own extensions and overrides, for the other members' eyes."""
        details, page, on_roster = self.database.execute(
            "SELECT details, page, on_roster FROM students WHERE id = ?", [student]
        ).fetchone()
        attempts, remarks = self._attempts(student), defaultdict(list)
        query = "SELECT exercise, kind, text FROM remarks WHERE subject = ? ORDER BY rowid"
        for name, kind, text in self.database.execute(query, [student]):
            remarks[name].append((kind, text))
        for each in self.unsettled:
            for name in each.exercises if student in each.suspects else ():
                remarks[name].append(("unsettled", each.text))
        grades = {}
        for name, exercise in self.exercises.items():
            is_borrowed = attempts[name] and attempts[name][0].role == "borrowed"
            if is_borrowed and not self.policy.shares(name):
                attempts[name].clear()
            grade = self._scorer.grade("" if as_group else student, exercise, attempts[name])
            found = remarks[name] + self._remarks_on(student, name, grade)
            grades[name] = _with_remarks(grade, found) if found else grade
        return StudentGrade(
            _decode_student(details), grades, page, _flag(on_roster), self.settings.half_up
        )

    def _remarks_on(self, student: str, name: str, grade: ExerciseGrade) -> list[tuple[str, str]]:
        found = []
        if (attempt := grade.attempt) and {*attempt.group} - {student}:
            is_borrowed = attempt.role == "borrowed"
            words = "Has the group's work, from" if is_borrowed else "Group work with"
            found.append(("note", f"{words} {some(attempt.group, 10)}."))
        if attempt and (rival := grade.rival):
            files = dict.fromkeys((rival.filename, attempt.filename))
            commands = ", or ".join(self.command("settle", each, student) for each in files)
            text = (
                f"{student}'s {attempt.filename} was graded, but {rival.filename} would score more"
            )
            found.append(("unsettled", f"{name}: {text}. Choose: {commands}."))
        return found

    def source(self, number: int) -> str:
        query = "SELECT text FROM sources WHERE id = ?"
        return str(self.database.execute(query, [number]).fetchone()[0])

    def download_remarks(self) -> list[str]:
        query = "SELECT DISTINCT subject, text FROM remarks WHERE kind = 'download'"
        return [f"{name[1:]}: {text}" for name, text in self.database.execute(query)]

    def backlog(self) -> dict[str, int]:
        """How many different files wait to be graded, by exercise."""
        query = f"SELECT exercise, count(DISTINCT source) {_WAITING} GROUP BY exercise"
        return dict(self.database.execute(query))

    def jobs(self) -> Iterator[Job]:
        """One job for each waiting file, however many handed it in. A student's come together."""
        query = f"SELECT min(student), exercise, source {_WAITING} GROUP BY 2, 3 ORDER BY 1, 2"
        for student, exercise, source in self.database.execute(query).fetchall():
            yield Job(student, exercise, self.source(source))

    def save_result(self, job: Job, result: ExerciseResult) -> None:
        self.database.execute(
            "INSERT OR REPLACE INTO results SELECT name, id, fingerprint, ?"
            " FROM exercises, sources WHERE name = ? AND digest = ?",
            [to_json(result), job.exercise, digest(job.source)],
        )

    def mark_published(self, grade: StudentGrade) -> dict[str, float]:
        """Note that these scores were reported, and return those that were reported before."""
        student = grade.student.id
        query = "SELECT published FROM students WHERE id = ?"
        (before,) = self.database.execute(query, [student]).fetchone()
        now = to_json({name: each.score for name, each in grade.exercises.items()})
        if now != before:
            self.database.execute("UPDATE students SET published = ? WHERE id = ?", [now, student])
        return dict(msgspec.json.decode(before))

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self.policy, self.settings.half_up)

    def _attempts(self, student: str) -> dict[str, list[Attempt]]:
        found = defaultdict(list)
        for (
            exercise,
            source,
            hashed,
            filename,
            when,
            late,
            lms_id,
            tasks,
            *rest,
        ) in self.database.execute(
            "SELECT exercise, source, digest, filename, submitted, late, lms_id, tasks,"
            " upload, upload_name, extended, mates, role"
            " FROM contenders JOIN results USING (exercise, source) JOIN sources ON id = source"
            " WHERE student = ? ORDER BY latest DESC, source DESC",
            [student],
        ):
            upload, upload_name, extended, mates, role = rest
            file = (source, hashed.hex(), filename, _time(when), _flag(late), lms_id)
            group = tuple(map(self.today, msgspec.json.decode(mates)))
            record = (upload, upload_name, _time(extended), group, role)
            found[exercise].append(Attempt(*file, _decode_result(tasks), *record))
        return found


_WAITING = """
    FROM contenders JOIN exercises ON name = exercise LEFT JOIN results USING (exercise, source)
    WHERE results.fingerprint IS NOT exercises.fingerprint
"""


def _with_remarks(grade: ExerciseGrade, remarks: list[tuple[str, str]]) -> ExerciseGrade:
    kinds = {"refused": "refused", "unsettled": "unsettled", "problems": "problem", "notes": "note"}
    texts = {key: tuple(t for each, t in remarks if each == kind) for key, kind in kinds.items()}
    return replace(grade, **texts)


def _time(stored: str | None) -> datetime | None:
    return datetime.fromisoformat(stored) if stored else None


def _flag(stored: int | None) -> bool | None:
    return None if stored is None else bool(stored)


@contextmanager
def read_gradebook(folder: Path) -> Iterator[Gradebook]:
    """Open the gradebook in an output folder, provided that its grades are final."""
    if not (folder / storage.FILENAME).is_file():
        raise UsageError(
            f"{folder} holds no gradebook. Run `grader grade` first, or name its --out."
        )
    with storage.connect(folder, write=False) as database:
        book = Gradebook(database, folder)
        remedy = f"Run `grader grade --stored --out {folder}` first."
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
