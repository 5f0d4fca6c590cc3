"""One answer to one exercise, checked in this process as pytest goes through a suite."""

import inspect
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from grader.checks.diagnosis import Sketch
from grader.checks.expectation import Observation
from grader.checks.loaded_file import LoadedFile
from grader.checks.portability import too_new
from grader.checks.recorded import Recorded
from grader.checks.student import BadCheck, CheckRun
from grader.course.catalog import Exercise
from grader.course.work import read_recorded
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import FATAL, Fault, Load, Outcome, Reading, Request
from grader.runner.readings import DEFINITIONS, MOST_HANGS, PYTHONS, further_readings
from grader.source.text import decode
from grader.verdicts.sentences import say
from grader.verdicts.verdict import Verdict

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
    readings: dict[str, Reading] = field(default_factory=dict)  # By task, if not the first one.
    _runners: dict[Reading, LocalRunner] = field(default_factory=dict)
    _skipped: dict[int, Fault] = field(default_factory=dict)

    def runner(self, task: str) -> LocalRunner:
        return self._load(self.readings.get(task, DEFINITIONS))

    def file(self, task: str) -> LoadedFile:
        return LoadedFile(self.source, self.exercise.task_names, self.runner(task).loaded)

    @cached_property
    def reference(self) -> ModuleType:
        if not self.has_reference:
            raise BadCheck("a visible suite has no reference to call: use matches_reference()")
        path = self.exercise.reference
        runner = LocalRunner(Load(decode(path.read_bytes()), self.exercise.task_names), str(path))
        used = {"*"}.union(*runner.loaded.reaches.values())
        for name, fault in runner.program.undefined.items():
            if name in used and fault.kind == "import":
                raise BadCheck(f"{path.name}: {say([Verdict('import', text=fault.text)])}")
        return runner.program.module

    @cached_property
    def recorded(self) -> Recorded:
        return read_recorded(self.exercise, Recorded)

    def new_check(self, name: str, label: str, task: str, edge: bool) -> CheckRun:
        call, reference_result = partial(self._call, task), partial(self._reference_result, task)
        earlier = self.exercise.task_names[: self.exercise.task_names.index(task)]
        return CheckRun(name, label, task, earlier, edge, call, reference_result)

    def reaches(self, task: str) -> set[str]:
        """The names that the task reads, and those behind the own results that it was given."""
        calls = self.observations(task) if task in self.checks else []
        called = {task}.union(*(each.expectation.request.feeding() for each in calls))
        return called.union(*(self.runner(task).loaded.reaches[name] for name in called))

    def read_another_way(self, check: CheckRun) -> bool:
        """After a failure, turn to a reading that passes the task's checks so far, if one does.

        Failing that, turn to the one whose failure says most. Returns whether anything changed.
        """
        task, current = check.task, self.readings.get(check.task, DEFINITIONS)
        passed = [each for each in self.checks.get(task, []) if each.passed]
        fault = check.observations[-1].outcome.fault if check.observations else self.obstacle(task)
        if (fault and fault.kind == "todo") or len(passed) < len(self.checks.get(task, [])):
            return False
        first, accidents = self._load(DEFINITIONS).loaded, dict(self.accidents)
        hangs = 0
        called = {task}.union(*(each.expectation.request.feeding() for each in check.observations))
        for reading in further_readings(first, lambda each: self._load(each).loaded, called):
            self.readings[task] = reading
            hangs += self.accidents.pop(task, None) is not None
            if hangs >= MOST_HANGS:
                break
            if not self.obstacle(task) and all(map(_passes, (check, *passed))):
                return True
        is_unclear = fault and fault.kind not in FATAL and PYTHONS in self._runners
        self.readings[task], self.accidents = PYTHONS if is_unclear else current, accidents
        return self.readings[task] != current

    def observations(self, task: str) -> list[Observation]:
        return [each for check in self.checks[task] for each in check.observations]

    def obstacle(self, task: str) -> Fault | None:
        """Why running this task's checks would be pointless, or would hang once more."""
        loaded = self.runner(task).loaded
        hung = (fault for name, fault in self.accidents.items() if name in loaded.reaches[task])
        return loaded.unusable.get(task) or self._too_new.get(task) or next(hung, None)

    def parameters(self, task: str) -> list[str]:
        try:
            function = getattr(self.runner(task).program.module, task)
            return list(inspect.signature(function).parameters)
        except (AttributeError, TypeError, ValueError):  # Missing, or built in.
            return []

    @cached_property
    def _too_new(self) -> dict[str, Fault]:
        return too_new(self.exercise.root, self.source, self.exercise.task_names)

    def _load(self, reading: Reading) -> LocalRunner:
        if reading not in self._runners:
            load = Load(
                self.source, self.exercise.task_names, reading=reading, skipped=self._skipped
            )
            self._runners[reading] = LocalRunner(load, str(self.path))
            self._skipped |= self._runners[reading].loaded.left_out
        return self._runners[reading]

    def _call(self, task: str, request: Request) -> Outcome:
        if unusable := request.feeding() & self.runner(task).loaded.unusable.keys():
            pytest.skip(f"it needs {min(unusable)}")  # A batch puts the reference's in its place.
        seconds = self.exercise.task(task).seconds * _PATIENCE
        self.announce((task, seconds))
        (outcome,) = self.runner(task).run(task, [request], seconds).outcomes
        self.announce(None)
        if outcome.fault and outcome.fault.kind in FATAL:
            self.accidents[task] = outcome.fault
        return outcome

    def _reference_result(self, task: str, key: str, request: Request) -> Any:
        if self.has_reference:
            return plain.OwnResult(task, *request.unpack()).of(self.reference)
        if (value := self.recorded.values.get(key)) is None:
            raise BadCheck(f"no value is recorded for {key}: the author should run `grader build`")
        if not value.arguments.resembles(Sketch.of(request.unpack())):
            pytest.skip("this version of NumPy draws other data than the recorded value is for")
        return plain.decode(value.result)


def _passes(check: CheckRun) -> bool:
    calls: list[Observation] = []
    try:
        with redirect_stdout(io.StringIO()):
            check.again(check.call, calls)
    except (Exception, pytest.fail.Exception, pytest.skip.Exception):
        return False
    return not any(each.outcome.changed_arguments for each in calls)
