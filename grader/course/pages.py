"""Make a student's pages link to the exercises that they have, from whichever release."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec

from grader.common.files import write_whole
from grader.course.catalog import Course, Exercise

INDEX = "exercises/README.md"
ORIGINALS = "exercises/.released"  # What a release leaves for `lay_out`, by path from its top.
QUESTIONS = f"{ORIGINALS}/questions"

_TABLE_HEAD = "\n| | Exercise | It teaches | Read first |\n|---|---|---|---|\n"


class LinkBeyond(msgspec.Struct, frozen=True):
    """A link to an exercise that another release brings."""

    target: str
    written: str
    plain: str  # In its place until the target is there.


def links_file(page: str) -> str:
    return f"{ORIGINALS}/{page}.json"


def update_pages(course: Course) -> None:
    originals = course.root / ORIGINALS
    for file in originals.rglob("[!.]*.md.json"):
        page = course.root / file.relative_to(originals).with_suffix("")
        links = msgspec.json.decode(file.read_bytes(), type=list[LinkBeyond])
        is_index = page == course.root / INDEX
        if (links or is_index) and page.is_file():
            old = page.read_bytes().decode(errors="surrogateescape")
            new = _relinked(old, links, course.root)
            new = listing(new, course.exercises) if is_index else new
            if new != old:
                write_whole(page, new.encode(errors="surrogateescape"))


def listing(index: str, exercises: Iterable[Exercise]) -> str:
    """The index, with a row at the end of its table for each exercise that it does not name."""
    named = set(re.findall(r"[\w-]+", index))
    if not (rows := "".join(_row(each) for each in exercises if each.name not in named)):
        return index
    index = index.rstrip("\n") + "\n"
    if table := re.search(r"(^\|.*\n)+", index, re.MULTILINE):
        return index[: table.end()] + rows + index[table.end() :]
    return index + _TABLE_HEAD + rows


def _row(exercise: Exercise) -> str:
    manifest = exercise.manifest
    number, *needs = (name.partition("_")[0] for name in (exercise.name, *manifest.needs))
    link = f"[{manifest.title}]({exercise.name}/{exercise.lesson.name})"
    cells = (number, link, manifest.teaches, ", ".join(needs))
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |\n"


def _relinked(text: str, links: list[LinkBeyond], root: Path) -> str:
    """The links are in the page's order, which tells apart two that have the same words."""
    done = ""
    for link in links:
        if forms := [form for form in (link.written, link.plain) if form in text]:
            before, _, text = text.partition(min(forms, key=text.index))
            done += before + (link.written if (root / link.target).exists() else link.plain)
    return done + text
