"""The grader's side of the wire: run a file in a child, trusting nothing that comes back."""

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
    Edit,
    Edited,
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
from grader.runner.program import SECONDS_A_STATEMENT, allowance
from grader.sandbox.launcher import Launcher, ProcessLost
from grader.sandbox.memory import bounded_memory
from grader.sandbox.stopwatch import Stopped, Stopwatch
from grader.sandbox.wire import MAX_REPLY, Garbled, Wire

MAX_CALLBACK = 2**18
MAX_ACCIDENTS_WHILE_LOADING = 3
MOST_SECONDS_TO_LOAD = 5 * SECONDS_A_STATEMENT
_CALLBACK_MB = 128
_DECODER = msgspec.msgpack.Decoder(Starting | Loaded | Ran | CallBack | Edited)


class ChildRunner:
    """A file loaded in a child of its own. After a fatal fault, use a new one."""

    def __init__(self, launcher: Launcher, load: Load, time_scale: float = 1.0) -> None:
        self._launcher, self._time_scale = launcher, time_scale
        self._pid: int | None = None
        try:
            self.loaded = self._load(load)
        except BaseException:
            self.close()
            raise

    @property
    def is_alive(self) -> bool:
        return self._pid is not None

    def run(self, task: str, requests: Sequence[Request], seconds: float) -> Ran:
        try:
            self._start_stopwatch(seconds)
            self._wire.send(order(task, requests, seconds))
            reply = self._wire.receive()
            if isinstance(reply, CallBack):
                # Its warnings are not for the instructor's screen.
                with warnings.catch_warnings(action="ignore"), bounded_memory(_CALLBACK_MB):
                    reply = within(seconds, partial(self._serve, reply, requests))
            if not isinstance(reply, Ran) or not 0 < len(reply.outcomes) <= len(requests):
                raise Garbled
        except (Stopped, TimeIsUp, Garbled, ConnectionError) as accident:
            return Ran([Outcome(fault=self._bury(accident))])
        return reply

    def edit(self, task: str) -> Edited:
        with suppress(Stopped, Garbled, ConnectionError):
            if self.is_alive:
                self._start_stopwatch(self._time_scale)
                self._wire.send(Edit(task))
                if isinstance(reply := self._wire.receive(), Edited):
                    return reply
        self.close()
        return Edited()

    def close(self) -> int:
        if self._pid is None:
            return 0
        pid, self._pid = self._pid, None
        with self._wire.connection:
            return self._launcher.end(pid)

    def _load(self, load: Load) -> Loaded:
        """A statement that hangs or crashes goes into `load.skipped`, and we start again."""
        accidents = 0
        while True:
            self._pid, connection = self._launcher.spawn()
            connection.settimeout(TICK)
            self._wire: Wire[Any] = Wire(connection, _DECODER, MAX_REPLY)
            line = None
            try:
                parsing = (SECONDS_A_STATEMENT + len(load.source) / 100_000) * self._time_scale
                stopwatch = self._start_stopwatch(parsing)
                self._wire.send(load)
                while isinstance(reply := self._wire.receive(), Starting):
                    line, used = reply.line, stopwatch.used / self._time_scale
                    allowed = min(used + allowance(used), MOST_SECONDS_TO_LOAD)
                    stopwatch.seconds = allowed * self._time_scale
                if not isinstance(reply, Loaded):
                    raise Garbled
            except (Stopped, Garbled, ConnectionError) as accident:
                fault = msgspec.structs.replace(self._bury(accident), line=line)
            else:
                return reply
            accidents += 1
            if line is None or line in load.skipped or accidents > MAX_ACCIDENTS_WHILE_LOADING:
                return Loaded(dict.fromkeys(load.tasks, fault), {}, {}, {})
            load.skipped[line] = fault

    def _start_stopwatch(self, seconds: float) -> Stopwatch:
        assert self._pid is not None
        stopwatch = Stopwatch(self._pid, seconds)
        self._wire.on_wait = stopwatch.look
        return stopwatch

    def _serve(self, message: Any, requests: Sequence[Request]) -> Any:
        """Answer calls to handed functions, on the student's time, until the results come."""
        while isinstance(message, CallBack):
            if len(message.arguments) > MAX_CALLBACK or not 0 <= message.call < len(requests):
                raise Garbled
            known = requests[message.call].known_answers.get((message.function, message.arguments))
            self._wire.send(known or answer(message, requests))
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
