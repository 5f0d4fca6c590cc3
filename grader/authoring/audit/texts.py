"""What can be audited by reading: examples, hints, names and leaks."""

import doctest
import re
from collections.abc import Iterator

import numpy as np

from grader.authoring.leaks import tasks_given_away
from grader.authoring.scaffold import shadows_a_library
from grader.checks.compare import require_close
from grader.course.catalog import Exercise
from grader.marking.reference import Reference
from grader.marking.suite import RecordedSuite
from grader.reading.article import formula_problems
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import Load
from grader.runner.program import Program
from grader.runner.steps import handles_in
from grader.source.outline import Outline
from grader.source.statements import split
from grader.source.text import decode

MIN_HINTS = 2


def text_problems(reference: Reference) -> Iterator[str]:
    exercise = reference.exercise
    program = LocalRunner(Load.of(exercise, reference.source)).program
    outline, every = Outline(split(reference.source)), exercise.all_task_names
    for name in _documented(exercise):
        for source, error in _untrue_examples(name, program, may_round=True).items():
            yield f"the example `{source}` is not true: {error}"
    for task in exercise.tasks:
        homes = (task.name, task.name.partition(".")[0])
        if not any(example.want for name in homes for example in _examples_of(name, program)):
            yield f"the docstring of {task.name} has no `>>>` example"
        if len(task.hints) < MIN_HINTS:
            yield f"{task.name} needs at least {MIN_HINTS} hints"
        used = outline.reach([task.name], guess=False)
        for later in filter(used.__contains__, every[every.index(task.name) + 1 :]):
            yield f"the reference's {task.name} uses the later task {later}, and would leak it"
    if not exercise.lesson.exists():
        yield f"the lesson {exercise.lesson} is missing"
    yield from formula_problems(exercise.lesson)
    for path in exercise.folder.glob("*.py"):
        if shadows_a_library(path.stem, exercise):
            yield f"{path.name} would shadow the library of that name"
    for path in exercise.folder.iterdir():
        if path.suffix in (".json", ".md", ".py", ".toml") and path != exercise.work:
            for task_name in tasks_given_away(reference, decode(path.read_bytes())):
                yield f"{path.name} gives away most of the solution of {task_name}"


def rounded_examples(reference: Reference) -> Iterator[str]:
    """Students take an example's rounding for part of the task."""
    program = LocalRunner(Load.of(reference.exercise, reference.source)).program
    for name in _documented(reference.exercise):
        untrue = set(_untrue_examples(name, program, may_round=True))
        for source in _untrue_examples(name, program, may_round=False).keys() - untrue:
            yield f"the example `{source}` is rounded: make it exact, or end a number in `...`"


def unnamed_attributes(suite: RecordedSuite) -> Iterator[str]:
    """No student can guess the name of an attribute."""
    for check in (check for checks in suite.checks.values() for check in checks):
        steps = (step for call in check.calls.values() for step in call.request.steps())
        handles = (each for step in steps for each in handles_in([step.target, step.values]))
        names = {part for each in handles for part in each.path if isinstance(part, str)}
        for name in sorted(names - suite.reference.public_words - set(dir(np.ndarray))):
            yield f"{check.name} uses the attribute {name}, which the stub never names"


def _documented(exercise: Exercise) -> list[str]:
    return [*sorted(exercise.classes), *exercise.task_names]


def _examples_of(name: str, program: Program) -> list[doctest.Example]:
    return doctest.DocTestParser().get_examples(program.defined.find(name).__doc__ or "")


def _untrue_examples(name: str, program: Program, may_round: bool) -> dict[str, Exception]:
    """`0.693...` stands for any number that begins so."""
    scope, untrue = {"np": np, **vars(program.module)}, {}
    for example in _examples_of(name, program):
        cut_short = [len(digits) for digits in re.findall(r"\.(\d+)\.\.\.", example.want)]
        decimals = max(map(len, re.findall(r"\.(\d+)", example.want)), default=0)
        atol = 0.51 * 10.0**-decimals if may_round and decimals >= 3 else 1e-9
        try:
            if example.want:
                actual = plain.decode(plain.encode(eval(example.source, scope)))
                want = re.sub(r"(?<=\d)\.\.\.", "", example.want)
                shown = eval(f"({want})", {"array": np.array, "inf": np.inf})
                require_close(
                    actual, shown, rtol=0, atol=10.0 ** -min(cut_short) if cut_short else atol
                )
            else:
                exec(example.source, scope)
        except Exception as error:
            untrue[example.source.strip()] = error
    return untrue
