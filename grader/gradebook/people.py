"""Who is in the gradebook: those who handed in, and those whom only the roster knows."""

import hashlib
import re
import unicodedata

from msgspec.structs import replace

from grader.gradebook.book import Gradebook, to_json
from grader.intake.register import Register
from grader.intake.roster import Enrolment, Roster

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def load_register(book: Gradebook, roster: Roster | None) -> Register:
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
                is_current=book.settings.roster_kind != "Moodle",
            )
            for each in book.settings.roster
        ]
        roster = Roster(book.settings.roster_kind, rows)
    seen = {key for (key,) in book.database.execute("SELECT id FROM students WHERE seen")}
    known = (each for each in book.students() if each.id in seen)
    return Register(known, roster, book.settings.aliases)


def save_register(book: Gradebook, register: Register) -> None:
    run = book.database.execute
    for old, new in register.renamed.items():
        run("DELETE FROM students WHERE id = ?", [new])
        run("UPDATE students SET id = ?, page = ? WHERE id = ?", [new, _page(book, new), old])
        run("UPDATE remarks SET subject = ? WHERE subject = ?", [new, old])
    pages = dict(run("SELECT id, page FROM students"))
    for student, seen, on_roster in register.everyone():
        page = pages.pop(student.id, None) or _page(book, student.id)
        run(
            "INSERT INTO students (id, page, details, seen, on_roster) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE"
            " SET details = excluded.details, seen = excluded.seen, on_roster = excluded.on_roster",
            [student.id, page, to_json(student), seen, on_roster],
        )
    for departed in pages:
        run("DELETE FROM students WHERE id = ?", [departed])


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
