"""Read a CSV file as spreadsheets and learning management systems save it."""

import csv
import io
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import UsageError
from grader.common.text import plain_letters

LARGEST_TABLE = 64 * 2**20
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 30


class Row(NamedTuple):
    line: int
    cells: list[str]  # As written, and as many as the header has.

    def text(self, column: int | None) -> str:
        cell = "" if column is None else " ".join(self.cells[column].split())
        # Spreadsheets keep leading zeros only in the form ="00417".
        return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: list[Row]  # Those below the header that are not empty.
    separator: str
    encoding: str  # To write it back as it came, with or without a byte-order mark.

    def column(self, *headings: str) -> int | None:
        """Where the first of these headings is, whatever its case, accents and spacing."""
        keys = [heading_key(cell) for cell in self.header]
        return next((keys.index(key) for key in map(heading_key, headings) if key in keys), None)

    def fault(self, row: Row, message: str) -> UsageError:
        return UsageError(f"{self.path}, line {row.line}: {message}")


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", plain_letters(heading))


def read_table(path: Path, headings: Collection[str]) -> Table:
    """Read a table whose header is the row with most of these headings, or else the first."""
    known = {heading_key(heading) for heading in headings}
    return _read(path, lambda cells: (len(known.intersection(map(heading_key, cells))),))


def read_data_table(path: Path, heading: str | None) -> Table:
    """Read a table whose header is the first row with this heading and the most cells of words."""

    def promise(cells: list[str]) -> tuple[int, ...]:
        words = sum(any(map(str.isalpha, cell)) for cell in cells)
        keys = [heading_key(cell) for cell in cells if cell.strip()]
        return len(keys) > 1 and heading is not None and heading_key(heading) in keys, words

    return _read(path, promise)


def _read(path: Path, promise: Callable[[list[str]], tuple[int, ...]]) -> Table:
    text, encoding = _text(path)
    csv.field_size_limit(LARGEST_TABLE)  # Moodle puts whole essays in a cell.
    tops = [(row, sign) for sign in _SEPARATORS for row in _rows(text, sign, _MOST_TITLE_ROWS)]
    if not tops:
        raise UsageError(f"{path} is empty.")
    header, separator = max(
        tops, key=lambda top: (promise(top[0].cells), -top[0].line, len(top[0].cells))
    )

    table = Table(path, header.cells, [], separator, encoding)
    width = len(header.cells)
    for row in _rows(text, separator):
        if row.line <= header.line or row.cells == header.cells:
            continue
        if any(cell.strip() for cell in row.cells[width:]):
            advice = f"Put quotes around any cell that holds {separator!r}."
            raise table.fault(row, f"there are more cells than the header's {width}. {advice}")
        table.rows.append(Row(row.line, (row.cells + [""] * width)[:width]))
    # An open quotation would swallow the rows below it, and so it swallows this one too.
    if _rows(f"{text}\nend", separator)[-1].cells != ["end"]:
        raise table.fault((table.rows or [header])[-1], "a quotation mark is never closed.")
    return table


def _text(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TABLE + 1)
        if len(data) > LARGEST_TABLE:
            raise UsageError(f"{path} is larger than the limit of {LARGEST_TABLE // 2**20} MB.")
        text = data.decode("utf-8-sig")
        if "\0" in text:
            raise UnicodeError
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}.") from error
    except UnicodeError as error:
        advice = 'In your spreadsheet, save it as "CSV UTF-8".'
        raise UsageError(f"{path} is not text in the UTF-8 encoding. {advice}") from error
    return text, "utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else "utf-8"


def _rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    rows, line = [], 1
    for cells in islice(reader, most):
        if any(cell.strip() for cell in cells):
            rows.append(Row(line, cells))
        line = reader.line_num + 1
    return rows
