"""Show a call in full: for a visible check, or to the instructor."""

import pprint
import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from grader.checks.expectation import NOT_STATED, Observation
from grader.common.text import clipped
from grader.runner.plain import Handle, OwnResult
from grader.runner.steps import ITSELF, Step, handles_in, substitute

_MAX_LINES = 8


def describe(
    task: str, parameters: Mapping[str, Sequence[str]], observation: Observation
) -> list[tuple[str, str]]:
    """Rows of a label and a text: the call, the result, the expected one and the difference."""
    expectation, fault = observation.expectation, observation.outcome.fault
    code = _Code(parameters)
    if steps := expectation.request.steps():
        call = "\n".join(code.lines(steps))
    else:
        call = code.call(task, task, *expectation.request.unpack())
    rows = [
        ("call", call),
        *((f"  {name} =", text) for name, text in code.variables.items() if text),
    ]
    if fault is None:
        rows.append(("result", show(observation.result)))
    if expectation.expected is not NOT_STATED:
        rows.append(("expected", show(expectation.expected)))
    if observation.objection and expectation.subject == ITSELF:
        rows.append(("problem", "the method should return its own object, `self`"))
    elif observation.objection:
        rows.append(("problem", clipped(str(observation.objection), 300)))
    for place, name in enumerate(code.arguments):
        if place in observation.outcome.changed_arguments:
            rows.append(("problem", f"the call changed its argument {name}"))
    return rows


def show(value: Any) -> str:
    with np.printoptions(6, threshold=24, linewidth=76, suppress=True, formatter=_digits(value)):
        lines = pprint.pformat(_tidy(value), width=76, compact=True, sort_dicts=False).split("\n")
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES - 1 :] = ["..."]
    return "\n".join(clipped(line) for line in lines)


class _Code:
    """Calls as Python. Short arguments stand in them, and long ones get a variable."""

    def __init__(self, parameters: Mapping[str, Sequence[str]]) -> None:
        self.variables: dict[str, str] = {}  # With no text, if a step gives the value.
        self.arguments: list[str] = []  # The name of each, step by step.
        self._parameters = parameters
        self._results: dict[int | str, str] = {}

    def lines(self, steps: list[Step]) -> list[str]:
        used = {each.origin for step in steps for each in handles_in([step.target, step.values])}
        lines = []
        for step in steps:
            target = self._path(step.target)
            if step.action == "call":
                line = self.call(target, step.name, step.arguments, step.keywords)
            else:
                self.arguments.append(name := target.rpartition(".")[2])
                line = self._word(name, step.arguments[0], 60 if step.action == "set" else None)
            if step.action == "set":
                line = f"{target} = {line}"
            elif step.number in used:
                is_new = step.name.endswith(".__init__")
                name = (
                    re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "_", target).lower() if is_new else "result"
                )
                self._results[step.number] = name = self._variable(name, "")
                line = f"{name} = {line}"
            lines.append(line)
        return lines

    def call(self, target: str, name: str, arguments: list[Any], keywords: dict[str, Any]) -> str:
        named = self._named(name, arguments)
        self.arguments += [*named, *keywords]
        return self._call(target, named, keywords)

    def _named(self, function: str, arguments: list[Any]) -> dict[str, Any]:
        known = self._parameters.get(function, ())
        unnamed = (f"argument{n + 1}" for n in range(len(known), len(arguments)))
        return dict(zip([*known, *unnamed], arguments, strict=False))

    def _call(self, target: str, arguments: dict[str, Any], keywords: dict[str, Any]) -> str:
        room = 60 // max(len(arguments) + len(keywords), 1)
        words = [self._word(name, value, room) for name, value in arguments.items()]
        words += [f"{name}={self._word(name, value, room)}" for name, value in keywords.items()]
        return f"{target}({', '.join(words)})"

    def _word(self, name: str, value: Any, room: int | None) -> str:
        if isinstance(value, OwnResult):
            call = self._call(value.task, self._named(value.task, value.arguments), value.keywords)
            return self._variable(name, call + "".join(f"[{key!r}]" for key in value.part))
        named = substitute(value, lambda v: _Words(self._path(v)) if type(v) is Handle else v)
        text = show(named)
        # A variable's row stands apart from the steps, so it cannot use their results.
        is_long = room and not handles_in(value) and ("\n" in text or len(text) > room)
        return self._variable(name, text) if is_long else text

    def _variable(self, name: str, text: str) -> str:
        for each in (f"{name}{number}" if number > 1 else name for number in count(1)):
            if each not in self.variables or (text and self.variables[each] == text):
                break
        self.variables[each] = text
        return each

    def _path(self, handle: Handle) -> str:
        parts = (f".{each}" if isinstance(each, str) else f"[{each[0]!r}]" for each in handle.path)
        return self._results.get(handle.origin, str(handle.origin)) + "".join(parts)


def _digits(value: Any) -> Any:
    """NumPy's six decimals would print 1e9 + 1 and 1e9 + 2 alike, and 1e-9 as 0."""
    sizes = [np.zeros(0)]

    def note(part: Any) -> Any:
        if isinstance(part, np.ndarray) and part.dtype.kind == "f":
            sizes.append(abs(part.ravel()))
        return part

    substitute(value, note)
    size = np.concatenate(sizes)
    if (size >= 1e8).any():
        return {"float_kind": "{:.15g}".format}
    is_tiny = ((size > 1e-15) & (size < 1e-4)).any()  # Anything less is rounding's dust.
    return {"float_kind": "{:.7g}".format} if is_tiny else None


class _Words(str):
    def __repr__(self) -> str:
        return str(self)


def _tidy(value: Any) -> Any:
    if isinstance(value, OwnResult):
        return _Words(f"{value.task}(...)")
    if isinstance(value, str) and value == ITSELF:
        return _Words(ITSELF)
    if isinstance(value, float):
        return float(f"{value:.7g}")
    if isinstance(value, list | tuple):
        return type(value)([*map(_tidy, value[:12]), *[_Words("...")] * (len(value) > 12)])
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in list(value.items())[:12]}
    return _Words(getattr(value, "__name__", "function")) if callable(value) else value
