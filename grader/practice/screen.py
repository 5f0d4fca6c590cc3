"""What `status` and `watch` print."""

import textwrap
from collections.abc import Sequence
from functools import partial

from rich.console import Console
from rich.text import Text

from grader.common.text import printable
from grader.course.notices import changed_figure, notice
from grader.course.work import place_of
from grader.practice.status import ExerciseStatus, next_up
from grader.practice.written import WrittenWork
from grader.verdicts.rows import COLOURS, TaskRow, render_failure, render_rows
from grader.verdicts.sentences import medium_of

_BAR = 30
ALL_DONE = "Every visible check passes. Hand in your work with `grader submit`."


def print_status(console: Console, statuses: Sequence[ExerciseStatus]) -> None:
    for status in statuses:
        console.print(_heading(status))
        for state, colour in COLOURS.items():
            if names := status.progress.named(state):
                lines = textwrap.wrap(", ".join(names), max(console.width - 10, 30))
                row = Text.assemble((f"  {state:<8}", colour), ("\n" + " " * 10).join(lines))
                console.print(row, soft_wrap=True)
    written = WrittenWork([status.exercise for status in statuses])
    for line in written.lines():
        console.print(line, soft_wrap=True)
    for status in statuses:
        print_notices(console, notice(status.exercise), *changed_figure(status.exercise))
    console.print(Text("\n") + progress_bar(statuses))
    if (current := next_up(statuses)) is None:
        unanswered = next(written.unanswered(), "")
        console.print(f"Next: {unanswered}" if unanswered else ALL_DONE, soft_wrap=True)
        return
    name = current.exercise.name
    console.print(what_next(current), soft_wrap=True)
    if current.progress.failure:
        console.print(f"See why with `pytest exercises/{name}`.")
    console.print(f"Stuck? grader hint {name}")


def print_exercise(console: Console, status: ExerciseStatus) -> None:
    progress, medium = status.progress, medium_of(status.path.name)
    console.print(_heading(status))
    rows = render_rows(
        [TaskRow.practised(each, medium) for each in progress.tasks], colour=True, indent="  "
    )
    console.print(Text.from_ansi(rows), soft_wrap=True)
    if progress.failure:
        failure = render_failure(progress.failure, partial(place_of, status.path), medium)
        console.print(f"\n{failure}", soft_wrap=True)
    if progress.next_task:
        console.print(f"\n{what_next(status)}", soft_wrap=True)


def print_notices(console: Console, *notices: str) -> None:
    for text in filter(None, notices):
        console.print(f"\n{text}", style="yellow", soft_wrap=True)


def progress_bar(statuses: Sequence[ExerciseStatus]) -> Text:
    done = sum(len(each.progress.named("done")) for each in statuses)
    total = sum(len(each.progress.tasks) for each in statuses)
    filled = _BAR * done // total
    bar = ("#" * filled, "green"), ("-" * (_BAR - filled), "dim")
    return Text.assemble("[", *bar, f"] {done} of {total} tasks")


def what_next(status: ExerciseStatus) -> str:
    task, name = status.progress.next_task, status.exercise.name
    if status.progress.failure:
        return f"Next: fix {task} in {status.place}."
    if status.is_started or status.path.suffix == ".ipynb":
        return f"Next: write {task} in {status.place}."
    return f"Next: write {task} in {status.place}. For the lesson, run `grader read {name}`."


def _heading(status: ExerciseStatus) -> Text:
    exercise, tally = status.exercise, status.progress.tally
    if status.path not in (exercise.work, exercise.notebook):
        tally += f", in {printable(status.path.name)}"
    return Text.assemble((exercise.name, "bold"), f"  {exercise.manifest.title}: {tally}")
