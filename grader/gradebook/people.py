"""Who is in the gradebook: those who handed in, and those whom only the roster knows."""

import hashlib
import re
import unicodedata

from msgspec.structs import asdict, replace

from grader.common.text import count, some
from grader.gradebook.book import Gradebook, to_json
from grader.intake.records import Person
from grader.intake.roster import Enrolment, Roster

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class PeopleWriter:
    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._database = book.database
        self._known = {each.id: each for each in book.students()}
        seen = self._database.execute("SELECT id FROM students WHERE seen")
        self._earlier = {student for (student,) in seen}
        self._expected = set(self._known)
        self._present: set[str] = set()

    @property
    def ids(self) -> set[str]:
        return set(self._known)

    def add(self, student: Person) -> None:
        """Enter someone from a download, keeping details that only an earlier one gave."""
        self._follow_renumbering(student)
        self._save(_merged(self._known.get(student.id), student), seen=True)
        self._present.add(student.id)

    def apply(self, roster: Roster) -> None:
        """Add names, mark who is not on the roster, and list who has handed in nothing."""
        seen = [self._known[each] for each in sorted(self._earlier | self._present)]
        rows = roster.assign(seen)
        for student in seen:
            if row := rows.get(student.id):
                listed = replace(row.student, id=student.id, lms_id=student.lms_id)
                self._save(_merged(student, listed), seen=True)
            self._set_on_roster(student, row is not None)
        absent = {each.id: each for each in roster.absent(seen)}
        for student_id in self._known.keys() - self._earlier - self._present - absent.keys():
            self._database.execute("DELETE FROM students WHERE id = ?", [student_id])
        for student in absent.values():
            if student.id not in self._earlier and student.id not in self._present:
                self._save(student, seen=False)
                self._set_on_roster(student, True)

    def mismatch(self, *, is_new_week: bool) -> str:
        """Say so if this download's ids are not those of earlier ones."""
        new, gone = sorted(self._present - self._expected), sorted(self._earlier - self._present)
        if not (new and gone):
            return ""
        # A spreadsheet may have dropped the zeros of an id.
        people = {key: replace(each, lms_id=key.lstrip("0")) for key, each in self._known.items()}
        absent = Roster.of(people[each] for each in gone)
        twins = [
            f"{each} may be {alike.id}"
            for each in new
            for alike in absent.resembling(people[each])[:1]
        ]
        if not (twins or is_new_week):
            return f"New to this gradebook: {some(new)}."
        return (
            f"This download has {count(len(new), 'new id')} ({some(new)}) that "
            f"{'does' if len(new) == 1 else 'do'} not match any earlier one, and lacks "
            f"{count(len(gone), 'earlier id')} ({some(gone)}). Each id has its own row."
            + (f" Look for doubles: {some(twins)}." if twins else "")
        )

    def _follow_renumbering(self, student: Person) -> None:
        """A roster has turned a Moodle number, graded before without one, into a lasting id."""
        old = self._known.get(student.lms_id)
        if not old or old.lms_id != old.id or old.name != student.name:
            return
        if old.id == student.id or student.id in self._earlier or old.id in self._present:
            return
        self._database.execute("DELETE FROM students WHERE id = ? AND NOT seen", [student.id])
        self._database.execute(
            "UPDATE students SET id = ?, page = ? WHERE id = ?",
            [student.id, self._page_for(student.id), old.id],
        )
        self._database.execute(
            "UPDATE remarks SET subject = ? WHERE subject = ?", [student.id, old.id]
        )
        self._known[student.id] = self._known.pop(old.id)
        self._earlier ^= {old.id, student.id}
        self._expected.add(student.id)

    def _save(self, student: Person, *, seen: bool) -> None:
        if student.id in self._known:
            query = "UPDATE students SET details = ?, seen = ? WHERE id = ?"
            self._database.execute(query, [to_json(student), seen, student.id])
        else:
            query = "INSERT INTO students (id, details, page, seen) VALUES (?, ?, ?, ?)"
            page = self._page_for(student.id)
            self._database.execute(query, [student.id, to_json(student), page, seen])
        self._known[student.id] = student

    def _set_on_roster(self, student: Person, listed: bool) -> None:
        query = "UPDATE students SET on_roster = ? WHERE id = ?"
        self._database.execute(query, [listed, student.id])

    def _page_for(self, student_id: str) -> str:
        """The id itself where every system allows it, and else something like it with a hash."""
        letters = unicodedata.normalize("NFKD", student_id).encode("ascii", "ignore").decode()
        stem = re.sub(r"[^\w.@-]+", "_", letters).strip("._-")[:60] or "student"
        if _RESERVED_ON_WINDOWS.match(stem):
            stem = f"_{stem}"
        query = "SELECT 1 FROM students WHERE page = ?"  # Without regard to case, as on a Mac.
        if stem != student_id or self._database.execute(query, [f"{stem}.html"]).fetchone():
            stem += "~" + hashlib.sha256(student_id.encode()).hexdigest()[:12]
        return f"{stem}.html"


def _merged(old: Person | None, new: Person) -> Person:
    known = {name: value for name, value in asdict(new).items() if value}
    return replace(old, **known) if old else new


def remember_roster(book: Gradebook, roster: Roster) -> None:
    """Keep who is enrolled, but not Moodle's numbers and times, which fit one assignment only."""
    students = [row.student for row in roster.rows]
    if roster.kind == "Moodle":
        students = [replace(each, lms_id="") for each in students]
    groups = {row.student.id: row.group for row in roster.rows if row.group}
    book.remember(roster_kind=roster.kind, roster=tuple(students), roster_groups=groups)


def recall_roster(book: Gradebook) -> Roster | None:
    groups = book.settings.roster_groups
    rows = [Enrolment(each, group=groups.get(each.id, "")) for each in book.settings.roster]
    return Roster(book.settings.roster_kind, rows) if rows else None
