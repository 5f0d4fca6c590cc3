"""Put one student's final grades together from what the gradebook holds."""

from collections import defaultdict
from datetime import datetime
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec.structs import replace

from grader.common.text import some
from grader.gradebook.grades import Attempt, ExerciseGrade, Extra, ItemGrade, StudentGrade
from grader.gradebook.items import ItemScorer
from grader.gradebook.scorer import Scorer
from grader.intake.records import Person
from grader.verdicts.results import ExerciseResult, points

if TYPE_CHECKING:
    from grader.gradebook.book import Gradebook

_decode_result = msgspec.json.Decoder(ExerciseResult).decode
_decode_student = msgspec.json.Decoder(Person).decode

_KINDS = {"refused": "refused", "unsettled": "unsettled", "problems": "problem", "notes": "note"}

G = TypeVar("G", bound=ExerciseGrade)
Remarks = list[tuple[str, str]]  # Each a kind and a text.


class GradeReader:
    def __init__(self, book: "Gradebook") -> None:
        self._book, self._run = book, book.database.execute
        self._scorer = Scorer(book.policy, book.settings.half_up)
        self._items = ItemScorer(self._scorer, book.marks(), book.source)
        self._extras = _extras(book)

    def grade(self, student: str, *, as_group: bool) -> StudentGrade:
        book = self._book
        query = "SELECT details, page, on_roster FROM students WHERE id = ?"
        details, page, on_roster = self._run(query, [student]).fetchone()
        attempts, remarks = self._attempts(student), self._remarks(student)
        grades, owner = {}, "" if as_group else student
        for name, exercise in book.exercises.items():
            grade = self._scorer.grade(owner, exercise, attempts[name])
            grades[name] = self._with_remarks(student, name, grade, remarks[name])
        items: dict[str, ItemGrade] = {}
        history = self._history(student) if book.items else {}
        for name, item in book.items.items():
            marked = self._items.grade(owner, item, grades, attempts[name], history.get(name, ()))
            # An answer may be in the file that is unsettled.
            doubts = [r for each in item.scope for r in remarks[each] if r[0] == "unsettled"]
            # That one download lacked it is no problem, if it has come some other way.
            own = [r for r in remarks[name] if not (r[0] == "problem" and marked.has_file)]
            items[name] = self._with_remarks(student, name, marked, own + doubts)
        person, extras = _decode_student(details), tuple(self._extras.get(owner, ()))
        return StudentGrade(
            person, grades, page, _flag(on_roster), book.settings.half_up, items, extras
        )

    def _history(self, student: str) -> dict[str, list[str]]:
        keys = defaultdict(list)
        query = "SELECT item, key FROM answers WHERE student = ? ORDER BY rowid"
        for item, key in self._run(query, [student]):
            keys[item].append(key)
        return keys

    def _with_remarks(self, student: str, name: str, grade: G, stored: Remarks) -> G:
        if not (remarks := stored + self._remarks_on(student, name, grade)):
            return grade
        texts = {key: tuple(t for k, t in remarks if k == kind) for key, kind in _KINDS.items()}
        return replace(grade, **texts)

    def _remarks(self, student: str) -> dict[str, Remarks]:
        remarks = defaultdict(list)
        query = "SELECT exercise, kind, text FROM remarks WHERE subject = ? ORDER BY rowid"
        for name, kind, text in self._run(query, [student]):
            remarks[name].append((kind, text))
        for each in self._book.unsettled:
            for name in each.exercises if student in each.suspects else ():
                remarks[name].append(("unsettled", each.text))
        return remarks

    def _remarks_on(self, student: str, name: str, grade: ExerciseGrade) -> Remarks:
        found = []
        if (attempt := grade.attempt) and {*attempt.group} - {student}:
            is_borrowed = attempt.role == "borrowed"
            words = "Has the group's work, from" if is_borrowed else "Group work with"
            found.append(("note", f"{words} {some(attempt.group, 10)}."))
        if attempt and (rival := grade.rival):
            files = dict.fromkeys((rival.filename, attempt.filename))
            commands = ", or ".join(self._book.command("settle", each, student) for each in files)
            text = (
                f"{student}'s {attempt.filename} was graded, but {rival.filename} would score more"
            )
            found.append(("unsettled", f"{name}: {text}. Choose: {commands}."))
        return found

    def _attempts(self, student: str) -> dict[str, list[Attempt]]:
        """Those that can count, the latest first."""
        found = defaultdict(list)
        for name, source, hashed, filename, when, late, lms_id, tasks, *rest in self._run(
            "SELECT exercise, source, digest, filename, submitted, late, lms_id,"
            " coalesce(tasks, '{}'), upload, upload_name, extended, mates, role FROM contenders"
            " LEFT JOIN results USING (exercise, source) JOIN sources ON id = source"
            " WHERE student = ? ORDER BY latest DESC, source DESC",
            [student],
        ):
            upload, upload_name, extended, mates, role = rest
            file = (source, hashed.hex(), filename, _time(when), _flag(late), lms_id)
            group = tuple(map(self._book.current_id, msgspec.json.decode(mates)))
            record = (upload, upload_name, _time(extended), group, role)
            found[name].append(Attempt(*file, _decode_result(tasks), *record))
        for name, attempts in found.items():
            if attempts[0].role == "borrowed" and not self._book.policy.shares(name):
                attempts.clear()
        return found


def _extras(book: "Gradebook") -> dict[str, list[Extra]]:
    """By student. One for an assignment that has not been graded waits until it is."""
    found, policy = defaultdict(list), book.policy
    given = [
        *((each, each.comment, each.points, each.reason) for each in policy.bonuses),
        *((each, each.text, 0, "") for each in policy.comments),
    ]
    for grant, comment, amount, reason in given:
        if scope := tuple(name for name in policy.scope_of(grant) if name in book.exercises):
            found[grant.student].append(
                Extra(grant.subject, scope, comment, points(amount), reason)
            )
    return found


def _time(stored: str | None) -> datetime | None:
    return datetime.fromisoformat(stored) if stored else None


def _flag(stored: int | None) -> bool | None:
    return None if stored is None else bool(stored)
