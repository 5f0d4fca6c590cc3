"""Most files are right, and showing that needs no child of their own."""

from grader.checks.loaded_file import LoadedFile
from grader.marking.assess import assess
from grader.marking.examples import Example
from grader.marking.suite import RecordedSuite
from grader.marking.trial import try_task
from grader.runner.messages import Runner
from grader.verdicts.results import ExerciseResult


def full_marks(
    suite: RecordedSuite, source: str, runner: Runner, time_scale: float, detailed: bool
) -> ExerciseResult | None:
    """None at the first loss, for which the student's other files may be to blame.

    The runner has met their hidden inputs, but a pass repeats nothing that it says.
    """
    file, results = LoadedFile(source, suite.exercise, runner.loaded), {}
    for task in suite.exercise.tasks:
        trial = try_task(runner, task.name, suite.checks[task.name], task.seconds * time_scale)
        if trial.share < 1 or trial.floods:
            return None
        results[task.name] = assess(suite, file, trial, Example(), detailed)
    return results
