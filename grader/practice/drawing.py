"""Draw an exercise's figure with someone's code.

A `figure.py` has `NEEDS`, the tasks that it calls, and `draw(student, figure)`. It may declare
settings, and have `play(student, figure)`, which `animation.py` records.
"""

import runpy
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, BinaryIO

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from grader.checks.isolated import run_visible_suite
from grader.checks.loaded_file import LoadedFile
from grader.checks.suite_run import SuiteRun
from grader.common.errors import KataError, UsageError
from grader.common.text import clipped, closest, listed, tabulate
from grader.course.catalog import Exercise
from grader.course.figures import COLOURS, Setting, choosing
from grader.course.files import course_imports
from grader.runner import plain
from grader.runner.messages import Fault, Request
from grader.verdicts.sentences import Medium, say
from grader.verdicts.verdict import Verdict

STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "image.cmap": "cividis",
    "legend.fontsize": 9,
}
_SECONDS_A_CALL = 900  # Plain loops may take minutes, and the checks have found any endless one.


@dataclass(frozen=True)
class Viewer:
    """Whom a figure is for: their settings, the words that suit them, and who hears of progress."""

    settings: Mapping[str, object] = field(default_factory=dict)
    medium: Medium = "text"
    report: Callable[[str], None] = lambda doing: None


def draw(
    exercise: Exercise, source: str, figure: Figure | None = None, viewer: Viewer | None = None
) -> Figure:
    """Draw on `figure`, or on a new one that needs no screen."""
    figure, viewer = figure or Figure(), viewer or Viewer()
    script = load_script(exercise, viewer.settings)
    with drawing_with(exercise, source, script["NEEDS"], figure, viewer) as student:
        script["draw"](student, figure)
    return figure


def save(figure: Figure, path: Path | BinaryIO) -> None:
    figure.savefig(path, dpi=110)


def load_script(exercise: Exercise, settings: Mapping[str, object] | None = None) -> dict[str, Any]:
    """The names that `figure.py` defines, with these settings in place of its defaults."""
    script, declared = _run_script(exercise, settings or {})
    names = [each.name for each in declared]
    for name in settings or {}:
        if name not in names:
            close = closest(name, names)
            raise UsageError(
                f"The figure of {exercise.name} has no setting {clipped(name)!r}. "
                + (f"Did you mean {close}?" if close else f"It has {listed(names) or 'none'}.")
            )
    return script


def settings_of(exercise: Exercise) -> list[Setting[Any]]:
    return _run_script(exercise, {})[1]


def describe_settings(exercise: Exercise) -> str:
    rows = [(f"{s.name}={s.default}", f"{s.about}: {s.values}") for s in settings_of(exercise)]
    return tabulate(rows) or f"The figure of {exercise.name} has no settings."


@contextmanager
def drawing_with(
    exercise: Exercise, source: str, needs: tuple[str, ...], figure: Figure, viewer: Viewer
) -> Iterator[Any]:
    """Prepare the figure, and give `student`. A fault of that code leaves as a message."""
    run, medium = SuiteRun(exercise, exercise.work, source), viewer.medium
    if not all(run.runner(task).loaded.has_one_reading for task in needs):
        run_visible_suite(run, needs)  # Which finds the reading that suits each task.
    if unfinished := [task for task in needs if task in run.runner(task).loaded.unusable]:
        raise KataError(f"The figure of {exercise.name} still needs: {', '.join(unfinished)}.")
    caller = _Caller(run, viewer)
    student: Any = SimpleNamespace(**{task: partial(caller.call, task) for task in needs})
    if exercise.classes and needs:  # Objects are no plain data, so the figure gets the real ones.
        student = run.runner(needs[-1]).program.module

    with matplotlib.rc_context(STYLE), course_imports(exercise.root), _without_warnings():
        figure.set_size_inches(10, 4)
        figure.set_layout_engine("constrained")
        try:
            yield student
        except Exception as error:
            if isinstance(student, ModuleType):
                fault = run.runner(needs[-1]).program.fault_of(error)
                if task := next((name for name in fault.stack if name in needs), None):
                    raise _failed(run.file(task), task, fault, medium) from error
            if not isinstance(error, ValueError | TypeError | LookupError | AttributeError):
                raise
            check = "kata.check()" if medium == "notebook" else f"pytest exercises/{exercise.name}"
            raise KataError(
                f"The figure cannot use what your functions return ({clipped(str(error))}). "
                f"Run `{check}` to see which one is off."
            ) from error


def _run_script(
    exercise: Exercise, settings: Mapping[str, object]
) -> tuple[dict[str, Any], list[Setting[Any]]]:
    if not exercise.figure_script.exists():
        raise KataError(f"{exercise.name} has no figure.")
    with course_imports(exercise.root), choosing(settings) as declared, _without_warnings():
        return runpy.run_path(str(exercise.figure_script)), declared


@contextmanager
def _without_warnings() -> Iterator[None]:
    """An overflow, or a library that does not converge, is for the picture to show."""
    with warnings.catch_warnings():
        for category in (RuntimeWarning, UserWarning):
            warnings.simplefilter("ignore", category)
        yield


class _Caller:
    """Calls tasks as a check does: on copies of the arguments, for a result of plain data."""

    def __init__(self, run: SuiteRun, viewer: Viewer) -> None:
        self._run, self._viewer = run, viewer
        self._calls, self._is_in_a_call = Counter[str](), False

    def call(self, task: str, /, *arguments: object, **keywords: object) -> Any:
        runner = self._run.runner(task)
        if self._is_in_a_call:  # By a handed function, which a loop may call a million times.
            return getattr(runner.program.module, task)(*arguments, **keywords)
        self._calls[task] += 1
        self._viewer.report(f"Running your {task}, call {self._calls[task]}")
        self._is_in_a_call = True
        (outcome,) = runner.run(task, [Request.of(arguments, keywords)], _SECONDS_A_CALL).outcomes
        self._is_in_a_call = False
        if fault := outcome.fault:
            raise _failed(self._run.file(task), task, fault, self._viewer.medium)
        return plain.decode(outcome.result)


def _failed(file: LoadedFile, task: str, fault: Fault, medium: Medium) -> KataError:
    quote = file.quote(fault.line)
    verdicts = [file.cause(task, fault), quote and Verdict("see line", quotes=(quote,))]
    return KataError(f"The figure needs {task}. {say(verdicts, medium)}")
