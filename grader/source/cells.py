"""A notebook's code cells as plain Python, the same in a live kernel and in a batch."""

import re
from collections.abc import Iterable, Iterator

from grader.source.lexical import open_brackets, open_quote, skeleton

_PYTHON_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|prun|python3?|(write)?file\s.*\.py\b)")
_TIMED = re.compile(r"%time\s+(?=\w)")
_IPYTHON_ONLY = re.compile(
    r"[%!?]"  # %magic, !shell, ?help
    r"|[\w.*\[\]()]+\?{1,2}\s*(#.*)?$"  # help?
    r"|[\w.,()\[\] ]+=\s*(!|%[a-zA-Z])"  # files = !ls
    r"|(pip3?|conda|mamba)\s+install\s"
)


def flatten(cells: Iterable[str]) -> str:
    """One source, with IPython's own syntax turned into comments."""
    source = "\n".join([line for cell in python_lines(cells) for line in cell][:-1])
    return source.encode(errors="replace").decode()  # JSON allows lone surrogates.


def python_lines(cells: Iterable[str]) -> Iterator[list[str]]:
    """The lines that each cell adds to that source."""
    above: list[str] = []  # The lines of code since the last one that began at the margin.
    for cell in map(str.rstrip, cells):
        python = list(_plain_python(_aligned(re.split(r"\r\n|\r|\n", cell), above)))
        for line in filter(_is_code, python):
            if not _indent(line):
                above.clear()
            above.append(line)
        yield [*python, "", ""] if cell else []


def _aligned(code: list[str], above: list[str]) -> list[str]:
    """Shift an indented cell to the margin, as IPython does, unless it finishes a function."""
    first = next(filter(_is_code, code), "")
    margin = _indent(first)
    if margin and above and not first.lstrip().startswith(("def ", "class ", "@")):
        last = above[-1]
        returned = re.match(r"\s*(return|raise)\b", last) and len(_indent(last)) <= len(margin)
        if last.rstrip().endswith(":") or (margin in map(_indent, above[-99:]) and not returned):
            return code
    return [line.removeprefix(margin) for line in code]


def _plain_python(code: list[str]) -> Iterator[str]:
    first = next(filter(_is_code, code), "").strip()
    if first.startswith("%%") and not _PYTHON_CELL_MAGIC.match(first):
        yield from (f"# {line}" for line in code)
        return

    quote, depth, joined, in_magic = "", 0, False, False
    for line in code:
        margin, statement = _indent(line), line.lstrip()
        starts_statement = not (quote or depth or joined)
        if starts_statement and (timed := _TIMED.match(statement)):
            statement = statement[timed.end() :]
            line = margin + statement
        if in_magic:
            yield f"# {statement}"
        elif in_magic := starts_statement and bool(_IPYTHON_ONLY.match(statement)):
            yield f"{margin}pass  # {statement}" if margin else f"# {statement}"
        else:
            depth = max(0, depth + open_brackets(quote + line))
            quote, joined = open_quote(quote + line), skeleton(quote + line).endswith("\\")
            yield line
        in_magic = in_magic and line.endswith("\\")
    if quote:  # It stays a syntax error, but does not swallow the cells below.
        yield f"{quote} this string was never closed"


def _is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
