"""What can be audited by reading: examples, hints, names and leaks."""

import doctest
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.authoring.scaffold import shadows_a_library
from grader.checks.compare import require_close
from grader.marking.reference import Reference
from grader.practice.drawing import load_script
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import Load

MIN_HINTS = 2


def text_problems(reference: Reference) -> Iterator[str]:
    exercise = reference.exercise
    runner = LocalRunner(Load(reference.source, exercise.task_names))
    for position, task in enumerate(exercise.tasks):
        names = vars(runner.program.module)
        if not any(example.want for example in _examples_of(task.name, names)):
            yield f"the docstring of {task.name} has no `>>>` example"
        for source, error in _untrue_examples(task.name, names, may_round=True).items():
            yield f"the example `{source}` is not true: {error}"
        if len(task.hints) < MIN_HINTS:
            yield f"{task.name} needs at least {MIN_HINTS} hints"
        for later in exercise.task_names[position + 1 :]:
            if later in runner.loaded.reaches[task.name]:
                yield f"the reference's {task.name} uses the later task {later}, and would leak it"
    if exercise.figure_script.exists():
        for task in set(load_script(exercise)["NEEDS"]).difference(exercise.task_names):
            yield f"the figure needs {task}, which is no task"
    if not exercise.lesson.exists():
        yield f"the lesson {exercise.lesson} is missing"
    for path in exercise.folder.glob("*.py"):
        if shadows_a_library(path.stem, exercise):
            yield f"{path.name} would shadow the library of that name"
    for path in exercise.folder.iterdir():
        if path.suffix in (".json", ".md", ".py", ".toml") and path != exercise.work:
            for task_name in tasks_given_away(reference, path.read_text(encoding="utf-8")):
                yield f"{path.name} gives away most of the solution of {task_name}"


def tasks_given_away(reference: Reference, text: str) -> Iterator[str]:
    squeezed = text.replace(" ", "")
    for task in reference.exercise.task_names:
        lines = re.sub(r"#.*|\breturn\b| ", "", reference.body(task)).split()
        found = sum(len(line) for line in lines if line in squeezed)
        # A formula as short as `X @ w + b` is its own code, and may be printed.
        if found >= 15 and found > 0.6 * sum(map(len, lines)):
            yield task


def rounded_examples(reference: Reference) -> Iterator[str]:
    """Students take an example's rounding for part of the task."""
    module = LocalRunner(Load(reference.source, ())).program.module
    for task in reference.exercise.task_names:
        untrue = set(_untrue_examples(task, vars(module), may_round=True))
        for source in _untrue_examples(task, vars(module), may_round=False).keys() - untrue:
            yield f"the example `{source}` is rounded: make it exact, or end a number in `...`"


def _examples_of(task: str, names: dict[str, Any]) -> list[doctest.Example]:
    return doctest.DocTestParser().get_examples(names[task].__doc__ or "")


def _untrue_examples(task: str, names: dict[str, Any], may_round: bool) -> dict[str, Exception]:
    """`0.693...` stands for any number that begins so."""
    scope, untrue = {"np": np, **names}, {}
    for example in _examples_of(task, names):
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
