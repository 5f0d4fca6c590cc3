"""A line of code without what is easy to change: its names, its strings and round brackets."""

import builtins
import keyword
from contextlib import suppress

from grader.source.lexical import DEPTH

Shape = tuple[str, ...]

NAME, STRING = "_", '""'
_KEYWORDS = frozenset(keyword.kwlist)
_BUILT_IN = frozenset(vars(builtins))


def shape_of(words: list[str]) -> Shape:
    """`loss = np.sum((p - y)**2)` gives `_ . sum _ - _ ** 2`, as it would after `return`."""
    shape, depth = [], 0
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word.isidentifier():
            names_argument = depth > 0 and after == "="
            calls_built_in = after == "(" and word in _BUILT_IN
            is_fixed = word in _KEYWORDS or before == "." or names_argument or calls_built_in
            shape.append(word if is_fixed else NAME)
            continue
        depth += DEPTH.get(word, 0)
        if word not in ("(", ")"):
            shape.append(_plain(word))
    start = 1 if shape[:1] == ["return"] else 2 if shape[:2] == [NAME, "="] else 0
    return tuple(shape[start:])


def _plain(word: str) -> str:
    """Formatters turn `1.` into `1.0`, and `1e-5` into `1e-05`."""
    if '"' in word or "'" in word:
        return STRING
    if len(word) > 1 and not word.isdecimal() and word.lstrip(".")[:1].isdecimal():
        with suppress(ValueError):
            return repr(float(word))
    return word
