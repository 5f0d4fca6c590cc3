"""The pytest plugin behind every suite, visible or hidden.

A check is a test called `test_<task>_<what it shows>` that uses the `student` fixture. For a
method, that is `test_<class>_<method>_<what it shows>`.
"""

import copy
import inspect
import random
import re
import zlib
from bdb import BdbQuit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

from grader.checks import terminal
from grader.checks.check_run import BadCheck, CheckFailed, CheckRun
from grader.checks.student import Student
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import check_failure, fault_in
from grader.common.errors import UsageError
from grader.course.catalog import Exercise
from grader.course.work import place_of, read_source, work_path
from grader.verdicts.rows import render_failure
from grader.verdicts.sentences import medium_of

RUNS = pytest.StashKey[dict[Path, SuiteRun]]()  # By the path of the suite.
CHECK = pytest.StashKey[CheckRun]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("ML Kata").addoption
    add("--answer", type=Path, help="check this file, or FOLDER/<exercise>/<its file>, instead")
    add("--seed", type=int, default=0, help="the seed of the hidden suites' data")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "edge: earns points only once the task's core checks pass")
    config.stash[RUNS] = {}


def pytest_itemcollected(item: pytest.Item) -> None:
    if not isinstance(item, pytest.Function) or "student" not in item.fixturenames:
        return
    runs = item.config.stash[RUNS]
    if item.path not in runs:
        runs[item.path] = _run_from_options(item.path, item.config)
    run = runs[item.path]

    name = item.originalname.removeprefix("test_")
    starts = {task: _start_for(task, name) for task in run.exercise.all_task_names}
    task = max(starts, key=lambda task: len(starts[task]))
    if not starts[task]:
        form = "<class>_<method>" if run.exercise.classes else "<task>"
        raise pytest.UsageError(f"{item.nodeid} should be called test_{form}_<what it shows>")
    label = task + name.removeprefix(starts[task]).replace("scikit_", "scikit-").replace("_", " ")
    is_edge = item.get_closest_marker("edge") is not None
    item.stash[CHECK] = run.new_check(item.name, label, task, is_edge)


def _start_for(task: str, check: str) -> str:
    """The start of a check's name, if it spells this task: `gaussian_nb_fit`, `GaussianNB.fit`."""
    owner, _, name = task.rpartition(".")
    spelling = f"(?i:{'_?'.join(owner)})_+{name.strip('_')}(?:__)?" if owner else re.escape(name)
    return found[0] if (found := re.match(f"{spelling}(?=_|$)", check)) else ""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A dropped task has no checks."""
    checks = {item: item.stash.get(CHECK, None) for item in items}
    items[:] = [item for item, c in checks.items() if not c or c.task in c.exercise.task_names]


def run_of(item: pytest.Item) -> SuiteRun:
    return item.config.stash[RUNS][item.path]


def pytest_collection_finish(session: pytest.Session) -> None:
    """Our summary takes the place of pytest's tracebacks, unless other tests need those."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    are_checks = session.items and all(CHECK in item.stash for item in session.items)
    if reporter and are_checks and not session.testsfailed:
        session.config.option.tbstyle = "no"
        reporter.reportchars = reporter.reportchars.replace("f", "")


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Student:
    """The answer being checked. See `grader.checks.student`."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 (for other fixtures)
    return Student(request.node.stash[CHECK])


@pytest.fixture
def reference(request: pytest.FixtureRequest, student: Student) -> ModuleType:
    """The reference solution, for hidden suites."""
    return run_of(request.node).reference


@pytest.fixture
def rng(request: pytest.FixtureRequest, student: Student) -> np.random.Generator:
    """A generator of this check's own, so that adding a check changes no other's data."""
    name = zlib.crc32(request.node.name.encode())
    return np.random.default_rng([abs(run_of(request.node).seed), name])


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    if (check := pyfuncitem.stash.get(CHECK, None)) is None:
        return None
    run, check.body = run_of(pyfuncitem), _body_of(pyfuncitem)
    try:
        _run_check(run, check)
    except (Exception, pytest.fail.Exception) as error:
        ends_the_run = isinstance(error, BadCheck | BdbQuit | pytest.exit.Exception)
        if ends_the_run or not run.read_another_way(check):
            raise
        check.observations.clear()
        _run_check(run, check)
    return True


def _run_check(run: SuiteRun, check: CheckRun) -> None:
    assert check.body is not None
    if run.obstacle(check.task):
        raise CheckFailed  # Before the check's body, which may import scikit-learn.
    try:
        check.body(check)
    except CheckFailed:
        error = run.runner(check.task).program.last_error
        if error and check.observations[-1].outcome.fault:
            raise CheckFailed().with_traceback(error.__traceback__) from None  # For --pdb.
        raise
    if not check.observations:
        raise BadCheck("this check says nothing about any call: is `.returns(...)` missing?")
    if any(each.outcome.changed_arguments for each in check.observations):
        raise CheckFailed


def _body_of(item: pytest.Function) -> Callable[[CheckRun], object]:
    """The test as a function that can run again, with each fixture as it is now."""
    fixtures = {name: item.funcargs[name] for name in item._fixtureinfo.argnames}

    def body(check: CheckRun) -> object:
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (scikit-learn draws from the global generator)
        fresh = {name: _copy_of(value) for name, value in fixtures.items() if name != "student"}
        return (
            item.obj(**fresh, student=Student(check))
            if "student" in fixtures
            else item.obj(**fresh)
        )

    return body


def _copy_of(fixture: object) -> object:
    is_data = isinstance(fixture, np.random.Generator | np.ndarray | list | dict | set | tuple)
    return copy.deepcopy(fixture) if is_data else fixture


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> pytest.TestReport | None:
    """Report a failure in our words, which also spares pytest the cost of a traceback."""
    if CHECK not in item.stash or call.when != "call":
        return None
    run, check = run_of(item), item.stash[CHECK]
    error = call.excinfo.value if call.excinfo else None
    if isinstance(error, pytest.skip.Exception):
        return None
    run.checks.setdefault(check.task, []).append(check)
    if call.excinfo is None:
        check.passed = True
        return None
    if not isinstance(error, CheckFailed):
        check.error = _locate(item, call.excinfo)
    check.printed = "".join(text for _, key, text in item._report_sections if key == "stdout")
    fault = fault_in(run, check)
    return pytest.TestReport(
        item.nodeid,
        item.location,
        dict.fromkeys(item.keywords, 1),
        "failed",
        render_failure(
            check_failure(run, check), partial(place_of, run.path), medium_of(run.path.name)
        ),
        call.when,
        duration=call.duration,
        is_todo=fault is not None and fault.kind == "todo",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    return ("to do", "-", "TO DO") if getattr(report, "is_todo", False) else None


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter, exitstatus: int) -> None:
    config = terminalreporter.config
    ran_all = (
        exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        and not terminalreporter.stats.keys() & {"deselected", "error"}
        and not any(config.getoption(name, None) for name in ("answer", "lf", "maxfail"))
        and not any("::" in argument for argument in config.args)
    )
    terminal.report(terminalreporter, config.stash[RUNS].values(), ran_all)


def _run_from_options(suite: Path, config: pytest.Config) -> SuiteRun:
    exercise = Exercise(suite.parents[2], suite.parent.name)
    is_hidden = suite.parent == exercise.secrets
    try:
        path = config.getoption("answer") or (
            exercise.reference if is_hidden else work_path(exercise)
        )
        if path.is_dir():
            path /= f"{exercise.name}/{exercise.filename}"
        seed = config.getoption("seed") if is_hidden else 0
        return SuiteRun(exercise, path.absolute(), read_source(path), is_hidden, seed)
    except UsageError as error:
        raise pytest.UsageError(str(error)) from error


def _locate(item: pytest.Item, raised: pytest.ExceptionInfo[BaseException]) -> str:
    """An error in the check's own body, with its line in the suite."""
    frames = inspect.getinnerframes(raised.tb, context=0)
    lines = [frame.lineno for frame in frames if frame.filename == str(item.path)]
    return (
        f"{raised.exconly(tryshort=True)[:600]}\n(at {item.path.name}:{lines[-1] if lines else 1})"
    )
