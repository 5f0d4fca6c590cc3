"""From a user's table to a problem, with a note of every choice that was made."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from grader.common.errors import UsageError
from grader.common.table import Row, Table, heading_key, read_data_table
from grader.common.text import clipped, closest, count, some
from grader.comparison.cells import DECIMAL_MARKS, NO_ANSWER, NO_VALUE, number, plain
from grader.comparison.columns import FEW_VALUES, TableColumn, decimal_mark
from grader.comparison.problem import FOLDS, Kind, Problem

_SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}
_MOST_CLASSES = 30


@dataclass(frozen=True)
class Choices:
    """What the user has said about the table."""

    target: str | None
    kind: Kind | None = None
    decimal: str | None = None
    missing: Sequence[str] = ()
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()


def read_problem(path: Path, choices: Choices) -> Problem:
    table = read_data_table(path, choices.target)
    if choices.target is None:
        raise UsageError(f"Say which column to predict, with --target. {_headings(table)}")
    at, missing = _position(table, choices.target), {*map(plain, choices.missing)}
    dropped, kept = ({_position(table, n) for n in each} for each in (choices.drop, choices.keep))
    rows, notes = _examples(table, at, missing)
    target = TableColumn(table, rows, at, missing)
    others = (n for n in range(len(table.header)) if n != at and n not in dropped)
    features = _useful([TableColumn(table, rows, n, missing) for n in others], kept, notes)
    if not features:
        raise UsageError(" ".join([f"{path} has no column to learn {target.name} from.", *notes]))
    if texts := [each.name for each in features if not each.readings]:
        notes.append(f"Read as categories: {some(texts, 12)}.")
    if empty := sum(len(rows) - each.values.total() for each in features):
        notes.append(f"{count(empty, 'empty cell')}: each is a median, or a category of its own.")

    decimal = choices.decimal or decimal_mark(table, [target, *features])
    y = target.numbers(decimal) if target.readings else np.array(target.cells, object)
    kind = choices.kind or _kind_of(target.name, y)
    features.sort(key=lambda each: heading_key(table.header[each.position]))
    columns = [each.numbers(decimal) if each.readings else _texts(each) for each in features]
    # Sorted by their contents, rows fall into the same folds in whatever order they were saved.
    # Numbers decide first, as they have one spelling.
    order = np.lexsort(sorted([y, *columns], key=_is_category, reverse=True))
    is_category = np.array([*map(_is_category, columns)])
    pairs = zip(columns, is_category, strict=True)
    X = np.column_stack([_codes(each[order]) if coded else each[order] for each, coded in pairs])
    y = _checked_target(target.name, y[order], kind)
    return Problem(f"{target.name} in {clipped(path.name)}", kind, X, is_category, y, notes)


def _position(table: Table, name: str) -> int:
    """As it is written, or else whatever its case, accents and spacing."""
    for key in (str.strip, heading_key):
        found = [at for at, cell in enumerate(table.header) if key(cell) == key(name) != ""]
        if len(found) > 1:
            raise UsageError(f"{table.path} has {len(found)} columns called {name!r}. Rename one.")
        if found:
            return found[0]
    close = closest(name, table.header)
    advice = f"Did you mean {close!r}?" if close else _headings(table)
    raise UsageError(f"{table.path} has no column {name!r}. {advice}")


def _headings(table: Table) -> str:
    names = [clipped(cell.strip(), 40) for cell in table.header if cell.strip()]
    return f"Its header seems to be: {some(names, 40)}."


def _examples(table: Table, target: int, missing: set[str]) -> tuple[list[Row], list[str]]:
    """The rows with a target and something to learn it from, down to any row of totals."""
    rows = [row for row in table.rows if sum(bool(cell.strip()) for cell in row.cells) > 1]
    notes = []
    while rows and (label := _summary_label(rows) or _adds_up(rows) * "total"):
        notes.append(f"Left out line {rows.pop().line}, which is the {label}.")
    n_rows = len(table.rows) - len(notes)
    column = TableColumn(table, rows, target, missing)
    # Beside words, `none` or `-` may well be the name of a class.
    empty = missing | (NO_VALUE if column.readings else NO_ANSWER)
    rows = [row for row, cell in zip(rows, column.cells, strict=True) if cell not in empty]
    if lacking := n_rows - len(rows):
        notes.append(
            f"Left out {count(lacking, 'row')} where {column.name}, or all else, is empty."
        )
    if len(rows) < 2 * FOLDS:
        found = f"{count(len(rows), 'row')} with a {column.name}"
        raise UsageError(f"{table.path} has {found}, and {FOLDS} folds need {2 * FOLDS}.")
    return rows, notes


def _summary_label(rows: list[Row]) -> str | None:
    """A word such as "total" that begins the last row, and is not one of its column's values."""
    at, label = next((at, plain(cell)) for at, cell in enumerate(rows[-1].cells) if cell.strip())
    is_summary = label.rstrip(":") in _SUMMARIES
    is_alone = is_summary and all(plain(row.cells[at]) != label for row in rows[:-1])
    return label.rstrip(":") if is_alone else None


def _adds_up(rows: list[Row]) -> bool:
    """In any language: whether each number in the last row is the sum of those above it."""

    def is_sum(column: list[str], mark: str) -> bool:
        *above, last = (number(plain(cell), mark) for cell in column)
        parts = [each for each in above if each]
        return bool(last and len(parts) > FOLDS and math.isclose(last, sum(parts), rel_tol=1e-3))

    numeric = [
        [row.cells[at] for row in rows]
        for at, cell in enumerate(rows[-1].cells)
        if any(number(plain(cell), mark) is not None for mark in DECIMAL_MARKS)
    ]
    return bool(numeric) and all(
        any(is_sum(column, mark) for mark in DECIMAL_MARKS) for column in numeric
    )


def _useful(columns: list[TableColumn], kept: set[int], notes: list[str]) -> list[TableColumn]:
    useful, left_out = [], defaultdict(list)
    for column in filter(lambda each: each.values, columns):
        if len(column.values) == 1 and column.values.total() == len(column.rows):
            left_out["the same in every row"].append(column.name)
        elif column.position not in kept and (reason := column.why_useless()):
            left_out[f"{reason}; see --keep"].append(column.name)
        else:
            useful.append(column)
    notes += [f"Left out {some(names, 12)}: {reason}." for reason, names in left_out.items()]
    return useful


def _kind_of(name: str, y: np.ndarray) -> Kind:
    values = np.unique(y)
    if y.dtype == object or len(values) <= 2:
        return "classification"
    if len(values) > FEW_VALUES or (values % 1).any():
        return "regression"
    raise UsageError(
        f"{name} holds {len(values)} different whole numbers, which may be classes or amounts. "
        "Add `--kind classification` or `--kind regression`."
    )


def _checked_target(name: str, y: np.ndarray, kind: Kind) -> np.ndarray:
    values, sizes = np.unique(y, return_counts=True)
    if len(values) == 1:
        raise UsageError(f"{name} is the same in every row, so there is nothing to learn.")
    if kind == "regression" and y.dtype == object:
        raise UsageError(f"{name} holds text, and regression needs numbers.")
    if kind == "regression":
        return y
    if len(values) > _MOST_CLASSES or (sizes >= FOLDS).sum() < 2:
        examples = some([repr(clipped(str(each), 20)) for each in values], 3)
        raise UsageError(
            f"{name} has {len(values):,} different values: {examples}. Classification takes at "
            f"most {_MOST_CLASSES}, and two of them need {FOLDS} rows each."
        )
    return _codes(y).astype(int)


def _texts(column: TableColumn) -> np.ndarray:
    return np.array([cell if cell in column.values else "" for cell in column.cells], object)


def _is_category(column: np.ndarray) -> bool:
    """Text, or two numbers, so that 1 and 0 give what yes and no give."""
    return column.dtype == object or len(np.unique(column[~np.isnan(column)])) <= 2


def _codes(values: np.ndarray) -> np.ndarray:
    """Numbered as they first appear, so that their spelling does not matter."""
    _, firsts, inverse = np.unique(values, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[inverse].astype(float)
