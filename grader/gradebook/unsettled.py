"""Work that waits for the instructor to say whose it is, or which of two files counts."""

from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.course.catalog import Course
from grader.gradebook.attempts import AttemptWriter
from grader.gradebook.book import Gradebook, digest, to_json
from grader.intake.records import Person, Submission


def hold(
    book: Gradebook,
    course: Course,
    download: str,
    exercises: Sequence[str],
    submissions: Sequence[Submission],
    senders: Collection[str],
) -> set[str]:
    """Keep these, in place of what this download or its senders left before. Returns their ids."""
    run, assignment = book.database.execute, to_json(exercises)
    parts = book.policy.with_answers(exercises)
    entries = {to_json(each): each for s in submissions if _has_work(each := s.on(parts))}
    held = {each.student.id for each in entries.values()}
    query = "SELECT number, download, submission, owner FROM unsettled WHERE exercises = ?"
    for number, origin, stored, owner in run(query, [assignment]).fetchall():
        earlier = msgspec.json.decode(stored, type=Submission)  # It may be in an older format.
        again, sender = (
            entries.pop(to_json(earlier), None),
            earlier.student.lms_id or earlier.student.id,
        )
        if again and owner:  # The instructor's word stands when the same work comes again.
            _file(book, course, again, book.current_id(owner))
        elif not again and owner is None and (origin == download or sender in senders):
            run("DELETE FROM unsettled WHERE number = ?", [number])
    for stored, submission in entries.items():
        _withdraw(book, submission)
        run("INSERT INTO unsettled VALUES (NULL, ?, ?, ?, NULL)", [download, assignment, stored])
    return held


def everything(book: Gradebook) -> list[str]:
    """Each doubt, with the commands that settle it."""
    texts = [each.text for each in book.unsettled]
    for student in book.students_with_rivals():
        texts += [text for each in book.grade(student).parts.values() for text in each.unsettled]
    return list(dict.fromkeys(texts))


def give(book: Gradebook, course: Course, number: str, student: str) -> None:
    """Make it this student's work or, with no student, nobody's."""
    query = "SELECT submission FROM unsettled WHERE number = ? AND owner IS NULL"
    if not (row := book.database.execute(query, [number]).fetchone()):
        raise UsageError(f"No submission {number} is unsettled. See `{book.command('settle')}`.")
    book.database.execute("UPDATE unsettled SET owner = ? WHERE number = ?", [student, number])
    if student:
        _file(book, course, msgspec.json.decode(row[0], type=Submission), student)


def choose_file(book: Gradebook, student: str, filename: str) -> None:
    """Of files that came together, make this one count."""
    run = book.database.execute
    query = (
        "SELECT exercise, source FROM attempts WHERE student = :student AND filename = :filename"
        " AND (latest OR role = 'rival') AND exercise IN"
        " (SELECT exercise FROM attempts WHERE student = :student AND role = 'rival')"
        " ORDER BY latest DESC"
    )
    if not (chosen := dict(run(query, {"student": student, "filename": filename}))):
        raise UsageError(f"{filename} is not among the unsettled files of {student}.")
    for exercise, source in chosen.items():
        run(
            "UPDATE attempts SET latest = source = :source,"
            " role = CASE source WHEN :source THEN 'chosen' ELSE '' END"
            " WHERE student = :student AND exercise = :exercise",
            {"source": source, "student": student, "exercise": exercise},
        )


def _withdraw(book: Gradebook, submission: Submission) -> None:
    """A draft may have been graded before the worksheet came, and showed it to be one."""
    assert submission.doubt
    for exercise, work in submission.parts.items():
        for student in submission.doubt.suspects if work.submitted else ():
            book.database.execute(
                "DELETE FROM attempts WHERE student = ? AND exercise = ? AND submitted IS NULL"
                " AND lms_id = ? AND source = (SELECT id FROM sources WHERE digest = ?)",
                [student, exercise, submission.student.lms_id, digest(work.source)],
            )


def _has_work(submission: Submission) -> bool:
    return any(not each.is_stub for each in submission.parts.values())


def _file(book: Gradebook, course: Course, submission: Submission, student: str) -> None:
    owner = Person(student, lms_id=submission.student.lms_id)
    AttemptWriter(book, course, list(submission.parts)).add(replace(submission, student=owner))
    book.database.execute("UPDATE students SET seen = 1 WHERE id = ?", [student])
