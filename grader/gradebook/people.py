"""Who is in the gradebook, and the instructor's changes to that."""

import hashlib
import re
import unicodedata
from datetime import datetime

from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.gradebook.book import Gradebook, digest, to_json
from grader.intake.identities import Identities, completed
from grader.intake.records import Person
from grader.intake.roster import Enrolment, Roster

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def load_identities(book: Gradebook, roster: Roster | None) -> Identities:
    """A new roster is kept, but not Moodle's numbers and times, which fit one assignment only."""
    if roster:
        students = [row.student for row in roster.rows]
        if roster.kind == "Moodle":
            students = [replace(each, lms_id="") for each in students]
        groups = {row.student.id: row.group for row in roster.rows if row.group}
        book.remember(roster_kind=roster.kind, roster=tuple(students), roster_groups=groups)
    else:
        groups = book.settings.roster_groups
        rows = [
            Enrolment(
                each,
                group=groups.get(each.id, ""),
                is_current=book.settings.roster_kind == "plain",
            )
            for each in book.settings.roster
        ]
        roster = Roster(book.settings.roster_kind, rows)
    seen = {key for (key,) in book.database.execute("SELECT id FROM students WHERE seen")}
    known = (each for each in book.students() if each.id in seen)
    return Identities(known, roster, book.settings.aliases)


def save_identities(book: Gradebook, identities: Identities) -> None:
    run = book.database.execute
    for old, new in identities.renamed.items():
        run("DELETE FROM students WHERE id = ? AND NOT seen", [new])
        is_taken = run("SELECT 1 FROM students WHERE id = ?", [new]).fetchone()
        (merge if is_taken else rename)(book, old, new)
    everyone = list(identities.everyone())
    _follow_exceptions(book, [student for student, _, _ in everyone])
    pages = dict(run("SELECT id, page FROM students"))
    for student, seen, on_roster in everyone:
        page = pages.pop(student.id, None) or _page(book, student.id)
        run(
            "INSERT INTO students (id, page, details, seen, on_roster) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE"
            " SET details = excluded.details, seen = excluded.seen, on_roster = excluded.on_roster",
            [student.id, page, to_json(student), seen, on_roster],
        )
    for departed in pages:
        run("DELETE FROM students WHERE id = ?", [departed])


def _follow_exceptions(book: Gradebook, everyone: list[Person]) -> None:
    """Until a student hands in, their id can give way to another that the roster has for them."""
    named = {each.student for kind in book.policy.exceptions.values() for each in kind}
    if not (gone := named - {each.id for each in everyone}):
        return
    listed = {key for (key,) in book.database.execute("SELECT id FROM students WHERE on_roster")}
    newcomers = Roster.of(each for each in everyone if each.id not in listed)
    for old, row in newcomers.assign(each for each in book.students() if each.id in gone).items():
        _add_alias(book, old, row.student.id)


def enrol(book: Gradebook, student: str) -> None:
    _insist_on_new(book, student)
    row = [student, _page(book, student), to_json(Person(student))]
    book.database.execute("INSERT INTO students (id, page, details, seen) VALUES (?, ?, ?, 1)", row)


def rename(book: Gradebook, old: str, new: str) -> None:
    _insist_on_new(book, new)
    _keep_details(book, old, replace(book.find(old), id=new))
    _change_id(book, old, new)
    _add_alias(book, old, new)


def merge(book: Gradebook, old: str, new: str) -> None:
    """Where both have a file, the later one counts. If they have no dates, they are rivals."""
    if old == new:
        raise UsageError(f"Both are {new}.")
    run, ids = book.database.execute, {"old": old, "new": new}
    _keep_details(book, new, completed(book.find(old), book.find(new)))
    for blank, other in ((old, new), (new, old)):  # An answer goes before the lack of one.
        run(
            "DELETE FROM attempts WHERE student = ?"
            " AND exercise NOT IN (SELECT name FROM exercises)"
            " AND source = (SELECT id FROM sources WHERE digest = ?)"
            " AND exercise IN (SELECT exercise FROM attempts WHERE student = ?)",
            [blank, digest(""), other],
        )
    pairs = run(
        "SELECT exercise, a.source, a.last_sent, a.upload, b.source, b.last_sent, b.upload"
        " FROM attempts a JOIN attempts b USING (exercise)"
        " WHERE a.student = :old AND b.student = :new AND a.latest AND b.latest",
        ids,
    ).fetchall()
    run("UPDATE OR IGNORE attempts SET student = :new WHERE student = :old", ids)
    for exercise, theirs, their_time, their_upload, ours, our_time, our_upload in pairs:
        if is_dated := bool(their_time and our_time):
            times = [book.policy.moment(datetime.fromisoformat(t)) for t in (their_time, our_time)]
            is_later = times[0] > times[1]
        else:
            is_dated, is_later = bool(their_upload and our_upload), their_upload > our_upload > 0
        run(
            "UPDATE attempts SET latest = source = ?,"
            " role = CASE source WHEN ? THEN 'rival' ELSE '' END"
            " WHERE student = ? AND exercise = ?",
            [
                theirs if is_later else ours,
                not is_dated and theirs != ours and theirs,
                new,
                exercise,
            ],
        )
    run("UPDATE OR IGNORE answers SET student = :new WHERE student = :old", ids)
    run("UPDATE remarks SET subject = :new WHERE subject = :old", ids)
    run("UPDATE passed_over SET student = :new WHERE student = :old", ids)
    _delete(book, old)
    _add_alias(book, old, new)


def remove(book: Gradebook, student: str) -> None:
    """They come back only with a download or a roster that has them."""
    row = load_identities(book, None).roster.match(book.find(student))
    book.remember(
        roster=tuple(each for each in book.settings.roster if not row or each != row.student),
        aliases={old: new for old, new in book.settings.aliases.items() if new != student},
    )
    book.database.execute("UPDATE unsettled SET owner = '' WHERE owner = ?", [student])
    _delete(book, student)


def _insist_on_new(book: Gradebook, student: str) -> None:
    if not student.strip():
        raise UsageError("An id cannot be empty.")
    if any(each.id == student for each in book.students()):
        raise UsageError(f"{student} is taken. To make one student of two, use `student merge`.")


def _keep_details(book: Gradebook, student: str, details: Person) -> None:
    query = "UPDATE students SET details = ?, seen = 1 WHERE id = ?"
    book.database.execute(query, [to_json(details), student])


def _add_alias(book: Gradebook, old: str, new: str) -> None:
    aliases = {key: new if to == old else to for key, to in book.settings.aliases.items()}
    book.remember(aliases={key: to for key, to in (aliases | {old: new}).items() if key != new})


def _change_id(book: Gradebook, old: str, new: str) -> None:
    run = book.database.execute
    run("UPDATE students SET id = ?, page = ? WHERE id = ?", [new, _page(book, new), old])
    run("UPDATE remarks SET subject = ? WHERE subject = ?", [new, old])
    run("UPDATE passed_over SET student = ? WHERE student = ?", [new, old])


def _delete(book: Gradebook, student: str) -> None:
    for place in ("attempts WHERE student", "remarks WHERE subject", "students WHERE id"):
        book.database.execute(f"DELETE FROM {place} = ?", [student])


def _page(book: Gradebook, student_id: str) -> str:
    """The id itself where every system allows it, and else something like it with a hash."""
    letters = unicodedata.normalize("NFKD", student_id).encode("ascii", "ignore").decode()
    stem = re.sub(r"[^\w.@-]+", "_", letters).strip("._-")[:60] or "student"
    if _RESERVED_ON_WINDOWS.match(stem):
        stem = f"_{stem}"
    query = "SELECT 1 FROM students WHERE page = ?"  # Without regard to case, as on a Mac.
    if stem != student_id or book.database.execute(query, [f"{stem}.html"]).fetchone():
        stem += "~" + hashlib.sha256(student_id.encode()).hexdigest()[:12]
    return f"{stem}.html"
