"""From a run of a suite to a student's progress: a state for each task, and one failure in full."""

from msgspec.structs import replace

from grader.checks.diagnosis import diagnose
from grader.checks.display import describe
from grader.checks.student import CheckRun
from grader.checks.suite_run import SuiteRun
from grader.runner.messages import Fault
from grader.verdicts.progress import Failure, Progress, TaskProgress
from grader.verdicts.verdict import Verdict


def progress_of(run: SuiteRun) -> Progress:
    """Of the tasks whose checks ran, in the order of the stub."""
    tasks: list[TaskProgress] = []
    for task in filter(run.checks.__contains__, run.exercise.task_names):
        tasks.append(
            _task_progress(run, task, [each.task for each in tasks if each.state != "done"])
        )
    broken = next((each.task for each in tasks if each.state == "broken"), None)
    return Progress(tasks, _advised_failure(run, broken) if broken else None, tuple(run.accidents))


def failure_of(run: SuiteRun, check: CheckRun) -> Failure:
    task, calls, fault = check.task, check.observations, fault_in(run, check)
    culprits = [each for each in calls if each.failed or each.outcome.changed_arguments]
    facts = describe(task, run.parameters(task), (culprits or calls)[-1]) if calls else []
    if check.error:
        facts.append(("problem", check.error))
    line = run.file.line_to_blame(task, fault)
    return Failure(
        check.label if calls else task,
        facts,
        cause=run.file.cause(task, fault) if fault else None,
        quote=run.file.quote(line) if line else None,
        printed=check.printed[:10_000],
    )


def fault_in(run: SuiteRun, check: CheckRun) -> Fault | None:
    if check.observations:
        return check.observations[-1].outcome.fault
    return None if check.error else run.obstacle(check.task)


def _advised_failure(run: SuiteRun, task: str) -> Failure:
    """A task's first failure, with advice drawn from all of its checks."""
    known = [] if run.has_reference else run.recorded.symptoms.get(task, [])
    first = next(check for check in run.checks[task] if not check.passed)
    return replace(failure_of(run, first), advice=diagnose(run.observations(task), known))


def _task_progress(run: SuiteRun, task: str, unfinished: list[str]) -> TaskProgress:
    failed = next((check for check in run.checks[task] if not check.passed), None)
    if failed is None:
        overflowed = any(each.outcome.overflowed for each in run.observations(task))
        return TaskProgress(task, "done", (Verdict("overflow"),) * overflowed)
    fault = fault_in(run, failed)
    cause = run.file.cause(task, fault) if fault else _flaw(failed)
    if cause.code == "todo":
        return TaskProgress(task, "to do")
    if cause.code == "calls unwritten":
        return TaskProgress(task, "to do", (Verdict("waits for", cause.names),))
    reaches = run.runner.loaded.reaches[task]
    used = tuple(name for name in unfinished if name in reaches)
    if used and task not in run.runner.loaded.unusable:
        return TaskProgress(task, "broken", (Verdict("fix first", used),))
    if unchecked := reaches.intersection(run.exercise.task_names) - run.checks.keys():  # By `-k`.
        return TaskProgress(task, "broken", (cause, Verdict("check too", tuple(sorted(unchecked)))))
    return TaskProgress(task, "broken", (cause,))


def _flaw(check: CheckRun) -> Verdict:
    calls = check.observations
    if calls and calls[-1].objection:
        return Verdict(calls[-1].objection.flaw)
    changed = any(each.outcome.changed_arguments for each in calls)
    return Verdict("changes argument" if changed else "rule")
