"""Final grades: what the suites found, with the policy applied. Every report shows these."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

import msgspec
from msgspec.structs import replace

from grader.gradebook.policy import Extension, Lateness, Override, Policy
from grader.intake.records import Person
from grader.verdicts.results import ExerciseResult, TaskResult, points
from grader.verdicts.verdict import Verdict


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
    suspects: tuple[str, ...]  # Ids. None, if it could be anyone's.
    text: str  # Why, and the commands that settle it.


class GradedExercise(msgspec.Struct, frozen=True):
    """An exercise as the gradebook knows it."""

    name: str
    title: str
    tasks: dict[str, float]  # Points by task.
    fingerprint: str
    max_score: float
    weight: float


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


class StudentGrade(msgspec.Struct, frozen=True):
    student: Person
    exercises: dict[str, ExerciseGrade]  # Every exercise of the gradebook, in course order.
    page: str  # The feedback page's file name, safe and unique on any system.
    on_roster: bool | None
    half_up: bool = True

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text for each in self.exercises.values() for text in each.notes))

    @property
    def problems(self) -> tuple[str, ...]:
        return self.problems_on(self.exercises)

    def problems_on(self, names: Collection[str]) -> tuple[str, ...]:
        """All that is unsettled, was refused or otherwise needs a look."""
        chosen = (self.exercises[name] for name in names)
        found = (text for e in chosen for text in (*e.unsettled, *e.refused, *e.problems))
        return tuple(dict.fromkeys(found))

    @property
    def score(self) -> float:
        return self.total(self.exercises)[0]

    @property
    def max_score(self) -> float:
        return self.total(self.exercises)[1]

    def is_blank(self, names: Collection[str]) -> bool:
        return all(self.exercises[name].is_blank for name in names)

    def total(self, names: Collection[str]) -> tuple[float, float]:
        """The weighted score, and its maximum, over these exercises."""
        chosen = [self.exercises[name] for name in names]
        return (
            points(sum(each.weight * each.score for each in chosen), half_up=self.half_up),
            points(sum(each.weight * each.max_score for each in chosen)),
        )


class Scorer:
    """Applies one policy to any student's attempts."""

    def __init__(self, policy: Policy, half_up: bool = True) -> None:
        self._policy, self._half_up = policy, half_up
        self._extensions = {(each.student, each.exercise): each for each in policy.extensions}
        self._overrides: dict[tuple[str, str], dict[str, Override]] = defaultdict(dict)
        for each in policy.overrides:
            self._overrides[each.student, each.exercise][each.task] = each

    def grade(
        self, student: str, exercise: GradedExercise, attempts: Sequence[Attempt]
    ) -> ExerciseGrade:
        """The latest attempt, given first, counts unless it is late and an earlier one beats it."""
        extension = self._extensions.get((student, exercise.name))
        if not extension and (granted := [each.extended for each in attempts if each.extended]):
            due = self._policy.moment(granted[0]).isoformat()
            extension = Extension(student, due, "granted in the LMS", exercise.name)
        grade = self._score(student, exercise, attempts[0] if attempts else None, extension)
        is_late = bool(grade.lateness.percent)
        for attempt in sorted(attempts[1:], key=lambda each: each.role == "rival"):
            is_rival = attempt.role == "rival"
            if not (is_late or is_rival):
                continue
            other = self._score(student, exercise, attempt, extension)
            if is_rival and other.score > grade.score:
                grade = replace(grade, rival=attempt)
            elif other.score > grade.score:
                grade = replace(other, beat_later_attempt=True)
        return grade

    def _score(
        self,
        student: str,
        exercise: GradedExercise,
        attempt: Attempt | None,
        extension: Extension | None,
    ) -> ExerciseGrade:
        overrides = self._overrides.get((student, exercise.name), {})
        deadline = extension.due if extension else self._policy.due(exercise.name)
        due = datetime.fromisoformat(deadline) if deadline else None
        if attempt:
            tasks = attempt.tasks
            # The LMS's flag knows nothing of an extension granted here.
            flagged = attempt.flagged and not extension
            lateness = self._policy.lateness(due, attempt.submitted, flagged)
        else:
            tasks = {
                name: TaskResult(0, most, "missing", (Verdict("no file"),))
                for name, most in exercise.tasks.items()
            }
            lateness = Lateness()
        if overrides:
            tasks = {
                name: replace(task, score=overrides[name].score) if name in overrides else task
                for name, task in tasks.items()
            }
        earned = points(sum(task.score for task in tasks.values()), half_up=self._half_up)
        score = overrides[""].score if "" in overrides else earned * (100 - lateness.percent) / 100
        return ExerciseGrade(
            score=points(score, half_up=self._half_up),
            max_score=exercise.max_score,
            weight=exercise.weight,
            earned=earned,
            tasks=tasks,
            attempt=attempt,
            due=due,
            lateness=lateness,
            extension=extension,
            overrides=overrides,
        )
