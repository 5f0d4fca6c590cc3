"""Write a sheet for each assistant and a page for each item, with what waits for a mark."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count as numbers_from

from grader.by_hand.anonymity import NameHider
from grader.common.errors import UsageError
from grader.common.files import replacing, write_whole
from grader.common.text import cell, count, some
from grader.course.catalog import Course
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import Answer, GradedItem, HandMark
from grader.intake.records import Person
from grader.marking.reference import Reference
from grader.reports import wording
from grader.reports.feedback import CodeListing
from grader.reports.pages import template
from grader.source.answers import as_shown

FOLDER = "marking"
COLUMNS = (
    "key",
    "item",
    "out of",
    "mark",
    "deductions",
    "comment",
    "earlier",
    "students",
    "answer",
)
NO_ANSWER = "No answer was found."
_LONGEST_CELL = 300


@dataclass
class ToMark:
    """One answer, however many gave it."""

    answer: Answer
    authors: list[Person] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # The marks that are up for review.
    texts: dict[str, str] = field(default_factory=dict)  # As they may be shown.
    who: str = ""


def hand_out(
    book: Gradebook, items: Collection[str], assistants: Sequence[str], *, anonymous: Course | None
) -> list[str]:
    """Each time into a new folder, so that no sheet is ever overwritten.

    To hide names, `anonymous` is the course, whose words must not be taken for them.
    """
    _check_names(assistants)
    waiting, report = _waiting(book, items)
    if not waiting:
        return [*report, "Nothing waits for a mark."]
    for name, answers in waiting.items():
        hider = _hider(book, anonymous, book.items[name]) if anonymous else None
        for each in answers:
            _fill_in(each, book, hider)

    paths = (book.folder / FOLDER / str(number) for number in numbers_from(1))
    folder = next(path for path in paths if not path.exists())
    write_whole(folder / ".gitignore", b"*\n")
    shares = _shared_out(waiting, assistants)
    for name, answers in waiting.items():
        sections = {assistant: share[name] for assistant, share in shares.items() if share[name]}
        page = template("marking.html").generate(
            item=book.items[name], sections=sections, listing=CodeListing, no_answer=NO_ANSWER
        )
        with replacing(path := folder / f"{name}.html") as stream:
            stream.writelines(page)
        students = len({person.id for each in answers for person in each.authors})
        report.append(f"{path}: {count(len(answers), 'answer')} of {count(students, 'student')}")
    for assistant, share in shares.items():
        if rows := [_row(book, name, each) for name, run in share.items() for each in run]:
            # Excel takes a file for UTF-8, and saves it so, only if it has a byte-order mark.
            with replacing(path := folder / f"{assistant}.csv", "utf-8-sig") as stream:
                csv.writer(stream, quoting=csv.QUOTE_ALL).writerows([COLUMNS, *rows])
            report.append(f"{path}: {count(len(rows), 'row')}")
    return [*report, f"Put the filled sheets back there, and run: {book.command('marks', 'read')}"]


def _check_names(assistants: Sequence[str]) -> None:
    for name in assistants:
        if not re.fullmatch(r"[^\W_][\w .-]{,60}", name):
            raise UsageError(f"{name!r} cannot name a sheet. Give --for once for each assistant.")
    if len({name.casefold() for name in assistants}) < len(assistants):
        raise UsageError("Two assistants have one name.")


def _waiting(book: Gradebook, items: Collection[str]) -> tuple[dict[str, list[ToMark]], list[str]]:
    """By item, in the order of their keys, which says nothing about whose they are."""
    found: dict[str, dict[str, ToMark]] = defaultdict(dict)
    unread = defaultdict(list)
    for grade in book.grades():
        for name, item in ((name, each) for name, each in grade.waiting.items() if name in items):
            if not item.answers:
                unread[f"{name}: {wording.WAITING[item.state]}"].append(str(grade.student))
            for answer in (each for each in item.answers if each.score is None):
                entry = found[name].setdefault(answer.key, ToMark(answer))
                entry.authors.append(grade.student)
                marks = (item.earlier, *(each.mark for each in item.answers))
                entry.earlier += [_described(each) for each in marks if each]
    report = [f"{why} ({some(who)})." for why, who in unread.items()]
    return {n: [found[n][key] for key in sorted(found[n])] for n in items if n in found}, report


def _described(mark: HandMark) -> str:
    deductions = f"({', '.join(mark.deductions)})" if mark.deductions else ""
    score = "" if mark.score is None else f"Was {mark.score}"
    return ": ".join(filter(None, (f"{score} {deductions}".strip(), mark.comment)))


def _hider(book: Gradebook, course: Course, item: GradedItem) -> NameHider:
    stubs = [Reference(each).stub() for each in course.select(item.scope)]
    return NameHider(book.students(), "\n".join([item.question.text, *item.rubric, *stubs]))


def _fill_in(each: ToMark, book: Gradebook, hider: NameHider | None) -> None:
    each.texts = {name: book.source(source) for name, source in each.answer.sources.items()}
    each.texts = {name: text if name else as_shown(text) for name, text in each.texts.items()}
    each.earlier = list(dict.fromkeys(each.earlier))
    each.who = some([str(person) for person in each.authors])
    if hider:
        each.texts = {name: hider.hide(text, each.authors) for name, text in each.texts.items()}
        each.earlier = [hider.hide(text, each.authors) for text in each.earlier]
        each.who = count(len(each.authors), "student")


def _shared_out(
    waiting: dict[str, list[ToMark]], assistants: Sequence[str]
) -> dict[str, dict[str, list[ToMark]]]:
    """Each gets an equal run of every item's answers, and they take turns at the odd ones."""
    shares: dict[str, dict[str, list[ToMark]]] = {name: {} for name in assistants}
    for item, answers in waiting.items():
        size, odd = divmod(len(answers), len(assistants))
        idlest = sorted(shares, key=lambda name: sum(map(len, shares[name].values())))[:odd]
        for name, share in shares.items():
            taken = size + (name in idlest)
            share[item], answers = answers[:taken], answers[taken:]
    return shares


def _row(book: Gradebook, name: str, each: ToMark) -> list[str]:
    item = book.items[name]
    answer = (each.texts[""] or NO_ANSWER) if item.question.is_written else "Code: see the page."
    texts = map(_text_cell, (" ".join(each.earlier), each.who, answer))
    return [each.answer.key, name, str(item.max_score), "", "", "", *texts]


def _text_cell(text: str) -> str:
    text = " ".join(text.split())
    text = text[:_LONGEST_CELL] + " … (see the page)" * (len(text) > _LONGEST_CELL)
    # A spreadsheet that expects semicolons starts a cell after each, whatever the quotes.
    return re.sub(r';(?=[ "]*[=+@-])', ";'", cell(text))
