"""The `student` fixture: how a check calls the function that it is about.

    student.median.given([1, 5, 2]).returns(2)
    student.rescale.given(X).agrees_with(sklearn.preprocessing.minmax_scale)
    student.mode.given(y).satisfies(is_a_most_frequent_value)
    assert student.median([1, 5, 2]) == 2

A check that uses only `given` never sees a result, so a batch works out its data and expected
values once for the whole class. One that calls the function directly is rerun for each student.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

from grader.checks.compare import ATOL, RTOL
from grader.checks.expectation import Expectation, Observation
from grader.runner import plain
from grader.runner.messages import Outcome, Request
from grader.runner.state import state_of
from grader.source.statements import globals_read

Standardiser = Callable[[Any], Any] | None


class CheckFailed(AssertionError):
    """A call gave a wrong result, or none. The check's last observation says which."""


class BadCheck(Exception):
    """The suite is at fault, not the student."""


@dataclass
class CheckRun:
    """One check, run against one answer."""

    name: str
    label: str  # As students read it.
    task: str
    earlier_tasks: tuple[str, ...]
    edge: bool
    call: Callable[[Request], Outcome]
    reference_result: Callable[[str, Request], Any]
    observations: list[Observation] = field(default_factory=list)
    passed: bool = False
    error: str = ""  # What the check's own body raised, if its calls alone do not say why.
    printed: str = ""
    body: Callable[["CheckRun"], object] | None = (
        None  # The test, with fixtures as they first were.
    )
    has_spy: bool = False  # It handed over a function that keeps a record of its calls.

    def again(self, call: Callable[[Request], Outcome], observations: list[Observation]) -> None:
        assert self.body is not None
        self.body(replace(self, call=call, observations=observations))

    @property
    def next_key(self) -> str:
        return f"{self.name}#{len(self.observations)}"

    def observe(self, expectation: Expectation) -> Observation:
        before = _state_of(expectation.request.functions)
        outcome = self.call(expectation.request)
        self.has_spy |= _state_of(expectation.request.functions) != before
        observation = Observation.of(self.next_key, self.edge, expectation, outcome)
        self.observations.append(observation)
        if observation.failed:
            raise CheckFailed
        return observation


def _state_of(functions: plain.Functions) -> int:
    def suites_globals(function: FunctionType) -> list[object]:
        names = function.__globals__
        is_ours = names.get("__name__", "").startswith(("exercises", "solutions"))
        return [names.get(name) for name in globals_read(function.__code__) if is_ours]

    return state_of(functions, suites_globals) if functions else 0


@dataclass(frozen=True)
class Call:
    """A task with its arguments, waiting to be told what should come back."""

    _check: CheckRun
    _request: Request

    def returns(
        self, expected: Any, *, rtol: float = RTOL, atol: float = ATOL, up_to: Standardiser = None
    ) -> None:
        """`up_to` is applied to both sides first, to settle a free sign, order or numbering."""
        frozen = plain.decode(plain.encode(expected))
        self._check.observe(Expectation(self._request, frozen, rtol, atol, up_to))

    def agrees_with(self, oracle: Callable[..., Any], **how: Any) -> None:
        """The result is what `oracle` returns for the same arguments."""
        arguments, keywords = self._request.unpack()
        self.returns(oracle(*arguments, **keywords), **how)

    def matches_reference(self, **how: Any) -> None:
        """In a visible suite, this uses the value that `grader build` recorded."""
        self.returns(self._check.reference_result(self._check.next_key, self._request), **how)

    def satisfies(self, validator: Callable[..., object]) -> None:
        """`validator(result, *arguments)` raises nothing, and returns True or None."""
        self._check.observe(Expectation(self._request, validator=validator))


@dataclass(frozen=True)
class Function:
    _check: CheckRun
    _task: str

    def given(self, /, *arguments: object, **keywords: object) -> Call:
        return Call(self._check, self._request(arguments, keywords))

    def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        return self._check.observe(Expectation(self._request(arguments, keywords))).result

    def own_result(self, /, *arguments: object, **keywords: object) -> plain.OwnResult:
        """An argument for the check's task: what the student's version of this one returns."""
        if self._task not in self._check.earlier_tasks:
            raise BadCheck(f"own_result is for tasks that come before {self._check.task}")
        return plain.OwnResult(self._task, list(arguments), keywords)

    def _request(self, arguments: tuple[object, ...], keywords: dict[str, object]) -> Request:
        if self._task != self._check.task:
            raise BadCheck(
                f"{self._check.name} is a check of {self._check.task}, so it may not call "
                f"{self._task}: one mistake would cost twice"
            )
        return Request.of(arguments, keywords)


class Student:
    def __init__(self, check: CheckRun) -> None:
        self._check = check

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_"):
            raise AttributeError(name)
        return Function(self._check, name)
