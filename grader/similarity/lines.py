"""A file as logical lines, whatever its layout. No parser sees it, and the time is linear."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.source.lexical import DEPTH, STRING_OR_COMMENT

_TOKEN = re.compile(
    rf"[^\W\d]\w*+(?![\"'])|\n[ \t]*+|\.?\d[\w.]*+(?:(?<=[eE])[-+]\d+)?|[rRbBfFuU]{{0,2}}"
    rf"(?:{STRING_OR_COMMENT.pattern})|\w++|[-+*/<>=!@%&|^:]=|\*\*|//|\S",
    STRING_OR_COMMENT.flags,
)
_OPENS_BLOCK = {"if", "elif", "else", "for", "while", "def", "class", "try", "except", "with"}
_NEVER_IN_BRACKETS = {"def", "class", "return", "while", "import"}


class Line(NamedTuple):
    """One statement, or the head of a block."""

    first: int  # In the file, from 1.
    last: int
    margin: int
    words: list[str]  # Without comments.


def logical_lines(source: str) -> Iterator[Line]:
    words: list[str] = []
    number = first = last = 1
    depth = margin = indent = 0
    for found in _TOKEN.finditer(source):
        word = found[0]
        ends_line = False
        if word[0] == "\n":
            number, indent = number + 1, len(word) - 1
            ends_line = not depth and source[found.start() - 1 : found.start()] != "\\"
        elif word[0] not in "#\\":
            if depth and word in _NEVER_IN_BRACKETS:  # A bracket was left open.
                yield Line(first, last, margin, words)
                words, depth = [], 0
            if not words:
                first, margin = number, indent
            if word in DEPTH:
                depth = max(0, depth + DEPTH[word])
            if word in ")]}=" and words[-1:] == [","]:
                words.pop()  # Formatters add these.
            words.append(word)
            last = number = number + word.count("\n")
            if not depth and (word == ";" or (word == ":" and words[0] in _OPENS_BLOCK)):
                ends_line, indent = True, margin + (word == ":")
                words.pop()
        if ends_line and words:
            yield Line(first, last, margin, words)
            words = []
    if words:
        yield Line(first, last, margin, words)
