"""Mark one file, so that one mistake costs once and one accident costs once."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.checks.loaded_file import LoadedFile
from grader.course.catalog import Task
from grader.marking.assess import assess
from grader.marking.suite import RecordedSuite
from grader.marking.trial import Trial, try_task
from grader.runner.messages import Fault, Load, Runner
from grader.verdicts.results import ExerciseResult

_SHARE_OF_TIME_AFTER_HANG = 0.25  # Still more than the fifth that an honest answer may need.


def mark(
    suite: RecordedSuite,
    source: str,
    start: Callable[[Load], Runner],
    time_scale: float = 1.0,
    detailed: bool = False,
) -> ExerciseResult:
    results = {}
    with closing(_Trials(suite, source, start, time_scale)) as trials:
        file = LoadedFile(source, suite.exercise.task_names, trials.loaded)
        for task in suite.exercise.tasks:
            trials.counted.append(trial := trials.trial_that_counts(task))
            results[task.name] = assess(suite, file, trial, detailed)
    if remark := file.skipped_scratch():  # It is about the whole file, so it is said once.
        name, last = results.popitem()
        results[name] = replace(last, verdicts=(*last.verdicts, remark))
    return results


@dataclass
class _Trials:
    """One file's tasks, tried in order. A stand-in is the reference's version of a failed task."""

    suite: RecordedSuite
    source: str
    start: Callable[[Load], Runner]
    time_scale: float
    counted: list[Trial] = field(default_factory=list)  # Of the tasks so far.
    runners: dict[tuple[str, ...], Runner] = field(default_factory=dict)  # By their stand-ins.
    skipped: dict[int, Fault] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.loaded = self._runner(()).loaded

    def trial_that_counts(self, task: Task) -> Trial:
        """The task as written or, if an earlier one may be to blame, the same with stand-ins."""
        failed = [each for each in self.counted if each.share < 1 or each.floods]
        called = [each for each in failed if each.task in self._reaches(task)]
        obstacle = self.loaded.unusable.get(task.name)

        # With no `def` of its own, as in `f = wrap(g)`, it may be undefined only because `g` is.
        if obstacle and (task.name in self.loaded.spans or not called):
            return Trial(task.name, self.suite.checks[task.name], obstacle=obstacle)
        if obstacle or any(each.is_not_worth_calling for each in called):
            return self._try(task, stand_ins=failed)

        as_written = self._try(task, stand_ins=[])
        # Even a task that it does not call may have spoilt the process that the two shared.
        shared_process = not as_written.accident and not all(e.is_not_worth_calling for e in failed)
        if as_written.share == 1 or not (called or shared_process):
            return as_written
        return max(self._try(task, stand_ins=failed), as_written, key=lambda trial: trial.share)

    def close(self) -> None:
        while self.runners:
            self.runners.popitem()[1].close()

    def _try(self, task: Task, stand_ins: list[Trial]) -> Trial:
        replaced, reaches = tuple(each.task for each in stand_ins), self._reaches(task)
        seconds = task.seconds * self.time_scale
        if any(reaches.intersection(each.hung_in).difference(replaced) for each in self.counted):
            seconds *= _SHARE_OF_TIME_AFTER_HANG
        trial = try_task(self._runner(replaced), task.name, self.suite.checks[task.name], seconds)
        trial.stand_ins = tuple(name for name in replaced if name in reaches)
        if trial.accident:
            self.runners.pop(replaced).close()
        return trial

    def _reaches(self, task: Task) -> set[str]:
        return self.loaded.reaches.get(task.name, set())

    def _runner(self, replaced: tuple[str, ...]) -> Runner:
        if replaced not in self.runners:
            for outdated in [key for key in self.runners if key and replaced]:
                self.runners.pop(outdated).close()
            stand_ins = self.suite.reference.stand_ins(replaced) if replaced else ""
            tasks = self.suite.exercise.task_names
            load = Load(self.source, tasks, replaced, stand_ins, self.skipped)
            self.runners[replaced] = self.start(load)
        return self.runners[replaced]
