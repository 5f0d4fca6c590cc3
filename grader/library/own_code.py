"""The student's functions, as they are saved now, provided that they pass their visible checks."""

import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from grader.checks.isolated import run_visible_suite
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from grader.common.errors import KataError
from grader.common.text import clipped
from grader.course.catalog import Course, Exercise
from grader.course.memory import Memory
from grader.course.work import place_of, read_source, work_path
from grader.source.stubs import is_untouched
from grader.verdicts.progress import Progress

_ONE_AT_A_TIME = threading.RLock()  # Checking changes what the whole process shares.


class TaskError(KataError):
    """An estimator needs a task that is not written, fails its checks, or has just raised."""


class CheckedWork:
    """One version of one exercise's file."""

    def __init__(self, exercise: Exercise, path: Path, source: str) -> None:
        self.exercise = exercise
        self.run = SuiteRun(exercise, path, source)

    @cached_property
    def progress(self) -> Progress:
        """The checks run in this process, since a user's script may not be safe to spawn from."""
        run, tasks, memory = self.run, self.exercise.task_names, Memory(self.exercise)
        if is_untouched(run.source, tasks):
            return Progress.unstarted(tasks)
        if progress := memory.recall(run.source):
            if not run.runner(tasks[0]).loaded.has_one_reading:
                run_visible_suite(run, progress.named("done"))  # Finds each task's reading.
            return progress
        run_visible_suite(run, tasks)
        memory.keep(run.source, progress := progress_of(run))
        return progress

    def obstacle(self, task: str) -> str | None:
        """The rest of a sentence that begins with an estimator's name and "needs"."""
        name, states = self.exercise.name, {each.task: each for each in self.progress.tasks}
        if task not in states:  # It is dropped or given, so it has no checks.
            runner = self.run.runner(task)
            is_missing = task in runner.loaded.unusable or not runner.program.defined.find(task)
            return f"{task} of {name}, which is not written yet." if is_missing else None
        causes = [each for each in states[task].verdicts if each.code in ("waits for", "fix first")]
        if causes and (cause := self.obstacle(causes[0].names[0])):
            return cause
        hint = f"grader hint {name} {task}"
        return {
            "to do": f"{task} of {name}, which is not written yet. To begin, run `{hint}`.",
            "broken": f"{task} of {name}, which fails its checks. Run `pytest exercises/{name}`.",
        }.get(states[task].state)

    def names(self, tasks: list[str]) -> Any:
        """These tasks. Objects need the given code too, so a file with classes comes whole."""
        if self.exercise.classes:
            return self.run.runner(tasks[-1]).program.module
        found = {task: self.run.runner(task).program.defined.find(task) for task in tasks}
        return SimpleNamespace(**found)


_latest: dict[Exercise, CheckedWork] = {}


def tasks_by_exercise(course: Course, user: str, needs: Iterable[str]) -> dict[Exercise, list[str]]:
    """`needs` names each task by its file, as in `linear.predict`. Exercises come in order."""
    modules = {each.manifest.module: each for each in course.exercises}
    wanted: dict[Exercise, list[str]] = {}
    for module, _, task in (need.partition(".") for need in needs):
        if module not in modules:
            raise TaskError(f"{user} needs {task} of {module}.py, whose exercise is not here yet.")
        wanted.setdefault(modules[module], []).append(task)
    return {each: wanted[each] for each in course.exercises if each in wanted}


@contextmanager
def own_code(course: Course, user: str, needs: Iterable[str]) -> Iterator[Any]:
    """Gives `student`, as in `student.linear.predict`, and names the task behind an exception."""
    if course.is_bundled:
        raise TaskError(f"{user} runs on your work. Start Python in your course's folder.")
    student, works = SimpleNamespace(), []
    with _ONE_AT_A_TIME:
        for exercise, tasks in tasks_by_exercise(course, user, needs).items():
            works.append(work := as_saved(exercise))
            if obstacle := next(filter(None, map(work.obstacle, tasks)), None):
                raise TaskError(f"{user} needs {obstacle}")
            setattr(student, exercise.manifest.module, work.names(tasks))
    try:
        yield student
    except Exception as error:
        if place := _place_of(error, works):
            said = clipped(f"{type(error).__name__}: {error}", 200)
            raise TaskError(f"{user} called your {place}, which raised {said}") from error
        raise


def as_saved(exercise: Exercise) -> CheckedWork:
    source = read_source(path := work_path(exercise))
    known = _latest.get(exercise)
    if not known or (known.run.path, known.run.source) != (path, source):
        known = _latest[exercise] = CheckedWork(exercise, path, source)
    return known


def _place_of(error: Exception, works: list[CheckedWork]) -> str | None:
    """The innermost task that was running."""
    files = {str(work.run.path): work for work in works}
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        work, name = files.get(frame.f_code.co_filename), frame.f_code.co_qualname
        if work and name in work.exercise.all_task_names:
            return f"{name} ({place_of(work.run.path, line)})"
    return None
