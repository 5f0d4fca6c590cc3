"""`mistakes.toml`: known wrong answers, each stored as a small change to the reference."""

from typing import Self

import msgspec

from grader.common.errors import UsageError
from grader.course.catalog import Exercise, read_toml
from grader.marking.reference import Reference


class KnownMistake(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    task: str
    name: str
    right: str  # Text that occurs once in the task's solution,
    wrong: str  # and what a student might write in its place.
    advice: str = ""  # Left out where the general advice, on a changed argument say, is enough.

    def apply(self, reference: Reference) -> str:
        body = reference.body(self.task)
        if body.count(self.right) != 1:
            raise UsageError(f"{self.right!r} should occur exactly once in the body of {self.task}")
        return reference.with_bodies({self.task: body.replace(self.right, self.wrong)})


class Equivalent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An automatic mutant that no fair check can tell from the reference."""

    mutant: str
    reason: str


class KnownMistakes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    mistakes: tuple[KnownMistake, ...] = msgspec.field(default=(), name="mistake")
    equivalents: tuple[Equivalent, ...] = msgspec.field(default=(), name="equivalent")

    @classmethod
    def read(cls, exercise: Exercise) -> Self:
        """Without those of dropped tasks."""
        stored = cls.read_all(exercise)
        dropped = set(exercise.all_task_names).difference(exercise.task_names)
        return cls(
            tuple(each for each in stored.mistakes if each.task not in dropped),
            tuple(each for each in stored.equivalents if each.mutant.split(":")[0] not in dropped),
        )

    @classmethod
    def read_all(cls, exercise: Exercise) -> Self:
        return read_toml(exercise.mistakes, cls) if exercise.mistakes.exists() else cls()
