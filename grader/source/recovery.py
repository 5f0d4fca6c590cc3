"""Parse a file that has syntax errors, one unindented block at a time."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.source.lexical import open_brackets, open_quote

# The parser signals input that is nested too deeply with the last two.
UNPARSABLE = (SyntaxError, ValueError, MemoryError, RecursionError)
_STARTS_BLOCK = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_LEADING_SPACE = re.compile(r"^[ \t]+", re.MULTILINE)
_MOST_MENDED = 50  # Past this many errors, a block is only tried as it stands.


class Unreadable(NamedTuple):
    first_line: int
    last_line: int
    error: SyntaxError


def parse_past_errors(lines: list[str]) -> Iterator[ast.stmt | Unreadable]:
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (_STARTS_BLOCK.match(line) and not lines[number - 1].startswith("@"))
    ]
    ends, done, errors = [*starts[1:], len(lines)], 0, 0
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if start < done:
            continue
        parsed = _parse(lines[start:end])
        if isinstance(parsed, SyntaxError) and errors < _MOST_MENDED:
            done = _end_of_open_part(lines, start, ends[index:])
            if isinstance(parsed := _parse(lines[start:done]), SyntaxError):
                done, errors = end, errors + 1
                yield from _around_stray_indents(lines[start:end], start)
                continue
        if isinstance(parsed, SyntaxError):
            yield Unreadable(start + 1, end, as_syntax_error(ValueError(), start + 1))
        else:
            yield from ast.increment_lineno(parsed, start).body


def as_syntax_error(error: Exception, line: int) -> SyntaxError:
    if isinstance(error, SyntaxError):
        return error
    return SyntaxError("Python cannot read this statement", ("", line, 0, ""))


def _end_of_open_part(lines: list[str], start: int, ends: list[int]) -> int:
    """The end of the block in which this one's last string or bracket closes, if one does."""
    quote, depth = "", 0
    for first, end in zip([start, *ends], ends, strict=False):
        block = quote + "\n".join(lines[first:end])
        quote, depth = open_quote(block), depth + open_brackets(block)
        if not quote and depth <= 0 and not block.endswith("\\"):
            return end
    return ends[0]


def _around_stray_indents(block: list[str], start: int) -> Iterator[ast.stmt | Unreadable]:
    """A wrongly indented line starts a new statement, if what stands above it is complete."""
    for _ in range(_MOST_MENDED):
        # Parsed in its place, since Python's complaint may name a line.
        if isinstance(parsed := _parse([""] * start + block), ast.Module):
            yield from parsed.body
            return
        stray = (parsed.lineno or 0) - 1 - start
        above = _parse([""] * start + block[:stray])
        if not (isinstance(parsed, IndentationError) and _is_complete(above) and block[stray:]):
            break
        assert isinstance(above, ast.Module)
        yield from above.body
        margin = block[stray].removesuffix(block[stray].lstrip())
        block, start = [line.removeprefix(margin) for line in block[stray:]], start + stray
    assert isinstance(parsed, SyntaxError)
    parsed.lineno = min(max(parsed.lineno or 0, start + 1), start + len(block))
    yield Unreadable(start + 1, start + len(block), parsed)


def _is_complete(parsed: ast.Module | SyntaxError) -> bool:
    last = parsed.body[-1] if isinstance(parsed, ast.Module) and parsed.body else None
    if isinstance(last, ast.FunctionDef):
        return isinstance(last.body[-1], ast.Return | ast.Raise)
    return isinstance(parsed, ast.Module)


def _parse(lines: list[str]) -> ast.Module | SyntaxError:
    block = "\n".join(lines)
    try:
        try:
            return ast.parse(block)
        except IndentationError:  # An editor that indents with tabs, below our indented docstring.
            return ast.parse(_LEADING_SPACE.sub(lambda space: space[0].expandtabs(4), block))
    except UNPARSABLE as error:
        return as_syntax_error(error, 1)
