"""One thing that was found about a task: a code, and the fields that its sentence needs."""

from typing import Literal

import msgspec

# Why a call gave no result.
FaultKind = Literal[
    "todo", "missing", "syntax", "import", "forbidden", "exception", "not plain", "recursion",
    "memory", "timeout", "asleep", "exit", "crash", "wire", "too new", "forbidden call",
    "no attribute",
]  # fmt: skip
# How a result is wrong.
Flaw = Literal["kind", "shape", "values", "rule"]
Cause = Literal[
    "calls unwritten", "parameters", "unknown exception", "empty file", "binary file",
    "missing after syntax error", "no file", "hand in", "changes argument",
    "missing but near", "breaks later", "missing method", "outside class", "missing class",
]  # fmt: skip
Remark = Literal[
    "check failed", "see line", "right once fixed", "with stand-ins", "floods", "also floods",
    "scratch skipped", "waits for", "fix first", "check too",
]  # fmt: skip
Advice = Literal[
    "no return", "copy first", "overflow", "nan", "infinite", "wrong sign", "twice", "half",
    "sum for mean", "mean for sum", "divided by n-1", "divided by n", "constant factor",
    "constant offset", "squared", "root", "complement", "rounded", "truncated", "transposed",
    "extra axis", "broadcast", "wrong axis", "reversed", "parts swapped", "aliased rows", "matrix",
    "removed from numpy", "missing import", "misspelt", "elementwise product", "return in loop",
    "starting value", "aliased", "swapped parameters", "swapped arguments", "integer array",
    "missing axis", "small change", "own random", "unused parameter", "undefined", "when text",
    "when a number", "when empty", "when true", "when zero", "when one row", "when one column",
    "when an array", "when constant", "when integers", "when negative", "return self",
    "missing self", "self parameter", "not kept", "class attribute", "misspelt attribute",
    "when many rows", "when large", "when small", "counts text", "never stored", "replaces method",
]  # fmt: skip
Code = FaultKind | Flaw | Cause | Remark | Advice | Literal["verbatim"]


class Verdict(msgspec.Struct, frozen=True, omit_defaults=True):
    """Gradebooks store these, so a code that has been released keeps its name and its fields."""

    code: Code
    names: tuple[str, ...] = ()  # Of tasks, or of a check, a file or an exception.
    number: int = 0  # Of a line, or of a part of the result.
    quotes: tuple[tuple[int, str], ...] = ()  # Lines of the student's file, with their numbers.
    text: str = ""  # Someone else's words: an author's advice, or Python's complaint.
