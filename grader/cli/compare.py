"""Cross-validate your finished models on a table, beside scikit-learn's."""

import time
import warnings
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from grader.common.console import plain_console
from grader.common.errors import KataError, UsageError
from grader.comparison.problem import Problem, sample_problem
from grader.comparison.reading import Choices, read_problem
from grader.course.work import editable_course

_MARKS = {"point": ".", "comma": ","}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("table", nargs="?", type=Path, metavar="TABLE.csv", help="default: wines, or diabetes")
    add("--target", metavar="COLUMN", help="what to predict")
    add("--kind", choices=("classification", "regression"), help="default: as the target shows")
    add("--score", metavar="NAME", help="a scikit-learn scorer (default: accuracy, or r2)")
    add("--seconds", type=float, default=45.0, help="the time for all the models (default: 45)")
    add("--rows", type=int, help="the most that a model learns from in a fold")
    add("--save", type=Path, metavar="FILE", help="the plot (default: my_comparison.png)")
    add("--drop", action="append", default=[], metavar="COLUMN", help="leave a column out")
    add("--keep", action="append", default=[], metavar="COLUMN", help="use one that looks like ids")
    add("--missing", action="append", default=[], metavar="TEXT", help="means an empty cell")
    add("--decimal", choices=_MARKS, help="the decimal mark, where the table leaves it open")


def run(arguments: Namespace) -> int:
    start, course, seconds = time.monotonic(), editable_course(), arguments.seconds
    picture = arguments.save or course.root / "my_comparison.png"
    _check_options(arguments, picture)
    problem = _users_problem(arguments)  # Before the slow imports, so that questions come at once.
    from grader.comparison import report
    from grader.comparison.contest import Contest, Entrants

    entrants, console = Entrants(course), plain_console()
    problem = problem or sample_problem(arguments.kind or entrants.commoner_kind())
    contest = Contest(entrants, problem, arguments.score, arguments.rows)
    print(*report.introduction(problem), "", sep="\n", flush=True)
    with report.progress(contest, start + seconds) as announce:
        contest.run(start, seconds, announce)
    if has_results := bool(report.ranked(contest)):
        console.print(report.table(contest), "")
    for remark in report.remarks(contest, seconds):
        print(remark)
    if not has_results:
        other = "" if arguments.table else " For the other table, change --kind."
        raise KataError(f"None of your models has a score for this {problem.kind}.{other}")
    from grader.comparison.chart import save_chart

    with warnings.catch_warnings(action="ignore"):  # The font may lack a letter of the title.
        save_chart(contest, picture)
    print(f"Saved {picture}")
    return 0


def _check_options(arguments: Namespace, picture: Path) -> None:
    if picture.suffix.lower() not in (".png", ".pdf", ".svg") or not picture.parent.is_dir():
        raise UsageError(f"--save takes a .png, .pdf or .svg in an existing folder, not {picture}.")
    if not 0 < arguments.seconds < 1e6:
        raise UsageError("--seconds must be above 0, and below a million.")
    if arguments.rows is not None and arguments.rows < 10:
        raise UsageError("--rows must be at least 10.")


def _users_problem(arguments: Namespace) -> Problem | None:
    choices = Choices(
        arguments.target,
        decimal=_MARKS.get(arguments.decimal),
        missing=tuple(arguments.missing),
        drop=tuple(arguments.drop),
        keep=tuple(arguments.keep),
    )
    if arguments.table:
        return read_problem(arguments.table, replace(choices, kind=arguments.kind))
    if choices != Choices(None):
        raise UsageError("Name the table too: `grader compare TABLE.csv --target COLUMN`.")
    return None
