"""A child's time limit, kept from outside."""

import time
from contextlib import suppress

from grader.runner.alarm import TICK
from grader.sandbox.launcher import Child
from grader.verdicts.verdict import FaultKind

_GRACE = 0.3  # Seconds for an interrupted child to say where it was.
# macOS and Windows call every process running. One that gets no CPU for this long is waiting.
_STANDSTILL = 5.0


class Stopped(Exception):
    def __init__(self, kind: FaultKind) -> None:
        self.kind = kind


class Stopwatch:
    """Charges a child for CPU time, its own and ours, and for sleeping. A busy machine is free."""

    def __init__(self, child: Child, seconds: float) -> None:
        self.used = 0.0
        self.seconds = seconds  # In all. The caller may move it.
        self._child, self._most_asleep = child, seconds
        self._asleep = self._still = self._latest = 0.0
        self._start: float | None = None
        self._our_start = time.thread_time()
        self._next_look = time.monotonic() + TICK  # Most calls are over before the first look.

    def look(self, idle: bool) -> None:
        if not idle and time.monotonic() < self._next_look:
            return
        import psutil

        self._next_look = time.monotonic() + TICK
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self._child.pid)
            cpu = sum(process.cpu_times()[:2])
            self._asleep += TICK * (idle and process.status() == "sleeping")
            self._still = self._still + TICK if cpu == self._latest else 0
            self._start = cpu if self._start is None else self._start
            self._latest = cpu
            self.used = cpu - self._start + time.thread_time() - self._our_start
        if self._asleep > self._most_asleep or self._still > max(self._most_asleep, _STANDSTILL):
            raise Stopped("asleep")
        if self.used > self.seconds + _GRACE:
            raise Stopped("timeout")
        if self.used > self.seconds:
            self._child.interrupt()
