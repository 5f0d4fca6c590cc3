"""Give a task's hints one at a time."""

import textwrap

from grader.course.catalog import Exercise
from grader.course.memory import Memory


def next_hint(exercise: Exercise, task: str) -> str:
    """One more hint than last time, below the earlier ones."""
    task, hints = exercise.task(task).name, exercise.task(task).hints
    taken = Memory(exercise).take_hint(task)
    lines = [f"{exercise.name}, {task}"]
    for number, hint in enumerate(hints[:taken], 1):
        lines.append(
            textwrap.fill(f"  Hint {number} of {len(hints)}: {hint}", 88, subsequent_indent="    ")
        )
    if taken < len(hints):
        lines.append("Ask again for the next one.")
    else:
        lines.append("There are no more hints. Try the docstring's example on paper, step by step.")
    return "\n".join(lines)
