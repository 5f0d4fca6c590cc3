"""Show a call in full: for a visible check, or to the instructor."""

import pprint
from collections.abc import Container, Sequence
from typing import Any

import numpy as np

from grader.checks.expectation import NOT_STATED, Observation
from grader.common.text import clipped
from grader.runner.plain import OwnResult

_MAX_LINES = 8


def describe(
    task: str, parameters: Sequence[str], observation: Observation
) -> list[tuple[str, str]]:
    """Rows of a label and a text: the call, the result, the expected one and the difference."""
    expectation, fault = observation.expectation, observation.outcome.fault
    arguments, keywords = expectation.request.unpack()
    unnamed = (f"argument{n + 1}" for n in range(len(parameters), len(arguments)))
    names = [*parameters[: len(arguments)], *unnamed, *keywords]
    rows = _call(task, list(zip(names, [*arguments, *keywords.values()], strict=True)), keywords)
    if fault is None:
        rows.append(("result", show(observation.result)))
    if expectation.expected is not NOT_STATED:
        rows.append(("expected", show(expectation.expected)))
    if observation.objection:
        rows.append(("problem", clipped(str(observation.objection), 300)))
    for place, name in enumerate(names):
        if place in observation.outcome.changed_arguments:
            rows.append(("problem", f"the call changed its argument {name}"))
    return rows


def show(value: Any) -> str:
    # From 1e8 up, NumPy would print 1e9 + 1 and 1e9 + 2 alike.
    digits: Any = {"float_kind": _digits} if _is_huge(value) else None
    with np.printoptions(6, threshold=24, linewidth=76, suppress=True, formatter=digits):
        lines = pprint.pformat(_tidy(value), width=76, compact=True, sort_dicts=False).split("\n")
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES - 1 :] = ["..."]
    return "\n".join(clipped(line) for line in lines)


def _call(
    task: str, values: list[tuple[str, Any]], keywords: Container[str]
) -> list[tuple[str, str]]:
    """Short arguments stand in the call. Long ones get a name and a row of their own."""
    words, rows = [], []
    for name, value in values:
        if isinstance(value, OwnResult):
            inner = [(f"{name}_{n}", each) for n, each in enumerate(value.arguments, 1)]
            (_, call), *own = _call(value.task, [*inner, *value.keywords.items()], value.keywords)
            rows += [*own, (f"  {name} =", call + "".join(f"[{key!r}]" for key in value.part))]
            words.append(f"{name}={name}" if name in keywords else name)
            continue
        text = show(value)
        if "\n" in text or len(text) > 60 // len(values):
            rows.append((f"  {name} =", text))
            text = name
        words.append(f"{name}={text}" if name in keywords else text)
    return [("call", f"{task}({', '.join(words)})"), *rows]


def _is_huge(value: Any) -> bool:
    is_floats = isinstance(value, np.ndarray) and value.dtype.kind == "f"
    return is_floats and bool((abs(value) >= 1e8).any())


def _digits(number: float) -> str:
    return f"{number:.15g}"


class _Words(str):
    def __repr__(self) -> str:
        return str(self)


def _tidy(value: Any) -> Any:
    if isinstance(value, OwnResult):
        return _Words(f"{value.task}(...)")
    if isinstance(value, float):
        return float(f"{value:.7g}")
    if isinstance(value, list | tuple):
        return type(value)([*map(_tidy, value[:12]), *[_Words("...")] * (len(value) > 12)])
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in list(value.items())[:12]}
    return _Words(getattr(value, "__name__", "function")) if callable(value) else value
