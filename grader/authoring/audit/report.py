"""The findings of an audit, and their table."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rich import box
from rich.table import Table

from grader.common.console import plain_console
from grader.common.text import count

_COLUMNS = {
    "right": "right\naccepted",
    "empty": "empty\nearn 0",
    "mistakes": "mistakes\ncaught",
    "visible": "caught\nlocally",
    "mutants": "mutants\nkilled",
}
_MAX_PROBLEMS_SHOWN = 40


@dataclass
class AuditReport:
    exercise: str
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What format 2 would count as problems.
    tried: Counter[str] = field(default_factory=Counter)
    held: Counter[str] = field(default_factory=Counter)
    equivalents: dict[str, str] = field(default_factory=dict)
    share_of_time: float = 0.0
    slowest: str = ""

    def count(self, column: str, holds: bool, problem: str = "") -> None:
        self.tried[column] += 1
        self.held[column] += holds
        if problem and not holds:
            self.problems.append(problem)


def show(reports: Sequence[AuditReport], list_equivalents: bool) -> None:
    table = Table("exercise", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in (*_COLUMNS.values(), "equi-\nvalent", "time\nused", ""):
        table.add_column(heading, justify="right")
    total = AuditReport("all")
    for report in reports:
        table.add_row(*_cells(report), style="red" if report.problems else None)
        total.tried += report.tried
        total.held += report.held
        total.problems += report.problems
        total.equivalents |= {
            f"{report.exercise} {name}": why for name, why in report.equivalents.items()
        }
        total.share_of_time = max(total.share_of_time, report.share_of_time)
    if len(reports) > 1:
        table.add_row(*_cells(total), style="bold")
    console = plain_console()
    console.width = max(console.width, 110)  # A wrapped line reads better than a cut number.
    console.print(table)

    for name, reason in total.equivalents.items() if list_equivalents else ():
        print(f"\n{name}\n    is equivalent: {reason}")
    for report in reports:
        if report.notes:
            found = count(len(report.notes), "problem")
            print(
                f"\n{report.exercise}: with `format = 2` in exercise.toml, the audit finds {found}."
            )
        if report.problems:
            print(f"\n{report.exercise}:")
        for problem in report.problems[:_MAX_PROBLEMS_SHOWN]:
            print("  -", textwrap.indent(problem, "    ").lstrip())
        if (more := len(report.problems) - _MAX_PROBLEMS_SHOWN) > 0:
            print(f"  and {more} more")


def _cells(report: AuditReport) -> list[str]:
    counts = [f"{report.held[column]}/{report.tried[column]}" for column in _COLUMNS]
    verdict = "FAILED" if report.problems else "ok"
    return [
        report.exercise,
        *counts,
        str(len(report.equivalents)),
        f"{report.share_of_time:.0%}",
        verdict,
    ]
