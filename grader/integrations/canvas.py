"""The CSV file that Canvas's gradebook imports."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import UsageError
from grader.common.files import write_zip
from grader.common.table import Row, Table, heading_key
from grader.common.text import count, some
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import StudentGrade
from grader.intake.roster_file import read_class_table, roster_of
from grader.integrations.canvas_feedback import feedback_files
from grader.integrations.sheet import Sheet, unshared_comments

_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)", re.DOTALL)


class Column(NamedTuple):
    titles: tuple[str, ...]  # What it may be called. The first is for a new one.
    exercises: Sequence[str]
    must_exist: bool = False


def canvas_columns(book: Gradebook, names: list[str], assignment: str, title: str) -> list[Column]:
    """One for the title, or else one for each declared assignment and each other exercise."""
    declared = {each.name: each.exercises for each in book.assignments() if each.is_declared}
    if title:
        return [Column((title,), names or declared.get(title) or book.only_assignment(), True)]
    if assignment:
        return [Column((assignment,), names)]
    whole = [] if names else [Column((name,), each) for name, each in declared.items()]
    names = names or [name for name in book.exercises if not book.policy.assignment_of(name)]
    columns = whole + [Column((name, book.exercises[name].title), [name]) for name in names]
    return [each for each in columns if book.max_score(each.exercises)] or columns


def export_canvas(
    book: Gradebook, template: Path, columns: Sequence[Column], target: Path, feedback: Path
) -> list[str]:
    """Only what we fill is written, since Canvas would take the rest's old grades as changes."""
    table = read_class_table(template)
    sheet = Sheet(table, roster_of(table))
    section = table.column("section")
    if sheet.roster.kind != "Canvas" or section is None:
        raise UsageError(
            f"{template} is not a Canvas gradebook, which has the columns Student, ID and Section. "
            "In Canvas, choose Grades, then Export."
        )
    assignments = {
        index: found
        for index, heading in enumerate(table.header)
        if (found := _ASSIGNMENT.fullmatch(heading.strip()))
    }
    choices = some([found[0] for found in assignments.values()], 30)
    students = {each.line for each in sheet.roster.rows}
    possible, kept = _points_possible(table, students), list(range(section + 1))
    new = []
    grades: list[StudentGrade] = []
    for titles, exercises, must_exist in columns:
        if (index := _find(assignments, *titles)) is None:
            if must_exist:
                raise UsageError(
                    f"{template} has no assignment {titles[0]!r}. It has: {choices or 'none'}."
                )
            index = _add_column(table, titles[0])
            possible.cells[index] = f"{book.max_score(exercises):.2f}"
            new.append(titles[0])
        if all(row.text(index).upper() == "N/A" for row in table.rows if row.line in students):
            raise UsageError(
                f"{template} shows N/A for everyone under {table.header[index]}. Canvas does so "
                "while an assignment is graded anonymously, and imports no grades for it. Turn "
                "anonymous grading off, then download the submissions and the gradebook again."
            )
        grades += sheet.fill(index, book, exercises, sheet.number(possible, index)).values()
        kept.append(index)
    if new:
        sheet.report.append(f"Canvas will offer to create an assignment for {some(new)}.")
        if choices:
            sheet.report.append(f"To fill one that exists, name it with --column: {choices}.")

    table.header[:] = [table.header[index] for index in kept]
    table.rows[:] = [
        Row(row.line, [row.cells[index] for index in kept])
        for row in table.rows
        if row is possible or row.line in sheet.filled
    ]
    sheet.write(target, set(range(section + 1)) - {table.column("id")})
    sheet.report.append(f"Wrote {target}. In Canvas, choose Grades, then Import.")
    feedback.unlink(missing_ok=True)  # Last week's must not pass for this week's.
    if files := list(feedback_files(book, grades)):
        write_zip(feedback, files)
        sheet.report += unshared_comments(each for each in grades if each.is_group_work)
        sheet.report.append(
            f"Wrote {feedback}, with {count(len(files), 'file')}. "
            'On the assignment\'s page, choose "Re-Upload Submissions".'
        )
    return sheet.report


def _find(assignments: dict[int, re.Match[str]], *spellings: str) -> int | None:
    keys = {heading_key(spelling) for spelling in spellings}
    found = [
        index
        for index, heading in assignments.items()
        if keys & {heading_key(heading[part]) for part in (0, "title", "id")}
    ]
    if len(found) > 1:
        rivals = " and ".join(assignments[index][0] for index in found)
        raise UsageError(f"{spellings[0]} could mean {rivals}. Give its number with --column.")
    return found[0] if found else None


def _points_possible(table: Table, students: set[int]) -> Row:
    """The last row above the students, in whatever language. It is added if there is none."""
    first = min(students)
    above = [row for row in table.rows if row.line < first and row.text(0)]
    if not above:
        above = [Row(0, ["    Points Possible"] + [""] * (len(table.header) - 1))]
        table.rows.insert(sum(row.line < first for row in table.rows), above[0])
    return above[-1]


def _add_column(table: Table, heading: str) -> int:
    table.header.append(heading)
    for row in table.rows:
        row.cells.append("")
    return len(table.header) - 1
