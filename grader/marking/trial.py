"""Put one task's checks to one answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import pytest

from grader.checks.expectation import Expectation, Observation
from grader.common.errors import KataError
from grader.runner.messages import FATAL, Fault, Outcome, Request, Runner

FLOOD = 1_000_000  # Characters printed by one task.


@dataclass(frozen=True)
class RecordedCheck:
    """A collected test: the calls that it makes or, if it looks at results itself, its body."""

    name: str
    label: str
    edge: bool
    calls: dict[str, Expectation]
    rerun: Callable[[Callable[[Request], Outcome], list[Observation]], None] | None = None


@dataclass
class Trial:
    """One task of one answer, tried on its checks."""

    task: str
    checks: Sequence[RecordedCheck]  # Core checks first.
    passed: list[bool] = field(default_factory=list)  # Shorter than `checks` after an accident.
    seen: list[list[Observation]] = field(default_factory=list)
    obstacle: Fault | None = None  # Why the task could not even be called.
    accident: Fault | None = None  # A fatal fault, after which the runner is spent.
    printed: int = 0
    stand_ins: tuple[str, ...] = ()  # The earlier tasks that it called the reference's version of.
    breaks: tuple[str, ...] = ()  # The later tasks that fail only because of this one.

    @property
    def observations(self) -> list[Observation]:
        return [each for calls in self.seen for each in calls]

    @property
    def floods(self) -> bool:
        return self.printed > FLOOD

    @property
    def is_not_worth_calling(self) -> bool:
        """Whether any task that called this one would only fail, hang or print in the same way."""
        return bool(self.obstacle or self.accident or self.floods)

    @property
    def is_trusted(self) -> bool:
        """Whether later tasks can build on it. A dropped task has no checks to show that."""
        return bool(self.checks) and self.share == 1 and not self.floods

    @property
    def may_hang(self) -> bool:
        return self.is_not_worth_calling or not self.checks

    @property
    def gave_results(self) -> bool:
        return not self.obstacle and not any(each.outcome.fault for each in self.observations)

    @property
    def could_do_better(self) -> bool:
        """Under another reading of the file. A stub is one under them all."""
        return self.share < 1 and not (self.obstacle and self.obstacle.kind == "todo")

    @property
    def hung_in(self) -> tuple[str, ...]:
        """The functions in which its time ran out."""
        is_hung = self.accident and self.accident.kind in ("timeout", "asleep")
        return (self.task, *self.accident.stack) if self.accident and is_hung else ()

    @cached_property
    def kept_arguments(self) -> bool:
        return not any(each.outcome.changed_arguments for each in self.observations)

    @property
    def share(self) -> float:
        """Nothing until every core check passes. Then all checks weigh the same.

        Leaving the arguments unchanged counts as one more edge check. Breaking a later task
        counts as a further one, failed.
        """
        n_core = sum(not check.edge for check in self.checks)
        if sum(self.passed[:n_core]) < n_core:
            return 0.0
        return (sum(self.passed) + self.kept_arguments) / (len(self.checks) + 1 + bool(self.breaks))


def try_task(runner: Runner, task: str, checks: Sequence[RecordedCheck], seconds: float) -> Trial:
    trial = Trial(task, checks, obstacle=runner.loaded.unusable.get(task))

    def send(requests: Sequence[Request]) -> list[Outcome]:
        if trial.accident:
            return [Outcome(fault=trial.accident)]
        ran = runner.run(task, requests, seconds)
        trial.printed += ran.printed
        last = ran.outcomes[-1].fault
        if last and last.kind in FATAL:
            trial.accident = last
        elif len(ran.outcomes) < len(requests):  # An honest child stops only at a fatal fault.
            trial.accident = Fault("wire")
            return [Outcome(fault=trial.accident)]
        return ran.outcomes

    for is_recorded, group in groupby(checks, lambda check: check.rerun is None):
        if trial.obstacle or trial.accident:
            break
        (_replay if is_recorded else _rerun)(list(group), send, trial)
    return trial


Send = Callable[[Sequence[Request]], list[Outcome]]


def _replay(checks: list[RecordedCheck], send: Send, trial: Trial) -> None:
    """Send all the calls at once."""
    outcomes = iter(send([call.request for check in checks for call in check.calls.values()]))
    for check in checks:
        answered = zip(check.calls.items(), outcomes, strict=False)
        seen = [Observation.of(key, check.edge, call, outcome) for (key, call), outcome in answered]
        if not seen:
            break
        trial.seen.append(seen)
        trial.passed.append(not any(each.failed for each in seen))


def _rerun(checks: list[RecordedCheck], send: Send, trial: Trial) -> None:
    for check in checks:
        assert check.rerun is not None
        seen: list[Observation] = []
        trial.seen.append(seen)
        try:
            check.rerun(lambda request: send([request])[0], seen)
        except KataError:
            raise
        except (Exception, pytest.fail.Exception):  # The reference got through the same code.
            trial.passed.append(False)
        else:
            trial.passed.append(True)
        if trial.accident:
            break
