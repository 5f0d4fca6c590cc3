"""Strings, comments and brackets, found without a parser and in time linear in the text."""

import re

# A string that is never closed runs on to the end of its line or, with three quotes, of the text.
STRING_OR_COMMENT = re.compile(
    r"#[^\n]*+"
    + "".join(
        rf"|{q * 3}(?:[^\\{q}]++|\\.?|{q}(?!{q * 2}))*+(?:{q * 3}|(\Z))"
        rf"|{q}(?:[^\\{q}\n]++|\\.)*+(?:{q}|(\\?$))"
        for q in "\"'"
    ),
    re.DOTALL | re.MULTILINE,
)
STRING, UNCLOSED = '""', "?"
DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def skeleton(code: str) -> str:
    """The code without its comments, and with STRING or UNCLOSED in the place of each string."""

    def reduced(found: re.Match[str]) -> str:
        return "" if found[0][0] == "#" else UNCLOSED if found.lastindex else STRING

    return STRING_OR_COMMENT.sub(reduced, code)


def open_quote(code: str) -> str:
    """The quotation mark of a string that goes on past this code's last line, if any does."""
    *_, last = None, *STRING_OR_COMMENT.finditer(code + "\n")
    if not (last and last.lastindex and last.end() > len(code)):
        return ""
    return last[0][:3] if last[0][:3] in ('"""', "'''") else last[0][0]


def open_brackets(code: str) -> int:
    bare = skeleton(code)
    return sum(step * bare.count(bracket) for bracket, step in DEPTH.items())
