"""The downloads that say in each file's name whose it is. Each reader declines the others'."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, tzinfo
from itertools import pairwise
from typing import NamedTuple

from grader.common.errors import Refused
from grader.intake.files import Entry
from grader.intake.inventory import Inventory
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
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_(?P<filename>.*))?", re.DOTALL
)
_BRIGHTSPACE = re.compile(
    r"(?P<user>\d+)-(?P<folder>\d+) - (?P<name>.+?) - (?P<time>[^-]*\d{4}.*?\d\d[^-]*?)"
    r"(?: - (?P<filename>.+))?",
    re.DOTALL,
)
_BLACKBOARD = re.compile(
    r"(?P<attempt>(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))(?:\.txt|_(?P<filename>.+))",
    re.DOTALL,
)


def canvas(entries: list[Entry]) -> Inventory | None:
    inventory = Inventory("Canvas")
    named = _named(_CANVAS, entries, inventory)
    if len(named) <= sum(entry.kind == "folder" for entry in entries) or _is_shared("user", named):
        return None
    # Zips named like `hw_2026_03_mira.zip` fit the pattern too, but they are not all by "hw".
    names = {name["name"] or name["user"] or name["alias"] for _, name in named}
    if len(names) == 1 < len(named) and all(entry.is_zip for entry, _ in named):
        return None
    for entry, name in named:
        user = name["user"] or name["alias"]
        late = bool(name["late"] or name["hidden_late"])
        upload = Upload(
            entry, name["filename"] or name["entry"], None, late, int(name["file"] or 0)
        )
        inventory.add(Person(user, name["name"] or "", lms_id=user), upload)
    return inventory


def moodle(entries: list[Entry]) -> Inventory | None:
    inventory = Inventory("Moodle")
    for entry, name in _named(_MOODLE, entries, inventory):
        number = name["number"] or ""  # The default group has none.
        person = "" if name["name"] == "Participant" else name["name"]
        student = Person(number or person or entry.name, person, lms_id=number)
        inventory.add(student, Upload(entry, name["filename"] or ""))
    return inventory if inventory.handins else None


def brightspace(entries: list[Entry]) -> Inventory | None:
    inventory = Inventory("Brightspace")
    named = _named(_BRIGHTSPACE, [each for each in entries if each.name != "index.html"], inventory)
    number = "folder" if _is_shared("user", named) and not _is_shared("folder", named) else "user"
    for entry, name in named:
        # Some sites put a username or student number before the name.
        parts = re.fullmatch(r"(?:(\S+) - |(\S*\d\S*) )?(.+)", name["name"], re.DOTALL)
        assert parts
        user, login = name[number], parts[1] or parts[2] or ""
        upload = Upload(entry, name["filename"] or "", parse_time(name["time"]))
        handin = inventory.add(Person(user, parts[3], login=login, lms_id=user), upload)
        if not upload.submitted:
            handin.problems += (f"The submission time {name['time']!r} cannot be read.",)
    return inventory if named else None


class _Receipt(NamedTuple):
    name: str = ""
    login: str = ""
    zone: tzinfo | None = None
    original_names: tuple[tuple[str, str], ...] = ()


def blackboard(entries: list[Entry]) -> Inventory | None:
    inventory = Inventory("Blackboard")
    attempts: dict[str, Named] = defaultdict(list)
    for entry, name in _named(_BLACKBOARD, entries, inventory):
        attempts[name["attempt"]].append((entry, name))
    receipts = {key: _receipt(files) for key, files in attempts.items()}
    owners = {key: files[0][1]["owner"] for key, files in attempts.items()}
    title = _title((owners[key], receipt.login) for key, receipt in receipts.items())

    for key, files in attempts.items():
        receipt, when = receipts[key], None
        with suppress(ValueError):
            when = datetime.strptime(files[0][1]["time"], "%Y-%m-%d-%H-%M-%S")
            when = when.replace(tzinfo=receipt.zone)
        login = receipt.login or owners[key].removeprefix(title)
        originals = dict(receipt.original_names)
        uploads = [
            Upload(entry, originals.get(entry.name, name["filename"]), when)
            for entry, name in files
            if name["filename"]
        ]
        inventory.add(Person(login, receipt.name, login=login), *uploads)
    return inventory if attempts else None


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


def _named(pattern: re.Pattern[str], entries: list[Entry], inventory: Inventory) -> Named:
    """The entries with names of this pattern, provided that they are the rule."""
    matches = [(entry, pattern.fullmatch(entry.name)) for entry in entries]
    named = [(entry, name) for entry, name in matches if name]
    others = [entry for entry, name in matches if not name]
    if len(named) < sum(entry.is_container for entry in others):
        return []
    for entry in others:
        inventory.leave(entry, f"is not named as {inventory.layout} names a student's files")
    return named


def _is_shared(number: str, named: Named) -> bool:
    """Whether people with different names have the same number in this place."""
    pairs = {(name[number], name["name"]) for _, name in named}
    return len(pairs) > len({each for each, _ in pairs})
