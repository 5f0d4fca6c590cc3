"""A pytest plugin that spares a student the wait for scikit-learn, from the second run on.

A visible check that imports a library leaves a transcript in pytest's cache when it passes.
"""

import builtins
import gc
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

from grader.checks.check_run import CheckRun
from grader.checks.plugin import CHECK, run_of
from grader.checks.suite_run import SuiteRun
from grader.checks.transcript import Replay, calling, transcribing
from grader.checks.transcript_file import TranscriptFile
from grader.common.files import digest_of
from grader.course.files import visible_suite_files
from grader.source.bytecode import globals_read

_FILES = pytest.StashKey[dict[Path, TranscriptFile]]()  # By the path of the suite.
_REPLAYS = pytest.StashKey[list[tuple[SuiteRun, Replay]]]()
_ALWAYS_LOADED = sys.stdlib_module_names | {"exercises", "grader", "numpy", "pytest"}


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_FILES], config.stash[_REPLAYS] = {}, []


def pytest_collection_finish(session: pytest.Session) -> None:
    config = session.config
    checks = [item for item in session.items if CHECK in item.stash]
    if not (checks and hasattr(config, "cache")) or _is_debugging(config):
        return
    gc.freeze()  # Or pytest and Python would sweep every module's objects as they end.
    filters = config.getoption("pythonwarnings", None), config.getini("filterwarnings")
    for path, run in {item.path: run_of(item) for item in checks}.items():
        with suppress(OSError):  # The folder may be read-only.
            if not run.has_reference:
                kept = config.cache.mkdir("mlkata") / run.exercise.name
                key = ascii((digest_of(visible_suite_files(run.exercise)), filters))
                config.stash[_FILES][path] = TranscriptFile(kept, key, run.path, run.source).read()


def pytest_runtest_setup(item: pytest.Item) -> None:
    file = item.config.stash[_FILES].get(item.path)
    if not (file and isinstance(item, pytest.Function) and CHECK in item.stash):
        return
    test, check = item.obj, item.stash[CHECK]

    def the_first_time(**fixtures: Any) -> None:
        item.obj, replay = test, Replay(check)
        if fixtures["student"]._check is not check:  # A trial of another reading of the file.
            test(**fixtures)
        elif (transcript := file.get(item.nodeid)) and replay.follow(transcript):
            item.config.stash[_REPLAYS].append((run_of(item), replay))
        else:
            with calling(check, replay.caller()):
                _run_and_keep(lambda: test(**fixtures), check, file, item.nodeid)

    is_watched = globals_read(test.__code__) & {"breakpoint", "print"}  # Someone wants to see it.
    if "student" in item._fixtureinfo.argnames and not is_watched:
        item.obj = the_first_time


@pytest.hookimpl(tryfirst=True)
def pytest_terminal_summary(config: pytest.Config) -> None:
    """Advice draws on what all of a failing task's checks expect, which only their bodies know."""
    for run, replay in config.stash[_REPLAYS]:
        check = replay.check
        if not all(each.passed for each in run.checks.get(check.task, [])):
            check.observations.clear()
            with warnings.catch_warnings(action="ignore"):
                check.again(replay.caller(), check.observations)


def pytest_sessionfinish(session: pytest.Session) -> None:
    for file in session.config.stash[_FILES].values():
        file.write()


def _run_and_keep(
    body: Callable[[], object], check: CheckRun, file: TranscriptFile, name: str
) -> None:
    with transcribing(check) as transcript, _suites_imports() as imported:
        body()
    answers = (answer for each in transcript for _, answer in each.answers)
    is_clean = not any(each.outcome.changed_arguments for each in transcript)
    if imported - _ALWAYS_LOADED and is_clean and None not in answers:
        file.put(name, transcript)


@contextmanager
def _suites_imports() -> Iterator[set[str]]:
    """The packages that the course's own code asks for, even if they are loaded already."""
    usual, packages = builtins.__import__, set()

    def noting(name: str, globals: Any = None, *rest: Any, **keywords: Any) -> Any:
        if globals and str(globals.get("__name__")).startswith("exercises."):
            packages.add(name.partition(".")[0])
        return usual(name, globals, *rest, **keywords)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builtins, "__import__", noting)
        yield packages


def _is_debugging(config: pytest.Config) -> bool:
    asked = config.getoption("usepdb", False) or config.getoption("trace", False)
    return bool(asked) or "pydevd" in sys.modules
