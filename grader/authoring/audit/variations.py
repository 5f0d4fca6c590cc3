"""The reference with one task's result in another harmless form, as people's code returns it."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.marking.reference import Reference
from grader.source.statement import with_members
from grader.source.statements import split

_DECORATOR = """
import numpy as _np

def _varied(value):
    if isinstance(value, tuple | list):
        return type(value)(map(_varied, value))
    kind = _np.asarray(value).dtype.kind if isinstance(value, _np.ndarray | float) else ""
    return {}

def _vary(task):
    return lambda *arguments, **keywords: _varied(task(*arguments, **keywords))
"""
_FORMS = {
    "an epsilon": 'value * (1 + 1e-9) if kind == "f" else value',
    "lists for arrays": "value.tolist() if isinstance(value, _np.ndarray) else value",
    "floats for integers": 'value.astype(float) if kind == "i" else value',
}


class Variation(NamedTuple):
    task: str
    name: str
    source: str
    may_break_callers: bool  # As a list does where they expect an array. The task then pays.


def variations(reference: Reference, task: str) -> Iterator[Variation]:
    lines = reference.source.split("\n")
    for each in with_members(split(reference.source)):
        if task in each.binds and each.is_function:
            line = lines[each.first_line - 1]
            lines[each.first_line - 1] = f"{line.removesuffix(line.lstrip())}@_vary\n{line}"
    source = "\n" + "\n".join(lines)
    for name, form in _FORMS.items():
        yield Variation(task, name, _DECORATOR.format(form) + source, name != "an epsilon")
