"""What can be audited by reading: examples, hints, names and leaks."""

import doctest
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.authoring.scaffold import shadows_a_library
from grader.checks.compare import require_close
from grader.marking.reference import Reference
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import Load

MIN_HINTS = 2


def text_problems(reference: Reference) -> Iterator[str]:
    exercise = reference.exercise
    runner = LocalRunner(Load(reference.source, exercise.task_names))
    for position, task in enumerate(exercise.tasks):
        yield from _example_problems(task.name, vars(runner.program.module))
        if len(task.hints) < MIN_HINTS:
            yield f"{task.name} needs at least {MIN_HINTS} hints"
        for later in exercise.task_names[position + 1 :]:
            if later in runner.loaded.reaches[task.name]:
                yield f"the reference's {task.name} uses the later task {later}, and would leak it"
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


def _example_problems(task: str, names: dict[str, Any]) -> Iterator[str]:
    """An example's result may be rounded, if it shows at least three decimals."""
    examples = doctest.DocTestParser().get_examples(names[task].__doc__ or "")
    if not any(example.want for example in examples):
        yield f"the docstring of {task} has no `>>>` example"
    scope = {"np": np, **names}
    for example in examples:
        decimals = max(map(len, re.findall(r"\.(\d+)", example.want)), default=0)
        try:
            if example.want:
                actual = plain.decode(plain.encode(eval(example.source, scope)))
                shown = eval(f"({example.want})", {"array": np.array, "inf": np.inf})
                atol = 0.51 * 10.0**-decimals if decimals >= 3 else 1e-9
                require_close(actual, shown, rtol=0, atol=atol)
            else:
                exec(example.source, scope)
        except Exception as error:
            yield f"the example `{example.source.strip()}` is not true: {error}"
