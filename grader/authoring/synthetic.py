"""Synthetic answers, made from the solutions: for the demo, the benchmark and the tests."""

import random
import textwrap
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from grader.course.catalog import Exercise
from grader.marking.mistakes import KnownMistakes
from grader.marking.reference import Reference
from grader.source.text import decode


class Answers:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._reference = Reference(exercise)
        self.reference = self._reference.source

    @cached_property
    def right(self) -> list[str]:
        others = (decode(path.read_bytes()) for path in self.exercise.other_answers)
        return [self.reference, *others]

    @cached_property
    def wrong(self) -> list[str]:
        mistakes = KnownMistakes.read(self.exercise).mistakes
        return [mistake.apply(self._reference) for mistake in mistakes]

    @cached_property
    def unfinished(self) -> list[str]:
        """Answers that stop after each task but the last."""
        names = self.exercise.task_names
        unwritten = (names[done:] for done in range(1, len(names)))
        return [
            self.with_bodies(dict.fromkeys(each, "raise NotImplementedError")) for each in unwritten
        ]

    def with_bodies(self, bodies: Mapping[str, str]) -> str:
        """The reference, with these tasks' solutions replaced."""
        indented = {
            task: textwrap.indent(body, self._reference.margin(task))
            for task, body in bodies.items()
        }
        return self._reference.with_bodies(indented)

    def flawed(self, chance: random.Random) -> str:
        """Two times in three a known mistake, and otherwise an unfinished answer."""
        kind = self.wrong if chance.random() < 2 / 3 else self.unfinished
        return chance.choice(kind or self.right)


def signed(source: str, student: str) -> str:
    """So that no two files are the same."""
    return f"{source}\n# A synthetic answer: {student}\n"


def hand_in(folder: Path, student: str, exercise: Exercise, source: str) -> None:
    """Write a file where `grader grade` looks for it."""
    (folder / student).mkdir(parents=True, exist_ok=True)
    (folder / student / exercise.filename).write_bytes(signed(source, student).encode())
