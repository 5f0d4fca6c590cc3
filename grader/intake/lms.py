"""The downloads that say in each file's name whose it is."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import tzinfo
from itertools import pairwise
from typing import NamedTuple

from grader.common.errors import Refused
from grader.intake.files import Entry
from grader.intake.inventory import Inventory
from grader.intake.recognise import CODE_SUFFIX
from grader.intake.records import Person
from grader.intake.search import Upload
from grader.intake.times import parse_time, parse_zone
from grader.source.text import LARGEST_SOURCE, decode

Named = list[tuple[Entry, re.Match[str]]]

_CANVAS = re.compile(
    r"(?:(?P<hidden_late>late_)?anon_(?P<alias>[a-z0-9]{5})|(?P<name>.*?)(?P<late>_late)?_(?P<user>\d+))"
    r"_(?:(?P<file>\d{1,18})_(?P<filename>.+)|(?P<entry>(?:text|link)\.html))",
    re.IGNORECASE | re.DOTALL,
)
_CANVAS_NUMBERED = re.compile(_CANVAS.pattern.replace("<name>.*?", r"<name>.*?_\d+"), _CANVAS.flags)
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_(?P<filename>.*))?", re.DOTALL
)
_BRIGHTSPACE = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]{,30}\d{4}.{,9}?\d\d[^-]{,9}?)"
    r"(?: ?- (?P<filename>.+))?",
    re.DOTALL,
)
_BLACKBOARD = re.compile(
    r"(?P<attempt>(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))(?:\.txt|_(?P<filename>.+))",
    re.DOTALL,
)


def from_an_lms(entries: list[Entry], knows: Callable[[str], bool]) -> Inventory | None:
    """Read by the system that named most of the entries, so that no one name can decide it."""
    fits = {
        pattern: [
            (entry, name) for entry in entries if (name := pattern.fullmatch(entry.name[:1000]))
        ]
        for pattern in _READERS
    }
    pattern = max(
        fits, key=lambda each: (len(fits[each]), sum(_own_part(n) for _, n in fits[each]))
    )
    ours = fits[pattern]
    others = sorted({*entries} - {entry for entry, _ in ours}, key=lambda entry: entry.name)
    if len(ours) <= sum(e.is_container or bool(CODE_SUFFIX.search(e.name)) for e in others):
        return None
    if pattern is _CANVAS:
        ours = [(entry, _as_numbered_group(name, knows) or name) for entry, name in ours]
        if _are_dated_names(ours):
            return None
    layout, reader = _READERS[pattern]
    inventory = Inventory(layout)
    for entry in others:
        if entry.name != "index.html":
            inventory.leave(entry, f"is not named as {layout} names a student's files")
    reader(ours, inventory)
    return inventory


def _own_part(name: re.Match[str]) -> int:
    """A student names only the end, so the system that leaves them most of a name wrote it.

    Canvas's pattern also fits the start of `Team_1_5602_assignsubmission_file`, and Blackboard's.
    """
    own = name["filename"] or ""
    is_another = name.re is _CANVAS and re.match(r"assignsubmission_|attempt_\d{4}-", own)
    return -1 if is_another else len(own)


def _as_numbered_group(name: re.Match[str], knows: Callable[[str], bool]) -> re.Match[str] | None:
    """`team_1_40117_9920031_x.py` is by 40117, but so is `mira_40117_9920031_03_logistic.py`."""
    if name["late"] or not (other := _CANVAS_NUMBERED.fullmatch(name.string)) or not name["user"]:
        return None
    first, second = name["user"], other["user"]
    if second != name["file"] or knows(first) != knows(second):
        return other if second == name["file"] and knows(second) else None
    return other if len(first) <= 2 < min(len(second), len(other["file"] or second)) else None


def canvas_sender(upload_name: str) -> str:
    """The name that Canvas put first, a student's or the start of a group's."""
    found = _CANVAS.fullmatch(upload_name)
    return (found and found["name"]) or ""


def _are_dated_names(named: Named) -> bool:
    """`mira_2026_03_hw.zip` and `hw_2026_03_mira.zip` fit Canvas's pattern too."""
    names = {name["name"] or name["user"] or name["alias"] for _, name in named}
    if len(names) == 1 < len(named) and all(entry.is_zip for entry, _ in named):
        return True
    users = {(name["user"], name["name"]) for _, name in named}
    is_shared = len(users) > len(dict(users))
    return is_shared or all(entry.kind == "folder" for entry, _ in named)


def _canvas(named: Named, inventory: Inventory) -> None:
    for entry, name in named:
        user = name["user"] or name["alias"]
        late = bool(name["late"] or name["hidden_late"])
        upload = Upload(
            entry, name["filename"] or name["entry"], None, late, int(name["file"] or 0)
        )
        inventory.add(Person(user, name["name"] or "", lms_id=user), upload)


def moodle_sender(upload_name: str) -> Person | None:
    """The student or the group that Moodle named a folder for."""
    if not (name := _MOODLE.fullmatch(upload_name[:1000])):
        return None
    number = name["number"] or ""  # The default group has none.
    person = "" if name["name"] == "Participant" else name["name"]
    return Person(number or person or upload_name, person, lms_id=number)


def _moodle(named: Named, inventory: Inventory) -> None:
    for entry, name in named:
        if student := moodle_sender(entry.name):
            held = inventory.handins.get(student.id)
            if held and held.student.name != student.name:  # Groups and people are numbered apart.
                student = Person(
                    f"{student.name}_{student.id}", student.name, lms_id=student.lms_id
                )
            inventory.add(student, Upload(entry, name["filename"] or ""))


def _brightspace(named: Named, inventory: Inventory) -> None:
    for entry, name in named:
        # Some sites put a username or student number before the name.
        parts = re.fullmatch(r"(?:(\S+) - |(\S*\d\S*) )?(.+)", name["name"], re.DOTALL)
        assert parts
        user, login = name["user"], parts[1] or parts[2] or ""
        upload = Upload(entry, name["filename"] or "", parse_time(name["time"]))
        handin = inventory.add(Person(user, parts[3], login=login, lms_id=user), upload)
        if not upload.submitted:
            handin.warn(f"The submission time {name['time']!r} cannot be read.")


class _Receipt(NamedTuple):
    name: str = ""
    login: str = ""
    zone: tzinfo | None = None
    original_names: tuple[tuple[str, str], ...] = ()


def _blackboard(named: Named, inventory: Inventory) -> None:
    attempts: dict[str, Named] = defaultdict(list)
    for entry, name in named:
        attempts[name["attempt"]].append((entry, name))
    receipts = {key: _receipt(files) for key, files in attempts.items()}
    owners = {key: files[0][1]["owner"] for key, files in attempts.items()}
    title = _title((owners[key], receipt.login) for key, receipt in receipts.items())

    for key, files in attempts.items():
        receipt, stamp = receipts[key], files[0][1]["time"]
        when = parse_time(f"{stamp[:10]} {stamp[11:].replace('-', ':')}")
        when = when and when.replace(tzinfo=receipt.zone)
        login = receipt.login or owners[key].removeprefix(title)
        originals = dict(receipt.original_names)
        uploads = [
            Upload(entry, originals.get(entry.name, name["filename"]), when)
            for entry, name in files
            if name["filename"]
        ]
        inventory.add(Person(login, receipt.name, login=login), *uploads)


def _receipt(files: Named) -> _Receipt:
    """Read by the lines' shapes and order, since their labels come in any language."""
    text = ""
    for entry, name in files:
        if not name["filename"]:
            with suppress(Refused):
                text = decode(entry.read(LARGEST_SOURCE))
    lines = text.strip().split("\n")
    if not (person := re.fullmatch(r"[^:]+:(.*)\(([^()]+)\)", lines[0][:500].strip())):
        return _Receipt()
    zone = parse_zone(lines[2].strip().rpartition(" ")[2]) if len(lines) > 2 else None
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("\t")]
    stored = {entry.name for entry, _ in files}
    pairs = tuple((new, old) for old, new in pairwise(names) if new in stored and old)
    return _Receipt(person[1].strip(), person[2], zone, pairs)


def _title(owners: Iterable[tuple[str, str]]) -> str:
    """The `Homework 1_` of `Homework 1_m_tolvane`, where either part can hold underscores."""
    unexplained = []
    for owner, login in owners:
        if login and owner.endswith(f"_{login}"):
            return owner.removesuffix(login)
        unexplained.append(owner)
    common = os.path.commonprefix(unexplained)  # noqa: RUF071 (these are not paths)
    return common[: common.rfind("_") + 1]


_READERS: dict[re.Pattern[str], tuple[str, Callable[[Named, Inventory], None]]] = {
    _MOODLE: ("Moodle", _moodle),
    _BLACKBOARD: ("Blackboard", _blackboard),
    _BRIGHTSPACE: ("Brightspace", _brightspace),
    _CANVAS: ("Canvas", _canvas),
}
