"""Run suites inside this process, where no outside setting, plugin or conftest.py has a say."""

import io
import os
import random
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
import pytest

from grader.checks import plugin
from grader.checks.suite_run import SuiteRun
from grader.common.errors import KataError
from grader.course.files import course_imports

_UNUSED_PLUGINS = (
    "cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "legacypath", "logging",
    "pastebin", "stepwise", "threadexception", "unittest", "unraisableexception",
)  # fmt: skip
_OPTIONS = (
    "-c", os.devnull, "--capture=sys", "--disable-plugin-autoload", "--import-mode=importlib",
    "--noconftest", "-Wignore", *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
)  # fmt: skip


def run_suites(runs: Mapping[Path, SuiteRun], observer: object, *options: str) -> int:
    """Fill in each run from the suite at its path. `observer` is a further pytest plugin."""

    class HandOver:
        def pytest_sessionstart(self, session: pytest.Session) -> None:
            session.config.stash[plugin.RUNS].update(runs)

    root = next(iter(runs.values())).exercise.root
    with course_imports(root), leaving_no_trace():
        arguments = [*_OPTIONS, f"--rootdir={root}", *options, *map(str, runs)]
        return pytest.main(arguments, [plugin, HandOver(), observer])


def run_visible_suite(run: SuiteRun, tasks: Collection[str]) -> None:
    """Run the checks of these tasks, and of the tasks that they use, and print nothing."""

    class Select:
        def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
            wanted = {name for task in tasks for name in run.reaches(task)}
            checks = {item: item.stash.get(plugin.CHECK, None) for item in items}
            items[:] = [item for item, check in checks.items() if check and check.task in wanted]

    if set(tasks).isdisjoint(run.exercise.task_names):  # They are all dropped.
        return
    with redirect_stdout(output := io.StringIO()), redirect_stderr(output):
        status = run_suites({run.exercise.visible_suite: run}, Select(), "--no-header", "-q")
    if not run.checks:
        raise KataError(f"The checks could not run.\n\n{output.getvalue().strip()}")
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise KataError("The checks were interrupted.")


@contextmanager
def leaving_no_trace() -> Iterator[None]:
    """The code inside neither heeds this process's settings, nor changes them for what follows."""
    python, numpy = random.getstate(), np.random.get_state()  # noqa: NPY002
    depth = sys.getrecursionlimit()
    with pytest.MonkeyPatch.context() as patch, np.errstate(all="warn", under="ignore"):
        for variable in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(variable, raising=False)
        try:
            with np.printoptions():
                yield
        finally:
            sys.setrecursionlimit(depth)
            random.setstate(python)
            np.random.set_state(numpy)  # noqa: NPY002
