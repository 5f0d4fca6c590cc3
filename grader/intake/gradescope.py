"""Gradescope's export, where only `submission_metadata.yml` says whose each folder is."""

from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.intake.files import READ_FAULTS, Entry
from grader.intake.inventory import Inventory
from grader.intake.records import Person
from grader.intake.search import Upload
from grader.intake.times import parse_time

METADATA = "submission_metadata.yml"


def gradescope(entries: list[Entry]) -> Inventory | None:
    folders = {entry.name: entry for entry in entries}
    if not (metadata := folders.pop(METADATA, None)) or metadata.kind != "file":
        return None
    inventory = Inventory("Gradescope")
    records = _records(metadata)
    emails = defaultdict(set)
    for _, people, _ in records:
        for person in people:
            emails[person.sis_id].add(person.email)

    for name, people, time in records:
        if name not in folders:
            who = ", ".join(person.name for person in people) or "nobody"
            inventory.unmatched[name] = (
                f"{name}, by {who}, is in {METADATA} but not in the download."
            )
            continue
        upload = Upload(folders.pop(name), "", parse_time(time))
        # Students type their own numbers, so two can have the same one.
        ids = [
            (each.sis_id if len(emails[each.sis_id]) == 1 else "")
            or each.email
            or each.name
            or name
            for each in people
        ]
        for key, person in zip(ids, people, strict=True):
            handin = inventory.add(replace(person, id=key), upload)
            handin.group = tuple(other for other in ids if other != key)
        if not people:
            inventory.add(Person(name), upload).warn("Gradescope names no submitter.")
    for entry in folders.values():
        inventory.leave(entry, f"is not in {METADATA}")
    return inventory


def _records(metadata: Entry) -> list[tuple[str, list[Person], str]]:
    """Each folder's name, submitters and time."""
    import yaml

    # This loader builds no object from Ruby's tags, and keeps a number like 00417 as text.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        with metadata.open() as file:
            return [(name, *_record(each)) for name, each in yaml.load(file, loader).items()]
    except (yaml.YAMLError, AttributeError, RecursionError, *READ_FAULTS) as error:
        raise UsageError(f"{METADATA} is damaged. Export it again. ({error})") from error


def _record(record: Any) -> tuple[list[Person], str]:
    def value(mapping: Any, key: str) -> Any:
        found = mapping.get(f":{key}", mapping.get(key, ""))
        return "" if found in ("~", "null") else found

    people = [
        Person("", *(str(value(each, key)).strip() for key in ("name", "email", "sid")))
        for each in value(record, "submitters")
    ]
    time = value(record, "created_at")
    return people, value(time, "utc") if isinstance(time, dict) else time
