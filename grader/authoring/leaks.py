"""How much of a task's solution a text gives away."""

import re
from collections.abc import Iterator

from grader.marking.reference import Reference

MOST_OF_IT = 0.6  # Of a solution's characters, counted by whole lines.


def tasks_given_away(reference: Reference, text: str) -> Iterator[str]:
    for task in reference.exercise.task_names:
        if share_given_away(reference.body(task), text) > MOST_OF_IT:
            yield task


def share_given_away(solution: str, text: str) -> float:
    squeezed, lines = text.replace(" ", ""), re.sub(r"#.*|\breturn\b| ", "", solution).split()
    found = sum(len(line) for line in lines if line in squeezed)
    # A formula as short as `X @ w + b` is its own code, and may be printed.
    return found / sum(map(len, lines)) if found >= 15 else 0
