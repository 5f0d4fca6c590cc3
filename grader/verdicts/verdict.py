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
    "scratch skipped", "waits for", "fix first", "check too", "redefined",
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
    "needless step", "missing square", "missing abs", "helpful change", "in part",
    "when not 0 or 1", "when given", "when named",
]  # fmt: skip
# What an exception means.
Meaning = Literal[
    "own raise", "array as condition", "array as number", "number as array", "list as array",
    "array as other", "is none", "float index", "out of range", "missing key", "shapes clash",
    "zero divisor", "empty operand", "never set", "unpacking", "bad operands",
]  # fmt: skip
# What a function takes an argument for.
Assumption = Literal[
    "assumes floats", "assumes codes", "assumes signs", "assumes list", "assumes transposed",
    "assumes column", "assumes centred", "assumes sorted", "assumes other value",
]  # fmt: skip
# Where results differ from the expected ones.
Difference = Literal[
    "same result", "same entries", "fixed length", "one short", "one long", "not reduced",
    "reduced", "other shape", "other order", "first wrong", "last wrong", "negatives lost",
    "proportional", "shifted", "too large", "too small", "one part", "stops early",
    "goes on", "other keys", "one key", "none too soon", "none missed",
    "other parts",
]  # fmt: skip
Code = (
    FaultKind | Flaw | Cause | Remark | Advice | Meaning | Assumption | Difference
    | Literal["verbatim"]
)  # fmt: skip


class Verdict(msgspec.Struct, frozen=True, omit_defaults=True):
    """Gradebooks store these, so a code that has been released keeps its name and its fields."""

    code: Code
    names: tuple[str, ...] = ()  # Of tasks, or of a check, a file or an exception.
    number: int = 0  # Of a line, or of a part of the result.
    quotes: tuple[tuple[int, str], ...] = ()  # Lines of the student's file, with their numbers.
    text: str = ""  # Someone else's words: an author's advice, or Python's complaint.
