"""An assignment's reference solutions, as one web page.

It is no Python file, so neither a student's folder nor the grader can take it for their work.
"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.leaks import MOST_OF_IT, share_given_away
from grader.common.errors import UsageError
from grader.common.files import write_whole, write_zip
from grader.course.catalog import Exercise
from grader.handouts.front_matter import TEMPLATES
from grader.handouts.release import is_zip
from grader.marking.reference import BEGIN, END, Reference
from grader.reading import theme
from grader.reading.article import highlighted

_LABEL = b"<!-- ML Kata's solutions -->\n"  # It ends a page that may be replaced.
_HELD_BACK = """\
# Held back for now, as it would also answer a task of another assignment.
raise NotImplementedError"""


@dataclass(frozen=True)
class Overlap:
    """A task's solution that holds most or all of another exercise's."""

    exercise: Exercise
    task: str
    other: Exercise
    other_task: str
    is_whole: bool


def overlaps(exercises: Sequence[Exercise], still_open: Sequence[Exercise]) -> Iterator[Overlap]:
    """Code outside the tasks is in the stub, so students have it already."""
    theirs = [
        (each, task) for each in map(Reference, still_open) for task in each.exercise.task_names
    ]
    for reference in map(_sound_reference, exercises):
        for task in reference.exercise.all_task_names:
            for other, other_task in theirs:
                share = share_given_away(other.body(other_task), reference.body(task))
                if share > MOST_OF_IT:
                    yield Overlap(reference.exercise, task, other.exercise, other_task, share == 1)


def write_solutions(
    exercises: Sequence[Exercise], held_back: Sequence[Overlap], target: Path
) -> None:
    files = [(each, highlighted(_source(each, held_back), "python")) for each in exercises]
    style = theme.style_sheet().decode()
    page = theme.fill_file(TEMPLATES / "solutions.html", files=files, style=style) + _LABEL
    if is_zip(target):
        numbers = "-".join(each.name.partition("_")[0] for each in exercises)
        write_zip(target, [(f"reference-solutions-{numbers}.html", page)], kind="set of solutions")
    elif target.suffix.lower() != ".html":
        raise UsageError(f"Name a file that ends in .html or .zip, not {target}.")
    elif target.exists() and not (target.is_file() and target.read_bytes().endswith(_LABEL)):
        raise UsageError(f"{target} exists and is not an earlier set of solutions. Choose another.")
    else:
        write_whole(target, page)


def _source(exercise: Exercise, held_back: Sequence[Overlap]) -> str:
    reference = _sound_reference(exercise)
    tasks = {each.task for each in held_back if each.exercise == exercise}
    notes = {task: textwrap.indent(_HELD_BACK, reference.margin(task)) for task in tasks}
    lines = reference.with_bodies(notes).splitlines(keepends=True)
    return "".join(line for line in lines if line.strip() not in (BEGIN, END))


def _sound_reference(exercise: Exercise) -> Reference:
    (reference := Reference(exercise)).stub()  # Which refuses unsound markers.
    return reference
