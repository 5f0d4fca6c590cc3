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
    ) -> dict[int, StudentGrade]:
        """Enter the exercises' total, scaled to `maximum`. Returns whose work each line has."""
        most = max_score(book, exercises)
        if not most:
            raise UsageError(f"{some(exercises)} has a weight of 0, so there is no grade to enter.")
        maximum = maximum or most
        remarks: dict[str, list[str]] = defaultdict(list)
        grades = self._by_line(book, exercises, remarks)
        rows, entered = {row.line: row for row in self.table.rows}, 0
        for enrolment in self.roster.rows:
            row, grade = rows[enrolment.line], grades.get(enrolment.line)
            old, score = row.text(column), 0.0
            if grade is None:
                remark = _UNKNOWN
            elif row.line in locked or old.upper() in ("EX", "N/A"):
                remark = _LOCKED
            elif grade.is_blank(exercises):
                remark = _KEPT if old else _ZERO
            else:
                score = points(grade.total(exercises)[0] * maximum / most)
                remark = _REPLACED if old and _number(old) != score else ""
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
        return {line: each for line, each in grades.items() if not each.is_blank(exercises)}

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

    def _by_line(
        self, book: Gradebook, exercises: Sequence[str], remarks: dict[str, list[str]]
    ) -> dict[int, StudentGrade]:
        """Those with work go first: an idle id from another week must not take their row."""
        found, working = {}, defaultdict(list)
        for grade in book.grades():
            # Moodle numbers a student anew for each assignment.
            numbers = (a.lms_id for name in exercises if (a := grade.exercises[name].attempt))
            number = next(numbers, grade.student.lms_id)
            row = self.roster.match(replace(grade.student, lms_id=number))
            if row and grade.is_blank(exercises):
                found[row.line] = grade
            elif row:
                working[row.line].append(grade)
            elif not grade.is_blank(exercises):
                remarks[_UNLISTED].append(who(grade.student))
        for line, rivals in working.items():
            found[line] = rivals[0]
            if rivals[1:]:
                remarks[_DOUBLE].append(" and ".join(each.student.id for each in rivals))
                del found[line]
        return found


def max_score(book: Gradebook, exercises: Sequence[str]) -> float:
    chosen = (book.exercises[name] for name in exercises)
    return points(sum(each.weight * each.max_score for each in chosen))


def _number(text: str) -> float | None:
    """As Canvas reads them: the last point or comma is the decimal one."""
    if not _NUMBER.fullmatch(text):
        return None
    *whole, last = re.split("[.,]", re.sub("[' ]", "", text))
    return float(f"{''.join(whole)}.{last}" if whole else last)
