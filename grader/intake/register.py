"""Who is who: the one place where a download's names meet the roster and the gradebook."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict, replace

from grader.intake.inventory import Handin, Inventory
from grader.intake.records import Person, Remark
from grader.intake.roster import Enrolment, Roster


class Register:
    """All who have handed in, each with their row of the roster."""

    def __init__(self, known: Iterable[Person] = (), roster: Roster | None = None) -> None:
        self.people = {each.id: each for each in known}
        self.roster = roster or Roster("plain", [])
        self.renamed: dict[str, str] = {}  # Moodle's numbers that gave way to lasting ids.
        self._rows = self.roster.assign(self.people.values())

    def knows(self, name: str) -> bool:
        return name in self.people or bool(self.roster.match(Person(name)))

    def identify(self, found: Inventory) -> Inventory:
        """The same files under the gradebook's ids. A group's go to each of its members."""
        settled, is_moodle = Inventory(found.layout, {}, found.unmatched), found.layout == "Moodle"
        groups = {key: self._members(each.student) for key, each in found.handins.items()}
        rows = self.roster.assign(h.student for key, h in found.handins.items() if not groups[key])
        claims = Counter(rows.values())
        owners = {row: key for key, row in self._rows.items()}
        for key, handin in found.handins.items():
            members = [owners.get(row, row.student.id) for row in groups[key]]
            for member, row in zip(members, groups[key], strict=True):
                joined = self._enter(settled, member, row.student, row, handin)
                joined.group = tuple(other for other in members if other != member)
            if members:
                continue
            listed = rows.get(key)
            if listed and claims[listed] > 1:
                text = f"Another submission also matches {listed.student.id} on the roster."
                handin.remarks.append(Remark("problem", text))
            elif listed and is_moodle:
                key = self._lasting_id(listed, owners.get(listed))
            elif listed and key not in self.people:
                key = owners.get(listed, key)
            self._enter(settled, key, handin.student, listed, handin).group = handin.group
        return settled

    def everyone(self) -> Iterator[tuple[Person, bool, bool | None]]:
        """Each student, whether they have ever handed in, and whether the roster lists them."""
        for key, student in self.people.items():
            if row := self._rows.get(key):
                student = completed(student, replace(row.student, id=key, lms_id=student.lms_id))
            yield student, True, bool(row) if self.roster.rows else None
        for student in self.roster.absent(self._rows):
            if student.id not in self.people:
                yield student, False, True

    def _members(self, sender: Person) -> list[Enrolment]:
        members = self.roster.members(sender.name or sender.id)
        return members if members and (sender.name or not self.roster.match(sender)) else []

    def _lasting_id(self, row: Enrolment, owner: str | None) -> str:
        if owner and owner == self.people[owner].lms_id and row.student.id not in self.people:
            self.renamed[owner] = row.student.id
            del self.people[owner], self._rows[owner]
            return row.student.id
        return owner or row.student.id

    def _enter(
        self, settled: Inventory, key: str, sender: Person, row: Enrolment | None, handin: Handin
    ) -> Handin:
        student, uploads = completed(self.people.get(key, sender), sender), handin.uploads
        if row:
            self._rows[key] = row
            # The roster spells names better, but only the download knows this assignment's number.
            number = sender.lms_id or row.student.lms_id
            student = completed(student, replace(row.student, lms_id=number))
            if settled.layout == "Moodle" and sender.lms_id == row.student.lms_id:
                uploads = [u._replace(submitted=row.submitted, late=row.late) for u in uploads]
        self.people[key] = replace(student, id=key)
        joined = settled.add(self.people[key], *uploads)
        joined.remarks += handin.remarks
        return joined


def completed(old: Person, new: Person) -> Person:
    return replace(old, **{name: value for name, value in asdict(new).items() if value})
