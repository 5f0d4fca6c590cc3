"""Mark one file: each task gets its best result under any reading, and a loss gets an example."""

from collections.abc import Callable
from contextlib import closing

from msgspec.structs import replace

from grader.checks.loaded_file import LoadedFile
from grader.marking.assess import assess
from grader.marking.examples import Examples
from grader.marking.retries import Trials
from grader.marking.suite import RecordedSuite
from grader.runner.messages import Fault, Load, Reading, Runner
from grader.runner.readings import DEFINITIONS, MOST_HANGS, PYTHONS, further_readings
from grader.verdicts.results import ExerciseResult


def mark(
    suite: RecordedSuite,
    source: str,
    start: Callable[[Load], Runner],
    time_scale: float = 1.0,
    detailed: bool = False,
) -> ExerciseResult:
    tasks, tried = suite.exercise.task_names, dict[Reading, Trials]()
    skipped, hung_in = dict[int, Fault](), set[str]()

    def try_reading(reading: Reading) -> None:
        load = Load.of(suite.exercise, source, reading=reading, skipped=skipped)
        unsettled = {task for task in tasks if not (tried and is_settled(task))}
        tried[reading] = trials = Trials(suite, load, start, time_scale, hung_in)
        trials.run(unsettled)

    def readings_of(task: str) -> list[Reading]:
        return [reading for reading, trials in tried.items() if task in trials.counted]

    def best(task: str) -> Trials:
        """Of equals, the one whose failure says most: a wrong result, or else what Python does."""

        def merit(reading: Reading) -> tuple[float, bool, bool, bool]:
            trial = tried[reading].counted[task]
            return trial.share, trial.gave_results, not trial.stand_ins, reading == PYTHONS

        return tried[max(readings_of(task), key=merit)]

    def is_settled(task: str) -> bool:
        hangs = sum(bool(tried[each].counted[task].hung_in) for each in readings_of(task))
        return hangs >= MOST_HANGS or not best(task).counted[task].could_do_better

    try_reading(DEFINITIONS)
    first = tried[DEFINITIONS].loaded
    for task in tasks:
        called = (task, *suite.feeding(task))
        for reading in further_readings(first, lambda each: tried[each].loaded, called):
            if is_settled(task):
                break
            if reading not in tried:
                try_reading(reading)

    results = {}
    with closing(Examples(suite, start, time_scale)) as examples:
        for task in tasks:
            trials = best(task)
            file = LoadedFile(source, suite.exercise, trials.loaded)
            example = examples.of(file, trials, trials.counted[task])
            result = assess(suite, file, trials.counted[task], example, detailed)
            remarks = file.redefinition(task, first) if result.score else ()
            results[task] = replace(result, verdicts=result.verdicts + remarks)
    if PYTHONS in tried and (
        remark := LoadedFile(source, suite.exercise, tried[PYTHONS].loaded).skipped_statements()
    ):
        last = results[tasks[-1]]  # It is about the whole file, so it is said once.
        results[tasks[-1]] = replace(last, verdicts=(*last.verdicts, remark))
    return results
