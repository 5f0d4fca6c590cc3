"""The class at a glance, gathered in one pass over its grades, for the page and the terminal."""

from collections import defaultdict
from typing import NamedTuple

from grader.common.text import some
from grader.gradebook.book import Gradebook
from grader.gradebook.grades import StudentGrade
from grader.intake.records import Person
from grader.reports import wording
from grader.reports.views import AssignmentView, TermView, cells_of, lateness_caveat
from grader.verdicts.results import points


class StudentRow(NamedTuple):
    student: Person
    score: float
    max_score: float
    scores: tuple[float | str, ...]  # By exercise, and then by item.
    remarks: list[str]
    concern: bool  # Whether they need attention in the current assignment.


class Move(NamedTuple):
    student: Person
    exercise: str
    before: float
    after: float


class Overview:
    def __init__(self, book: Gradebook, notices: list[str], origin: str, graded: int) -> None:
        self.folder = book.folder
        self.policy = book.policy
        self.policy_path = book.policy_path
        self.exercises = book.exercises
        self.parts = [*book.exercises, *book.items]
        self._items, self._read_again = book.items, book.command("marks", "read", "--replace")
        self.origin = origin
        self.graded = graded  # How many files this run had to grade.
        self.files = 0
        self.rows: list[StudentRow] = []
        self.moves: list[Move] = []
        self.problems: list[str] = []
        self.unsettled = [each.text for each in book.unsettled]
        self.general_notices = [*notices, *book.download_remarks(), *_unused_exceptions(book)]
        self._listed: dict[str, list[str]] = defaultdict(list)

        assignments = book.assignments()
        self.views: list[AssignmentView | TermView] = [AssignmentView(book, a) for a in assignments]
        self.current = self.views[assignments.index(book.current_assignment())]
        if len(assignments) > 1:
            self.views.append(TermView(book, assignments))
        self.max_score = self.views[-1].total.max_score

    def add(self, grade: StudentGrade, before: dict[str, float]) -> StudentRow:
        student, who = grade.student, str(grade.student)
        for view in self.views:
            view.add(grade)
        for name, score in grade.final_scores.items():
            if before.get(name, score) != score:
                self.moves.append(Move(student, name, before[name], score))
        self.files += sum(bool(each.attempt) for each in grade.exercises.values())
        for name, item in grade.waiting.items():
            self._listed[f"{name} is {wording.WAITING[item.state]}"].append(who)
        for name, item in grade.items.items():
            rubric = {key: points(amount) for key, amount in self._items[name].rubric.items()}
            if item.mark and not item.mark.deductions.items() <= rubric.items():
                advice = f"To apply the rubric as it is now, run `{self._read_again}`"
                self._listed[f"{name} has marks by an earlier rubric. {advice}"].append(who)
        current = grade.on(self.current.total.exercises)
        timing = [
            lateness_caveat(e) or "Late" * e.lateness.late for e in current.exercises.values()
        ]
        timing += ["Late" for e in current.items.values() if e.lateness.late and not any(timing)]
        for what in dict.fromkeys(filter(None, timing)):
            self._listed[f"{self.current.total.label}: {what}"].append(who)
        self.problems += [f"{who}: {text}" for text in current.problems]
        if grade.is_blank and not (grade.problems or grade.is_excused):
            self._listed["Handed in nothing"].append(who)
        if grade.on_roster is False:
            self._listed["Not on the roster"].append(who)

        remarks = wording.staff_remarks(grade, self.policy)
        score, concern = self.views[-1].rows[-1].score, bool(self.current.rows[-1].concerns)
        self.rows.append(
            StudentRow(student, score, grade.max_score, cells_of(grade), remarks, concern)
        )
        return self.rows[-1]

    @property
    def notices(self) -> list[str]:
        listed = [f"{what} ({len(who):,}): {some(who)}." for what, who in self._listed.items()]
        return [*self.general_notices, *listed]

    @property
    def mean(self) -> float:
        return self.views[-1].total.mean

    @property
    def median(self) -> float:
        return self.views[-1].total.median

    def scores_on(self, exercise: str) -> list[float]:
        column = list(self.exercises).index(exercise)
        return [score for row in self.rows if not isinstance(score := row.scores[column], str)]


def _unused_exceptions(book: Gradebook) -> list[str]:
    """A mistyped id must not quietly cost a student their extension."""
    named = {each.student for kind in book.policy.exceptions.values() for each in kind}
    found = []
    for student in sorted(named - {each.id for each in book.students()}):
        meant = [each.id for each in book.lookup(student)]
        found.append(
            f"The policy has an exception for {student!r}, but no student has that id."
            + (f" Did you mean {some(meant)}?" if meant else "")
        )
    return found
