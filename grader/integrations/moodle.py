"""Moodle's offline grading worksheet, and the zip of feedback files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.files import write_zip
from grader.common.text import count
from grader.gradebook.book import Gradebook
from grader.intake.records import Person
from grader.intake.roster import Roster
from grader.intake.roster_file import read_class_table, roster_of
from grader.integrations.sheet import Sheet
from grader.reports.feedback import feedback_page
from grader.reports.participation import participation, rare, unclear

_IMPORTED = ("Identifier", "Grade", "Last modified (grade)")  # Moodle wants exactly this spelling.


def export_moodle(
    book: Gradebook, template: Path, exercises: Sequence[str], target: Path
) -> list[str]:
    """Enter the exercises' total. With none named, take those that came from this assignment."""
    table = read_class_table(template)
    sheet = Sheet(table, roster_of(table))
    for heading in _IMPORTED:
        if (column := table.column(heading)) is None:
            raise UsageError(
                f"{template} is not a Moodle grading worksheet: it has no column {heading!r}. "
                'On the assignment\'s submissions page, choose "Download grading worksheet".'
            )
        table.header[column] = heading
    grade, top = table.header.index("Grade"), table.column("maximum grade")
    maximum = None if top is None else sheet.number(table.rows[0], top)
    if not maximum:
        raise UsageError(f"{template} gives no maximum grade. Set the grade's type to Point.")

    editable = table.column("grade can be changed")
    locked = {row.line for row in table.rows if row.text(editable).lower() == "no"}
    exercises = exercises or _of_this_assignment(book, sheet.roster)
    students = sheet.fill(grade, book, exercises, maximum, locked)

    imported = {table.column(heading) for heading in (*_IMPORTED, "feedback comments")}
    feedback = target.with_name(f"{target.stem}-feedback.zip")
    write_zip(feedback, _pages(book, sheet.roster, students))
    sheet.write(target, set(range(len(table.header))) - imported)
    return [
        *sheet.report,
        f'Wrote {target}. In Moodle, choose "Upload grading worksheet".',
        f"Wrote {feedback}, with {count(len(students), 'page')}. "
        'Then choose "Upload multiple feedback files in a zip".',
    ]


def _of_this_assignment(book: Gradebook, worksheet: Roster) -> list[str]:
    """Participant numbers belong to one assignment, so they tell which exercises it had."""
    numbers = {row.student.lms_id for row in worksheet.rows}
    if len(book.exercises) == 1:
        return list(book.exercises)
    weighted = [name for name, each in book.exercises.items() if each.weight]
    sent = book.lms_ids()
    here = {(student, name) for student, name, number in sent if number in numbers}
    elsewhere = {(student, name) for student, name, number in sent if number not in numbers}
    students = dict.fromkeys(sorted({name for _, name in here} & set(weighted)), 0)
    for grade in book.grades():
        for name in students:
            students[name] += (grade.student.id, name) in here and grade.exercises[
                name
            ].is_attempted
    if not students:
        raise unclear("this Moodle assignment", participation(book.grades(), weighted))
    if len(students) > 1 and (rare(students) or here & elsewhere):
        raise unclear("this Moodle assignment", students)
    return list(students)


def _pages(
    book: Gradebook, worksheet: Roster, students: dict[int, Person]
) -> Iterator[tuple[str, bytes]]:
    for row in worksheet.rows:
        if student := students.get(row.line):
            # Moodle splits the name at underscores and goes by the number alone. Every version
            # takes the form with the last underscore.
            name = " ".join(re.findall(r"[^\W_]+", row.student.name))[:60] or "Participant"
            page = feedback_page(book, book.grade(student.id)).encode()
            yield f"{name}_{row.student.lms_id}_assignsubmission_file_/feedback.html", page
