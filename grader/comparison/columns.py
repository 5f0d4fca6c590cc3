"""A table's cells as columns of numbers or of text, asking where that could go two ways."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grader.common.errors import UsageError
from grader.common.table import Row, Table
from grader.common.text import clipped
from grader.comparison.cells import DECIMAL_MARKS, NO_VALUE, number, plain, shared_unit

FEW_VALUES = 20  # Up to this many different numbers may be the names of categories.
_ID_HEADING = re.compile(
    r"(?i:^(|#|no\.?|nr\.?|index|unnamed: 0)$|(^|[\W_])id($|[\W_]))|[a-z]I[dD]$"
)


@dataclass
class TableColumn:
    table: Table
    rows: list[Row]
    position: int
    missing: Collection[str]  # The user's own words for no value.

    @property
    def name(self) -> str:
        return clipped(self._heading, 40) or f"column {self.position + 1}"

    @cached_property
    def cells(self) -> list[str]:
        return [plain(row.text(self.position)) for row in self.rows]

    @cached_property
    def values(self) -> Counter[str]:
        """The filled cells, with how often each occurs."""
        return Counter(c for c in self.cells if c not in NO_VALUE and c not in self.missing)

    @cached_property
    def readings(self) -> dict[str, dict[str, float]]:
        """The values as numbers, for each decimal mark under which they all are. None for text."""
        has_marks = any(mark in value for value in self.values for mark in DECIMAL_MARKS)
        found = {".": self._numbers(".")}
        found[","] = self._numbers(",") if has_marks else found["."]
        whole = {mark: each for mark, each in found.items() if len(each) == len(self.values) > 0}
        if not whole:
            self._refuse_stray_text(found)
        return whole

    def numbers(self, decimal: str | None) -> np.ndarray:
        """With NaN where a cell is empty. `decimal` decides only where the cells do not."""
        reading = self.readings.get(decimal or "") or next(iter(self.readings.values()))
        for other in self.readings.values() if decimal is None else ():
            if cell := next((cell for cell in reading if reading[cell] != other[cell]), None):
                raise self._fault(
                    cell,
                    f"may be {reading[cell]:g} or {other[cell]:g}. Say which mark begins the "
                    "decimals: `--decimal point` or `--decimal comma`.",
                )
        return np.array([reading.get(cell, np.nan) for cell in self.cells])

    def why_useless(self) -> str | None:
        """Why a model should not see it, if it should not."""
        if not self.readings:
            is_free = len(self.values) > max(self.values.total() / 2, 5)
            return "mostly different texts" if is_free else None
        values = set(next(iter(self.readings.values())).values())
        if not all(value.is_integer() for value in values):
            return None
        span = max(values) - min(values)
        counts_up = len(values) == len(self.rows) and span < len(self.table.rows)
        is_id = _ID_HEADING.search(self._heading) or (counts_up and len(self.table.header) > 2)
        return "an id or a row number" if is_id else None

    @property
    def _heading(self) -> str:
        return " ".join(self.table.header[self.position].split())

    def _numbers(self, decimal: str) -> dict[str, float]:
        unit = shared_unit(self.values)
        pairs = ((cell, number(cell.removesuffix(unit), decimal)) for cell in self.values)
        return {cell: value for cell, value in pairs if value is not None}

    def _refuse_stray_text(self, found: dict[str, dict[str, float]]) -> None:
        """Measurements must not turn into categories over a few slips."""
        numeric = found["."].keys() | found[","].keys()
        is_measured = len(numeric) > FEW_VALUES or any(
            not value.is_integer() for each in found.values() for value in each.values()
        )
        if is_measured and sum(self.values[cell] for cell in numeric) >= 0.8 * self.values.total():
            best = max(found.values(), key=len)
            raise self._fault(
                next(cell for cell in self.values if cell not in best),
                "is not a number like the rest of that column. Mend it, count it as empty with "
                "`--missing TEXT`, or leave the column out with `--drop COLUMN`.",
            )

    def _fault(self, cell: str, message: str) -> UsageError:
        row = self.rows[self.cells.index(cell)]
        written = clipped(row.text(self.position), 40)
        return self.table.fault(row, f"{written!r} in {self.name} {message}")


def decimal_mark(table: Table, columns: Iterable[TableColumn]) -> str | None:
    """The one that the unambiguous columns use. Failing those, commas part cells, not decimals."""
    marks = {mark for each in columns if len(each.readings) == 1 for mark in each.readings}
    if not marks and table.separator == ",":
        return "."
    return marks.pop() if len(marks) == 1 else None
