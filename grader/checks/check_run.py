"""One check as it runs, and the ways in which it says what a call should give."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

from grader.checks.compare import ATOL, RTOL
from grader.checks.expectation import Expectation, Observation
from grader.course.catalog import Exercise
from grader.runner import plain
from grader.runner.messages import Outcome, Request
from grader.runner.state import state_of
from grader.runner.steps import ITSELF
from grader.source.bytecode import globals_read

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
    exercise: Exercise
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
        self.body(replace(self, call=call, observations=observations, has_spy=True))

    @property
    def earlier_tasks(self) -> tuple[str, ...]:
        tasks = self.exercise.all_task_names
        return tasks[: tasks.index(self.task)]

    def refuse_other_task(self, name: str) -> None:
        if name != self.task:
            raise BadCheck(
                f"{self.name} is a check of {self.task}, so it may not call {name}: "
                "one mistake would cost twice"
            )

    @property
    def next_key(self) -> str:
        return f"{self.name}#{len(self.observations)}"

    def observe(self, expectation: Expectation) -> Observation:
        watched = [] if self.has_spy else expectation.request.functions  # Looking is slow.
        before = _state_of(watched)
        outcome = self.call(expectation.request)
        self.has_spy |= _state_of(watched) != before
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
    _subject: str = ""

    def returns(
        self, expected: Any, *, rtol: float = RTOL, atol: float = ATOL, up_to: Standardiser = None
    ) -> None:
        """`up_to` is applied to both sides first, to settle a free sign, order or numbering."""
        frozen = plain.decode(plain.encode(expected))
        self._check.observe(
            Expectation(self._request, frozen, rtol, atol, up_to, subject=self._subject)
        )

    def returns_self(self) -> None:
        """The method returns the object on which it was called."""
        self._check.observe(Expectation(self._request, ITSELF, subject=ITSELF))

    def agrees_with(self, oracle: Callable[..., Any], **how: Any) -> None:
        """The result is what `oracle` returns for the same arguments."""
        arguments, keywords = self._request.unpack()
        self.returns(oracle(*arguments, **keywords), **how)

    def matches_reference(self, **how: Any) -> None:
        """In a visible suite, this uses the value that `grader build` recorded."""
        self.returns(self._check.reference_result(self._check.next_key, self._request), **how)

    def satisfies(self, validator: Callable[..., object]) -> None:
        """`validator(result, *arguments)` raises nothing, and returns True or None."""
        self._check.observe(Expectation(self._request, validator=validator, subject=self._subject))
