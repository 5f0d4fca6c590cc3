"""What a student wrote for each task, as small pieces that a disguise leaves alone."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.similarity.lines import Line, logical_lines
from grader.similarity.shapes import STRING, Shape, shape_of

HELPERS = "helpers()"  # Stands for a task: those of the student's own functions that the tasks use.
WORDS_A_PIECE = 4
_UNWRITTEN = ("raise", "pass", ".")

Piece = tuple[str, ...]


class CutLine(NamedTuple):
    line: Line
    pieces: list[Piece]  # Empty for a signature, or for a line that the course gave away.


def lines_by_task(
    source: str, tasks: Collection[str], given: Collection[Shape]
) -> dict[str, list[CutLine]]:
    """Scratch code is left out, so that padding a copy does not hide it."""
    functions = {}
    for name, (signature, *body) in list(_functions(source)):
        if any(line.words[0] not in _UNWRITTEN for line in body):  # A stub never beats an answer.
            functions[name] = [CutLine(signature, []), *_cut(body, given)]
    found = {task: functions.pop(task) for task in tasks if task in functions}
    unused: dict[str, list[CutLine]] = {}
    for name, lines in functions.items():
        unused.setdefault(name.rpartition(".")[2], []).extend(lines)
    waiting = list(found.values())
    while waiting and unused:
        for name in sorted(unused.keys() & (w for cut in waiting.pop() for w in cut.line.words)):
            waiting.append(unused.pop(name))
            found.setdefault(HELPERS, []).extend(waiting[-1])
    return found


def _cut(body: list[Line], given: Collection[Shape]) -> Iterator[CutLine]:
    for line in body:
        if (shape := shape_of(line.words)) in given:
            yield CutLine(line, [])
        else:
            starts = range(max(1, len(shape) - WORDS_A_PIECE + 1))
            yield CutLine(line, [shape[start : start + WORDS_A_PIECE] for start in starts])


def _functions(source: str) -> Iterator[tuple[str, list[Line]]]:
    """A method is named with its class. A function inside another is a part of that one."""
    owner, function = "", list[Line]()
    for line in logical_lines(source):
        first, *rest = line.words
        if function and line.margin > function[0].margin:
            if rest or shape_of(line.words) != (STRING,):  # A docstring is no code.
                function.append(line)
            continue
        if not line.margin:
            owner = f"{rest[0]}." if first == "class" and rest else ""
        function = [line] if first == "def" and rest else []
        if function:
            yield owner + rest[0], function
