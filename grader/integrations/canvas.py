"""The CSV file that Canvas's gradebook imports."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.text import some
from grader.gradebook.book import Gradebook
from grader.intake.roster_file import read_class_table, roster_of
from grader.intake.table import Row, Table, heading_key
from grader.integrations.sheet import Sheet, max_score

_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)", re.DOTALL)


def export_canvas(
    book: Gradebook, template: Path, exercises: Sequence[str], column: str, target: Path
) -> list[str]:
    """Give each exercise a column or, if one is named, put their total there."""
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
    exercises = exercises or (book.only_assignment() if column else list(book.exercises))
    if column:
        plan = [(_find(assignments, column), column, exercises)]
        if plan[0][0] is None:
            raise UsageError(
                f"{template} has no assignment {column!r}. It has: {choices or 'none'}."
            )
    else:
        plan = [
            (_find(assignments, name, book.exercises[name].title), name, [name])
            for name in exercises
            if book.exercises[name].weight or len(exercises) == 1
        ]

    possible = _points_possible(table, {each.line for each in sheet.roster.rows})
    new = [heading for index, heading, _ in plan if index is None]
    for index, heading, names in plan:
        if index is None:
            index = _add_column(table, heading)
            possible.cells[index] = f"{max_score(book, names):.2f}"
        sheet.fill(index, book, names, sheet.number(possible, index))
    if new:
        sheet.report.append(f"Canvas will offer to create an assignment for {some(new)}.")
        if choices:
            sheet.report.append(f"To fill one that exists, name it with --column: {choices}.")
    sheet.write(target, set(range(section + 1)) - {table.column("id")})
    return [*sheet.report, f"Wrote {target}. In Canvas, choose Grades, then Import."]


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
    """At the far right, so that the LMS's own columns keep their places."""
    table.header.append(heading)
    for row in table.rows:
        row.cells.append("")
    return len(table.header) - 1
