"""What the class page shows at one time: an assignment, or the term's totals."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from grader.common.text import count, listed
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import Assignment, ExerciseGrade, StudentGrade
from grader.intake.records import Person
from grader.reports import attention, wording
from grader.reports.attention import Concern
from grader.reports.causes import Causes
from grader.verdicts.results import points

BINS = 10
MOST_TITLES = 3


@dataclass
class ScoreColumn:
    """Scores on some exercises, of those who handed in any: the absent would drag them down."""

    label: str  # Short.
    title: str
    exercises: tuple[str, ...]
    max_score: float
    weight: float = 1
    scores: list[float] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return min(points(statistics.fmean(self.scores or [0]), 1), self.max_score)

    @property
    def median(self) -> float:
        return points(statistics.median(self.scores or [0]))

    def histogram(self) -> list[int]:
        """Students in each tenth of the points. The last bin includes full marks."""
        shares = (round(BINS * score / (self.max_score or 1), 6) for score in self.scores)
        bins = Counter(min(int(share), BINS - 1) for share in shares)
        return [bins[index] for index in range(BINS)]


class TableRow(NamedTuple):
    student: Person
    page: str
    score: float
    scores: tuple[float | None, ...]  # By column. None where nothing was handed in.
    concerns: dict[Concern, str]
    notes: str


@dataclass
class TaskTally:
    exercise: str
    name: str
    attempts: int = 0
    misses: int = 0
    earned: float = 0  # The sum of each attempt's share of the points.


class View:
    """A table of the students, with a total and its parts."""

    is_term = False

    def __init__(
        self, book: Gradebook, key: str, total: ScoreColumn, columns: list[ScoreColumn]
    ) -> None:
        self.key = key  # In the page's address.
        self.total = total
        self.columns = columns
        self.rows: list[TableRow] = []
        self._policy = book.policy
        self._parts = {each.label: each.exercises for each in columns}

    def needing_attention(self) -> dict[Concern, list[TableRow]]:
        rows = sorted((row for row in self.rows if row.concerns), key=lambda row: row.score)
        found = {each: [row for row in rows if each in row.concerns] for each in Concern}
        return {concern: rows for concern, rows in found.items() if rows}

    def _add_row(self, grade: StudentGrade, scores: tuple[float | None, ...]) -> None:
        score = grade.total(grade.exercises)[0]
        if not grade.is_blank(grade.exercises):
            self.total.scores.append(score)
        for column, each in zip(self.columns, scores, strict=True):
            if each is not None:
                column.scores.append(each)
        concerns = attention.concerns(grade, self._parts, self._policy)
        notes = attention.notes(grade, self._parts, self._policy, concerns)
        self.rows.append(TableRow(grade.student, grade.page, score, scores, concerns, notes))


class AssignmentView(View):
    def __init__(self, book: Gradebook, assignment: Assignment) -> None:
        every = [book.exercises[name] for name in assignment.exercises]
        labels = _numbers(list(book.exercises))
        columns = [
            ScoreColumn(labels[e.name], e.title, (e.name,), e.max_score, e.weight) for e in every
        ]
        super().__init__(book, assignment.name, _total(book, assignment), columns)
        self.is_declared = assignment.is_declared
        self.due = wording.when(assignment.due, book.policy) if assignment.due else ""
        self.causes = Causes()
        self.caveats: Counter[str] = Counter()  # How many students each holds for.
        self._tasks = {(e.name, task): TaskTally(e.name, task) for e in every for task in e.tasks}

    def add(self, grade: StudentGrade) -> None:
        own = {name: grade.exercises[name] for name in self.total.exercises}
        scores = tuple(None if each.is_blank else each.score for each in own.values())
        self._add_row(replace(grade, exercises=own), scores)
        self.caveats.update(dict.fromkeys(filter(None, map(lateness_caveat, own.values())), 1))
        for exercise, each in own.items():
            for name, task in each.attempt.tasks.items() if each.attempt else ():
                tally = self._tasks[exercise, name]
                tally.attempts += 1
                tally.earned += task.score / task.max_score
                if task.status != "passed":
                    tally.misses += 1
                    self.causes.add(grade.student.id, exercise, name, task)

    def hardest_tasks(self) -> list[TaskTally]:
        """By how many missed them, so that one student's extra work does not lead the list."""
        missed = [task for task in self._tasks.values() if task.misses]
        return sorted(missed, key=lambda task: (-task.misses, task.earned / task.attempts))


class TermView(View):
    is_term = True

    def __init__(self, book: Gradebook, assignments: list[Assignment]) -> None:
        names = tuple(book.exercises)
        total = ScoreColumn("Term", "The term so far", names, _most(book, names))
        super().__init__(book, "", total, [_total(book, each) for each in assignments])

    def add(self, grade: StudentGrade) -> None:
        parts = (each.exercises for each in self.columns)
        self._add_row(grade, tuple(None if grade.is_blank(p) else grade.total(p)[0] for p in parts))


def lateness_caveat(grade: ExerciseGrade) -> str:
    """What to know when the download does not say when the work came."""
    basis, late, days, percent = grade.lateness
    if basis == "nothing":
        return "The download records no time or late flag, so no penalty applies"
    if basis == "flag" and late:
        return "The LMS gives only a late flag, with no time, " + (
            f"which counts as {count(days, 'day')}"
            if percent
            else "so no penalty applies unless late.flag_days is set"
        )
    if basis == "flag" and grade.extension and grade.attempt and grade.attempt.flagged:
        return "An extension lifts the LMS's late flag, which has no time to check against it"
    return ""


def _total(book: Gradebook, assignment: Assignment) -> ScoreColumn:
    names, every = assignment.exercises, list(book.exercises)
    numbers, start = _numbers(every), every.index(names[0])
    if assignment.is_declared:
        label = assignment.name
    elif len(names) > 2 and names == tuple(every[start : start + len(names)]):
        label = f"{numbers[names[0]]}–{numbers[names[-1]]}"
    else:
        label = "+".join(numbers[name] for name in names)
    titles = [book.exercises[name].title for name in names]
    title = listed(titles) if len(names) <= MOST_TITLES else count(len(names), "exercise")
    return ScoreColumn(label, title, names, _most(book, names))


def _most(book: Gradebook, names: Sequence[str]) -> float:
    return points(sum(book.exercises[n].weight * book.exercises[n].max_score for n in names))


def _numbers(names: list[str]) -> dict[str, str]:
    """`03` for `03_logistic`, unless another exercise has that number too."""
    numbers = {name: name.partition("_")[0] for name in names}
    taken = Counter(numbers.values())
    return {name: number if taken[number] == 1 else name for name, number in numbers.items()}
