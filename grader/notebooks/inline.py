"""What a notebook calls: the visible checks, the hints and the figure.

The cells that were run are joined into one file, which is loaded afresh and checked exactly as
`pytest` checks a `.py` file. The closing check does the same with the saved file, which is graded.
"""

import io
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from grader.checks.isolated import leaving_no_trace, run_visible_suite
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from grader.common.errors import KataError
from grader.course.catalog import Course
from grader.course.files import course_imports
from grader.course.notices import changed_contract
from grader.course.work import read_source, work_path
from grader.notebooks import saved
from grader.notebooks.experiments import ExperimentCells
from grader.notebooks.kernel import cells_that_ran
from grader.practice.checker import Checker, CheckRequest
from grader.practice.hints import next_hint
from grader.runner.messages import FATAL
from grader.source.stubs import defined_names, written_tasks
from grader.verdicts.progress import Progress
from grader.verdicts.rows import TaskRow, render_failure, render_rows
from grader.verdicts.sentences import say

_SECONDS_OF_PATIENCE = 3
_NO_SAVED_WORK = """\
No saved notebook in {folder} has any of your work.
Save this one, and run this cell again. Where it is not a file on this machine, as on Colab,
download it as .ipynb, upload that to the folder above, and run this cell again."""


class Kata:
    """One exercise, as the notebook sees it."""

    def __init__(self, exercise: str, archive: str | None = None) -> None:
        """The course is the one around the notebook, unless it came packed in `archive`."""
        self._assignment = Path(archive).resolve().parent if archive else None
        if archive:
            self._unpacked = TemporaryDirectory()
            shutil.unpack_archive(archive, self._unpacked.name, "zip")
        course = Course(Path(self._unpacked.name).resolve()) if archive else Course.locate()
        self.exercise = course.find(exercise)
        self._cells = cells_that_ran()
        self._experiments = ExperimentCells(self._cells, self.exercise.all_task_names)
        sys.path.insert(0, str(course.root))  # The lesson imports its data from there.

    def check(self, *tasks: object) -> None:
        """Run the visible checks of these tasks, or of all, and explain the first failure."""
        nbgrader_step = os.environ.get("NBGRADER_EXECUTION")
        if nbgrader_step == "autograde":  # The hidden checks take over.
            return
        with _as_message(sys.stderr):
            asked = [name for task in tasks for name in self._names_of(task)]
            names = [name for name in self.exercise.task_names if name in asked or not asked]
            if not names:
                raise KataError(f"{asked[0]} is dropped: it has no points, and is not checked.")
            run, progress = self._run_checks(names)
            # Raising would stop "Run All". `nbgrader validate` takes stderr for a failure too.
            fails_validation = nbgrader_step and not set(names) <= set(progress.named("done"))
            report = "\n".join(self._report(run, progress, names))
            print(report, file=sys.stderr if fails_validation else sys.stdout)
            if not nbgrader_step and (changed := changed_contract(self.exercise)):
                print(f"\n{changed}")

    def check_saved(self) -> None:
        """Check the saved notebook, which is what gets graded, in a Python of its own."""
        if os.environ.get("NBGRADER_EXECUTION"):
            return
        exercise, folder = self.exercise, self._assignment
        with _as_message(sys.stdout):
            path = saved.notebook_in(folder, exercise) if folder else work_path(exercise)
            if not written_tasks(source := read_source(path), exercise.task_names):
                raise KataError(_NO_SAVED_WORK.format(folder=path.parent))
            heading = f"{path.name}, as saved {saved.when_saved(path)}"
            with Checker() as checker:
                progress = checker.check(CheckRequest(exercise, path, source), lambda: False)
            rows = [TaskRow.practised(each, "notebook") for each in progress.tasks]
            parts = [f"{heading}: {progress.tally}\n{render_rows(rows, colour=True)}"]
            if folder and path.name != exercise.notebook.name:
                parts.append(f"nbgrader looks for {exercise.notebook.name}. Give it that name.")
            parts += saved.differences(self._cells.source, source, exercise.task_names)
            parts[1:] = [textwrap.fill(each, 88) for each in parts[1:]]
            if progress.failure:
                parts.append(render_failure(progress.failure, lambda _: path.name, "notebook"))
            print("\n\n".join(parts))

    def hint(self, task: object = None) -> None:
        """Show one more hint each time, for this task or else for the next one to work on."""
        with _as_message(sys.stderr):
            names = list(self.exercise.task_names) if task is None else self._names_of(task)
            is_named = task is not None and len(names) == 1
            name = names[0] if is_named else self._run_checks(names)[1].next_task
            if name:
                print(next_hint(self.exercise, name))
            else:
                print(f'Every check passes. For a hint anyway, run kata.hint("{names[0]}").')

    def show(self, *, play: bool = False, **settings: object) -> None:
        """Draw the exercise's figure with your own functions, or play them step by step."""
        if os.environ.get("NBGRADER_EXECUTION"):
            return
        from IPython.display import display

        from grader.practice import animation, drawing

        exercise, shown = self.exercise, dict[str, object]()
        with _as_message(sys.stdout), course_imports(exercise.root), leaving_no_trace():
            needs = (animation if play else drawing).load_script(exercise, settings)["NEEDS"]
            run, _ = self._run_checks(needs)  # They find an endless loop far sooner than a figure.
            for task in needs:
                if (fault := run.obstacle(task)) and fault.kind in FATAL:
                    cause = say([run.file(task).cause(task, fault)], "notebook")
                    raise KataError(f"The figure needs {task}. {cause}")
            with _progress_line() as report:
                viewer = drawing.Viewer(settings, "notebook", report)
                if play:
                    recording = animation.record(exercise, run.source, viewer=viewer)
                    shown["text/html"] = recording.as_html(report)
                else:
                    figure = drawing.draw(exercise, run.source, viewer=viewer)
                    drawing.save(figure, png := io.BytesIO())
                    shown["image/png"] = png.getvalue()
            display(shown, raw=True)  # type: ignore[no-untyped-call]
            if play:
                recording.require_whole()

    def settings(self) -> None:
        """List the keywords of `show`, with their defaults."""
        from grader.practice.drawing import describe_settings

        with _as_message(sys.stdout):
            print(describe_settings(self.exercise))

    def _names_of(self, task: object) -> list[str]:
        """A task is given by its name, or as the function itself. A class means its methods."""
        names = self.exercise.all_task_names
        if callable(task):
            bound = (name for name in names if self._cells.value_of(name) is task)
            task = next(bound, getattr(task, "__qualname__", task))
        if not isinstance(task, str):
            raise KataError(f'Give a task\'s name, as in "{names[0]}", and do not call it.')
        methods = [name for name in names if name.startswith(f"{task}.")]
        return methods or [self.exercise.task(task).name]

    def _run_checks(self, tasks: Collection[str]) -> tuple[SuiteRun, Progress]:
        run = SuiteRun(self.exercise, self.exercise.notebook, self._cells.source)
        run_visible_suite(run, tasks)
        for task in tasks:
            self._experiments.note(task, run.obstacle(task))
        return run, progress_of(run)

    def _report(self, run: SuiteRun, progress: Progress, tasks: Collection[str]) -> Iterator[str]:
        shown = (each for each in progress.tasks if each.task in tasks or each.state != "done")
        yield render_rows([TaskRow.practised(each, "notebook") for each in shown], colour=True)
        if (task := progress.next_task) is None:
            return
        if task not in run.runner(task).loaded.spans and task not in defined_names(run.source):
            yield f"\nRun the cell that defines {task}, and then this check again."
            return
        if progress.failure:
            yield "\n" + render_failure(progress.failure, self._cells.locate, "notebook")
        yield f'\nStuck? Run kata.hint("{task}") in a new cell.'


@contextmanager
def _as_message(stream: TextIO) -> Iterator[None]:
    try:
        yield
    except KataError as error:
        print(error, file=stream)


@contextmanager
def _progress_line() -> Iterator[Callable[[str], None]]:
    """A line that is rewritten each second, once the wait is long, and wiped at the end."""
    due, line = time.monotonic() + _SECONDS_OF_PATIENCE, ""

    def report(doing: str) -> None:
        nonlocal due, line
        if time.monotonic() > due:
            due, line = time.monotonic() + 1, doing.ljust(len(line))
            print(f"\r{line}", end="", flush=True)

    try:
        yield report
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="")
