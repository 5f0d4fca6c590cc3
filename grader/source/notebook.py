"""Turn a notebook's code cells into one Python source, without running anything."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import msgspec

from grader.common.errors import Refused
from grader.source.cells import flatten
from grader.source.text import LARGEST_SOURCE, MB, decode

MOST_CELLS = 50_000
_FUNCTION = re.compile(r"^ *def \w+\(", re.MULTILINE)
_JSON_TEXT = r'"(?:[^"\\\n]++|\\.)*+"'
_KIND = r'"cell_type"\s*:\s*"(?P<kind>\w+)"'
_LINES = rf"\s*:\s*(?P<source>{_JSON_TEXT}|\[(?:\s*+{_JSON_TEXT}\s*+,?)*+)"


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    input: str | list[str] = ""  # Where nbformat 3 keeps code.


class _Notebook(msgspec.Struct):
    cells: list[_Cell] = []
    worksheets: "list[_Notebook]" = []  # Where nbformat 3 keeps cells.


def notebook_source(data: bytes) -> str:
    """The code cells in order, with IPython's own syntax turned into comments."""
    text = decode(data)
    if not text.lstrip().startswith("{"):
        return _within_limit([text])[0]  # A script under a notebook's name, or no code at all.
    cells = _cells(text)
    sources = ["".join(cell.source or cell.input) for cell in cells if cell.cell_type == "code"]
    return flatten(_within_limit(sources if cells else _salvaged(text)))


def notebook_text(data: bytes) -> str:
    """Every cell as it was typed, for a person to read."""
    return _typed(_cells(decode(data)))


def notebook_prose(data: bytes) -> str:
    """The cells that may hold writing: all but the code, down to the last function."""
    cells = _cells(decode(data))
    code = [at for at, cell in enumerate(cells) if cell.cell_type == "code"]
    last = max((at for at in code if _FUNCTION.search(_typed([cells[at]]))), default=-1)
    return _typed([cell for at, cell in enumerate(cells) if at > last or cell.cell_type != "code"])


def _typed(cells: list[_Cell]) -> str:
    sources = ("".join(cell.source or cell.input) for cell in cells)
    # A picture that was pasted as text is no part of an answer, and may be very long.
    return re.sub(r"data:image/[\w+/=;,]+", "", "\n\n".join(sources))[-LARGEST_SOURCE:]


def _cells(text: str) -> list[_Cell]:
    """A damaged notebook has none."""
    if text.count('"cell_type"') > MOST_CELLS:
        raise Refused(f"has more than {MOST_CELLS:,} cells")
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.DecodeError, RecursionError):
        notebook = _Notebook()
    return [cell for sheet in (notebook, *notebook.worksheets) for cell in sheet.cells]


def _within_limit(sources: list[str]) -> list[str]:
    if sum(map(len, sources)) > LARGEST_SOURCE:
        raise Refused(f"holds more code than the limit of {LARGEST_SOURCE // MB} MB")
    return sources


def _salvaged(text: str) -> list[str]:
    """Every whole line of code in a notebook that was cut short or badly merged."""
    key = "input" if '"worksheets"' in text else "source"
    parts = list(islice(re.finditer(f'{_KIND}|"{key}"{_LINES}', text), 2 * MOST_CELLS))
    # Some editors write a cell's type after its source.
    step = -1 if parts and parts[0]["source"] else 1
    kind, sources = "code", []
    for part in parts[::step]:
        kind = part["kind"] or kind
        if part["source"] and kind == "code":
            sources.append(part["source"])
    return ["".join(_strings(source)) for source in _within_limit(sources[::step])]


def _strings(text: str) -> Iterator[str]:
    for quoted in re.findall(_JSON_TEXT, text):
        with suppress(ValueError):
            yield json.loads(quoted, strict=False)
