"""Print the summaries at the end of a pytest run."""

from collections.abc import Iterable
from functools import partial

import pytest

from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from grader.course.memory import Memory
from grader.course.notices import notice
from grader.course.work import place_of
from grader.verdicts.progress import Progress
from grader.verdicts.rows import TaskRow, render_failure, render_rows
from grader.verdicts.sentences import medium_of


def report(terminal: pytest.TerminalReporter, runs: Iterable[SuiteRun], ran_all: bool) -> None:
    results = [(run, progress_of(run)) for run in runs if run.checks]
    if not results:
        return
    terminal.write_sep("=", "your tasks")
    for run, progress in results:
        terminal.write_line(f"{run.exercise.name}: {progress.tally}", bold=True)
        states = {each.state for each in progress.tasks}
        if len(results) == 1 or states not in ({"done"}, {"to do"}):
            rows = [TaskRow.practised(each, medium_of(run.path.name)) for each in progress.tasks]
            terminal.write_line(render_rows(rows, colour=terminal.hasmarkup, indent="  "))
        if ran_all and _is_students(run):  # So that `grader hint` need not run them again.
            Memory(run.exercise).keep(run.source, progress)
    if unfinished := [pair for pair in results if pair[1].next_task]:
        _say_what_next(terminal, *min(unfinished, key=lambda pair: not pair[1].failure))
    for run, _ in results:
        if _is_students(run) and (text := notice(run.exercise)):
            terminal.write_line(f"\n{text}", yellow=True)


def _is_students(run: SuiteRun) -> bool:
    return not run.has_reference and run.path != run.exercise.reference


def _say_what_next(terminal: pytest.TerminalReporter, run: SuiteRun, progress: Progress) -> None:
    task = progress.next_task
    if progress.failure:
        terminal.write_sep("-", f"first failure, in {run.exercise.name}")
        place, medium = partial(place_of, run.path), medium_of(run.path.name)
        terminal.write_line(render_failure(progress.failure, place, medium))
    else:
        terminal.write_line(f"\nNext: write {task} in {run.path.parent.name}/{run.path.name}.")
    terminal.write_line(f"\nStuck? grader hint {run.exercise.name} {task}")
