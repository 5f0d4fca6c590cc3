"""Try one reading of a file's tasks, so that one mistake costs once, where it was made."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.course.catalog import Task
from grader.marking.suite import RecordedSuite
from grader.marking.trial import Trial, try_task
from grader.runner.messages import Load, Runner

SHARE_OF_TIME_AFTER_HANG = 0.25  # Still more than the fifth that an honest answer may need.


@dataclass
class Trials:
    """The tasks in order. A stand-in is the reference's version of an earlier task."""

    suite: RecordedSuite
    load: Load
    start: Callable[[Load], Runner]
    time_scale: float
    hung_in: set[str]  # The functions in which time has run out, under any reading.
    counted: dict[str, Trial] = field(default_factory=dict)
    # By the tasks that stand-ins replace, and the stand-ins' code.
    _runners: dict[tuple[tuple[str, ...], str], Runner] = field(default_factory=dict)

    def run(self, unsettled: set[str]) -> None:
        """Try these tasks, those that they may break, and those that could be to blame."""
        try:
            self.loaded = self._runner().loaded
            self.load.skipped.update(self.loaded.left_out)
            reaches = map(self._reaches, self.suite.exercise.tasks)
            needed = set[str]().union(*(each for each in reaches if each & unsettled))
            for task in self.suite.exercise.manifest.tasks:
                if not task.points:
                    obstacle = self.loaded.unusable.get(task.name)
                    self.counted[task.name] = Trial(task.name, [], obstacle=obstacle)
                elif task.name in needed:
                    trial = self._without_earlier_failures(task)
                    self.counted[task.name] = trial = self._blaming_earlier_passes(task, trial)
                    self.hung_in.update(trial.hung_in)
        finally:
            for runner in self._runners.values():
                runner.close()

    def _without_earlier_failures(self, task: Task) -> Trial:
        """The task as written or, if a failed one may be to blame, the same with stand-ins."""
        failed = self._failed()
        called = [self.counted[name] for name in failed if name in self._reaches(task)]
        obstacle = self.loaded.unusable.get(task.name)

        # With no `def` of its own, as in `f = wrap(g)`, it may be undefined only because `g` is.
        if obstacle and (task.name in self.loaded.spans or not called):
            return Trial(task.name, self.suite.checks[task.name], obstacle=obstacle)
        if obstacle or any(each.is_not_worth_calling for each in called):
            return self._try(task, stand_ins=failed)

        as_written = self._try(task, stand_ins=())
        # Even a task that it does not call may have spoilt the process that the two shared.
        ran_before = any(not self.counted[name].is_not_worth_calling for name in failed)
        if as_written.share == 1 or not (called or (ran_before and not as_written.accident)):
            return as_written
        return max(self._try(task, stand_ins=failed), as_written, key=lambda trial: trial.share)

    def _blaming_earlier_passes(self, task: Task, trial: Trial) -> Trial:
        """If it does better without an earlier task that passed its own checks, that one pays."""
        failed, reaches = self._failed(), self._reaches(task)
        suspects = tuple(name for name in self.counted if name in reaches and name not in failed)
        if trial.share == 1 or trial.obstacle or not suspects:
            return trial
        self.hung_in.update(trial.hung_in)
        if (better := self._try(task, failed + suspects)).share <= trial.share:
            return trial
        for suspect in suspects if len(suspects) > 1 else ():
            if (alone := self._try(task, (*failed, suspect))).share >= better.share:
                better, suspects = alone, (suspect,)
                break
        for suspect in suspects:
            self.counted[suspect].breaks += (task.name,)
        return better

    def _failed(self) -> tuple[str, ...]:
        return tuple(name for name, each in self.counted.items() if not each.is_trusted)

    def _try(self, task: Task, stand_ins: tuple[str, ...]) -> Trial:
        seconds, reaches = task.seconds * self.time_scale, self._reaches(task)
        if (self.hung_in & reaches).difference(stand_ins):
            seconds *= SHARE_OF_TIME_AFTER_HANG
        reference, trials = self.suite.reference, list[Trial]()
        codes = (
            reference.to_go_with(self.load.source, reference.stand_ins(stand_ins))
            if stand_ins
            else [""]
        )
        for code in codes:
            runner = self._runner(stand_ins, code)
            trials.append(
                trial := try_task(runner, task.name, self.suite.checks[task.name], seconds)
            )
            trial.stand_ins = tuple(name for name in stand_ins if name in reaches)
            if trial.accident:
                self._runners.pop((stand_ins, code)).close()
            if trial.share == 1 or trial.obstacle or trial.accident:
                break
        return max(trials, key=lambda trial: trial.share)

    def _reaches(self, task: Task) -> set[str]:
        called = (task.name, *self.suite.feeding(task.name))
        return set(called).union(*(self.loaded.reaches.get(name, ()) for name in called))

    def _runner(self, stand_ins: tuple[str, ...] = (), code: str = "") -> Runner:
        if (key := (stand_ins, code)) not in self._runners:
            for outdated in [other for other in self._runners if other[0] and stand_ins]:
                self._runners.pop(outdated).close()
            load = self.load
            if stand_ins:  # What this child says must reach no other: it sees the reference.
                risky = tuple(name for name in stand_ins if self.counted[name].may_hang)
                load = replace(
                    load,
                    replaced=stand_ins,
                    stand_ins=code,
                    skipped=dict(load.skipped),
                    never_called=risky,
                )
            self._runners[key] = self.start(load)
        return self._runners[key]
