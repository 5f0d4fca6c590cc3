"""What a notebook calls: the visible checks, the hints and the figure, on the code in the kernel.

The cells that were run are joined into one file, which is loaded afresh and checked exactly as
`pytest` checks a `.py` file. So a function that leans on scikit-learn, or on a variable that no
cell defines any more, fails here as it would when it is graded.
"""

import io
import os
import shutil
import sys
from collections.abc import Collection, Iterator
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
from grader.notebooks.kernel import cells_that_ran
from grader.practice.hints import next_hint
from grader.runner.messages import FATAL
from grader.source.cells import flatten
from grader.verdicts.progress import Progress
from grader.verdicts.rows import TaskRow, render_failure, render_rows
from grader.verdicts.sentences import say


class Kata:
    """One exercise, as the notebook sees it."""

    def __init__(self, exercise: str, archive: str | None = None) -> None:
        """The course is the one around the notebook, unless it came packed in `archive`."""
        if archive:
            self._unpacked = TemporaryDirectory()
            shutil.unpack_archive(archive, self._unpacked.name, "zip")
        course = Course(Path(self._unpacked.name).resolve()) if archive else Course.locate()
        self.exercise = course.find(exercise)
        self._cells = cells_that_ran()

    def check(self, *tasks: str) -> None:
        """Run the visible checks of these tasks, or of all, and explain the first failure."""
        nbgrader_step = os.environ.get("NBGRADER_EXECUTION")
        if nbgrader_step == "autograde":  # The hidden checks take over.
            return
        with _as_message(sys.stderr):
            names = [self.exercise.task(task).name for task in tasks] or self.exercise.task_names
            run, progress = self._run_checks(names)
            # Raising would stop "Run All". `nbgrader validate` takes stderr for a failure too.
            fails_validation = nbgrader_step and not set(names) <= set(progress.named("done"))
            report = "\n".join(self._report(run, progress, names))
            print(report, file=sys.stderr if fails_validation else sys.stdout)
            if not nbgrader_step and (changed := changed_contract(self.exercise)):
                print(f"\n{changed}")

    def hint(self, task: str) -> None:
        """Show one more hint for a task each time."""
        with _as_message(sys.stderr):
            print(next_hint(self.exercise, task))

    def show(self) -> None:
        """Draw the exercise's figure with your own functions."""
        if os.environ.get("NBGRADER_EXECUTION"):
            return
        from IPython.display import display_png

        from grader.practice import drawing

        with _as_message(sys.stdout), course_imports(self.exercise.root), leaving_no_trace():
            needs = drawing.load_script(self.exercise)["NEEDS"]
            run, _ = self._run_checks(needs)  # They find an endless loop far sooner than a figure.
            for task in needs:
                if (fault := run.obstacle(task)) and fault.kind in FATAL:
                    raise KataError(
                        f"The figure needs {task}. {say([run.file(task).cause(task, fault)])}"
                    )
            drawing.save(drawing.draw(self.exercise, run.source), png := io.BytesIO())
            display_png(png.getvalue(), raw=True)  # type: ignore[no-untyped-call]

    def _run_checks(self, tasks: Collection[str]) -> tuple[SuiteRun, Progress]:
        run = SuiteRun(self.exercise, self.exercise.notebook, flatten(self._cells.sources))
        run_visible_suite(run, tasks)
        return run, progress_of(run)

    def _report(self, run: SuiteRun, progress: Progress, tasks: Collection[str]) -> Iterator[str]:
        shown = (each for each in progress.tasks if each.task in tasks or each.state != "done")
        yield render_rows([TaskRow.practised(each, "notebook") for each in shown], colour=True)
        if (task := progress.next_task) is None:
            return
        if task not in run.runner(task).loaded.spans and task not in self._cells.names:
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
