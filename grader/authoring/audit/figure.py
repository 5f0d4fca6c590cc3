"""Audit an exercise's `figure.py`: what it needs, and that the reference plays to the end."""

from collections.abc import Iterator

from grader.authoring.figure_script import problem_with_figure
from grader.marking.reference import Reference
from grader.practice import animation
from grader.practice.drawing import load_script


def figure_problems(reference: Reference) -> Iterator[str]:
    exercise = reference.exercise
    if problem := problem_with_figure(exercise):
        yield problem
    elif exercise.figure_script.exists() and "play" in load_script(exercise):
        try:
            recording = animation.record(exercise, reference.source)
            recording.require_whole()
            recording.fix_layout()
        except Exception as error:  # The author's own code may raise anything.
            yield f"the animation fails with the reference: {error.__cause__ or error!r}"
        else:
            if len({frozenset(frame.artists) for frame in recording.frames}) < 2:
                yield "the animation needs at least two frames that plot something"
