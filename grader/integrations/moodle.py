"""Moodle's offline grading worksheet, and the zip of feedback files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.common.files import write_zip
from grader.common.text import count, some
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import StudentGrade
from grader.intake.lms import moodle_sender
from grader.intake.records import Person
from grader.intake.roster import Roster
from grader.intake.roster_file import read_class_table, roster_of
from grader.integrations.sheet import Sheet, unshared_comments
from grader.reports.feedback import feedback_page

_IMPORTED = ("Identifier", "Grade", "Last modified (grade)")  # Moodle wants exactly this spelling.


def export_moodle(
    book: Gradebook, template: Path, exercises: Sequence[str], target: Path, feedback: Path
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
    # Participant numbers belong to one assignment, so they tell which this is.
    numbers = {row.student.lms_id for row in sheet.roster.rows}
    exercises, sent = exercises or book.only_assignment(numbers), book.sent_under(numbers)
    if 2 * max(sent[name] for name in exercises) < max(sent.values(), default=0):
        raise UsageError(
            f"{template} is the worksheet for {sent.most_common(1)[0][0]}, going by its "
            f"participant numbers. Download that for {some(exercises)}."
        )
    students = sheet.fill(grade, book, exercises, maximum, locked)

    imported = {table.column(heading) for heading in (*_IMPORTED, "feedback comments")}
    pages = dict(_pages(book, sheet.roster, students))
    write_zip(feedback, pages.items())
    sheet.write(target, set(range(len(table.header))) - imported)
    return [
        *sheet.report,
        *unshared_comments(each for each in students.values() if _group_of(each, sheet.roster)),
        f'Wrote {target}. In Moodle, choose "Upload grading worksheet".',
        f"Wrote {feedback}, with {count(len(pages), 'page')}. "
        'Then choose "Upload multiple feedback files in a zip".',
    ]


def _group_of(grade: StudentGrade, worksheet: Roster) -> Person | None:
    sent = (each.attempt for each in grade.exercises.values() if each.attempt)
    folders = (moodle_sender(each.upload_name) for each in sent)
    group = next((each for each in folders if each and worksheet.members(each.name)), None)
    return group if group and group.lms_id else None


def _pages(
    book: Gradebook, worksheet: Roster, grades: dict[int, StudentGrade]
) -> Iterator[tuple[str, bytes]]:
    for row in worksheet.rows:
        if not (grade := grades.get(row.line)):
            continue
        # Moodle splits the name at underscores and goes by the number alone. Every version takes
        # the form with the last underscore.
        name, number = row.student.name, row.student.lms_id
        if group := _group_of(grade, worksheet):  # Its one page is for all, under its number.
            name, number = group.name, group.lms_id
            shared = book.grade(grade.student.id, as_group=True).on(grade.exercises)
            grade = replace(shared, student=Person(name))
        name = " ".join(re.findall(r"[^\W_]+", name))[:60] or "Participant"
        page = feedback_page(book, grade).encode()
        yield f"{name}_{number}_assignsubmission_file_/feedback.html", page
