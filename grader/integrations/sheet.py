"""Enter grades in an LMS's own CSV file, changing no other cell's meaning."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.common.files import replacing
from grader.common.table import Row, Table
from grader.common.text import cell, count, some
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import StudentGrade
from grader.intake.lms import canvas_sender
from grader.intake.records import Person
from grader.intake.roster import Enrolment, Roster, is_spelling_of
from grader.reports.wording import WAITING
from grader.verdicts.results import points

_NUMBER = re.compile(r"-?\d[\d.,' ]*")
# Why an instructor should look at some students. Each is followed by their names.
_ZERO = "Given 0, with nothing to grade"
_REPLACED = "A different grade was replaced"
_KEPT = "Left as it was, with nothing to grade"
_LOCKED = "Left as it was, being excused or locked"
_DOUBLE = "NOT ENTERED, since several ids in the gradebook match one row"
_UNLISTED = "NOT ENTERED, since no row is theirs"
_UNSETTLED = "NOT ENTERED, being unsettled: see `grader settle`"
_REFUSED = "NOT ENTERED, since their file was refused: grade it with --student, or set an override"
_UNGRADED = "NOT ENTERED, since Moodle has work of theirs that was not graded"
_DRAFT = "NOT ENTERED, being a draft: grade again with this worksheet as --roster, and settle it"
_UNMARKED = "NOT ENTERED, since a mark by hand is lacking: see `grader marks write`"
_EXCUSED = "Excused"
_CANNOT_EXCUSE = "NOT ENTERED, being excused: exclude their grade in Moodle's gradebook"
_CAPPED = "Given the maximum, since Moodle takes no grade above it"
_NO_ZERO = "Given no 0, since {}"
_UNKNOWN = "Left as it was, not being in the gradebook"


@dataclass
class Sheet:
    """A downloaded gradebook or worksheet. `report` says what was done to it."""

    table: Table
    roster: Roster
    report: list[str] = field(default_factory=list)
    filled: set[int] = field(default_factory=set)  # The lines that got a grade.

    def fill(
        self,
        column: int,
        book: Gradebook,
        exercises: Sequence[str],
        maximum: float | None,
        locked: Collection[int] = (),
    ) -> dict[int, StudentGrade]:
        """Enter the exercises' total, scaled to `maximum`. Returns the final grades, by line."""
        most = book.max_score(exercises)
        if not most:
            raise UsageError(f"{some(exercises)} has a weight of 0, so there is no grade to enter.")
        maximum, is_canvas = maximum or most, self.roster.kind == "Canvas"
        remarks: dict[str, list[str]] = defaultdict(list)
        grades, unlisted = self._by_line(book, exercises, remarks)
        no_zero = self._why_no_zero(book, exercises, grades, unlisted)
        rows, entered, final = {row.line: row for row in self.table.rows}, set(), {}
        for enrolment in self.roster.rows:
            row, grade = rows[enrolment.line], grades.get(enrolment.line)
            old, score = row.text(column), 0.0
            if grade is None:
                remark = _UNKNOWN
            elif row.line in locked or old.upper() in ("EX", "N/A"):
                remark = _LOCKED
            elif grade.is_excused:
                remark = _EXCUSED if is_canvas else _CANNOT_EXCUSE
            elif held := _why_held(grade, enrolment):
                remark = held
            elif not grade.max_score:  # All that has a weight is excused.
                remark = _LOCKED
            elif grade.is_blank:
                remark = _KEPT if old else _NO_ZERO.format(no_zero) if no_zero else _ZERO
            else:
                score = points(grade.scaled_to(most) * maximum / most, half_up=grade.half_up)
                remark = _REPLACED if old and _number(old) != score else ""
                if score > maximum and not is_canvas:
                    score, remark = maximum, _CAPPED
            remarks[remark].append(str(enrolment.student))
            if remark in ("", _ZERO, _REPLACED, _CAPPED, _EXCUSED):
                # Both read a point in any language.
                row.cells[column] = "EX" if remark == _EXCUSED else f"{score:.2f}"
                entered.add(row.line)
            if grade and not (grade.is_blank or _why_held(grade, enrolment)):
                final[row.line] = grade

        self.filled |= entered
        grades_for = count(len(entered), "grade")
        scaled = f", scaled from {most:g} to {maximum:g} points" if maximum != most else ""
        heading = self.table.header[column]
        self.report.append(f"{heading}: {grades_for} for {some(exercises)}{scaled}.")
        if left_out := some(_left_out(book, exercises)):
            self.report.append(
                f"  This leaves out {left_out}: export the whole assignment, with -a."
            )
        self.report += [
            f"  {remark} ({len(names):,}): {some(names, 10)}."
            for remark, names in remarks.items()
            if remark and names
        ]
        return final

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
    ) -> tuple[dict[int, StudentGrade], list[Person]]:
        """Those with work go first: an idle id from another week must not take their row."""
        grades, people = {}, {}
        for grade in book.grades():
            key = grade.student.id
            grades[key] = grade.on(exercises)
            parts = grades[key].parts
            # Moodle numbers a student anew for each assignment.
            numbers = (each.attempt.lms_id for each in parts.values() if each.attempt)
            number = next(filter(None, numbers), grade.student.lms_id)
            people[key] = replace(grade.student, lms_id=number)
        working = [key for key, each in grades.items() if not each.is_blank]
        rows = self.roster.assign(people[key] for key in working)
        for old, new in book.settings.aliases.items():
            if row := self.roster.match(Person(old)):
                rows.setdefault(new, row)
        claims = defaultdict(list)
        for key in filter(rows.__contains__, working):
            claims[rows[key].line].append(key)
        found = {line: grades[keys[0]] for line, keys in claims.items() if not keys[1:]}
        for key in sorted(grades.keys() - working):
            if (row := self.roster.match(people[key]) or rows.get(key)) and row.line not in claims:
                found.setdefault(row.line, grades[key])
        unlisted = [people[key] for key in working if key not in rows]
        remarks[_UNLISTED] += map(str, unlisted)
        remarks[_DOUBLE] += (" and ".join(keys) for keys in claims.values() if keys[1:])
        return found, unlisted

    def _why_no_zero(
        self,
        book: Gradebook,
        exercises: Sequence[str],
        grades: dict[int, StudentGrade],
        unlisted: list[Person],
    ) -> str:
        """Someone with nothing to their name may still have handed in."""
        if any({*each.exercises} & {*exercises} for each in book.unsettled if not each.suspects):
            return "an unsettled file may be theirs: see `grader settle`"
        # A number that the LMS gave, and now lacks, is that of someone who has left.
        if any(not each.lms_id.isdecimal() or self.roster.members(each.name) for each in unlisted):
            return "the work that has no row may be theirs: see `grader student merge`"
        for row in (row for row in self.roster.rows if row.line in grades):
            grade = grades[row.line]
            names = [row.student, grade.student] if grade.on_roster else [row.student]
            for sent in (each.attempt for each in grade.exercises.values() if each.attempt):
                sender = canvas_sender(sent.upload_name) if sent.upload else ""
                if not sent.group and not any(is_spelling_of(sender, each) for each in names):
                    return (
                        "this is group work, and a 0 could become a whole group's grade: "
                        "to name the members, grade again with the groups as --roster"
                    )
        return ""


def _left_out(book: Gradebook, exercises: Sequence[str]) -> list[str]:
    """What belongs to a whole assignment, of which these exercises are only a part."""
    scopes = {name: {*each.scope} for name, each in book.items.items()}
    for each in book.policy.bonuses:
        scopes[f"the bonuses for {each.subject}"] = book.exercises.keys() & book.policy.scope_of(
            each
        )
    return [name for name, scope in scopes.items() if 0 < len(scope & {*exercises}) < len(scope)]


def unshared_comments(grades: Iterable[StudentGrade]) -> list[str]:
    """A line for the report, on those of these members whom a group's feedback tells too little."""
    names = {
        str(grade.student): None
        for grade in grades
        if any(each.comment for each in grade.extras)
        or any(each.comment for part in grade.parts.values() for each in part.overrides.values())
    }
    what = (
        "A group's feedback leaves out a member's own comment, so send them their page in feedback/"
    )
    return [f"  {what} ({len(names):,}): {some(list(names), 10)}."] if names else []


def _why_held(grade: StudentGrade, row: Enrolment) -> str:
    parts = [each for each in grade.parts.values() if not each.excuse]
    if any(each.rival or (each.unsettled and not each.has_file) for each in parts):
        return _UNSETTLED
    for name, item in grade.waiting.items():
        if not item.answers:
            return f"NOT ENTERED, since {name} is {WAITING[item.state]}"
    if grade.waiting:
        return _UNMARKED
    if all(each.is_blank for each in grade.exercises.values()):
        if any(each.refused for each in parts):
            return _REFUSED
        if row.late is not None and not grade.problems:
            return _UNGRADED
    is_unaware = any((a := each.attempt) and a.filename and not a.submitted for each in parts)
    return _DRAFT if row.is_draft and row.submitted and is_unaware else ""


def _number(text: str) -> float | None:
    """As Canvas reads them: the last point or comma is the decimal one."""
    if not _NUMBER.fullmatch(text):
        return None
    *whole, last = re.split("[.,]", re.sub("[' ]", "", text))
    return float(f"{''.join(whole)}.{last}" if whole else last)
