"""Whose each file in a download is, before any of them is read."""

from dataclasses import dataclass, field, replace

from grader.intake.files import Entry
from grader.intake.records import Doubt, Person, Remark
from grader.intake.search import Upload


@dataclass(slots=True)
class Handin:
    student: Person
    uploads: list[Upload]
    group: tuple[str, ...] = ()
    remarks: list[Remark] = field(default_factory=list)
    doubt: Doubt | None = None

    def warn(self, text: str) -> None:
        self.remarks.append(Remark("problem", text))


@dataclass
class Inventory:
    layout: str
    handins: dict[str, Handin] = field(default_factory=dict)  # By student id.
    unmatched: dict[str, str] = field(default_factory=dict)  # A sentence, by a stray file's name.
    unsettled: list[Handin] = field(default_factory=list)

    def add(self, student: Person, *uploads: Upload) -> Handin:
        handin = self.handins.setdefault(student.id, Handin(student, []))
        handin.uploads += uploads
        return handin

    def hold(self, handin: Handin, doubt: Doubt) -> None:
        self.unsettled.append(replace(handin, doubt=doubt))

    def leave(self, entry: Entry, reason: str = "belongs to no student") -> None:
        if entry.kind == "link":
            reason = "is a link or special file, and those are never followed"
        self.unmatched[entry.name] = f"{entry.name} {reason}."
        self.hold(Handin(Person(entry.name), [Upload(entry, "")]), Doubt(reason))
