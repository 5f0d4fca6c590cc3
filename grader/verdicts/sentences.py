"""The words for every verdict. Nothing reads them but people."""

from collections.abc import Iterable
from typing import Literal

from grader.common.text import listed
from grader.verdicts.verdict import Code, Verdict

Medium = Literal["text", "page", "notebook"]

SENTENCES: dict[Code, str] = {
    "todo": "Not written yet.",
    "calls unwritten": "It calls `{name}`, which is not written yet.",
    "missing": "The file has no function called `{name}`.",
    "missing after syntax error": "No function `{name}` was found, perhaps for the syntax error on "
    "line {number}.",
    "empty file": "The file is empty.",
    "binary file": "The file is binary, not Python text. Save it as plain text, in UTF-8.",
    "no file": "No file was found for this exercise.",
    "hand in": "Hand in your {name}.",
    "syntax": "Python cannot read it (SyntaxError: {text}).",
    "import": "It needs an import that is not allowed. Tasks may use only NumPy and the everyday "
    "standard library.",
    "forbidden": "It tried to use a file, a process or the network, which is not allowed.",
    "exception": "It raised {name}.",
    "unknown exception": "It raised an exception.",
    "parameters": "It does not take the arguments that the stub did (TypeError). Keep the "
    "parameters' names, order and defaults.",
    "not plain": "The result is not plain data: real numbers, text, lists, tuples, dicts, arrays.",
    "recursion": "It ran into endless recursion (RecursionError). Is a base case missing?",
    "memory": "It ran out of memory (MemoryError). Does a list or an array grow without end?",
    "timeout": "It ran past its time limit. Is there an endless loop?",
    "asleep": "It slept or waited past its time limit.",
    "exit": "It made Python exit instead of returning a result.",
    "crash": "It crashed Python (a segmentation fault or the like).",
    "wire": "It sent the grader garbage, or a result that is far too large.",
    "kind": "The result is not the kind of value that the docstring asks for.",
    "shape": "The result has the wrong shape.",
    "values": "The result has wrong values.",
    "rule": "The result does not do what the docstring says.",
    "changes argument": "It changes one of its arguments.",
    # Remarks.
    "check failed": 'The check "{name}" failed.',
    "see line": "See line {line}: `{quote}`.",
    "right once fixed": "Right once {tasks} {are} fixed.",
    "with stand-ins": "This is with a correct {tasks} in place of yours.",
    "floods": "It prints a great deal, all of which was discarded.",
    "also floods": "It also prints a great deal.",
    "scratch skipped": "Top-level code was skipped: {quotes}.",
    "waits for": "waits for {name}",
    "fix first": "It uses {name}, so fix that first.",
    "check too": "Check {names} too, which it uses.",
    # Advice. It holds no number from a result, so it can carry nothing hidden.
    "no return": "Your function returns None. Is a `return` missing, or inside a branch not taken?",
    "copy first": "Your function changes one of its arguments, and the caller still needs it. "
    "`a -= b`, `a[i] = ...`, `a.sort()` and shuffling all work in place: compute a new array, or "
    "copy first.",
    "overflow": "NumPy warned of an overflow. Your values are right, so it costs nothing; can you "
    "keep the number that overflows small?",
    "nan": "{It} contains NaN. Look for 0/0, inf/inf, 0·inf, the log or root of a negative number, "
    "or the mean of nothing.",
    "wrong sign": "{It} has the right size and the wrong sign. Which way round is your "
    "subtraction, or is a minus missing?",
    "twice": "{It} is exactly twice too large. Does the formula have a ½, or a 2 that cancels?",
    "half": "{It} is exactly half of what it should be. Is a 2 missing, or a ½ too many?",
    "sum for mean": "{It} is exactly n times too large, for n rows. Should it be a sum or a mean?",
    "mean for sum": "{It} is exactly n times too small, for n rows. Should it be a mean or a sum, "
    "or did you divide twice?",
    "divided by n-1": "{It} is too large by a factor of n/(n−1). Does the docstring divide by n or "
    "by n − 1?",
    "divided by n": "{It} is too small by a factor of (n−1)/n. Does the docstring divide by n or "
    "by n − 1?",
    "transposed": "{It} is transposed: the values are right, but rows and columns are swapped.",
    "extra axis": "{It} has the right values but an extra axis, like (n, 1) for (n,). Look for a "
    "`reshape` or `keepdims`, or a list around a number.",
    "broadcast": "{It} is a square table where a vector is expected. An (n, 1) array combined with "
    "an (n,) array broadcasts to (n, n).",
    "wrong axis": "{It} has one value for each row where it should have one for each column, or "
    "the reverse. Check your `axis`: it names the direction that disappears.",
    "truncated": "{It} has lost its decimals. Writing into an array of integers, or `//`, cuts "
    "them off.",
    "verbatim": "{text}",
}

_IN_MEDIUM: dict[tuple[Medium, Code], str] = {
    ("page", "see line"): "See line {line}.",  # The page shows the line among its neighbours.
    ("notebook", "see line"): "See `{quote}`.",  # No cell has the joined code's line numbers.
}


def say(verdicts: Iterable[Verdict | None], medium: Medium = "text") -> str:
    return " ".join(_sentence(each, medium) for each in verdicts if each)


def _sentence(verdict: Verdict, medium: Medium) -> str:
    names, (line, quote) = verdict.names, (verdict.quotes or [(0, "")])[0]
    return _IN_MEDIUM.get((medium, verdict.code), SENTENCES[verdict.code]).format(
        name=names[0] if names else "",
        names=listed(names),
        tasks=listed([f"`{name}`" for name in names]),
        are="is" if len(names) == 1 else "are",
        number=verdict.number,
        It=f"Part {verdict.number} of your result" if verdict.number else "Your result",
        line=line,
        quote=quote,
        quotes=", ".join(f"line {number} (`{code}`)" for number, code in verdict.quotes),
        text=verdict.text,
    )
