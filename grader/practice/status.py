"""Where a student stands, worked out as cheaply as possible: checks run only on new code."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from grader.common.errors import KataError
from grader.course.catalog import Exercise
from grader.course.memory import Memory
from grader.course.work import read_source, work_path
from grader.practice.checker import Checker, CheckRequest
from grader.source.stubs import is_untouched
from grader.verdicts.progress import Failure, Progress, TaskProgress


@dataclass(frozen=True)
class ExerciseStatus:
    exercise: Exercise
    path: Path
    progress: Progress
    is_started: bool = True

    @property
    def place(self) -> str:
        return self.path.relative_to(self.exercise.root).as_posix()


def survey(exercises: Iterable[Exercise], checker: Checker | None = None) -> list[ExerciseStatus]:
    with nullcontext(checker) if checker else Checker() as checker:
        return [known_status(exercise) or check(exercise, checker) for exercise in exercises]


def check(
    exercise: Exercise, checker: Checker, is_outdated: Callable[[], bool] | None = None
) -> ExerciseStatus:
    """Run the checks, whatever is remembered. `is_outdated` is for those who watch for saves."""
    path = exercise.work
    try:
        source = read_source(path := work_path(exercise))
        request = CheckRequest(exercise, path, source, more_to_come=is_outdated is not None)
        progress = checker.check(request, is_outdated or (lambda: False))
    except KataError as error:
        tasks = [TaskProgress(task, "broken") for task in exercise.task_names]
        return ExerciseStatus(exercise, path, Progress(tasks, Failure(str(error), [])))
    Memory(exercise).keep(source, progress)
    return ExerciseStatus(exercise, path, progress, not is_untouched(source, exercise.task_names))


def next_up(
    statuses: Sequence[ExerciseStatus], start: Exercise | None = None
) -> ExerciseStatus | None:
    """The first unfinished exercise from `start` on, or from the one that was last worked on."""
    if start is None:
        started = (each for each in statuses if each.is_started and each.path.exists())
        latest = max(started, key=lambda each: each.path.stat().st_mtime, default=statuses[0])
        start = latest.exercise
    at = [each.exercise for each in statuses].index(start)
    in_turn = [*statuses[at:], *statuses[:at]]
    return next((each for each in in_turn if each.progress.next_task), None)


def known_status(exercise: Exercise) -> ExerciseStatus | None:
    """What can be said without running any code."""
    try:
        source = read_source(path := work_path(exercise))
    except KataError:
        return None
    if is_untouched(source, exercise.task_names):
        unstarted = Progress.unstarted(exercise.task_names)
        return ExerciseStatus(exercise, path, unstarted, is_started=False)
    progress = Memory(exercise).recall(source)
    return ExerciseStatus(exercise, path, progress) if progress else None
