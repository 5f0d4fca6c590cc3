"""Enter marks that were given by hand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from grader.common.errors import UsageError
from grader.common.text import count, one_line
from grader.gradebook.book import Gradebook, to_json
from grader.gradebook.grades import HandMark

MOST_FAULTS = 20


class Asked(NamedTuple):
    item: str
    points: float  # As they were when this answer was to be marked.


def asked(book: Gradebook) -> dict[str, Asked]:
    """Every answer that a sheet can have held, by key."""
    rows = book.database.execute("SELECT key, item, points FROM answers")
    return {key: Asked(item, points) for key, item, points in rows}


def enter(book: Gradebook, given: Iterable[tuple[str, HandMark]], *, overwrite: bool) -> str:
    """Enter all of these marks, by key, or none. Returns what was done."""
    items, held = asked(book), book.marks()
    new: dict[str, HandMark] = {}
    clashes = []
    for key, mark in given:
        if key in new and _differ(new[key], mark):
            clashes.append(_clash(key, items, new[key], mark))
        new[key] = _together(new[key], mark) if key in new else mark
    refuse(clashes, "Empty the cells of the wrong one, or make the two agree.")
    differing = [key for key in new if key in held and _differ(held[key], new[key])]
    if not overwrite:
        earlier = {
            key: replace(held[key], place=f"{held[key].place}, as read") for key in differing
        }
        clashes = [_clash(key, items, earlier[key], new[key]) for key in differing]
        refuse(clashes, "If the second is a correction, run this again with --replace.")

    changed = {}
    for key, mark in new.items():
        old = held.get(key)
        if old and mark.score is None:
            mark = replace(old, comment=mark.comment)
        elif old and not (mark.comment or overwrite):  # An older copy of a sheet erases nothing.
            mark = replace(mark, comment=old.comment)
        if not old or replace(old, place=mark.place) != mark:
            changed[key] = mark
    rows = [(key, to_json(mark)) for key, mark in changed.items()]
    book.database.executemany("INSERT OR REPLACE INTO marks VALUES (?, ?)", rows)
    scored = sum(each.score is not None for each in new.values())
    return f"Read {count(scored, 'mark')}: {len(changed):,} new or changed."


def refuse(faults: list[str], advice: str) -> None:
    if faults:
        lines = [f"  {one_line(each)}" for each in faults[:MOST_FAULTS]]
        lines += [f"  … and {len(faults) - MOST_FAULTS:,} more."] * (len(faults) > MOST_FAULTS)
        raise UsageError("\n".join(["No mark was entered.", *lines, advice]))


def _differ(one: HandMark, other: HandMark) -> bool:
    return None not in (one.score, other.score) and one.score != other.score


def _together(one: HandMark, other: HandMark) -> HandMark:
    """Of two that agree, neither's comment is lost."""
    first, second = sorted((one, other), key=lambda each: (each.score is None, not each.deductions))
    if first.comment in second.comment or second.comment in first.comment:
        return replace(first, comment=max(first.comment, second.comment, key=len))
    return replace(first, comment=f"{first.comment}\n{second.comment}")


def _clash(key: str, items: Mapping[str, Asked], one: HandMark, other: HandMark) -> str:
    marks = f"{one.score} ({one.place}) and {other.score} ({other.place})"
    return f"The answer {key} to {items[key].item} has two marks: {marks}."
