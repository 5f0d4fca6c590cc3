"""One process's means of marking: the recorded suites, and a source of confined children."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.common.errors import KataError
from grader.course.catalog import Exercise
from grader.course.files import course_imports
from grader.marking.jobs import Job, Setup
from grader.sandbox.launcher import Launcher, ProcessLost, open_launcher
from grader.verdicts.results import ExerciseResult
from grader.verdicts.sentences import say

if TYPE_CHECKING:
    from grader.marking.suite import RecordedSuite
    from grader.runner.messages import Load, Runner

_TRIES = 3
_NOMINAL_SECONDS = 0.002  # What the loop in `slowness` takes on the machine that limits are for.


def mark_submission(setup: Setup, sources: Mapping[str, str]) -> dict[str, ExerciseResult]:
    """One student's files, by exercise, marked in this process just as a batch marks them."""
    with closing(Marker(setup._replace(exercises=tuple(sources)))) as marker:
        return {name: marker.mark(Job("", name, source)) for name, source in sources.items()}


class Marker:
    """The heavy imports come late, so that the warm parent can start up alongside them."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._suites: dict[str, RecordedSuite] = {}
        self._launcher: Launcher | None = None
        self._is_proved = False
        self._trusted: set[str] = set()
        self._imports = ExitStack()  # A check may import a helper when it is run again.
        self._imports.enter_context(course_imports(Path(setup.root)))

    @property
    def time_scale(self) -> float:
        return self.setup.time_factor * slowness()

    def record_suites(self) -> None:
        from grader.marking.suite import record

        if not self._suites:
            exercises = [Exercise(Path(self.setup.root), name) for name in self.setup.exercises]
            self._suites = {each.exercise.name: each for each in record(exercises, self.setup.seed)}

    def open_launcher(self) -> Launcher:
        if self._launcher is None:
            self._launcher = open_launcher(self.setup.confined, self.setup.memory_mb)
            self._is_proved = False
        return self._launcher

    def mark(self, job: Job) -> ExerciseResult:
        self.open_launcher()
        self.record_suites()
        suite = self._suites[job.exercise]
        results = self.mark_with(suite, job.source)
        if job.exercise not in self._trusted and _first_loss(results):
            self._insist_that_reference_passes(suite)
        return results

    def mark_with(self, suite: "RecordedSuite", source: str) -> ExerciseResult:
        from grader.marking.file import mark

        for _ in range(_TRIES):
            try:
                return mark(suite, source, self.start, self.time_scale, self.setup.detailed)
            except ProcessLost as error:
                lost = error
                self._close_launcher()
        raise lost

    def start(self, load: "Load") -> "Runner":
        """Load a file in a fresh child."""
        from grader.sandbox.proof import prove_confinement
        from grader.sandbox.remote import ChildRunner

        launcher = self.open_launcher()
        if self.setup.confined and not self._is_proved:
            prove_confinement(launcher)
            self._is_proved = True
        return ChildRunner(launcher, load, self.time_scale)

    def close(self) -> None:
        with self._imports:
            self._close_launcher()

    def _close_launcher(self) -> None:
        if self._launcher is not None:
            self._launcher.close()
            self._launcher = None

    def _insist_that_reference_passes(self, suite: "RecordedSuite") -> None:
        """Before anyone loses a mark here, rule out the child, the limits and the suite."""
        if loss := _first_loss(results := self.mark_with(suite, suite.reference.source)):
            raise KataError(
                f"Under these limits, even the reference of {suite.exercise.name} loses marks, so "
                f"grading has stopped. {loss}: {say(results[loss].verdicts)}"
            )
        self._trusted.add(suite.exercise.name)


def _first_loss(results: ExerciseResult) -> str | None:
    return next((task for task, each in results.items() if each.status != "passed"), None)


@cache
def slowness() -> float:
    """How many times longer the time limits need to be on this machine."""

    def measure() -> float:
        start = time.thread_time()
        sum(number * number % 7 for number in range(40_000))
        return time.thread_time() - start

    return min(max(min(measure() for _ in range(3)) / _NOMINAL_SECONDS, 1.0), 20.0)
