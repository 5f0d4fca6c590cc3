"""A task as people see it, the same in a terminal, a notebook, a page and on Gradescope."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygments.console import colorize

from grader.common.text import clipped, printable, tabulate
from grader.verdicts.progress import Failure, State, TaskProgress
from grader.verdicts.results import Status, TaskResult, points
from grader.verdicts.sentences import Medium, say

LABELS: dict[Status, str] = {
    "passed": "Passed",
    "partial": "Partly right",
    "failed": "Wrong result",
    "error": "Error",
    "timeout": "Too slow",
    "todo": "Not written",
    "missing": "Not handed in",
}
COLOURS: dict[State, str] = {"done": "green", "broken": "red", "to do": "yellow"}
_MOST_PRINTED_LINES = 10


class TaskRow(NamedTuple):
    task: str
    label: str
    colour: str
    score: str = ""
    cause: str = ""
    advice: str = ""
    example: str = ""  # A failing call, on several lines.

    @classmethod
    def practised(cls, progress: TaskProgress, medium: Medium = "text") -> "TaskRow":
        task, state, verdicts = progress
        return cls(task, state, COLOURS[state], cause=say(verdicts, medium))

    @classmethod
    def graded(cls, task: str, result: TaskResult, medium: Medium = "text") -> "TaskRow":
        colour = "green" if result.status == "passed" else "yellow" if result.score else "red"
        score = f"{points(result.score, 4)} / {points(result.max_score, 4)}"
        cause, advice = say(result.verdicts, medium), say([result.advice], medium)
        return cls(
            task,
            LABELS[result.status],
            colour,
            score,
            cause,
            advice,
            _example(task, result.example, medium),
        )

    @property
    def message(self) -> str:
        return f"{self.cause} {self.advice}".strip()


def _example(task: str, failure: Failure | None, medium: Medium) -> str:
    return printable(tabulate(example_facts(task, failure, medium))) if failure else ""


def example_facts(task: str, failure: Failure, medium: Medium) -> list[tuple[str, str]]:
    rerun = f'kata.check("{task}")' if medium in ("notebook", "notebook page") else failure.rerun
    return [*failure.facts, ("to run it", rerun)]


def render_rows(rows: Sequence[TaskRow], *, colour: bool = False, indent: str = "") -> str:
    label_width = max([len("broken"), *(len(row.label) for row in rows)])
    task_width = max((len(row.task) for row in rows), default=0)
    lines = []
    for row in rows:
        label = row.label.ljust(label_width)
        cells = (row.task.ljust(task_width), row.score, printable(row.message))
        line = "  ".join([colorize(row.colour, label) if colour else label, *filter(None, cells)])
        lines.append(indent + line.rstrip())
        if row.example:
            lines.append(textwrap.indent(row.example, f"{indent}  "))
    return "\n".join(lines)


def render_failure(
    failure: Failure, place_of: Callable[[int], str], medium: Medium = "text"
) -> str:
    """`place_of` says where the student finds a line, as in `logistic.py:24`."""
    facts = list(failure.facts)
    if failure.cause:
        facts.append(("problem", say([failure.cause], medium)))
    if failure.quote:
        facts.append(("your code", f"{place_of(failure.quote[0])}:  {failure.quote[1]}"))
    if lines := failure.printed.splitlines():
        rest = "... (and more)" if medium == "notebook" else "... (pytest -s shows it all)"
        more = [rest] * (len(lines) > _MOST_PRINTED_LINES)
        facts.append(("printed", "\n".join([*map(clipped, lines[:_MOST_PRINTED_LINES]), *more])))
    advice = textwrap.indent(textwrap.fill(say([failure.advice], medium), 86), "  ")
    return "\n\n".join(filter(None, (failure.check, tabulate(facts, indent="  "), advice)))
