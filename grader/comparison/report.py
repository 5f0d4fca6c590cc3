"""A comparison in the terminal: its progress, its table, and what the reader should know."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.common.text import count, some
from grader.comparison.contest import Contest
from grader.comparison.problem import FOLDS, MOST_TESTED, Problem
from grader.comparison.standings import Contender, Measurement, Pairing
from grader.comparison.worker import ModelRun, Order

_SECONDS_BETWEEN_LINES = 5


def introduction(problem: Problem) -> list[str]:
    n_rows, n_columns = problem.X.shape
    size = f"{count(n_rows, 'row')} and {count(n_columns, 'column')}"
    classes = f", {len(set(problem.y))} classes" * (problem.kind == "classification")
    return [f"Predicting {problem.title} from {size} ({problem.kind}{classes}).", *problem.notes]


@contextmanager
def progress(contest: Contest, deadline: float) -> Iterator[Callable[[list[Order]], None]]:
    """One line that changes on a terminal, and elsewhere a line every few seconds."""
    console, due = Console(stderr=True), 0.0

    def announce(running: list[Order]) -> None:
        nonlocal due
        scored = sum(each.result is not None for each in contest.contenders)
        doing = [
            f"{each.name} on {each.rows:,} rows"
            if isinstance(each, ModelRun)
            else f"checking {each.name}"
            for each in running
        ]
        line = f"{scored} of {len(contest.contenders)} scored, "
        line += (
            f"at most {deadline - time.monotonic():.0f} s to go: {', '.join(doing) or 'starting'}"
        )
        status.update(Text(line, no_wrap=True))
        if not console.is_terminal and time.monotonic() >= due:
            print(line, file=sys.stderr, flush=True)
            due = time.monotonic() + _SECONDS_BETWEEN_LINES

    with console.status("") as status:
        yield announce


def ranked(contest: Contest) -> list[tuple[Contender, Pairing]]:
    scored = [(each, each.result) for each in contest.contenders if each.result]
    return sorted(scored, key=lambda pair: -pair[1].yours.score)


def table(contest: Contest) -> Table:
    table = Table(box=None, pad_edge=False, collapse_padding=True, padding=(0, 1))
    table.add_column(f"\n{contest.score}, over {FOLDS} folds", overflow="fold")
    for heading in ("\nyours", "scikit-\nlearn's", "\nrows", "your\nms", "their\nms"):
        table.add_column(heading, justify="right", no_wrap=True)
    for contender, (rows, yours, theirs) in ranked(contest):
        times = (f"{1000 * each.seconds:,.0f}" for each in (yours, theirs))
        table.add_row(contender.label, _score(yours), _digits(theirs.score), f"{rows:,}", *times)
    table.add_row(baseline_name(contest), _score(contest.baseline))
    return table


def baseline_name(contest: Contest) -> str:
    guess = {"classification": "commonest class", "regression": "mean"}[contest.problem.kind]
    return f"Baseline: {guess}"


def remarks(contest: Contest, seconds: float) -> Iterator[str]:
    scored, problem = ranked(contest), contest.problem
    if any(each.makes_features for each, _ in scored):
        yield "* Its output is the input of scikit-learn's linear model."
    if fewer := [result.rows for _, result in scored if result.rows < problem.most_rows]:
        yield (
            f"Sampled: {count(len(fewer), 'model')} learned from fewer than the "
            f"{problem.most_rows:,} rows of a fold, and scikit-learn's from the same ones."
        )
    if any(result.rows < contest.rows and not each.failure for each, result in scored):
        yield (
            f"That is what {seconds:g} s allowed{' on the first run' * contest.is_rerun}. "
            "Give more time with --seconds, or the same rows to all with --rows."
        )
    if scored and len(problem.y) > MOST_TESTED:
        yield f"Sampled: every model is tested on the same {MOST_TESTED:,} rows."
    yield from (each.failure for each in contest.contenders if each.failure)
    if slow := [each.name for each in contest.contenders if not (each.result or each.failure)]:
        yield f"No result in {seconds:g} s, even on few rows: {some(slow, 30)}. Raise --seconds."
    yield from contest.entrants.obstacles
    if unbegun := contest.entrants.of(problem.kind, begun=False):
        yield f"Still to write: {some(unbegun)}."


def _score(measurement: Measurement) -> str:
    return f"{_digits(measurement.score)} ± {_digits(measurement.spread)}"


def _digits(value: float) -> str:
    return f"{value:z.3f}" if abs(value) < 1000 else f"{value:.3g}"
