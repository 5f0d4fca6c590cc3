"""Tell what kind of download this is, and list the students in it."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC

from grader.common.errors import Refused
from grader.intake import lms
from grader.intake.choose import Choice
from grader.intake.files import Entry, without_clutter
from grader.intake.gradescope import gradescope
from grader.intake.inventory import Inventory
from grader.intake.names import Names
from grader.intake.recognise import CODE_SUFFIX, Recogniser
from grader.intake.records import Person
from grader.intake.search import Upload
from grader.intake.times import parse_time
from grader.source.text import MB, decode

_READERS = (gradescope, lms.moodle, lms.blackboard, lms.brightspace, lms.canvas)
_CLASS_NAME = re.compile(r"(?<![a-z])(submissions|students|class|download|export)(?![a-z])", re.I)
_SAMPLE = 12  # How many entries are looked into, to tell a class from one student's folders.
_DEEPEST_WRAPPING = 3
_TIMESTAMP = "timestamp.txt"


def list_students(root: Entry, recogniser: Recogniser, names: Names, *, zipped: bool) -> Inventory:
    """List the class in a folder or zip, looking through any folders that merely wrap it."""
    levels = [(root, _tidied(root.entries()))]
    while True:
        folder, entries = levels[-1]
        if inventory := _from_a_system(folder, entries):
            return inventory
        containers = [entry for entry in entries if entry.is_container]
        if len(containers) != 1 or _code(entries) or len(levels) > _DEEPEST_WRAPPING:
            break
        levels.append((containers[0], _inside(containers[0])))

    if _is_named_for_student(levels, recogniser, names):
        return one_student(root)
    # A lone folder is a student, unless it is plainly a class.
    for folder, entries in reversed(levels[1:]):
        inner = [entry for entry in entries if entry.is_container]
        if _are_parts(inner, recogniser, names):
            continue
        is_class = _CLASS_NAME.search(folder.name) or (
            names.is_part(_stem(folder)) and any(names.is_id(_stem(entry)) for entry in inner)
        )
        enough = 1 if is_class else 2 if zipped or folder.is_zip else 3
        holders = _holders(inner, recogniser)
        if holders >= enough and not _is_one_student(entries, recogniser, zipped=True):
            return _folders(folder, entries, recogniser, names)
    entries = levels[0][1]
    if _is_one_student(entries, recogniser, zipped=zipped) or (
        _are_parts(entries, recogniser, names) and not _CLASS_NAME.search(root.name)
    ):
        return one_student(root)
    return _folders(root, entries, recogniser, names)


def _is_named_for_student(
    levels: list[tuple[Entry, list[Entry]]], recogniser: Recogniser, names: Names
) -> bool:
    """Whether the outermost name is an id, and nothing inside looks more like a class."""
    outer, last = levels[0][0].name, levels[-1][1]
    if not names.is_id(outer):
        return False
    is_rival = names.is_known if names.is_known(outer) else names.is_id
    if any(is_rival(_stem(entry)) for _, entries in levels for entry in entries):
        return False
    return _holders(last, recogniser) <= 1 or _are_parts(last, recogniser, names)


def _are_parts(entries: list[Entry], recogniser: Recogniser, names: Names) -> bool:
    """Whether there is work, and all of it is in folders like `hw3` and `src`."""
    parts = [entry for entry in entries if entry.is_container and names.is_part(_stem(entry))]
    if not (parts and _holders(parts, recogniser)):
        return False
    others = (entry for entry in entries if entry not in parts)
    return not any(_holders([entry], recogniser) for entry in others)


def one_student(entry: Entry) -> Inventory:
    inventory = Inventory("one student", by_file_names=True)
    inventory.add(Person(_stem(entry)), Upload(entry, ""))
    return inventory


def _from_a_system(folder: Entry, entries: list[Entry]) -> Inventory | None:
    for reader in _READERS:
        if inventory := reader(entries):
            return inventory
    by_name = {entry.name: entry for entry in entries}
    if "submitted" in by_name and by_name.keys() & {"nbgrader_config.py", "gradebook.db", "source"}:
        return _nbgrader(_inside(by_name["submitted"]))
    students = [entry for entry in entries if entry.kind == "folder"][:_SAMPLE]
    stamped = (any(_child(each, _TIMESTAMP) for each in _folders_in(one)) for one in students)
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
        handin = inventory.add(Person(_stem(student)))
        for assignment in _inside(student):
            text = ""
            if stamp := _child(assignment, _TIMESTAMP):
                with suppress(Refused):
                    text = decode(stamp.read(MB)).strip()
            if when := parse_time(text):
                when = when.replace(tzinfo=when.tzinfo or UTC)  # As nbgrader has it.
            elif text:
                handin.problems += (f"The time in {assignment.name}/{_TIMESTAMP} cannot be read.",)
            handin.uploads.append(Upload(assignment, assignment.name, when))
        handin.uploads = handin.uploads or [Upload(student, "")]  # The search will say why.
    return inventory


def _folders(
    parent: Entry, entries: list[Entry], recogniser: Recogniser, names: Names
) -> Inventory:
    """A folder, a zip, a cloned repository or, failing those, a file for each student."""
    students = [entry for entry in entries if entry.is_container and entry.name != ".."]
    if _holders(_code(entries), recogniser) > 1 and not _holders(students, recogniser):
        students = _code(entries)
    prefix = _repository_prefix(parent, students)
    if prefix is not None:
        inventory = Inventory("cloned repositories")
    elif all(entry.is_zip for entry in students):
        inventory = Inventory("a zip for each student")
    else:
        inventory = Inventory(
            "plain folders" if students[0].is_container else "a file for each student"
        )
    inventory.by_file_names = True
    if students and students[0].is_container:
        among_zips = all(entry.is_zip for entry in students)
        students += [
            entry
            for entry in _code(entries)
            if names.is_id(_stem(entry))
            or (among_zips and not names.is_part(_stem(entry)) and _holders([entry], recogniser))
        ]
    for entry in students:
        name = _stem(entry)
        login = name.removeprefix(prefix or "")
        student = Person(login, login=login, lms_id=name) if login != name else Person(name)
        inventory.add(student, Upload(entry, ""))
    taken = set(map(id, students))
    for entry in entries:
        if id(entry) not in taken:
            inventory.leave(entry, "is in no student's folder")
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


def _is_one_student(entries: list[Entry], recogniser: Recogniser, *, zipped: bool) -> bool:
    code = _code(entries)
    own = [entry for entry in entries if recogniser.is_exercise_folder(entry.name)]
    others = [entry for entry in entries if entry.is_container and entry not in own]
    if any(entry.name == "exercises" for entry in own) and any(e.name == "grader" for e in others):
        return True
    if own or any(recogniser.named_by(entry.name) for entry in code):
        # Beside students' folders it is a stray. One zip may well have a second copy inside.
        return _holders(others, recogniser) <= zipped
    return bool(code) and not _holders(others, recogniser) and _holders(code, recogniser) <= 1


def _holders(entries: list[Entry], recogniser: Recogniser) -> int:
    """How many of these entries hold work on the same exercise."""
    held: Counter[str] = Counter()
    for entry in entries[:_SAMPLE]:
        held.update(Choice([Upload(entry, entry.name)], recogniser, recogniser.tasks).work.keys())
    return max(held.values(), default=0)


def _code(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind == "file" and CODE_SUFFIX.search(entry.name)]


def _tidied(entries: list[Entry]) -> list[Entry]:
    """Without clutter, but with the folder of a student whose id happens to be `venv`."""
    return without_clutter(entries) + [
        entry
        for entry in entries
        if entry.name.lower() == "venv"
        and entry.kind == "folder"
        and not any(_child(entry, name) for name in ("pyvenv.cfg", "lib", "Lib"))
    ]


def _inside(container: Entry) -> list[Entry]:
    try:
        return _tidied(container.entries())
    except Refused:  # It is reported when that student's turn comes.
        return []


def _folders_in(folder: Entry) -> list[Entry]:
    return [entry for entry in _inside(folder) if entry.kind == "folder"]


def _child(folder: Entry, name: str) -> Entry | None:
    with suppress(Refused):
        if folder.kind == "folder":
            return next((entry for entry in folder.entries() if entry.name == name), None)
    return None


def _stem(entry: Entry) -> str:
    if entry.kind == "folder":
        return entry.name
    return entry.name[: -len(".zip")] if entry.is_zip else CODE_SUFFIX.sub("", entry.name)
