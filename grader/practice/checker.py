"""Run the visible checks in a warm process, which is replaced if the code hangs or crashes it."""

import math
import multiprocessing
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, Literal, Protocol, Self

from grader.common.errors import KataError
from grader.common.processes import exit_with_parent
from grader.course.catalog import Exercise
from grader.verdicts.progress import Progress

_TICK = 0.25
_SECONDS_OF_SILENCE = 120.0  # Outside the student's functions: a first import can be very slow.

Accident = Literal["crash", "timeout"]


class Pipe(Protocol):
    """One end of a pipe. Its class differs between Windows and the rest."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self, timeout: float, /) -> bool: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class CheckRequest:
    exercise: Exercise
    path: Path
    source: str
    more_to_come: bool = False
    accidents: dict[str, Accident] = field(default_factory=dict)  # Tasks not to call again.


class Outdated(Exception):
    """The file was saved again while a slow call was running, or nobody is waiting any more."""


class _Lost(Exception):
    def __init__(self, task: str | None, accident: Accident) -> None:
        self.task, self.accident = task, accident


class Checker:
    def __init__(self, give_up_at: float = math.inf) -> None:
        self._give_up_at = give_up_at  # By `time.monotonic`.
        self._child: tuple[BaseProcess, Pipe] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._dismiss()

    def check(self, request: CheckRequest, is_outdated: Callable[[], bool]) -> Progress:
        while True:
            try:
                return self._ask(request, is_outdated)
            except Outdated:
                self._dismiss()
                raise
            except _Lost as lost:
                self._dismiss()
                if lost.task is None or lost.task in request.accidents:
                    verb = "crashed" if lost.accident == "crash" else "hung"
                    raise KataError(
                        f"Python {verb} while it loaded {request.path.name} or its checks. "
                        "Look at the code outside your functions."
                    ) from None
                request.accidents[lost.task] = lost.accident  # The other tasks still get a verdict.

    def _ask(self, request: CheckRequest, is_outdated: Callable[[], bool]) -> Progress:
        pipe, task = self._pipe(), None
        deadline = time.monotonic() + _SECONDS_OF_SILENCE
        try:
            pipe.send(request)
            while True:
                while not pipe.poll(_TICK):
                    if (task and is_outdated()) or time.monotonic() > self._give_up_at:
                        raise Outdated
                    if time.monotonic() > deadline:
                        raise _Lost(task, "timeout")
                match pipe.recv():
                    case Progress() as progress:
                        return progress
                    case KataError() as error:
                        raise error
                    case (task, seconds):  # The child's own limit, on CPU time, should come first.
                        deadline = time.monotonic() + 2 * seconds + 2
                    case None:
                        task, deadline = None, time.monotonic() + _SECONDS_OF_SILENCE
        except (EOFError, OSError):
            raise _Lost(task, "crash") from None

    def _pipe(self) -> Pipe:
        if self._child and not self._child[0].is_alive():
            self._dismiss()
        if self._child is None:
            context = multiprocessing.get_context("spawn")  # Windows cannot fork.
            ours, theirs = context.Pipe()
            process = context.Process(target=_run_child, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._child = process, ours
        return self._child[1]

    def _dismiss(self) -> None:
        if self._child:
            (process, pipe), self._child = self._child, None
            process.kill()
            process.join()
            pipe.close()


def _run_child(pipe: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then kills us.
    exit_with_parent()
    from grader.practice.child import serve

    try:
        serve(pipe)
    except (EOFError, ConnectionError):  # The parent has gone.
        return
