"""Audit an exercise's `figure.py`: what it needs, and that the reference plays to the end."""

from collections.abc import Iterator

from grader.marking.reference import Reference
from grader.practice import animation
from grader.practice.drawing import load_script


def figure_problems(reference: Reference) -> Iterator[str]:
    exercise = reference.exercise
    if not exercise.figure_script.exists():
        return
    script = load_script(exercise)
    unknown = set(script["NEEDS"]).difference(exercise.all_task_names)
    yield from (f"the figure needs {task}, which is no task" for task in unknown)
    if "play" in script and not unknown:
        try:
            recording = animation.record(exercise, reference.source)
            recording.require_whole()
            recording.fix_layout()
        except Exception as error:  # The author's own code may raise anything.
            yield f"the animation fails with the reference: {error.__cause__ or error!r}"
        else:
            if len({frozenset(frame.artists) for frame in recording.frames}) < 2:
                yield "the animation needs at least two frames that plot something"
