"""Who is who: the one place where a download's names meet the roster and the gradebook."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import asdict, replace

from grader.intake.inventory import Handin, Inventory
from grader.intake.records import Doubt, Person
from grader.intake.roster import Enrolment, Roster


class Identities:
    """All who have handed in, each with their row of the roster."""

    def __init__(
        self,
        known: Iterable[Person] = (),
        roster: Roster | None = None,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.people = {each.id: each for each in known}
        self.roster = roster or Roster("plain", [])
        self.renamed: dict[str, str] = {}  # Moodle's numbers that gave way to lasting ids.
        self.doubles: list[tuple[str, str]] = []  # A new id, and an absent one that is like it.
        self._aliases = aliases or {}  # The ids that the instructor has merged or renamed.
        self._earlier = Roster.of(self.people.values())
        self._rows = self.roster.assign(map(self._lasting, self.people.values()))
        for old, new in self._aliases.items():
            if row := self.roster.match(Person(old)):
                self._rows.setdefault(new, row)
        for key, row in list(self._rows.items()) if self.roster.kind == "Moodle" else ():
            self._give_lasting_id(key, row)

    def knows(self, name: str) -> bool:
        return name in self.people or name in self._aliases or bool(self.roster.match(Person(name)))

    def listed_as(self, name: str) -> str:
        """The gradebook's id for someone on the roster, also if they have yet to hand in."""
        is_known = name in self.people or name in self._aliases
        row = None if is_known else self.roster.match(Person(name))
        return self._owners()[row] if row and self.people else name

    def identify(self, found: Inventory) -> Inventory:
        """The same files under the gradebook's ids. A group's go to each of its members."""
        settled = Inventory(found.layout, {}, found.unmatched, found.unsettled)
        groups = {key: self._members(each.student) for key, each in found.handins.items()}
        senders = [each.student for key, each in found.handins.items() if not groups[key]]
        rows, earlier = self.roster.assign(senders), set(self.people)
        names = Counter(each.name for each in senders)
        owners = self._owners()
        claims: dict[Enrolment, str] = {}
        # An id that is already known goes first, so that no newcomer can take its place.
        for key in sorted(found.handins, key=lambda key: (key not in earlier, key)):
            handin, row = found.handins[key], rows.get(key)
            sender = handin.student
            members = {owners[each]: each for each in groups[key]}
            own = [row] if row and sender.lms_id == row.student.lms_id else []
            if drafts := [each for each in groups[key] or own if each.is_draft]:
                for each in drafts:
                    draft = Handin(each.student, list(map(each.stamp, handin.uploads)))
                    settled.hold(
                        draft,
                        Doubt(
                            "left a draft and never submitted it. It would count for",
                            (owners[each],),
                        ),
                    )
            elif members:
                for member, listed in members.items():
                    joined = self._enter(settled, member, listed.student, listed, handin)
                    joined.group = tuple(other for other in members if other != member) or (member,)
            elif row and row in claims and key not in earlier and key not in self._aliases:
                settled.hold(handin, Doubt("fits the same row of the roster as", (claims[row],)))
            elif isinstance(who := self._id_of(sender, row, owners, found.layout, names), Doubt):
                settled.hold(handin, who)
            else:
                self._enter(settled, who, sender, row, handin).group = handin.group
                if row:
                    claims[row] = who
        self.doubles = [
            (key, alike.id)
            for key in sorted(self.people.keys() - earlier)
            if earlier
            for alike in self._earlier.resembling(replace(self.people[key], lms_id=key.lstrip("0")))
            if alike.id not in settled.handins and alike.id in self.people
        ]
        return settled

    def has_other_numbers(self, found: Inventory) -> bool:
        """Whether a Moodle download and the worksheet are for different assignments."""
        listed = {row.student.lms_id for row in self.roster.rows} - {""}
        sent = {each.student.lms_id for each in (*found.handins.values(), *found.unsettled)}
        both_from_moodle = found.layout == self.roster.kind == "Moodle"
        return both_from_moodle and bool(listed) and listed.isdisjoint(sent)

    def everyone(self) -> Iterator[tuple[Person, bool, bool | None]]:
        """Each student, whether they have ever handed in, and whether the roster lists them."""
        for key, student in self.people.items():
            if row := self._rows.get(key):
                student = completed(student, replace(row.student, id=key, lms_id=student.lms_id))
            yield student, True, bool(row) if self.roster.rows else None
        for row, key in self._owners().items():
            if key not in self.people:
                yield replace(row.student, id=key), False, True

    def groups(self) -> list[list[str]]:
        members = defaultdict(list)
        for row, key in self._owners().items():
            if row.group and row.is_current:
                members[row.group].append(key)
        return list(members.values())

    def _owners(self) -> dict[Enrolment, str]:
        """Each row's id. Those who have handed in nothing get the kind that the others have."""
        absent = {row: self._aliases.get(key, key) for row, key in self.roster.absent(self._rows)}
        return absent | {row: key for key, row in self._rows.items()}

    def _lasting(self, student: Person) -> Person:
        """Last week's participant number says nothing about this week's worksheet."""
        is_stale = self.roster.kind == "Moodle" and student.name and student.id != student.lms_id
        return replace(student, lms_id="") if is_stale else student

    def _give_lasting_id(self, key: str, row: Enrolment) -> str:
        """To someone who was first graded without a roster, under a number of Moodle's."""
        student, lasting = self.people.get(key), row.student.id
        if not student or not _is_a_mere_number(student) or key in self._aliases.values():
            return key
        # Two rows become one only on the word of the number itself, never of a name.
        if lasting == row.student.lms_id or (lasting in self.people and key != row.student.lms_id):
            return key
        self.renamed[key] = lasting
        self.people.setdefault(lasting, replace(self.people.pop(key), id=lasting))
        self._rows[lasting] = self._rows.pop(key)
        return lasting

    def _members(self, sender: Person) -> list[Enrolment]:
        members = self.roster.members(sender.name or sender.id)
        return members if members and (sender.name or not self.roster.match(sender)) else []

    def _id_of(
        self,
        sender: Person,
        row: Enrolment | None,
        owners: dict[Enrolment, str],
        layout: str,
        names: Counter[str],
    ) -> str | Doubt:
        key, owner = sender.id, self.people.get(owners[row]) if row else None
        if key in self._aliases and not (layout == "Moodle" and row and sender.name):
            return self._aliases[key]
        if layout != "Moodle":
            return owner.id if owner and key not in self.people else key
        # Moodle numbers students anew for each assignment.
        if row:
            return (
                self._give_lasting_id(owner.id, row)
                if owner
                else self._aliases.get(row.student.id, row.student.id)
            )
        if key in self.people and self.people[key].name == sender.name:
            return key
        namesakes = {each.student.id for each in self._earlier.named(sender.name)}
        namesakes |= {owners[each] for each in self.roster.named(sender.name)}
        namesakes = {self.renamed.get(each, each) for each in namesakes}
        if len(namesakes) == names[sender.name] == 1:
            return namesakes.pop()
        if namesakes or key in self.people:
            return Doubt("has no lasting id, and may be", tuple(sorted(namesakes or [key])))
        return key

    def _enter(
        self, settled: Inventory, key: str, sender: Person, row: Enrolment | None, handin: Handin
    ) -> Handin:
        student = completed(self.people[key], sender) if key in self.people else sender
        uploads = handin.uploads
        if row:
            self._rows[key] = row
            # The roster spells names better, but only the download knows this assignment's number.
            number = sender.lms_id or row.student.lms_id
            student = completed(student, replace(row.student, lms_id=number))
            if self.roster.kind != "Moodle" or sender.lms_id == row.student.lms_id:
                uploads = [row.stamp(each) for each in uploads]
        self.people[key] = replace(student, id=key)
        joined = settled.add(self.people[key], *uploads)
        joined.remarks += handin.remarks
        return joined


def _is_a_mere_number(student: Person) -> bool:
    lasting = student.email or student.sis_id or student.login
    return student.id.isdecimal() and bool(student.lms_id) and not lasting


def completed(old: Person, new: Person) -> Person:
    return replace(old, **{name: value for name, value in asdict(new).items() if value})
