"""From a run of a suite to a student's progress: a state for each task, and one failure in full."""

import io
from contextlib import redirect_stdout

import pytest
from msgspec.structs import replace

from grader.checks.advice import advise
from grader.checks.check_run import CheckRun
from grader.checks.diagnosis import can_tell_apart
from grader.checks.failure import failure_of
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


def check_failure(run: SuiteRun, check: CheckRun) -> Failure:
    task, calls, file = check.task, check.observations, run.file(check.task)
    if calls:
        culprits = [each for each in calls if each.failed or each.outcome.changed_arguments]
        failure = failure_of(
            file, task, run.parameters(task, calls), check.label, (culprits or calls)[-1]
        )
    elif fault := fault_in(run, check):
        failure = Failure(task, [], file.cause(task, fault), file.quote(fault.line))
    else:
        failure = Failure(task, [])
    facts = failure.facts + [("problem", check.error)] * bool(check.error)
    return replace(failure, facts=facts, printed=check.printed[:10_000])


def fault_in(run: SuiteRun, check: CheckRun) -> Fault | None:
    if check.observations:
        return check.observations[-1].outcome.fault
    return None if check.error else run.obstacle(check.task)


def _advised_failure(run: SuiteRun, task: str) -> Failure:
    """A task's first failure, with advice drawn from all of its checks."""
    known = [] if run.has_reference else run.recorded.symptoms.get(task, [])
    first = next(check for check in run.checks[task] if not check.passed)
    failure, calls, file = check_failure(run, first), run.observations(task), run.file(task)
    if not can_tell_apart(known, [check.name for check in run.checks[task]], calls):
        known = []
    seconds = run.exercise.task(task).seconds
    run.announce((task, 4 * seconds))
    with redirect_stdout(io.StringIO()), pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.breakpointhook", lambda *_, **__: None)
        runner, is_alone = run.runner(task), not _unchecked(run, task)
        advice = advise(None, file, runner, task, calls, known, seconds, is_only_suspect=is_alone)
    run.announce(None)
    # With no line to blame, the task's first one says where to look.
    quote = advice.quotes[0] if advice and advice.quotes else failure.quote
    quote = quote or file.quote(file.loaded.spans.get(task, (None,))[0])
    return replace(failure, advice=advice, quote=quote)


def _task_progress(run: SuiteRun, task: str, unfinished: list[str]) -> TaskProgress:
    failed = next((check for check in run.checks[task] if not check.passed), None)
    if failed is None:
        overflowed = any(each.outcome.overflowed for each in run.observations(task))
        return TaskProgress(
            task, "done", run.redefinition(task) + (Verdict("overflow"),) * overflowed
        )
    fault = fault_in(run, failed)
    cause = run.file(task).cause(task, fault) if fault else _flaw(failed)
    if cause.code == "todo":
        return TaskProgress(task, "to do")
    if cause.code == "calls unwritten":
        return TaskProgress(task, "to do", (Verdict("waits for", cause.names),))
    reaches = run.reaches(task)
    used = tuple(name for name in unfinished if name in reaches)
    if used and task not in run.runner(task).loaded.unusable:
        return TaskProgress(task, "broken", (Verdict("fix first", used),))
    if unchecked := _unchecked(run, task):
        return TaskProgress(task, "broken", (cause, Verdict("check too", unchecked)))
    return TaskProgress(task, "broken", (cause,))


def _unchecked(run: SuiteRun, task: str) -> tuple[str, ...]:
    """The tasks that it uses and that `-k` left out."""
    used = run.reaches(task).intersection(run.exercise.all_task_names)
    return tuple(sorted(used - run.checks.keys()))


def _flaw(check: CheckRun) -> Verdict:
    calls = check.observations
    if calls and calls[-1].objection:
        return Verdict(calls[-1].objection.flaw)
    changed = any(each.outcome.changed_arguments for each in calls)
    return Verdict("changes argument" if changed else "rule")
