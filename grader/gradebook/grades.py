"""Final grades: what the suites found, with the policy applied. Every report shows these."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

import msgspec
from msgspec.structs import replace

from grader.gradebook.policy import Excuse, Extension, Lateness, Override
from grader.intake.records import Person
from grader.source.answers import Question
from grader.verdicts.results import ExerciseResult, points

Figure = int | float  # So that a stored 2 is not read as 2.0.
# "unread": the download was graded before the item was declared.
# "unreadable": the answer may be in a file that could not be read.
ItemState = Literal["marked", "unmarked", "review", "unread", "unreadable", "missing", "excused"]


class Assignment(msgspec.Struct, frozen=True):
    name: str  # As declared in course.toml, or else its exercises' names, joined by "+".
    exercises: tuple[str, ...]
    due: datetime | None  # None if it has none, or if its exercises have different ones.
    is_declared: bool


class Unsettled(msgspec.Struct, frozen=True):
    """Work that counts for nobody until the instructor says whose it is."""

    number: int
    sender: Person  # As the download has it. For a loose file, the id is its name.
    exercises: tuple[str, ...]  # Of its assignment.
    suspects: tuple[str, ...]  # Ids. Empty if it could be anyone's.
    text: str  # Why, and the commands that settle it.


class GradedExercise(msgspec.Struct, frozen=True):
    """An exercise as the gradebook knows it."""

    name: str
    title: str
    tasks: dict[str, float]  # Points by task.
    fingerprint: str
    max_score: float
    weight: float


class GradedItem(msgspec.Struct, frozen=True):
    """Something that staff mark by hand."""

    question: Question
    rubric: dict[str, float]
    scope: tuple[str, ...]  # Its assignment's exercises. It counts in a total of all of them.
    exercises: tuple[str, ...]  # Those that it is about.

    @property
    def max_score(self) -> float:
        return points(self.question.points)


class HandMark(msgspec.Struct, frozen=True, omit_defaults=True):
    score: Figure | None  # None if there is only a comment so far.
    place: str  # The sheet and line that it was read from. For the staff.
    deductions: dict[str, Figure] = {}
    comment: str = ""


class Answer(msgspec.Struct, frozen=True):
    """What is marked for an item. Identical ones have one key, and so one mark."""

    key: str
    sources: dict[str, int]  # By exercise, or under "" for a written one.
    mark: HandMark | None

    @property
    def score(self) -> float | None:
        return self.mark.score if self.mark else None


class Attempt(msgspec.Struct, frozen=True):
    """One file that was handed in, and what the suite found."""

    source: int  # `Gradebook.source` gives its text.
    digest: str
    filename: str
    submitted: datetime | None
    flagged: bool | None
    lms_id: str  # As that download gave it: Moodle's changes with every assignment.
    tasks: ExerciseResult
    upload: int = 0  # Canvas's file id.
    upload_name: str = ""  # The file or folder of the download that held it.
    extended: datetime | None = None  # By the LMS.
    group: tuple[str, ...] = ()  # The ids of the other members.
    role: str = ""  # "rival", "chosen" or "borrowed", as schema.sql explains.


class ExerciseGrade(msgspec.Struct, frozen=True):
    """`score` is final, and out of the exercise's own points. Weights apply only in totals."""

    score: float
    max_score: float
    weight: float
    earned: float  # The tasks' sum, before a late penalty or an override of the whole exercise.
    tasks: ExerciseResult
    attempt: Attempt | None  # None if nothing was handed in.
    due: datetime | None
    lateness: Lateness
    extension: Extension | None
    overrides: dict[str, Override]  # By task, or under "" for the whole exercise.
    excuse: Excuse | None = None  # With one, it is out of the student's total and its maximum.
    beat_later_attempt: bool = False
    rival: Attempt | None = None  # A file that came with `attempt`, and would score more.
    refused: tuple[str, ...] = ()  # Why some of their files could not be read. Fit for the student.
    # The rest are for the staff only.
    unsettled: tuple[str, ...] = ()  # Why this score is not final, and the commands that settle it.
    problems: tuple[str, ...] = ()  # What else needs a look.
    notes: tuple[str, ...] = ()

    @property
    def penalty(self) -> float:
        return 0 if "" in self.overrides else points(self.earned - self.score)

    @property
    def is_blank(self) -> bool:
        """Whether there is neither work nor an override behind the score."""
        return not (self.attempt or self.overrides)

    @property
    def has_file(self) -> bool:
        """Or an override. An answer that was looked for in vain is an attempt, but has none."""
        return bool(self.overrides or (self.attempt and self.attempt.filename))


class ItemGrade(ExerciseGrade, frozen=True, kw_only=True):
    """Its `score` means nothing while it `is_waiting`."""

    scope: tuple[str, ...]
    state: ItemState
    answers: tuple[Answer, ...]  # The one that counts, and then any that could count instead.
    earlier: HandMark | None  # Under review, that of the answer before.

    @property
    def is_waiting(self) -> bool:
        return self.state in ("unmarked", "review", "unread", "unreadable")

    @property
    def mark(self) -> HandMark | None:
        """An override takes its place, and one that waits for a rival's is not final."""
        answer = self.answers[0] if self.answers and not self.overrides else None
        is_final = answer and (self.state == "marked" or answer.score is None)
        return answer.mark if answer and is_final else None


class Extra(msgspec.Struct, frozen=True):
    """A bonus, or a comment with no points."""

    subject: str  # The exercise or assignment.
    scope: tuple[str, ...]  # It counts in a total of all these exercises.
    comment: str
    points: float = 0
    reason: str = ""  # For the staff.


class StudentGrade(msgspec.Struct, frozen=True):
    student: Person
    exercises: dict[str, ExerciseGrade]  # Every exercise of the gradebook, in course order.
    page: str  # The feedback page's file name, safe and unique on any system.
    on_roster: bool | None
    half_up: bool = True
    items: dict[str, ItemGrade] = {}
    extras: tuple[Extra, ...] = ()

    def on(self, names: Collection[str]) -> "StudentGrade":
        """These exercises, with the items and extras of what they make up."""
        if len(names) == len(self.exercises):
            return self
        chosen = {*names}
        return replace(
            self,
            exercises={name: self.exercises[name] for name in names},
            items={name: each for name, each in self.items.items() if {*each.scope} <= chosen},
            extras=tuple(each for each in self.extras if {*each.scope} <= chosen),
        )

    @property
    def parts(self) -> dict[str, ExerciseGrade]:
        return {**self.exercises, **self.items} if self.items else self.exercises

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text for each in self.parts.values() for text in each.notes))

    @property
    def problems(self) -> tuple[str, ...]:
        """All that is unsettled, was refused or otherwise needs a look."""
        found = (t for e in self.parts.values() for t in (*e.unsettled, *e.refused, *e.problems))
        return tuple(dict.fromkeys(found))

    @property
    def is_blank(self) -> bool:
        return not self.bonus and all(each.is_blank for each in self.parts.values())

    @property
    def is_group_work(self) -> bool:
        return any(each.attempt and each.attempt.group for each in self.exercises.values())

    @property
    def is_excused(self) -> bool:
        return all(each.excuse for each in self.exercises.values())

    @property
    def waiting(self) -> dict[str, ItemGrade]:
        return {name: each for name, each in self.items.items() if each.is_waiting}

    @property
    def final_scores(self) -> dict[str, float]:
        return {name: each.score for name, each in self._counted().items()}

    @property
    def bonus(self) -> float:
        return points(sum(each.points for each in self.extras))

    @property
    def exact_score(self) -> float:
        return sum(each.weight * each.score for each in self._counted().values()) + self.bonus

    @property
    def score(self) -> float:
        return points(self.exact_score, half_up=self.half_up)

    @property
    def max_score(self) -> float:
        return points(sum(each.weight * each.max_score for each in self._counted().values()))

    def scaled_to(self, most: float) -> float:
        """Their share of what counts for them, out of the class's maximum. A bonus is as it is."""
        if self.max_score in (0, most):
            return self.score
        return (self.score - self.bonus) * most / self.max_score + self.bonus

    def _counted(self) -> dict[str, ExerciseGrade]:
        """What is excused, or waits for a mark, is in neither the total nor its maximum."""
        waiting = self.waiting
        return {k: each for k, each in self.parts.items() if not (each.excuse or k in waiting)}
