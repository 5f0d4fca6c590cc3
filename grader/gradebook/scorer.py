"""Which attempt counts, and what it scores once the policy is applied."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from grader.gradebook.grades import Attempt, ExerciseGrade, GradedExercise
from grader.gradebook.policy import Extension, Lateness, Override, Policy
from grader.verdicts.results import TaskResult, points
from grader.verdicts.verdict import Verdict


class Scorer:
    """Applies one policy to any student's attempts."""

    def __init__(self, policy: Policy, half_up: bool = True) -> None:
        self._policy, self._half_up = policy, half_up
        self._extensions = {(each.student, each.exercise): each for each in policy.extensions}
        self._excuses = {(each.student, each.exercise): each for each in policy.excuses}
        self._overrides: dict[tuple[str, str], dict[str, Override]] = defaultdict(dict)
        for each in policy.overrides:
            self._overrides[each.student, each.exercise][each.task] = each

    def grade(
        self,
        student: str,
        exercise: GradedExercise,
        attempts: Sequence[Attempt],
        due_with: ExerciseGrade | None = None,
    ) -> ExerciseGrade:
        """The latest attempt, given first, counts unless it is late and an earlier one beats it.

        A written item is scored as an exercise with one task, which is due with a real one.
        """
        extension = self._extensions.get((student, exercise.name))
        extension = due_with.extension if due_with else extension
        if not extension and (granted := [each.extended for each in attempts if each.extended]):
            due = self._policy.moment(granted[0]).isoformat()
            extension = Extension(
                due, "granted in the LMS", student=student, exercise=exercise.name
            )
        deadline = extension.due if extension else self._policy.due(exercise.name)
        usual = due_with.due if due_with else None
        terms = extension, datetime.fromisoformat(deadline) if deadline else usual
        grade = self._score(student, exercise, attempts[0] if attempts else None, *terms)
        is_late = bool(grade.lateness.percent)
        for attempt in sorted(attempts[1:], key=lambda each: each.role == "rival"):
            is_rival = attempt.role == "rival"
            if not (is_late or is_rival):
                continue
            other = self._score(student, exercise, attempt, *terms)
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
        due: datetime | None,
    ) -> ExerciseGrade:
        overrides = self._overrides.get((student, exercise.name), {})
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
            excuse=self._excuses.get((student, exercise.name)),
        )
