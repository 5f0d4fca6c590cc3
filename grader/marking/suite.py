"""A suite, collected by pytest and run once against the reference, ready for a whole class."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader.checks import plugin
from grader.checks.diagnosis import Symptoms
from grader.checks.isolated import run_suites
from grader.checks.suite_run import SuiteRun
from grader.common.errors import KataError, UsageError
from grader.course.catalog import Exercise
from grader.course.files import course_imports
from grader.marking.mistakes import KnownMistakes
from grader.marking.reference import Reference
from grader.marking.trial import RecordedCheck, try_task
from grader.runner.local import LocalRunner
from grader.runner.messages import Load, Request


@dataclass
class RecordedSuite:
    exercise: Exercise
    checks: dict[str, list[RecordedCheck]] = field(
        default_factory=dict
    )  # By task, core checks first.
    parameters: dict[str, list[str]] = field(default_factory=dict)
    reference_results: dict[str, tuple[Request, Any]] = field(default_factory=dict)
    _symptoms: dict[str, list[Symptoms]] = field(default_factory=dict)
    _feeding: dict[str, set[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.reference = Reference(self.exercise)
        self.mistakes = KnownMistakes.read(self.exercise).mistakes

    @cached_property
    def visible(self) -> "RecordedSuite | None":
        """Its public twin. One that is missing or broken costs examples, but changes no grade."""
        try:
            return record([self.exercise], 0, visible=True)[0]
        except KataError:
            return None

    def feeding(self, task: str) -> set[str]:
        """What this task's checks call in their steps, or for an own result."""
        if task not in self._feeding:
            calls = (call for check in self.checks[task] for call in check.calls.values())
            self._feeding[task] = set().union(*(call.request.feeding() for call in calls))
        return self._feeding[task]

    def symptoms(self, task: str) -> list[Symptoms]:
        """How each known mistake in a task shows on these checks. Worked out when first needed."""
        if task not in self._symptoms:
            self._symptoms[task] = []
            advised = (each for each in self.mistakes if each.task == task and each.advice)
            seconds = self.exercise.task(task).seconds
            with course_imports(self.exercise.root):
                for mistake in advised:
                    with suppress(UsageError):  # An outdated one is for `grader audit` to report.
                        runner = LocalRunner(Load.of(self.exercise, mistake.apply(self.reference)))
                        trial = try_task(runner, task, self.checks[task], seconds)
                        self._symptoms[task].append(Symptoms.of(mistake.advice, trial.observations))
        return self._symptoms[task]


def record(
    exercises: Sequence[Exercise], seed: int, *, visible: bool = False
) -> list[RecordedSuite]:
    """Raises KataError unless the reference passes everything, so a bad suite fails nobody."""
    paths = {each.visible_suite if visible else each.hidden_suite: each for each in exercises}
    for path in (*paths, *(each.reference for each in exercises)):
        if not path.exists():
            raise KataError(f"{path} is missing")
    recorder = _Recorder({path: RecordedSuite(each) for path, each in paths.items()})
    runs = {
        path: SuiteRun(each.exercise, each.exercise.reference, each.reference.source, True, seed)
        for path, each in recorder.suites.items()
    }
    status = run_suites(runs, recorder, "--assert=plain", "-pno:terminal")
    if recorder.was_interrupted:
        raise KeyboardInterrupt
    if status != pytest.ExitCode.OK:
        recorder.problems.append(f"pytest ended with the status {pytest.ExitCode(status).name}")
    for path, suite in recorder.suites.items():
        for task in suite.exercise.task_names:
            suite.checks[task] = sorted(suite.checks.get(task, []), key=lambda check: check.edge)
            if not recorder.problems and all(check.edge for check in suite.checks[task]):
                recorder.problems.append(f"{path} has no core check of {task}")
    if recorder.problems:
        raise KataError(
            f"A suite is broken, so nothing was graded with it.\n{recorder.problems[0]}"
        )
    return list(recorder.suites.values())


class _Recorder:
    """A pytest plugin that keeps each check's calls."""

    def __init__(self, suites: dict[Path, RecordedSuite]) -> None:
        self.suites = suites
        self.problems: list[str] = []
        self.was_interrupted = False

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        try:
            return (yield)
        except pytest.UsageError as error:
            self.problems.append(str(error))
            return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None]:
        if (check := item.stash.get(plugin.CHECK, None)) is None:
            return (yield)
        suite = self.suites[item.path]
        ask_reference = check.reference_result

        def remember(key: str, request: Request) -> Any:
            if key not in suite.reference_results:
                suite.reference_results[key] = (request, ask_reference(key, request))
            return suite.reference_results[key][1]

        check.reference_result = remember
        yield
        for each in check.observations:
            each.expectation.accepted = each.outcome.result
        calls = {each.key: each.expectation for each in check.observations}
        recorded = RecordedCheck(item.name, check.label, check.edge, calls)
        check.reference_result = ask_reference
        if check.has_spy or any(each.is_open for each in calls.values()):  # It looks at results.
            recorded = replace(recorded, rerun=check.again)
        suite.checks.setdefault(check.task, []).append(recorded)
        suite.parameters |= plugin.run_of(item).parameters(check.task, check.observations)
        return None

    def pytest_runtest_logreport(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        if not report.passed:
            self.problems.append(f"With the reference, {report.nodeid} gave:\n{report.longrepr}")

    pytest_collectreport = pytest_runtest_logreport

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.was_interrupted = excinfo.type is KeyboardInterrupt
