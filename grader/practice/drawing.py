"""Draw an exercise's figure with someone's code.

A `figure.py` has `NEEDS`, the tasks that it calls, and `draw(student, figure)`.
"""

import runpy
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, BinaryIO

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from grader.checks.isolated import run_visible_suite
from grader.checks.loaded_file import LoadedFile
from grader.checks.suite_run import SuiteRun
from grader.common.errors import KataError
from grader.common.text import clipped
from grader.course.catalog import Exercise
from grader.course.figures import COLOURS
from grader.course.files import course_imports
from grader.runner import plain
from grader.runner.local import LocalRunner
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
_SECONDS_A_CALL = 120


def draw(
    exercise: Exercise, source: str, figure: Figure | None = None, medium: Medium = "text"
) -> Figure:
    """Draw on `figure`, or on a new one that needs no screen."""
    script, run = load_script(exercise), SuiteRun(exercise, exercise.work, source)
    needs = script["NEEDS"]
    if not all(run.runner(task).loaded.has_one_reading for task in needs):
        run_visible_suite(run, needs)  # Which finds the reading that suits each task.
    if unfinished := [task for task in needs if task in run.runner(task).loaded.unusable]:
        raise KataError(f"The figure of {exercise.name} still needs: {', '.join(unfinished)}.")
    student: Any = SimpleNamespace(
        **{t: _calling(run.runner(t), run.file(t), t, medium) for t in needs}
    )
    if exercise.classes and needs:  # Objects are no plain data, so the figure gets the real ones.
        student = run.runner(needs[-1]).program.module

    with matplotlib.rc_context(STYLE), course_imports(exercise.root):
        figure = figure or Figure()
        figure.set_size_inches(10, 4)
        figure.set_layout_engine("constrained")
        try:
            script["draw"](student, figure)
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
    return figure


def save(figure: Figure, path: Path | BinaryIO) -> None:
    figure.savefig(path, dpi=110)


def load_script(exercise: Exercise) -> dict[str, Any]:
    if not exercise.figure_script.exists():
        raise KataError(f"{exercise.name} has no figure.")
    with course_imports(exercise.root):
        return runpy.run_path(str(exercise.figure_script))


def _calling(runner: LocalRunner, file: LoadedFile, task: str, medium: Medium) -> Any:
    def call(*arguments: object, **keywords: object) -> Any:
        (outcome,) = runner.run(task, [Request.of(arguments, keywords)], _SECONDS_A_CALL).outcomes
        if fault := outcome.fault:
            raise _failed(file, task, fault, medium)
        return plain.decode(outcome.result)

    return call


def _failed(file: LoadedFile, task: str, fault: Fault, medium: Medium) -> KataError:
    quote = file.quote(fault.line)
    verdicts = [file.cause(task, fault), quote and Verdict("see line", quotes=(quote,))]
    return KataError(f"The figure needs {task}. {say(verdicts, medium)}")
