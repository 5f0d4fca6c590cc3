"""Parse a file that has syntax errors, one unindented block, or one method, at a time."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.source.lexical import open_brackets, open_quote, skeleton

# The parser signals input that is nested too deeply with the last two.
UNPARSABLE = (SyntaxError, ValueError, MemoryError, RecursionError)
_STARTS_BLOCK = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_CLASS = re.compile(r"(?:@.*\n)*class\s")
_MEMBER = re.compile(r"[ \t]+(?:@|def\s)")
_METHOD = re.compile(r"^[ \t]+def[ \t]+\w+ *\( *self\b", re.MULTILINE)
_LEADING_SPACE = re.compile(r"^[ \t]+", re.MULTILINE)
_MOST_MENDED = 50  # Past this many errors, a block is only tried as it stands.


class Unreadable(NamedTuple):
    first_line: int
    last_line: int
    error: SyntaxError


class PartOfClass(NamedTuple):
    """What belongs in the class above, although Python could not read that class as a whole."""

    part: ast.stmt | Unreadable


Parsed = ast.stmt | Unreadable | PartOfClass


def parse_past_errors(lines: list[str]) -> Iterator[Parsed]:
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (_STARTS_BLOCK.match(line) and not lines[number - 1].startswith("@"))
    ]
    ends, done, errors, is_below_class = [*starts[1:], len(lines)], 0, 0, False
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if start < done:
            continue
        parsed, text = _parse(lines[start:end]), "\n".join(lines[start:end])
        is_below_class |= (is_class := bool(_CLASS.match(text)))
        if isinstance(parsed, SyntaxError) and errors < _MOST_MENDED:
            done = _end_of_open_part(lines, start, ends[index:])
            if isinstance(parsed := _parse(lines[start:done]), SyntaxError):
                done, errors = end, errors + 1
                # A line that slipped to the margin takes the methods below it into its block.
                has_methods = is_class or (is_below_class and _METHOD.search(text))
                mend = _around_methods if has_methods else _around_stray_indents
                yield from mend(lines[start:end], start)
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


def _around_methods(block: list[str], start: int) -> Iterator[Parsed]:
    methods = [at for at, line in enumerate(block) if _METHOD.match(line)]
    depths = [_depth(block[at]) for at in methods]
    if _CLASS.match("\n".join(block)):
        depths.insert(0, next(filter(None, map(_depth, block)), 4))
        opening = next(at for at, line in enumerate(block, 1) if line.startswith("class"))
        bare = _parse([""] * start + block[:opening] + [" pass"])
        if isinstance(bare, SyntaxError):
            yield from _around_stray_indents(block, start)
            return
        yield from bare.body
    else:
        opening = methods[0]
        while opening and block[opening - 1].lstrip().startswith("@"):
            opening -= 1
        yield from _around_stray_indents(block[:opening], start)
    margin = Counter(depths).most_common(1)[0][0]
    yield from _parts_of_class(block[opening:], start + opening, margin)


def _parts_of_class(body: list[str], start: int, margin: int) -> list[Parsed]:
    cuts = [at for at in range(len(body)) if _starts_part(body, at, margin)][: 4 * _MOST_MENDED]
    cuts, done, parts = sorted({0, *cuts, len(body)}), 0, list[Parsed]()
    for index, (first, end) in enumerate(pairwise(cuts)):
        if first < done:
            continue
        parsed = _parse_indented(body[first:end], start + first)
        if isinstance(parsed, SyntaxError):  # Perhaps a string or a bracket goes on below.
            last = _end_of_open_part(body, first, cuts[index + 1 :])
            whole = _parse_indented(body[first:last], start + first)
            if isinstance(whole, list):
                parsed, done = whole, last
        is_method = bool(_MEMBER.match(body[first]))
        if isinstance(parsed, list):
            is_stray = not is_method and 0 < _depth(body[first]) < margin
            parts += parsed if is_stray else map(PartOfClass, parsed)
            continue
        parsed.lineno = min(max(parsed.lineno or 0, start + first + 1), start + end)
        top = start + first + 1
        match parts[-1:]:
            case [PartOfClass(ast.FunctionDef(lineno=above))] if not is_method and isinstance(
                parsed, IndentationError
            ):  # One line of that method is not indented far enough.
                top, parts = above, parts[:-1]
        parts.append(PartOfClass(Unreadable(top, start + end, parsed)))
    return parts


def _starts_part(body: list[str], at: int, margin: int) -> bool:
    """A `def` may be a little off, but one that is as far in as a method's body is no method."""
    if at and body[at - 1].lstrip().startswith("@"):
        return False
    deepest = 2 * margin - 1 if _MEMBER.match(body[at]) else margin
    return _depth(body[at]) <= deepest and bool(_STARTS_BLOCK.match(body[at].lstrip()))


def _depth(line: str) -> int:
    """How far a line of code is indented."""
    code = line.lstrip()
    return len(line.removesuffix(code).expandtabs(4)) if code[:1] not in ("", "#") else 0


def _parse_indented(lines: list[str], start: int) -> list[ast.stmt] | SyntaxError:
    """A class's statements, in their place, however far they are indented."""
    if not any(skeleton(line).strip() for line in lines):
        return []
    parsed = _parse([""] * (start - 1) + ["class _:", *lines])
    if isinstance(parsed, SyntaxError):
        return parsed
    return [part for each in parsed.body if isinstance(each, ast.ClassDef) for part in each.body]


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
