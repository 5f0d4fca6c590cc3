"""For a task that lost marks: advice, and a failing call from the visible suite.

The child that runs it has met no hidden input and no reference code, so all that it says may be
shown. Nothing that another child says may be: even a line's number could spell out an input.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from grader.checks.advice import advise
from grader.checks.diagnosis import diagnose
from grader.checks.failure import failure_of
from grader.checks.loaded_file import LoadedFile
from grader.marking.retries import SHARE_OF_TIME_AFTER_HANG, Trials
from grader.marking.suite import RecordedSuite
from grader.marking.trial import Trial, try_task
from grader.runner.messages import Load, Runner
from grader.verdicts.progress import Failure
from grader.verdicts.verdict import Verdict


class Example(NamedTuple):
    failure: Failure | None = None
    advice: Verdict | None = None


class Examples:
    def __init__(
        self, suite: RecordedSuite, start: Callable[[Load], Runner], time_scale: float
    ) -> None:
        self._suite, self._start, self._time_scale = suite, start, time_scale
        self._child: tuple[Load, Runner] | None = None

    def of(self, file: LoadedFile, trials: Trials, trial: Trial) -> Example:
        if trial.share == 1 or trial.obstacle:
            return Example()
        is_own_fault = not (all(trial.passed) and trial.kept_arguments)
        task = trial.task if is_own_fault else trial.breaks[0]
        advice = diagnose(trial.observations, self._suite.symptoms(task)) if is_own_fault else None
        cannot_run = any(trials.counted[name].is_not_worth_calling for name in trial.stand_ins)
        if cannot_run or (visible := self._suite.visible) is None:
            return Example(None, advice)

        seconds = self._suite.exercise.task(task).seconds * self._time_scale
        runner = self._runner(trials.load)
        limit = seconds * SHARE_OF_TIME_AFTER_HANG if trials.counted[task].accident else seconds
        public = try_task(runner, task, visible.checks[task], limit)
        # With an earlier task wrong too, these results are no evidence about this one.
        if is_own_fault and not trial.stand_ins:
            known = [] if advice else visible.symptoms(task)
            advice = advise(advice, file, runner, task, public.observations, known, seconds)
        if public.accident or not runner.is_alive:
            self.close()

        failed_names = {
            c.name for c, passed in zip(trial.checks, trial.passed, strict=False) if not passed
        }
        culprits = [
            (check, call)
            for check, calls in zip(public.checks, public.seen, strict=False)
            for call in calls
            if call.failed or call.outcome.changed_arguments
        ]
        if not culprits:
            return Example(None, advice)
        # The smallest, but one that shows the hidden failure's own kind if that is only an edge.
        check, call = min(
            culprits,
            key=lambda each: (
                not each[1].failed,
                each[0].edge if trial.share == 0 else each[0].name not in failed_names,
                len(each[1].expectation.request.data),
            ),
        )
        failure = failure_of(file, task, visible.parameters, check.label, call)
        rerun = f"pytest exercises/{self._suite.exercise.name} -k {check.name.partition('[')[0]}"
        return Example(replace(failure, rerun=rerun), advice)

    def close(self) -> None:
        if self._child:
            self._child[1].close()
            self._child = None

    def _runner(self, load: Load) -> Runner:
        if not (self._child and self._child[0] is load):
            self.close()
            self._child = load, self._start(load)
        return self._child[1]
