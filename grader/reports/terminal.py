"""What an instructor sees in the terminal: a progress bar, then a summary that fits a screen."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from rich import box
from rich.table import Table
from rich.text import Text

from grader.common.console import plain_console
from grader.common.text import count, one_line
from grader.reports.overview import Overview
from grader.verdicts.results import points

MOST_STUDENTS = 30
MOST_LINES = 12
MOST_COLUMNS = 4


class RunSummary(NamedTuple):
    """What one change of the gradebook came to."""

    overview: Overview
    heading: list[str]  # What was graded, and against what.
    unsettled: list[str]
    notices: list[str]  # Those that are for the terminal alone.


def print_summary(outcome: RunSummary) -> None:
    console, overview = plain_console(), outcome.overview

    def say(text: str = "", style: str = "") -> None:
        console.print(one_line(text), style=style, soft_wrap=True)

    def section(title: str, lines: Sequence[str], style: str = "bold") -> None:
        if lines:
            say()
            say(title, style)
        for line in lines[:MOST_LINES]:
            say(f"  {line}")
        if len(lines) > MOST_LINES:
            say(f"  … and {len(lines) - MOST_LINES:,} more, on the class page.", "dim")

    for line in outcome.heading:
        say(line)
    if overview.origin:
        say(f"Read {overview.origin}.")
    if overview.policy_path:
        say(f"Policy: {overview.policy_path}")
    rest = " The rest were unchanged, or copies." if overview.graded < overview.files else ""
    graded = f"Graded {count(overview.graded, 'file')}.{rest}"
    say(graded if overview.graded else "Graded 0 files: every result was up to date.")
    small = len(overview.rows) <= MOST_STUDENTS
    if small:
        console.print(_student_table(overview))
    if not small or len(overview.exercises) > MOST_COLUMNS:
        console.print(_exercise_table(overview))
    say(
        f"{count(len(overview.rows), 'student')}: mean {overview.mean} and median "
        f"{overview.median} of {overview.max_score}.",
        "bold",
    )
    moves = [
        f"{student}, {exercise}: {before} → {after}"
        for student, exercise, before, after in overview.moves
    ]
    section(f"{count(len(moves), 'score')} moved", moves)
    section("Unsettled, and left out of exports", outcome.unsettled, "bold red")
    others = [each for each in overview.problems if not each.endswith(tuple(outcome.unsettled))]
    section("Files that need a look", others, "bold yellow")
    section("Take note", [*outcome.notices, *overview.notices], "bold yellow")
    say()
    say(f"Open {overview.folder / 'class.html'}. Beside it: gradebook.csv, results.json, feedback/")


def _student_table(overview: Overview) -> Table:
    names = overview.parts if 1 < len(overview.parts) <= MOST_COLUMNS else []
    total = "Total" if overview.parts[1:] else overview.parts[0]
    table = _table("Student", *names, f"{total} / {overview.max_score}")
    for row in overview.rows:
        scores = map(str, row.scores[: len(names)])
        style = "green" if row.score >= row.max_score > 0 else "yellow" if row.concern else ""
        own = f" / {row.max_score}" * (row.max_score != overview.max_score)
        table.add_row(Text(one_line(str(row.student))), *scores, Text(f"{row.score}{own}", style))
    return table


def _exercise_table(overview: Overview) -> Table:
    table = _table("Exercise", "Handed in", "Full marks", "Mean", "Out of")
    for name, exercise in overview.exercises.items():
        scores = overview.scores_on(name)
        mean = points(statistics.fmean(scores), 1) if scores else "–"
        figures = (len(scores), scores.count(exercise.max_score), mean, exercise.max_score)
        table.add_row(name, *map(str, figures))
    return table


def _table(first: str, *figures: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column(first, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
