"""The grader's side of the wire: run a file in a child, trusting nothing that comes back."""

import os
import signal
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from grader.runner.alarm import TICK, within
from grader.runner.faults import TimeIsUp
from grader.runner.messages import (
    CallBack,
    Fault,
    Load,
    Loaded,
    Outcome,
    Ran,
    Request,
    Starting,
    answer,
    order,
)
from grader.runner.program import SECONDS_TO_LOAD
from grader.sandbox.launcher import Launcher, ProcessLost
from grader.sandbox.wire import MAX_REPLY, Garbled, Wire
from grader.verdicts.verdict import FaultKind

MAX_CALLBACK = 2**18
MAX_ACCIDENTS_WHILE_LOADING = 3
_GRACE = 0.3  # Seconds for an interrupted child to say where it was.
_DECODER = msgspec.msgpack.Decoder(Starting | Loaded | Ran | CallBack)


class Stopped(Exception):
    def __init__(self, kind: FaultKind) -> None:
        self.kind = kind


class Stopwatch:
    """Charges a child for CPU time and for sleeping, but never for waiting on a busy machine."""

    def __init__(self, pid: int, seconds: float) -> None:
        self.seconds = seconds
        self.on_its_behalf = 0.0
        self._pid = pid
        self._asleep = 0.0
        self._start: float | None = None
        self._latest = 0.0
        self._next_look = time.monotonic() + TICK  # Most calls are over before the first look.

    def look(self, idle: bool) -> None:
        if not idle and time.monotonic() < self._next_look:
            return
        import psutil

        self._next_look = time.monotonic() + TICK
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self._pid)
            cpu = sum(process.cpu_times()[:2])
            # Windows calls every process running, so there we go by its status still.
            is_asleep = cpu == self._latest if psutil.WINDOWS else process.status() == "sleeping"
            self._asleep += TICK * (idle and is_asleep)
            self._start = cpu if self._start is None else self._start
            self._latest = cpu
            self._enforce(cpu - self._start + self.on_its_behalf)

    def _enforce(self, used: float) -> None:
        if self._asleep > self.seconds:
            raise Stopped("asleep")
        if used > self.seconds + _GRACE:
            raise Stopped("timeout")
        if used > self.seconds and os.name == "posix":
            os.kill(self._pid, signal.SIGINT)


class ChildRunner:
    """A file loaded in a child of its own. After a fatal fault, use a new one."""

    def __init__(self, launcher: Launcher, load: Load, time_scale: float = 1.0) -> None:
        self._launcher = launcher
        self._pid: int | None = None
        self._seconds_to_load = (SECONDS_TO_LOAD + len(load.source) / 100_000) * time_scale
        try:
            self.loaded = self._load(load)
        except BaseException:
            self.close()
            raise

    def run(self, task: str, requests: Sequence[Request], seconds: float) -> Ran:
        try:
            stopwatch = self._start_stopwatch(seconds)
            self._wire.send(order(task, requests, seconds))
            reply = self._wire.receive()
            if isinstance(reply, CallBack):
                with warnings.catch_warnings(action="ignore"):  # Not for the instructor's screen.
                    reply = within(seconds, partial(self._serve, reply, requests, stopwatch))
            if not isinstance(reply, Ran) or not 0 < len(reply.outcomes) <= len(requests):
                raise Garbled
        except (Stopped, TimeIsUp, Garbled, ConnectionError) as accident:
            return Ran([Outcome(fault=self._bury(accident))])
        return reply

    def close(self) -> int:
        if self._pid is None:
            return 0
        pid, self._pid = self._pid, None
        with self._wire.connection:
            return self._launcher.end(pid)

    def _load(self, load: Load) -> Loaded:
        """A statement that hangs or crashes goes into `load.skipped`, and we start again."""
        while True:
            self._pid, connection = self._launcher.spawn()
            connection.settimeout(TICK)
            self._wire: Wire[Any] = Wire(connection, _DECODER, MAX_REPLY)
            line = None
            try:
                self._start_stopwatch(self._seconds_to_load)
                self._wire.send(load)
                while isinstance(reply := self._wire.receive(), Starting):
                    line = reply.line
                if not isinstance(reply, Loaded):
                    raise Garbled
            except (Stopped, Garbled, ConnectionError) as accident:
                fault = msgspec.structs.replace(self._bury(accident), line=line)
            else:
                return reply
            if (
                line is None
                or line in load.skipped
                or len(load.skipped) >= MAX_ACCIDENTS_WHILE_LOADING
            ):
                return Loaded(dict.fromkeys(load.tasks, fault), {}, {}, {})
            load.skipped[line] = fault

    def _start_stopwatch(self, seconds: float) -> Stopwatch:
        assert self._pid is not None
        stopwatch = Stopwatch(self._pid, seconds)
        self._wire.on_wait = stopwatch.look
        return stopwatch

    def _serve(self, message: Any, requests: Sequence[Request], stopwatch: Stopwatch) -> Any:
        """Answer calls to handed functions, on the student's time, until the results come."""
        start = time.thread_time()
        while isinstance(message, CallBack):
            if len(message.arguments) > MAX_CALLBACK or not 0 <= message.call < len(requests):
                raise Garbled
            known = requests[message.call].known_answers.get((message.function, message.arguments))
            self._wire.send(known or answer(message, requests))
            stopwatch.on_its_behalf = time.thread_time() - start
            message = self._wire.receive()
        return message

    def _bury(self, accident: BaseException) -> Fault:
        exit_code = self.close()
        if isinstance(accident, Stopped):
            return Fault(accident.kind)
        if isinstance(accident, TimeIsUp):
            return Fault("timeout")
        if isinstance(accident, Garbled):
            return Fault("wire")
        if exit_code in _SIGNALS_FROM_OUTSIDE and self._launcher.is_confined:
            raise ProcessLost("a process that ran a student's code was killed from outside")
        return Fault("crash" if exit_code < 0 else "exit")


# A confined child can send no signal, not even to itself: these are SIGHUP, SIGKILL and SIGTERM.
_SIGNALS_FROM_OUTSIDE = (-1, -9, -15)
