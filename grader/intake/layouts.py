"""Tell what kind of download this is, and list the students in it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from itertools import islice

from grader.common.errors import Refused, UsageError
from grader.common.text import some
from grader.intake.choose import read_work
from grader.intake.files import DEEPEST_FOLDER, DEEPEST_ZIP, Entry, without_clutter
from grader.intake.gradescope import gradescope
from grader.intake.identities import Identities
from grader.intake.inventory import Handin, Inventory
from grader.intake.lms import from_an_lms
from grader.intake.recognise import CODE_SUFFIX, Recogniser
from grader.intake.records import Person
from grader.intake.search import Upload
from grader.intake.times import parse_time
from grader.source.text import MB, decode

_NUMBER = re.compile(r"(?!20\d\d([01]\d[0-3]\d)?$)[a-z]?\d{3,}", re.IGNORECASE)  # But no date.
_SAMPLE = 12  # How many students' folders are looked into, for the marks of a system.
_TIMESTAMP = "timestamp.txt"


@dataclass(frozen=True)
class Layouts:
    recogniser: Recogniser
    identities: Identities

    def read(self, root: Entry) -> Inventory:
        """List the class in a folder or zip, looking through any folders that merely wrap it."""
        levels = [(root, without_clutter(root.entries()))]
        while True:
            folder, entries = levels[-1]
            if self.identities.knows(stem_of(folder)):  # Whatever it holds, that is theirs alone.
                break
            if inventory := _from_a_system(folder, entries, self.identities):
                return inventory
            inner = [entry for entry in entries if entry.is_container]
            zips = sum(each.is_zip for each, _ in levels)
            if len(inner) != 1 or _code(entries) or self._is_course_folder(inner[0]):
                break
            if len(levels) > DEEPEST_FOLDER or zips > DEEPEST_ZIP:
                break
            levels.append((inner[0], _inside(inner[0])))

        names = [stem_of(folder) for folder, _ in levels]
        ids = [depth for depth, name in enumerate(names) if self._is_id(name)]
        self._refuse_if_both(names, entries)
        if not self.identities.knows(names[-1]) and (students := self._students(entries)):
            inner_ids = [name for name in map(stem_of, students) if self._is_id(name)]
            is_one = ids and (names[ids[-1]] in inner_ids or (levels[1:] and not inner_ids))
            if not is_one and (students[1:] or not levels[1:]):
                return self._folders(folder, entries, students)
        # One student: the innermost id, or else the first folder that is not named as its zip is.
        others = (depth for depth, name in enumerate(names) if name != names[0])
        if depth := ids[-1] if ids else next(others, 0):
            return self._folders(*levels[depth - 1], [levels[depth][0]])
        return one_student(root)

    def _refuse_if_both(self, names: list[str], entries: list[Entry]) -> None:
        """A newcomer's `420.zip` that holds `418/` must not pass for a late download."""
        inner = names[-1:] if names[-1] in self.identities.people else list(map(stem_of, entries))
        inner = [name for name in inner if name in self.identities.people]
        for name in filter(_NUMBER.fullmatch, names):
            is_alike = name not in (*inner, *map(stem_of, entries)) and len(name) in map(len, inner)
            if is_alike and 2 * len(inner) < len(self.identities.people):
                raise UsageError(
                    f"{name} is named like a student, but holds {some(inner)}. If it is all one "
                    f"student's work, add --student {name}. If it is not, rename it."
                )

    def _is_id(self, name: str) -> bool:
        return bool(_NUMBER.fullmatch(name)) or self.identities.knows(name)

    def _is_course_folder(self, entry: Entry) -> bool:
        is_ours = entry.name in ("exercises", "solutions", "grader")
        return is_ours or bool(self.recogniser.named_by(stem_of(entry)))

    def _students(self, entries: list[Entry]) -> list[Entry]:
        """The entries that are each a student's. Empty if all this is one student's work."""
        ours = [entry for entry in entries if self._is_course_folder(entry)]
        ours = [entry for entry in ours if not self.identities.knows(stem_of(entry))]
        folders = [e for e in entries if e.is_container and e not in ours]
        folders = [e for e in folders if e.name != ".." and not _child(e, "pyvenv.cfg")]
        files = [entry for entry in _code(entries) if entry not in ours]
        if {"exercises", "grader"} <= {entry.name for entry in ours}:
            return []
        holders = len(list(islice(filter(self._holds_work, folders), 2)))
        if holders < 2 and ours and not any(self._is_id(stem_of(entry)) for entry in folders):
            return []
        if files and not holders:
            return files if sum(map(self._holds_work, files)) > 1 and not ours else []
        folders += [entry for entry in ours if entry.is_container]
        among_zips = all(entry.is_zip for entry in folders)
        return folders + [
            entry
            for entry in files
            if self._is_id(stem_of(entry)) or (among_zips and self._holds_work(entry))
        ]

    def _holds_work(self, entry: Entry) -> bool:
        return bool(
            read_work(Handin(Person(""), [Upload(entry, entry.name)]), self.recogniser).work
        )

    def _folders(self, parent: Entry, entries: list[Entry], students: list[Entry]) -> Inventory:
        """A folder, a zip, a cloned repository or a file for each student."""
        prefix = _repository_prefix(parent, students)
        if prefix is not None:
            inventory = Inventory("cloned repositories")
        elif any(entry.kind == "folder" for entry in students):
            inventory = Inventory("plain folders")
        else:
            inventory = Inventory(f"a {'zip' if students[0].is_zip else 'file'} for each student")
        for entry in students:
            name = stem_of(entry)
            login = name.removeprefix(prefix or "")
            student = Person(login, login=login, lms_id=name) if login != name else Person(name)
            inventory.add(student, Upload(entry, ""))
        for entry in sorted({*entries} - {*students}, key=lambda entry: entry.name):
            inventory.leave(entry, "is in no student's folder")
        return inventory


def one_student(entry: Entry, owner: str = "") -> Inventory:
    inventory = Inventory("one student")
    inventory.add(Person(owner or stem_of(entry)), Upload(entry, ""))
    return inventory


def _from_a_system(folder: Entry, entries: list[Entry], identities: Identities) -> Inventory | None:
    if inventory := gradescope(entries) or from_an_lms(entries, identities.knows):
        return inventory
    by_name = {entry.name: entry for entry in entries}
    if "submitted" in by_name and by_name.keys() & {"nbgrader_config.py", "gradebook.db", "source"}:
        return _nbgrader(_inside(by_name["submitted"]))
    students = [entry for entry in entries if entry.kind == "folder"][:_SAMPLE]
    stamped = (any(_child(each, _TIMESTAMP) for each in _inside(one)) for one in students)
    # A timestamp.txt that just one student wrote into their own folder is no record.
    if students and (folder.name == "submitted" or all(stamped)):
        return _nbgrader(entries)
    return None


def _nbgrader(entries: list[Entry]) -> Inventory:
    inventory = Inventory("nbgrader")
    for student in entries:
        if not student.is_container:
            inventory.leave(student)
            continue
        handin = inventory.add(Person(stem_of(student)))
        for assignment in _inside(student):
            text = ""
            if stamp := _child(assignment, _TIMESTAMP):
                with suppress(Refused):
                    text = decode(stamp.read(MB)).strip()
            if when := parse_time(text):
                when = when.replace(tzinfo=when.tzinfo or UTC)  # As nbgrader has it.
            elif text:
                handin.warn(f"The time in {assignment.name}/{_TIMESTAMP} cannot be read.")
            handin.uploads.append(Upload(assignment, assignment.name, when))
        handin.uploads = handin.uploads or [Upload(student, "")]  # The search will say why.
    return inventory


def _repository_prefix(parent: Entry, students: list[Entry]) -> str | None:
    """The `hw1-` of `hw1-mira`, or None if these are not repositories."""
    names = [entry.name for entry in students]
    slug = parent.name.removesuffix("submissions")  # GitHub Classroom's `hw1-submissions`.
    if slug.endswith("-") and any(name.startswith(slug) and name != slug for name in names):
        return slug
    if not students or not all(_child(entry, ".git") for entry in students[:_SAMPLE]):
        return None
    common = os.path.commonprefix([name[:-1] for name in names]) if names[1:] else ""  # noqa: RUF071
    prefix = common[: common.rfind("-") + 1]
    # In `student-017` the word is part of the id.
    return "" if any(name.removeprefix(prefix)[:1].isdecimal() for name in names) else prefix


def _code(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind == "file" and CODE_SUFFIX.search(entry.name)]


def _inside(container: Entry) -> list[Entry]:
    try:
        return without_clutter(container.entries())
    except Refused:  # It is reported when that student's turn comes.
        return []


def _child(folder: Entry, name: str) -> Entry | None:
    with suppress(Refused):
        if folder.kind == "folder":
            return next((entry for entry in folder.entries() if entry.name == name), None)
    return None


def stem_of(entry: Entry) -> str:
    if entry.kind == "folder":
        return entry.name
    stem = entry.name[: -len(".zip")] if entry.is_zip else CODE_SUFFIX.sub("", entry.name)
    return re.sub(r"(?<=\w) ?\(\d\d?\)$", "", stem)  # As a browser names a second copy.
