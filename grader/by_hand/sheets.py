"""Read filled sheets, as spreadsheets save them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from grader.by_hand.handout import COLUMNS
from grader.common.errors import UsageError
from grader.common.table import Row, Table, read_table
from grader.gradebook import marks
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import HandMark
from grader.source.answers import words_of
from grader.verdicts.results import points

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_NUMBER = re.compile(r"\+?(\d{1,7}([.,]\d*)?|[.,]\d+)(E[+-]0\d)?", re.ASCII)
_FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]|Err:\d+")


def read_marks(book: Gradebook, places: Sequence[Path], *, overwrite: bool) -> str:
    """Enter every mark in these sheets, or in those below these folders, or else none."""
    reader, faults = _RowReader(book), []
    given: list[tuple[str, HandMark]] = []
    for table in map(_table, _sheets(places)):
        for row in table.rows:
            try:
                given += reader.read(table, row)
            except UsageError as fault:
                faults.append(str(fault))
    marks.refuse(faults, "Mend these rows, and run this again.")
    return marks.enter(book, given, overwrite=overwrite)


def _sheets(places: Sequence[Path]) -> list[Path]:
    found = []
    for place in places:
        below = sorted(place.rglob("[!.~]*"))  # Not the lock file of an open sheet.
        sheets = [path for path in below if path.suffix.lower() in (".csv", ".tsv", *_WORKBOOKS)]
        if not (sheets or place.is_file()):
            raise UsageError(f"There is no sheet at {place}.")
        found += sheets or [place]
    for path in (path for path in found if path.suffix.lower() in _WORKBOOKS):
        saved = path.with_suffix(".csv")
        # Otherwise the empty sheet beside it would be read, and its marks quietly missed.
        if saved not in found or saved.stat().st_mtime < path.stat().st_mtime:
            raise UsageError(f'{path} is a workbook. In your spreadsheet, save it as "CSV UTF-8".')
    return [path for path in dict.fromkeys(found) if path.suffix.lower() not in _WORKBOOKS]


def _table(path: Path) -> Table:
    table = read_table(path, COLUMNS)
    for heading in ("key", "mark", "deductions", "comment"):
        found = sum(words_of(each) == (heading,) for each in table.header)
        if found != 1:
            raise UsageError(f"{path} must have one column {heading!r}, but has {found}.")
    return table


class _RowReader:
    def __init__(self, book: Gradebook) -> None:
        self._book, self._asked = book, marks.asked(book)
        self._rubrics = {
            f"{assignment}.{name}": item.rubric
            for assignment, declared in book.policy.assignments.items()
            for name, item in declared.items.items()
        }

    @cached_property
    def _superseded(self) -> set[str]:
        """The keys of marked answers that can count no more."""
        book = Gradebook(self._book.database, self._book.folder)  # Ours would keep the old marks.
        items = (item for grade in book.grades() for item in grade.items.values())
        return book.marks().keys() - {answer.key for item in items for answer in item.answers}

    def read(self, table: Table, row: Row) -> Iterator[tuple[str, HandMark]]:
        """Nothing, for a row that is not filled in."""
        cells = (row.text(table.column(each)) for each in ("key", "mark", "deductions"))
        key, typed, names = (unicodedata.normalize("NFKC", each) for each in cells)  # Wide digits.
        comment = "\n".join(row.cells[table.column("comment") or 0].splitlines()).strip()
        if not (typed or names or comment):
            return
        if not (asked := self._asked.get(key.lower())):
            raise table.fault(row, f"no answer in this gradebook has the key {key!r}.")
        if (item := row.text(table.column("item"))) and words_of(item) != words_of(asked.item):
            raise table.fault(row, f"the key {key} is not of {item}. Was only a part sorted?")
        if _FORMULA_ERROR.fullmatch(comment):
            advice = "The spreadsheet took it for a formula: start it with a letter."
            raise table.fault(row, f"the comment is {comment}. {advice}")
        try:
            deductions = _deductions(names, self._rubrics.get(asked.item, {}))
            score = _score(typed, deductions, asked.points)
        except ValueError as error:
            if key.lower() in self._superseded:  # It keeps the mark of the rubric that it had.
                return
            raise table.fault(row, str(error)) from error
        yield key.lower(), HandMark(score, f"{table.path}, line {row.line}", deductions, comment)


def _deductions(text: str, rubric: dict[str, float]) -> dict[str, float]:
    known, found = {words_of(name): name for name in rubric}, {}
    for typed in filter(None, map(str.strip, re.split("[,;+、]", text))):
        if not (name := known.get(words_of(typed))):
            choices = ", ".join(rubric) or "none"
            raise ValueError(f"{typed!r} is no deduction. This item's are: {choices}.")
        if name in found:
            raise ValueError(f"{name!r} is there twice, but a deduction counts once.")
        found[name] = points(rubric[name])
    return found


def _score(typed: str, deductions: dict[str, float], most: float) -> float | None:
    left = points(max(0, most - sum(deductions.values()))) if deductions else None
    if not typed:
        return left
    if not _NUMBER.fullmatch(typed) or (score := points(float(typed.replace(",", ".")))) > most:
        raise ValueError(f"the mark {typed!r} is not a number from 0 to {most:g}.")
    if left is not None and left != score:
        raise ValueError(f"the mark is {score}, but the deductions leave {left}. Keep one.")
    return score
