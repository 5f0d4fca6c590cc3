"""One process's means of marking: the recorded suites, and a source of confined children."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.common.errors import KataError
from grader.course.catalog import Exercise
from grader.course.files import course_imports
from grader.marking.jobs import Job, Setup
from grader.marking.launchers import Launchers
from grader.sandbox.launcher import Launcher, ProcessLost
from grader.sandbox.shared import SharedChildren
from grader.verdicts.results import ExerciseResult
from grader.verdicts.sentences import say

if TYPE_CHECKING:
    from grader.marking.suite import RecordedSuite
    from grader.runner.messages import Load, Runner

_TRIES = 3


def mark_submission(setup: Setup, sources: Mapping[str, str]) -> dict[str, ExerciseResult]:
    """One student's files, by exercise, marked in this process just as a batch marks them."""
    jobs = [Job("", name, source) for name, source in sources.items()]
    with closing(Marker(setup._replace(exercises=tuple(sources)))) as marker:
        return dict(zip(sources, marker.mark_together(jobs), strict=True))


class Marker:
    """The heavy imports come late, so that the warm parent can start up alongside them."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.launchers = Launchers(setup)
        self._exercises = [Exercise(Path(setup.root), name) for name in setup.exercises]
        self._suites: dict[str, RecordedSuite] = {}
        self._trusted: set[str] = set()
        self._imports = ExitStack()  # A check may import a helper when it is run again.
        self._imports.enter_context(course_imports(Path(setup.root)))

    def get_ready(self) -> None:
        """Whatever is wrong with a suite or the sandbox is found here, before anyone is marked."""
        if self._exercises and not self._suites:
            needs = {each.libraries for each in self._exercises}
            for libraries in needs:
                self.launchers.start(libraries)
            from grader.marking.suite import record

            suites = record(self._exercises, self.setup.seed)
            for libraries in needs:
                self.launchers.proved(libraries)
            self._suites = {each.exercise.name: each for each in suites}

    def mark_together(self, jobs: Sequence[Job]) -> list[ExerciseResult]:
        """One student's files share a child. Any that would lose a mark is marked afresh."""
        self.get_ready()
        passed = self._full_marks(jobs) if len(jobs) > 1 else {}
        return [passed.get(job) or self.mark(job) for job in jobs]

    def mark(self, job: Job) -> ExerciseResult:
        self.get_ready()
        suite = self._suites[job.exercise]
        results = self.mark_with(suite, job.source)
        if job.exercise not in self._trusted and _first_loss(results):
            self._insist_that_reference_passes(suite)
        return results

    def mark_with(self, suite: "RecordedSuite", source: str) -> ExerciseResult:
        for tries_left in reversed(range(_TRIES)):
            try:
                launcher = self.launchers.proved(suite.exercise.libraries)
                launcher.is_last_try = not tries_left
                return self.mark_in(launcher, suite, source)
            except ProcessLost as error:
                lost = error
                self.launchers.close()
        raise lost

    def mark_in(self, launcher: Launcher, suite: "RecordedSuite", source: str) -> ExerciseResult:
        from grader.marking.file import mark

        start = partial(self.start, launcher)
        return mark(suite, source, start, self.time_scale(launcher), self.setup.detailed)

    def start(self, launcher: Launcher, load: "Load") -> "Runner":
        from grader.sandbox.remote import ChildRunner

        return ChildRunner(launcher, load, self.time_scale(launcher))

    def time_scale(self, launcher: Launcher) -> float:
        return self.launchers.patience * launcher.slowness

    def close(self) -> None:
        with self._imports:
            self.launchers.close()

    def _full_marks(self, jobs: Sequence[Job]) -> dict[Job, ExerciseResult | None]:
        from grader.marking.shortcut import full_marks
        from grader.runner.messages import Load
        from grader.runner.readings import DEFINITIONS

        passed = {}
        with suppress(ProcessLost), closing(SharedChildren(self.launchers.proved())) as shared:
            for job in jobs:
                suite = self._suites[job.exercise]
                if not suite.exercise.libraries:
                    load = Load.of(suite.exercise, job.source, reading=DEFINITIONS)
                    with closing(self.start(shared, load)) as runner:
                        passed[job] = full_marks(
                            suite, job.source, runner, self.time_scale(shared), self.setup.detailed
                        )
        return passed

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
