"""What the class page shows at one time: an assignment, or the term's totals."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.common.text import clipped, count, listed
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import Assignment, ExerciseGrade, StudentGrade
from grader.intake.records import Person
from grader.reports import attention, wording
from grader.reports.attention import Concern
from grader.reports.causes import Causes
from grader.verdicts.results import points

BINS = 10
MOST_TITLES = 3
NOTHING, EXCUSED, UNMARKED = "–", "EX", "…"  # In place of a score.


@dataclass
class ScoreColumn:
    """Scores on some exercises, of those who handed in any: the absent would drag them down.

    A student with a lower maximum, being excused or unmarked in part, counts by their share.
    """

    label: str  # Short.
    title: str
    exercises: tuple[str, ...]  # Empty for an item.
    max_score: float
    weight: float = 1
    scores: list[float] = field(default_factory=list)

    def add(self, grade: StudentGrade) -> None:
        if not (grade.is_blank or grade.is_excused):
            self.scores.append(points(grade.scaled_to(self.max_score)))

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
    max_score: float
    scores: tuple[float | str, ...]  # By column.
    maxima: tuple[float, ...]  # Their own, by column.
    concerns: dict[Concern, str]
    notes: str

    @property
    def total(self) -> float | str:
        return EXCUSED if set(self.scores) == {EXCUSED} else self.score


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
        self.unmarked = 0  # How many students wait for a mark.
        self._policy = book.policy
        self._parts = {each.label: each.exercises for each in columns if each.exercises}

    def needing_attention(self) -> dict[Concern, list[TableRow]]:
        rows = sorted(
            (row for row in self.rows if row.concerns),
            key=lambda row: row.score / (row.max_score or 1),
        )
        found = {each: [row for row in rows if each in row.concerns] for each in Concern}
        return {concern: rows for concern, rows in found.items() if rows}

    def _add_row(
        self, grade: StudentGrade, scores: tuple[float | str, ...], maxima: tuple[float, ...]
    ) -> None:
        self.unmarked += bool(grade.waiting)
        self.total.add(grade)
        concerns = attention.concerns(grade, self._parts, self._policy)
        notes = attention.notes(grade, self._parts, self._policy, concerns)
        figures = (grade.score, grade.max_score, scores, maxima)
        self.rows.append(TableRow(grade.student, grade.page, *figures, concerns, notes))


class AssignmentView(View):
    def __init__(self, book: Gradebook, assignment: Assignment) -> None:
        every = [book.exercises[name] for name in assignment.exercises]
        labels = _numbers(list(book.exercises))
        columns = [
            ScoreColumn(labels[e.name], e.title, (e.name,), e.max_score, e.weight) for e in every
        ]
        columns += [
            ScoreColumn(each.question.name, clipped(each.question.text, 60), (), each.max_score)
            for each in book.items.values()
            if each.question.assignment == assignment.name
        ]
        super().__init__(book, assignment.name, _total(book, assignment), columns)
        self.is_declared = assignment.is_declared
        self.due = wording.when(assignment.due, book.policy) if assignment.due else ""
        self.causes = Causes()
        self.caveats: Counter[str] = Counter()  # How many students each holds for.
        self._tasks = {(e.name, task): TaskTally(e.name, task) for e in every for task in e.tasks}

    def add(self, grade: StudentGrade) -> None:
        grade = grade.on(self.total.exercises)
        cells = cells_of(grade)
        self._add_row(grade, cells, tuple(each.max_score for each in self.columns))
        for column, cell in zip(self.columns, cells, strict=True):
            if not isinstance(cell, str):
                column.scores.append(cell)
        own = {name: each for name, each in grade.exercises.items() if not each.excuse}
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
        total = ScoreColumn("Term", "The term so far", names, book.max_score(names))
        super().__init__(book, "", total, [_total(book, each) for each in assignments])

    def add(self, grade: StudentGrade) -> None:
        parts = [grade.on(each.exercises) for each in self.columns]
        cells = (EXCUSED if p.is_excused else NOTHING if p.is_blank else p.score for p in parts)
        self._add_row(grade, tuple(cells), tuple(each.max_score for each in parts))
        for column, part in zip(self.columns, parts, strict=True):
            column.add(part)


def cells_of(grade: StudentGrade) -> tuple[float | str, ...]:
    """For each exercise, and then each item."""
    cells: dict[str, float | str] = {
        name: EXCUSED if each.excuse else NOTHING if each.is_blank else each.score
        for name, each in grade.parts.items()
    }
    return tuple((cells | dict.fromkeys(grade.waiting, UNMARKED)).values())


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
    return ScoreColumn(label, title, names, book.max_score(names))


def _numbers(names: list[str]) -> dict[str, str]:
    """`03` for `03_logistic`, unless another exercise has that number too."""
    numbers = {name: name.partition("_")[0] for name in names}
    taken = Counter(numbers.values())
    return {name: number if taken[number] == 1 else name for name, number in numbers.items()}
