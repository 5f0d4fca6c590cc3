"""The class at a glance, gathered in one pass over its grades, for the page and the terminal."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.common.text import count, some
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import ExerciseGrade, StudentGrade
from grader.intake.records import Person
from grader.reports import wording
from grader.verdicts.results import points
from grader.verdicts.rows import LABELS
from grader.verdicts.sentences import say

BINS = 10
STRUGGLING = 0.5  # Under this share of the points, a student needs attention.


class StudentRow(NamedTuple):
    student: Person
    page: str
    score: float
    scores: tuple[float | None, ...]  # By exercise. None where nothing was handed in.
    remarks: list[str]
    concern: str  # Why they need attention, if they do.
    urgency: int  # Lowest first.


class Move(NamedTuple):
    student: Person
    exercise: str
    before: float
    after: float


@dataclass
class TaskTally:
    exercise: str
    name: str
    attempts: int = 0
    passes: int = 0
    earned: float = 0  # The sum of each attempt's share of the points.

    @property
    def mean(self) -> float:
        return self.earned / self.attempts


@dataclass
class CommonMistake:
    exercise: str
    advice: str
    students: int = 0
    tasks: Counter[str] = field(default_factory=Counter)


class Overview:
    def __init__(self, book: Gradebook, notices: list[str], origin: str, graded: int) -> None:
        self.folder = book.folder
        self.policy = book.policy
        self.policy_path = book.policy_path
        self.exercises = book.exercises
        self.origin = origin
        self.graded = graded  # How many files this run had to grade.
        self.files = 0
        self.max_score = 0.0
        self.rows: list[StudentRow] = []
        self.moves: list[Move] = []
        self.problems: list[str] = []
        self._notices = [*notices, *book.download_remarks(), *_unused_exceptions(book)]
        self._tasks: dict[tuple[str, str], TaskTally] = {}
        self._mistakes: dict[tuple[str, str], CommonMistake] = {}
        self._listed: dict[str, list[str]] = defaultdict(list)

    def add(self, grade: StudentGrade, before: dict[str, float]) -> StudentRow:
        student = grade.student
        score, self.max_score = grade.total(grade.exercises)
        for name, each in grade.exercises.items():
            if before.get(name, each.score) != each.score:
                self.moves.append(Move(student, name, before[name], each.score))
            if each.attempt:
                self.files += 1
                self._count_tasks(name, each)
                self._list_lateness(student, name, each)
        self.problems += [f"{wording.who(student)}: {text}" for text in grade.problems]
        scores = tuple(None if each.is_blank else each.score for each in grade.exercises.values())
        missing = [name for name, each in grade.exercises.items() if each.is_blank and each.weight]
        absent = all(each is None for each in scores) and not grade.problems
        if absent:
            self._listed["Handed in nothing"].append(wording.who(student))
        if grade.on_roster is False:
            self._listed["Not on the roster"].append(wording.who(student))

        concerns = [
            " ".join(grade.problems),
            "Not on the roster." if grade.on_roster is False else "",
            "Handed in nothing." if absent else "",
            f"No work on {some(missing, 3)}." if missing else "",
            _struggle(grade) if score < STRUGGLING * self.max_score else "",
        ]
        urgency, concern = next(((i, text) for i, text in enumerate(concerns) if text), (0, ""))
        remarks = wording.staff_remarks(grade, self.policy)
        self.rows.append(StudentRow(student, grade.page, score, scores, remarks, concern, urgency))
        return self.rows[-1]

    @property
    def notices(self) -> list[str]:
        listed = [f"{what} ({len(who):,}): {some(who)}." for what, who in self._listed.items()]
        return [*self._notices, *listed]

    @property
    def totals(self) -> list[float]:
        """Of those who handed in anything: the absent would only drag the figures down."""
        return [row.score for row in self.rows if any(each is not None for each in row.scores)]

    @property
    def mean(self) -> float:
        return points(statistics.fmean(self.totals or [0]), 1)

    @property
    def median(self) -> float:
        return points(statistics.median(self.totals or [0]))

    def histogram(self) -> list[int]:
        """Students in each tenth of the points. The last bin includes full marks."""
        shares = (round(BINS * total / (self.max_score or 1), 6) for total in self.totals)
        bins = Counter(min(int(share), BINS - 1) for share in shares)
        return [bins[index] for index in range(BINS)]

    def scores_on(self, exercise: str) -> list[float]:
        column = list(self.exercises).index(exercise)
        return [score for row in self.rows if (score := row.scores[column]) is not None]

    def hardest_tasks(self) -> list[TaskTally]:
        missed = [task for task in self._tasks.values() if task.passes < task.attempts]
        return sorted(missed, key=lambda task: (task.passes / task.attempts, task.mean))

    def commonest_mistakes(self) -> list[CommonMistake]:
        return sorted(self._mistakes.values(), key=lambda mistake: -mistake.students)

    def needing_attention(self) -> list[StudentRow]:
        rows = [row for row in self.rows if row.concern]
        return sorted(rows, key=lambda row: (row.urgency, row.score))

    def _count_tasks(self, exercise: str, grade: ExerciseGrade) -> None:
        made = set()
        for name, task in grade.tasks.items():
            key = (exercise, name)
            tally = self._tasks.get(key) or self._tasks.setdefault(key, TaskTally(*key))
            tally.attempts += 1
            tally.earned += task.score / task.max_score
            if task.status == "passed":
                tally.passes += 1
            elif task.status != "todo":
                advice = say([task.advice]) or f"{LABELS[task.status]} in `{name}`."
                mistake = self._mistakes.setdefault(
                    (exercise, advice), CommonMistake(exercise, advice)
                )
                mistake.students += advice not in made
                mistake.tasks[name] += 1
                made.add(advice)

    def _list_lateness(self, student: Person, exercise: str, grade: ExerciseGrade) -> None:
        basis, late, _, percent = grade.lateness
        if basis == "nothing":
            what = "The download records no time or late flag, so no penalty applies"
        elif basis == "flag" and late:
            what = "The LMS gives only a late flag, with no time, " + (
                f"which counts as {count(grade.lateness.days, 'day')}"
                if percent
                else "so no penalty applies unless late.flag_days is set"
            )
        elif late:
            what = "Late"
        elif basis == "flag" and grade.extension and grade.attempt and grade.attempt.flagged:
            what = "An extension lifts the LMS's late flag, which has no time to check against it"
        else:
            return
        self._listed[f"{exercise}: {what}"].append(wording.who(student))


def _struggle(grade: StudentGrade) -> str:
    tasks = [task for each in grade.exercises.values() for task in each.tasks.values()]
    statuses = Counter(task.status for task in tasks if task.status != "passed")
    if not statuses:
        return "Under half marks."
    status, times = statuses.most_common(1)[0]
    return f"Under half marks. {LABELS[status]}: {times} of {len(tasks)} tasks."


def _unused_exceptions(book: Gradebook) -> list[str]:
    """A mistyped id must not quietly cost a student their extension."""
    named = {each.student for each in book.policy.extensions} | {
        each.student for each in book.policy.overrides
    }
    found = []
    for student in sorted(named - {each.id for each in book.students()}):
        meant = [each.id for each in book.lookup(student)]
        found.append(
            f"The policy has an extension or override for {student!r}, but no student has that id."
            + (f" Did you mean {some(meant)}?" if meant else "")
        )
    return found
