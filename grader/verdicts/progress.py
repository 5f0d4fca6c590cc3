"""What the visible checks say about one exercise."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec

from grader.verdicts.verdict import Verdict

State = Literal["done", "to do", "broken"]


class TaskProgress(NamedTuple):
    task: str
    state: State
    verdicts: tuple[Verdict, ...] = ()


class Failure(msgspec.Struct, frozen=True, omit_defaults=True):
    """A visible check that failed, in full."""

    check: str
    facts: list[tuple[str, str]]  # The call, its result and the expected one, each with a label.
    cause: Verdict | None = None
    quote: tuple[int, str] | None = None  # A line of the student's file.
    printed: str = ""
    advice: Verdict | None = None
    rerun: str = ""  # A command that makes the same call.


class Progress(msgspec.Struct, frozen=True):
    tasks: list[TaskProgress]
    failure: Failure | None = None  # The first broken task's.
    accidents: tuple[str, ...] = ()  # Tasks that hang or crash.

    @classmethod
    def unstarted(cls, tasks: Iterable[str]) -> "Progress":
        return cls([TaskProgress(task, "to do") for task in tasks])

    def named(self, state: State) -> list[str]:
        return [each.task for each in self.tasks if each.state == state]

    @property
    def next_task(self) -> str | None:
        """The first broken task, or else the first one to write."""
        unwritten = (
            next((each.names[0] for each in verdicts if each.code == "waits for"), task)
            for task, state, verdicts in self.tasks
            if state == "to do"
        )
        return next(iter(self.named("broken") or unwritten), None)

    @property
    def tally(self) -> str:
        return f"{len(self.named('done'))} of {len(self.tasks)} done"
