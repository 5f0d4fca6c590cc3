"""Whose each file in a download is, before any of them is read."""

from dataclasses import dataclass, field

from grader.intake.files import Entry
from grader.intake.records import Person
from grader.intake.search import Upload


@dataclass(slots=True)
class Handin:
    student: Person
    uploads: list[Upload]
    group: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()


@dataclass
class Inventory:
    layout: str
    handins: dict[str, Handin] = field(default_factory=dict)  # By student id.
    unmatched: list[str] = field(default_factory=list)
    by_file_names: bool = False  # The ids are mere names of files, which anyone could have chosen.

    def add(self, student: Person, *uploads: Upload) -> Handin:
        handin = self.handins.setdefault(student.id, Handin(student, []))
        handin.uploads += uploads
        return handin

    def leave(self, entry: Entry, reason: str = "belongs to no student") -> None:
        if entry.kind == "link":
            reason = "is a link or special file, and those are never followed"
        self.unmatched.append(f"{entry.name} {reason}.")
