"""The kind of input on which a task fails, where it passes on all other kinds."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.checks.compare import as_numbers
from grader.checks.expectation import Observation
from grader.verdicts.verdict import Advice, Verdict


def _array(test: Callable[[np.ndarray], Any]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, np.ndarray) and bool(test(value))


def _numbers(test: Callable[[np.ndarray], Any]) -> Callable[[Any], bool]:
    return lambda value: (numbers := as_numbers(value)) is not None and bool(test(numbers))


_KINDS: dict[Advice, Callable[[Any], bool]] = {
    "when text": _array(lambda array: array.dtype.kind == "U"),
    "when a number": lambda value: type(value) in (int, float),
    "when an array": lambda value: isinstance(value, np.ndarray),
    "when many rows": _array(lambda array: len(array) >= 100),
    "when large": _numbers(lambda array: (abs(array) >= 1000).any()),
    "when small": _numbers(lambda array: 0 < abs(array).max(initial=0) < 0.05),
    "when empty": _numbers(lambda array: array.size == 0),
    "when true": lambda value: value is True,
    "when zero": lambda value: type(value) in (int, float) and value == 0,
    "when one row": _array(lambda array: len(array) == 1),
    "when one column": _array(lambda array: array.shape[1:] == (1,)),
    "when constant": _array(lambda a: a.ndim == 2 and len(a) > 1 and (a == a[0]).all(0).any()),
    "when negative": _numbers(lambda array: (array < 0).any()),
    "when not 0 or 1": _array(lambda a: a.ndim == 1 and a.dtype.kind == "i" and {*a} - {0, 1}),
    "when given": lambda value: True,
}


def failing_case(
    task: str, calls: Sequence[Observation], parameters: Sequence[str]
) -> Verdict | None:
    """The first kind of argument that every failing call has, and no passing one."""
    failed = [each.failed for each in calls]
    if failed.count(False) < 2 or not any(failed):
        return None
    arguments = []
    for call in calls:
        request = call.expectation.request
        if request.called and request.called[-1].rpartition(".")[2] != task.rpartition(".")[2]:
            return None  # These are another method's arguments.
        values, keywords = request.last_arguments()
        arguments.append(dict(zip(parameters, values, strict=False)) | keywords)
    for name in parameters:
        words = [word if isinstance(word := each.get(name), str) else "" for each in arguments]
        if (word := words[failed.index(True)]) and [each == word for each in words] == failed:
            return Verdict("when named", (name,), text=f'"{word}"')
    for code, is_of_kind in _KINDS.items():
        for name in parameters:
            has_kind = [name in each and is_of_kind(each[name]) for each in arguments]
            # A number that the passing calls leave to its default is not unlike theirs.
            if has_kind == failed and (
                code != "when a number" or all(name in a for a in arguments)
            ):
                return Verdict(code, (name,))
    return None
