"""One answer to one exercise, checked in this process as pytest goes through a suite."""

import inspect
import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from grader.checks.check_run import BadCheck, CheckRun
from grader.checks.diagnosis import Sketch
from grader.checks.expectation import Observation
from grader.checks.loaded_file import LoadedFile
from grader.checks.portability import too_new
from grader.checks.recorded import Recorded
from grader.course.catalog import Exercise
from grader.course.work import read_recorded
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import FATAL, Fault, Load, Outcome, Reading, Request
from grader.runner.program import Program
from grader.runner.readings import DEFINITIONS, MOST_HANGS, PYTHONS, further_readings
from grader.runner.steps import Performance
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
        return LoadedFile(self.source, self.exercise, self.runner(task).loaded)

    def redefinition(self, task: str) -> tuple[Verdict, ...]:
        return self.file(task).redefinition(task, self._load(DEFINITIONS).loaded)

    @cached_property
    def reference(self) -> ModuleType:
        if not self.has_reference:
            raise BadCheck("a visible suite has no reference to call: use matches_reference()")
        path = self.exercise.reference
        runner = LocalRunner(Load.of(self.exercise, decode(path.read_bytes())), str(path))
        used = {"*"}.union(*runner.loaded.reaches.values())
        for name, fault in runner.program.defined.undefined.items():
            if name in used and fault.kind == "import":
                rule = say([Verdict("import", self.exercise.libraries, text=fault.text)])
                raise BadCheck(f"{path.name}: {rule} To allow more, see `libraries`.")
        return runner.program.module

    @cached_property
    def recorded(self) -> Recorded:
        return read_recorded(self.exercise, Recorded)

    def new_check(self, name: str, label: str, task: str, edge: bool) -> CheckRun:
        call, reference_result = partial(self._call, task), partial(self._reference_result, task)
        return CheckRun(name, label, task, self.exercise, edge, call, reference_result)

    def reaches(self, task: str) -> set[str]:
        """The names that the task reads, and those behind its checks' steps and own results."""
        calls = self.observations(task) if task in self.checks else []
        called = {task}.union(*(each.expectation.request.feeding() for each in calls))
        return called.union(*(self.runner(task).loaded.reaches.get(name, ()) for name in called))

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

    def parameters(self, task: str, calls: Iterable[Observation]) -> dict[str, list[str]]:
        """Those of the task, and of all else that these calls need called."""
        names = {task}.union(*(each.expectation.request.feeding() for each in calls))
        return {name: _parameters_of(self.runner(task).program, name) for name in names}

    @cached_property
    def _too_new(self) -> dict[str, Fault]:
        return too_new(self.exercise.root, self.source, self.exercise.task_names)

    def _load(self, reading: Reading) -> LocalRunner:
        if reading not in self._runners:
            load = Load.of(self.exercise, self.source, reading=reading, skipped=self._skipped)
            self._runners[reading] = LocalRunner(load, str(self.path), pytest.exit.Exception)
            self._skipped |= self._runners[reading].loaded.left_out
        return self._runners[reading]

    def _call(self, task: str, request: Request) -> Outcome:
        unusable = self.runner(task).loaded.unusable
        if unusable and not request.called and (needed := request.feeding() & unusable.keys()):
            pytest.skip(f"it needs {min(needed)}")  # A batch puts the reference's in its place.
        seconds = self.exercise.task(task).seconds * _PATIENCE
        self.announce((task, seconds))
        (outcome,) = self.runner(task).run(task, [request], seconds).outcomes
        self.announce(None)
        if outcome.fault and outcome.fault.kind in FATAL:
            self.accidents[task] = outcome.fault
        return outcome

    def _reference_result(self, task: str, key: str, request: Request) -> Any:
        if self.has_reference and request.called:
            return Performance(self.reference).take_all(request.steps())
        if self.has_reference:
            return plain.OwnResult(task, *request.unpack()).of(self.reference)
        if (value := self.recorded.values.get(key)) is None:
            raise BadCheck(f"no value is recorded for {key}: the author should run `grader build`")
        if not value.arguments.resembles(Sketch.of(request.content())):
            pytest.skip("this version of NumPy draws other data than the recorded value is for")
        return plain.decode(value.result)


def _parameters_of(program: Program, name: str) -> list[str]:
    owners = vars(program.module) if name.startswith(".") else [""]
    known = program.loaded.reaches
    function = program.defined.find(
        next((each + name for each in owners if each + name in known), name)
    )
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Missing, or built in.
        return []
    return [each.name for each in parameters if each.name != "self" or "." not in name]


def _passes(check: CheckRun) -> bool:
    calls: list[Observation] = []
    try:
        with redirect_stdout(io.StringIO()):
            check.again(check.call, calls)
    except (Exception, pytest.fail.Exception, pytest.skip.Exception):
        return False
    return not any(each.outcome.changed_arguments for each in calls)
