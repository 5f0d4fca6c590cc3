"""One student's feedback page. It is shown nothing secret, and nothing about anyone else."""

import hashlib
import html
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial

import msgspec

from grader.common.files import digest_of
from grader.common.text import printable
from grader.course.catalog import PACKAGE
from grader.course.files import files_below
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import ExerciseGrade, StudentGrade
from grader.reports import wording
from grader.reports.pages import template
from grader.source.answers import as_shown
from grader.verdicts.results import TaskResult, points
from grader.verdicts.rows import LABELS, TaskRow, example_facts
from grader.verdicts.sentences import medium_of

PREAMBLE = "<!doctype html><!-- ML Kata feedback "
MAX_LINES = 2000
MAX_LINE_LENGTH = 1000
EXCERPT_MARGIN = 2


def feedback_page(book: Gradebook, grade: StudentGrade) -> str:
    """A whole HTML document that needs no other file."""
    return first_line(book, grade) + template("feedback.html").render(
        course=book.policy.title,
        student=grade.student,
        whole=grade,
        score=grade.score,
        max_score=grade.max_score,
        assignments=_assignments(book, grade),
        unrounded=_unrounded,
        score_of=wording.score_of,
        questions={name: each.question for name, each in book.items.items()},
        answer_text=lambda source: as_shown(book.source(source)),
        exercises=book.exercises,
        grades=grade.exercises,
        refusals=_refusals(grade),
        sections=[
            (book.exercises[name], each, _listing(book, each))
            for name, each in grade.exercises.items()
        ],
        passed=LABELS["passed"],
        row_of=TaskRow.graded,
        medium_of=partial(medium_of, page=True),
        example_facts=example_facts,
        other_failures=_other_failures,
        lateness=wording.lateness,
        when=partial(wording.when, policy=book.policy),
    )


def first_line(book: Gradebook, grade: StudentGrade) -> str:
    """Holds a hash of all that the page shows, so a page on disk tells whether it is current."""
    titles = [(e.title, book.policy.assignment_of(name)) for name, e in book.exercises.items()]
    own = (grade.student, grade.parts, grade.extras)
    shown = (own, titles, book.items, book.policy.title, book.policy.time_zone)
    stamp = hashlib.sha256(_design() + msgspec.json.encode(shown)).hexdigest()[:24]
    return f"{PREAMBLE}{stamp} -->\n"


@cache
def _design() -> bytes:
    packages = (PACKAGE / "reports", PACKAGE / "verdicts")
    return digest_of(path for each in packages for path in files_below(each)).encode()


def _assignments(book: Gradebook, grade: StudentGrade) -> dict[str | None, list[str]]:
    """The exercises of each declared assignment, and under None the others."""
    found = defaultdict(list)
    for name in grade.exercises:
        found[book.policy.assignment_of(name)].append(name)
    return found


def _unrounded(value: float) -> str:
    """To go beside a score, if rounding changed it."""
    exact = points(value, 4)
    return "" if exact == points(value) else f"{exact}, rounded"


def _refusals(grade: StudentGrade) -> dict[str, list[str]]:
    """By exercise. Each is said wherever it may explain missing work, and otherwise once."""
    said = {text for each in grade.exercises.values() if not each.attempt for text in each.refused}
    found = {}
    for name, each in grade.exercises.items():
        found[name] = [text for text in each.refused if not (each.attempt and text in said)]
        said.update(each.refused)
    return found


def _other_failures(task: TaskResult) -> list[str]:
    named = {each.names[0] for each in task.verdicts if each.code == "check failed"}
    return [
        each.name for each in task.checks if each.outcome == "failed" and each.name not in named
    ]


def _listing(book: Gradebook, grade: ExerciseGrade) -> "CodeListing":
    faults = (task.line for task in grade.tasks.values() if task.line and task.status != "passed")
    return CodeListing(book.source(grade.attempt.source) if grade.attempt else "", faults)


class CodeListing:
    """A student's file as HTML. A template's loop over the lines would take ten times as long."""

    def __init__(self, source: str, marked: Iterable[int] = ()) -> None:
        source = source.replace("\r\n", "\n").replace("\r", "\n")
        self.lines = source.rstrip().split("\n")
        self.hidden_lines = max(0, len(self.lines) - MAX_LINES)
        self._marked = set(marked)

    def whole(self) -> str:
        return self._html(1, MAX_LINES, self._marked)

    def around(self, line: int) -> str:
        near = range(max(1, line - EXCERPT_MARGIN), min(line + EXCERPT_MARGIN, len(self.lines)) + 1)
        filled = [number for number in near if self.lines[number - 1].strip(' \t"')]
        return self._html(filled[0], filled[-1], {line}) if filled else ""

    def _html(self, first: int, last: int, marked: set[int]) -> str:
        lines = self.lines[first - 1 : last]
        if max(map(len, lines), default=0) > MAX_LINE_LENGTH:
            lines = [line[:MAX_LINE_LENGTH] + "…" * (len(line) > MAX_LINE_LENGTH) for line in lines]
        lines = html.escape(printable("\n".join(lines)), quote=False).split("\n")
        for number in marked:
            if 0 <= number - first < len(lines):
                lines[number - first] = f"<mark>{lines[number - first]}</mark>"
        body = "\n</span><span>".join(lines)
        return (
            f'<pre style="counter-reset: line {first - 1}"><code><span>{body}\n</span></code></pre>'
        )
