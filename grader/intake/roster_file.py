"""Read a roster: a plain CSV, a Canvas gradebook, or a Moodle worksheet or participant list."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.table import Row, Table, read_table
from grader.intake.records import Person
from grader.intake.roster import Enrolment, Roster
from grader.intake.times import parse_time

# The headings that each column goes by, the surest first.
_HEADINGS = {
    "id": ("id", "student id", "user id", "identifier"),
    "sis_id": (
        "SIS user id", "id number", "student number", "student no", "sid", "sis id",
        "org defined id", "matriculation number", "Matrikelnummer", "学号",
    ),
    "login": (
        "SIS login id", "login", "login id", "username", "user", "netid", "github username",
        "github",
    ),
    "email": ("email", "email address", "mail", "student email", "E-Mail-Adresse"),
    "name": ("name", "full name", "student name", "student", "姓名"),
    "first": ("first name", "given name", "first", "Vorname"),
    "last": ("last name", "surname", "family name", "last", "Nachname"),
    "group": ("group", "team", "group name"),
    "section": ("section",),
    "status": ("status",),
    "submitted": (
        "last modified (submission)", "submitted", "submitted at", "submission time",
        "submission timestamp",
    ),
}  # fmt: skip
_IDS = ("id", "sis_id", "login", "email")
_PARTICIPANT = re.compile(r"(\D+)(\d+)")
_EXTENSION = re.compile(r"extension granted until:(.*)")
_MANGLED = re.compile(r"\d([.,]\d+)?E\+\d\d|\d+[.,]00?")
_REMARK = re.compile(r"\W+|(total|sum|count)\b.*|.*:.*|(\S+ ){3}.*", re.IGNORECASE)


def read_roster(path: Path) -> Roster:
    """Read a roster, or raise a `UsageError` that says what is wrong with it."""
    return roster_of(read_class_table(path))


def read_class_table(path: Path) -> Table:
    return read_table(path, [each for headings in _HEADINGS.values() for each in headings])


def roster_of(table: Table) -> Roster:
    kind = _kind(table)
    rows: dict[str, Enrolment] = {}
    for row, cells in _people(table, kind):
        entry = _enrolment(kind, row.line, cells)
        student = entry.student
        if kind != "Moodle" and not entry.submitted and re.search(r"\d\D+\d", cells["submitted"]):
            advice = 'Write it like "2026-03-04 17:00".'
            raise table.fault(row, f"the time {cells['submitted']!r} is unclear. {advice}")
        if _EXTENSION.search(cells["status"].lower()) and kind == "Moodle" and not entry.extended:
            raise table.fault(row, f"the date of the extension in {cells['status']!r} is unclear.")
        if not student.id:
            raise table.fault(row, f"{student.name!r} has no id.")
        if _MANGLED.fullmatch(student.id):
            advice = "Format that column as text, and enter the ids again."
            raise table.fault(row, f"a spreadsheet has turned an id into {student.id}. {advice}")
        first = rows.setdefault(student.id, entry)
        if first.student != student:  # Whereas a repeated row is one student in two sections.
            raise table.fault(row, f"the id {student.id!r} is someone else's on line {first.line}.")
    if not rows:
        raise UsageError(f"{table.path} has a header but no students.")
    return Roster(kind, list(rows.values()))


def _kind(table: Table) -> str:
    def has(*headings: str) -> bool:
        return table.column(*headings) is not None

    if has("identifier") and has("last modified (grade)", "last modified (submission)"):
        return "Moodle"
    if has("canvas user id"):
        return "Canvas"
    if has("id") and has("student", "last name") and has("SIS user id", "SIS login id"):
        return "Canvas"
    if (table.column("student"), table.column("id")) == (0, 1) and has("section"):
        return "Canvas"
    # "Participant 5821" in any language, under a header with "Last modified (…)" twice.
    prefixes = {
        found and found[1] for row in table.rows for found in [_PARTICIPANT.fullmatch(row.text(0))]
    }
    stems = [stem for cell in table.header for stem in re.findall(r"(.+)[(（].*[)）]", cell)]
    if len(prefixes) == 1 and all(prefixes) and len(stems) > len(set(stems)):
        raise UsageError(
            f"{table.path} looks like a Moodle worksheet in another language. Set your Moodle "
            "language to English, download it again, and keep it so for the upload."
        )
    if not has("student", *(each for key in _IDS for each in _HEADINGS[key])):
        found = ", ".join(repr(cell[:30]) for cell in table.header[:8])
        raise UsageError(
            f"{table.path} has no column that identifies students. "
            f"Its header should have id, login or email, but has {found}."
        )
    return "plain"


def _people(table: Table, kind: str) -> Iterator[tuple[Row, dict[str, str]]]:
    columns = {key: table.column(*headings) for key, headings in _HEADINGS.items()}
    if (number := table.column("canvas user id")) is not None:  # Its file of a set of groups.
        columns |= {"id": number, "sis_id": table.column("user id")}
    if all(columns[key] is None for key in _IDS):
        columns["id"] = table.column("student")
        columns["name"] = table.column(*(each for each in _HEADINGS["name"] if each != "student"))
    for row in table.rows:
        cells = {key: row.text(column) for key, column in columns.items()}
        filled = [text for text in cells.values() if text]
        if not filled or (len(filled) == 1 and _REMARK.fullmatch(filled[0])):
            continue  # Such as "Total: 31" below the list.
        if cells["last"] or cells["first"]:
            surname = cells["last"] or cells["name"]  # German lists have "Name" and "Vorname".
            whole = cells["first"] in surname and not cells["last"]
            cells["name"] = surname if whole else f"{cells['first']} {surname}".strip()
        if kind == "Canvas":
            # Its rows for posting and points possible have no id, and student view is no student.
            previewer = cells["name"] in ("Student, Test", "Test Student") and not cells["sis_id"]
            if previewer or not cells["id"]:
                continue
        if kind == "Moodle" and not _PARTICIPANT.fullmatch(cells["id"]):
            raise table.fault(row, f"{cells['id']!r} should be like 'Participant 5821'.")
        if any(cells[key] for key in (*_IDS, "name")):
            yield row, cells


def _enrolment(kind: str, line: int, cells: dict[str, str]) -> Enrolment:
    known = {key: cells[key] for key in ("name", "email", "sis_id", "login")}
    lasting = cells["sis_id"] or cells["login"] or cells["email"]
    submitted = parse_time(cells["submitted"])
    if kind != "Moodle":
        student = Person(cells["id"] or lasting, lms_id=cells["id"] * (kind == "Canvas"), **known)
        return Enrolment(student, line, cells["group"], submitted)

    number = _PARTICIPANT.sub(r"\2", cells["id"])
    student = Person(lasting or number, lms_id=number, **known)
    status = cells["status"].lower()
    late = bool(re.search(r"\blate\b", status)) if status.startswith("submitted") else None
    extended = parse_time(found[1]) if (found := _EXTENSION.search(status)) else None
    is_draft = status.startswith("draft")
    return Enrolment(student, line, cells["group"], submitted, late, extended, is_draft)
