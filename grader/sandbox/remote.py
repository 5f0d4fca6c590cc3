"""The grader's side of the wire: run a file in a child, trusting nothing that comes back."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec

from grader.runner.alarm import within
from grader.runner.faults import TimeIsUp
from grader.runner.messages import (
    FATAL,
    CallBack,
    Edit,
    Edited,
    Explain,
    Explained,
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
from grader.sandbox.child import Share
from grader.sandbox.launcher import Child, Launcher, ProcessLost
from grader.sandbox.memory import bounded_memory
from grader.sandbox.stopwatch import Stopped, Stopwatch
from grader.sandbox.wire import MAX_REPLY, Garbled, Wire

MAX_CALLBACK = 2**18
MAX_ACCIDENTS_WHILE_LOADING = 3
MOST_SECONDS_TO_LOAD = 5 * SECONDS_A_STATEMENT
_CALLBACK_MB = 128
_DECODER = msgspec.msgpack.Decoder(Starting | Loaded | Ran | CallBack | Edited | Explained)
Reply = TypeVar("Reply", Edited, Explained)


class ChildRunner:
    """A file loaded in a child. After a fatal fault, use a new one."""

    def __init__(self, launcher: Launcher, load: Load, time_scale: float = 1.0) -> None:
        self._launcher, self._time_scale = launcher, time_scale
        self._child: Child | None = None
        self._is_healthy = False
        try:
            self.loaded = self._load(load)
        except BaseException:
            self.close()
            raise

    @property
    def is_alive(self) -> bool:
        return self._child is not None

    def run(self, task: str, requests: Sequence[Request], seconds: float) -> Ran:
        was_healthy, self._is_healthy = self._is_healthy, False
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
        last = reply.outcomes[-1].fault
        self._is_healthy = was_healthy and not (last and last.kind in FATAL)
        return reply

    def edit(self, task: str) -> Edited:
        return self._ask(Edit(task), Edited)

    def explain(self) -> Explained:
        return self._ask(Explain(), Explained)

    def close(self) -> None:
        child, self._child = self._child, None
        if child and self._is_healthy:
            self._launcher.take_back(child)
        elif child:
            child.end()

    def _ask(self, question: Edit | Explain, kind: type[Reply]) -> Reply:
        with suppress(Stopped, Garbled, ConnectionError):
            if self.is_alive:
                self._start_stopwatch(self._time_scale)
                self._wire.send(question)
                if isinstance(reply := self._wire.receive(), kind):
                    return reply
        self._is_healthy = False
        self.close()
        return kind()

    def _load(self, load: Load) -> Loaded:
        """A statement that hangs or crashes goes into `load.skipped`, and we start again."""
        accidents = 0
        while True:
            self._child = self._launcher.spawn()
            self._wire: Wire[Any] = Wire(self._child.channel, _DECODER, MAX_REPLY)
            line = None
            try:
                parsing = (SECONDS_A_STATEMENT + len(load.source) / 100_000) * self._time_scale
                stopwatch = self._start_stopwatch(parsing)
                if self._launcher.reuses_children:
                    self._wire.send(Share())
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
                self._is_healthy = not reply.left_out
                return reply
            accidents += 1
            if line is None or line in load.skipped or accidents > MAX_ACCIDENTS_WHILE_LOADING:
                return Loaded(dict.fromkeys(load.tasks, fault), {}, {}, {})
            load.skipped[line] = fault

    def _start_stopwatch(self, seconds: float) -> Stopwatch:
        assert self._child is not None
        stopwatch = Stopwatch(self._child, seconds)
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
        assert self._child is not None
        child, self._child = self._child, None
        cause = child.end()
        if cause == "memory":
            return Fault(cause)
        if isinstance(accident, Stopped):
            return Fault(accident.kind)
        if isinstance(accident, TimeIsUp):
            return Fault("timeout")
        if isinstance(accident, Garbled):
            return Fault("wire")
        if cause is None:
            raise ProcessLost("a process that ran a student's code was killed from outside")
        return Fault(cause)
