"""A visible call that failed, as a student is shown it: under `pytest`, and in graded feedback."""

from collections.abc import Mapping, Sequence

from grader.checks.display import describe
from grader.checks.expectation import Observation
from grader.checks.loaded_file import LoadedFile
from grader.verdicts.progress import Failure


def failure_of(
    file: LoadedFile,
    task: str,
    parameters: Mapping[str, Sequence[str]],
    label: str,
    call: Observation,
) -> Failure:
    facts, fault = describe(task, parameters, call), call.outcome.fault
    if fault is None:
        return Failure(label, facts)
    quote = file.quote(fault.line)
    if shapes := file.shapes_on(fault):
        facts.append(("shapes", ", ".join(f"{name} is {shape}" for name, shape in shapes.items())))
    return Failure(label, facts, file.cause(task, fault), quote)
