"""Turn a trial into a score, and into verdicts that give nothing hidden away."""

from collections.abc import Iterator

from grader.checks.display import describe
from grader.checks.loaded_file import LoadedFile
from grader.common.text import tabulate
from grader.marking.examples import Example
from grader.marking.suite import RecordedSuite
from grader.marking.trial import Trial
from grader.runner.messages import Fault
from grader.verdicts.results import CheckResult, Status, TaskResult
from grader.verdicts.verdict import Verdict

KEEPS_ARGUMENTS = "leaves its arguments unchanged"

_STATUSES: dict[str, Status] = {
    "asleep": "timeout",
    "missing": "missing",
    "timeout": "timeout",
    "todo": "todo",
}


def assess(
    suite: RecordedSuite, file: LoadedFile, trial: Trial, example: Example, detailed: bool
) -> TaskResult:
    points = suite.exercise.task(trial.task).points
    stand_ins = tuple(name for name in trial.stand_ins if name in suite.exercise.task_names)
    lists_checks = detailed or (trial.share < 1 and not trial.obstacle)
    checks = tuple(_check_results(suite, trial, detailed)) if lists_checks else ()
    if trial.share == 1:
        verdicts = [Verdict("right once fixed", stand_ins)] * bool(stand_ins)
        verdicts += [Verdict("floods")] * trial.floods
        overflowed = any(each.outcome.overflowed for each in trial.observations)
        advice = Verdict("overflow") if overflowed else None
        return TaskResult(
            points, points, "passed", tuple(verdicts), advice, None, stand_ins, checks
        )

    verdicts, fault = _first_failure(file, trial)
    status, shown = _status(trial, fault, verdicts[-1]), example.failure
    quote = file.quote(fault.line) if fault else None
    if fault and shown and shown.cause and shown.cause.code == fault.kind:
        verdicts[-1], quote = shown.cause, shown.quote  # The same, in words that may be shown.
    if quote and status != "todo":
        verdicts.append(Verdict("see line", quotes=(quote,)))
    if trial.floods:
        verdicts.append(Verdict("also floods"))
    if stand_ins:
        verdicts.append(Verdict("with stand-ins", stand_ins))
    advice, score = example.advice, round(points * trial.share, 2)
    quote = advice.quotes[0] if advice and advice.quotes else quote
    line = quote[0] if quote else None
    return TaskResult(
        score, points, status, tuple(verdicts), advice, line, stand_ins, checks, shown
    )


def _first_failure(file: LoadedFile, trial: Trial) -> tuple[list[Verdict], Fault | None]:
    """Of a fault on hidden input, only the outline is kept."""
    if obstacle := trial.obstacle:
        obstacle = file.loaded.unusable.get(trial.task) or obstacle.outline()
        return [file.cause(trial.task, obstacle)], obstacle
    if all(trial.passed):
        changes = Verdict("check failed", (KEEPS_ARGUMENTS,))
        return [Verdict("breaks later", trial.breaks) if trial.kept_arguments else changes], None
    index = trial.passed.index(False)
    culprit = next((each for each in trial.seen[index] if each.failed), None)
    check = Verdict("check failed", (trial.checks[index].label,))
    if culprit and (fault := culprit.outcome.fault):
        cause = file.cause(trial.task, fault.outline())
        # A crash takes the replies to all of the task's calls with it, so no check is to blame.
        verdicts = [check, cause] if fault.exception and fault.kind != "todo" else [cause]
        return verdicts, fault.outline()
    flaw = culprit.objection.flaw if culprit and culprit.objection else "rule"
    return [check, Verdict(flaw)], None


def _status(trial: Trial, fault: Fault | None, cause: Verdict) -> Status:
    if trial.share > 0:
        return "partial"
    if fault is None:
        return "failed"
    return "error" if cause.code == "calls unwritten" else _STATUSES.get(fault.kind, "error")


def _check_results(suite: RecordedSuite, trial: Trial, detailed: bool) -> Iterator[CheckResult]:
    for check, passed, seen in zip(trial.checks, trial.passed, trial.seen, strict=False):
        calls = (
            tabulate(describe(trial.task, suite.parameters, each)) for each in seen if detailed
        )
        detail = "\n\n".join(calls)
        yield CheckResult(check.label, "passed" if passed else "failed", check.edge, detail)
    for check in trial.checks[len(trial.passed) :]:
        yield CheckResult(check.label, "not run", check.edge)
    if trial.passed:
        yield CheckResult(KEEPS_ARGUMENTS, "passed" if trial.kept_arguments else "failed", True)
