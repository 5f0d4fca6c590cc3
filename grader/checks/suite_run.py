"""One answer to one exercise, checked in this process as pytest goes through a suite."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from grader.checks.diagnosis import Sketch
from grader.checks.expectation import Observation
from grader.checks.loaded_file import LoadedFile
from grader.checks.recorded import Recorded
from grader.checks.student import BadCheck, CheckRun
from grader.course.catalog import Exercise
from grader.course.work import read_recorded
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import FATAL, Fault, Load, Outcome, Request
from grader.source.text import decode

_PATIENCE = 2  # Times the batch's limit: a laptop may be slow, and here prints take time too.


@dataclass
class SuiteRun:
    exercise: Exercise
    path: Path  # Where the source came from, for messages and debuggers.
    source: str
    has_reference: bool = False  # If not, its results come from what `grader build` recorded.
    seed: int = 0
    checks: dict[str, list[CheckRun]] = field(default_factory=dict)  # Those that ran, by task.
    accidents: dict[str, Fault] = field(default_factory=dict)
    # Hears of each call's task and time limit, and then of its end, in case it never returns.
    announce: Callable[[tuple[str, float] | None], None] = lambda call: None

    @cached_property
    def runner(self) -> LocalRunner:
        return LocalRunner(Load(self.source, self.exercise.task_names), str(self.path))

    @cached_property
    def reference(self) -> LocalRunner:
        if not self.has_reference:
            raise BadCheck("a visible suite has no reference to call: use matches_reference()")
        path = self.exercise.reference
        return LocalRunner(Load(decode(path.read_bytes()), self.exercise.task_names), str(path))

    @cached_property
    def recorded(self) -> Recorded:
        return read_recorded(self.exercise, Recorded)

    @cached_property
    def file(self) -> LoadedFile:
        return LoadedFile(self.source, self.exercise.task_names, self.runner.loaded)

    def new_check(self, name: str, label: str, task: str, edge: bool) -> CheckRun:
        call, reference_result = partial(self._call, task), partial(self._reference_result, task)
        return CheckRun(name, label, task, edge, call, reference_result)

    def observations(self, task: str) -> list[Observation]:
        return [each for check in self.checks[task] for each in check.observations]

    def obstacle(self, task: str) -> Fault | None:
        """Why running this task's checks would be pointless, or would hang once more."""
        loaded = self.runner.loaded
        hung = (fault for name, fault in self.accidents.items() if name in loaded.reaches[task])
        return loaded.unusable.get(task) or next(hung, None)

    def parameters(self, task: str) -> list[str]:
        try:
            return list(inspect.signature(getattr(self.runner.program.module, task)).parameters)
        except (AttributeError, ValueError):  # Missing, or built in.
            return []

    def _call(self, task: str, request: Request) -> Outcome:
        seconds = self.exercise.task(task).seconds * _PATIENCE
        self.announce((task, seconds))
        (outcome,) = self.runner.run(task, [request], seconds).outcomes
        self.announce(None)
        if outcome.fault and outcome.fault.kind in FATAL:
            self.accidents[task] = outcome.fault
        return outcome

    def _reference_result(self, task: str, key: str, request: Request) -> Any:
        if self.has_reference:
            arguments, keywords = request.unpack()
            return getattr(self.reference.program.module, task)(*arguments, **keywords)
        if (value := self.recorded.values.get(key)) is None:
            raise BadCheck(f"no value is recorded for {key}: the author should run `grader build`")
        if not value.arguments.resembles(Sketch.of(request.unpack())):
            pytest.skip("this version of NumPy draws other data than the recorded value is for")
        return plain.decode(value.result)
