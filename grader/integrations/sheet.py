"""Enter grades in an LMS's own CSV file, changing no other cell's meaning."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.common.files import replacing
from grader.common.text import cell, count, some
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import StudentGrade
from grader.intake.records import Person
from grader.intake.roster import Roster
from grader.intake.table import Row, Table
from grader.reports.wording import who
from grader.verdicts.results import points

_NUMBER = re.compile(r"-?\d[\d.,' ]*")
# Why an instructor should look at some students. Each is followed by their names.
_ZERO = "Given 0, with nothing to grade"
_REPLACED = "A different grade was replaced"
_KEPT = "Left as it was, with nothing to grade"
_LOCKED = "Left as it was, being excused or locked"
_DOUBLE = "NOT ENTERED, since several ids in the gradebook match one row"
_UNLISTED = "NOT ENTERED, since no row is theirs"
_UNKNOWN = "Left as it was, not being in the gradebook"


@dataclass(frozen=True)
class Mark:
    student: Person
    score: float
    is_blank: bool


@dataclass
class Sheet:
    """A downloaded gradebook or worksheet. `report` says what was done to it."""

    table: Table
    roster: Roster
    report: list[str] = field(default_factory=list)

    def fill(
        self,
        column: int,
        book: Gradebook,
        exercises: Sequence[str],
        maximum: float | None,
        locked: Collection[int] = (),
    ) -> dict[int, Person]:
        """Enter the exercises' total, scaled to `maximum`. Returns whose work each line has."""
        most = max_score(book, exercises)
        if not most:
            raise UsageError(f"{some(exercises)} has a weight of 0, so there is no grade to enter.")
        maximum = maximum or most
        remarks: dict[str, list[str]] = defaultdict(list)
        marks = self._by_line([self._mark(grade, exercises) for grade in book.grades()], remarks)
        rows, entered = {row.line: row for row in self.table.rows}, 0
        for enrolment in self.roster.rows:
            row, mark = rows[enrolment.line], marks.get(enrolment.line)
            score = points(mark.score * maximum / most) if mark else 0
            remark = _remark(row.text(column), mark, score, row.line in locked)
            remarks[remark].append(who(enrolment.student))
            if remark in ("", _ZERO, _REPLACED):
                row.cells[column] = f"{score:.2f}"  # Both read a point in any language.
                entered += 1

        scaled = f", scaled from {most:g} to {maximum:g} points" if maximum != most else ""
        heading = self.table.header[column]
        self.report.append(f"{heading}: {count(entered, 'grade')} for {some(exercises)}{scaled}.")
        self.report += [
            f"  {remark} ({len(names):,}): {some(names, 10)}."
            for remark, names in remarks.items()
            if remark
        ]
        return {line: mark.student for line, mark in marks.items() if not mark.is_blank}

    def write(self, path: Path, text_columns: Collection[int]) -> None:
        """`text_columns` hold what students typed, and are ignored by the LMS's import."""
        with replacing(path, self.table.encoding) as stream:
            writer = csv.writer(stream, delimiter=";" if self.table.separator == ";" else ",")
            writer.writerow(self.table.header)
            for row in self.table.rows:
                writer.writerow(
                    cell(text) if column in text_columns and text != "-" else text
                    for column, text in enumerate(row.cells)
                )

    def number(self, row: Row, column: int) -> float | None:
        text = row.text(column)
        if text and (_number(text) is None or text.startswith("-")):
            raise self.table.fault(row, f"{text!r} should be the most points that can be earned.")
        return _number(text)

    def _mark(self, grade: StudentGrade, exercises: Sequence[str]) -> Mark:
        chosen = [grade.exercises[name] for name in exercises]
        student = grade.student
        if self.roster.kind == "Moodle":  # It numbers a student anew for each assignment.
            numbers = (each.attempt.lms_id for each in chosen if each.attempt)
            student = replace(student, lms_id=next(numbers, student.lms_id))
        return Mark(student, grade.total(exercises)[0], all(each.is_blank for each in chosen))

    def _by_line(self, marks: list[Mark], remarks: dict[str, list[str]]) -> dict[int, Mark]:
        """Those with work go first: an idle id from another week must not take their row."""
        claims: dict[int, list[Mark]] = defaultdict(list)
        working = [mark for mark in marks if not mark.is_blank]
        rows = self.roster.assign(mark.student for mark in working)
        for mark in working:
            if row := rows.get(mark.student.id):
                claims[row.line].append(mark)
            else:
                remarks[_UNLISTED].append(who(mark.student))
        found = {line: rivals[0] for line, rivals in claims.items() if len(rivals) == 1}
        for line in claims.keys() - found.keys():
            remarks[_DOUBLE].append(" and ".join(mark.student.id for mark in claims[line]))
        for mark in marks:
            row = self.roster.match(mark.student) if mark.is_blank else None
            if row and row.line not in claims:
                found.setdefault(row.line, mark)
        return found


def max_score(book: Gradebook, exercises: Sequence[str]) -> float:
    chosen = (book.exercises[name] for name in exercises)
    return points(sum(each.weight * each.max_score for each in chosen))


def _remark(old: str, mark: Mark | None, score: float, is_locked: bool) -> str:
    if mark is None:
        return _UNKNOWN
    if is_locked or old.upper() in ("EX", "N/A"):
        return _LOCKED
    if mark.is_blank:
        return _KEPT if old else _ZERO
    return _REPLACED if old and _number(old) != score else ""


def _number(text: str) -> float | None:
    """As Canvas reads them: the last point or comma is the decimal one."""
    if not _NUMBER.fullmatch(text):
        return None
    *whole, last = re.split("[.,]", re.sub("[' ]", "", text))
    return float(f"{''.join(whole)}.{last}" if whole else last)
