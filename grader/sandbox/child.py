"""The student's side of the wire: load a file, then run the calls that arrive."""

import io
import math
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from msgspec import Struct, msgpack

from grader.runner.faults import TimeIsUp
from grader.runner.messages import CallBack, Edit, Explain, Load, Ran, Returned, Run, Starting
from grader.runner.program import Program, allowance
from grader.sandbox.wire import Channel, Descriptors, Wire

FILENAME = "<student>"


class Share(Struct, array_like=True, tag=True):
    """The next file is one of several that this child loads, so it gets its own modules."""


_DECODER = msgpack.Decoder(Load | Run | Returned | Edit | Explain | Share)


class Discard(io.TextIOBase):
    """Stands in for the terminal, and only counts."""

    count = 0

    def write(self, text: str) -> int:
        self.count += len(text)
        return len(text)

    def print(self, *values: object, file: Any = None, **options: Any) -> None:
        """Formatting an array is slow, and a forgotten `print` should cost no marks."""
        if file is None or file is self:
            self.count += sum(len(value) if type(value) is str else 1 for value in values)
        else:
            print(*values, file=file, **options)


_TERMINAL = Discard()


class OwnAlarm(NamedTuple):
    """For a child that no signal can reach, and that has to interrupt itself."""

    time_scale: float
    cpu_seconds: Callable[[], float]
    set_deadline: Callable[[float], object]


def take_standard_streams(pid: int | None = None) -> Descriptors:
    """Move them out of the way of anything that prints, and greet the grader on them."""
    channel = Descriptors(os.dup(0), os.dup(1))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    Wire(channel, _DECODER).send(pid or os.getpid())
    return channel


def prepare() -> Program:
    """Set up what every child has in common. The warm parent does this once for them all."""
    sys.stdout = sys.stderr = _TERMINAL
    sys.stdin = io.StringIO()
    sys.breakpointhook = lambda *arguments, **keywords: None
    signal.signal(signal.SIGINT, _interrupt)
    return _new_program(shares_process=False)


def serve(first: Program, channel: Channel, alarm: OwnAlarm | None = None) -> NoReturn:
    """Answer the grader until it hangs up."""
    wire, program, began = Wire(channel, _DECODER), first, 0.0

    def announce(line: int, execute: Callable[[], None]) -> None:
        wire.send(Starting(line))
        if alarm:
            now, scale = alarm.cpu_seconds(), alarm.time_scale
            alarm.set_deadline(now + allowance((now - began) / scale) * scale)
        execute()

    def call_back(message: CallBack) -> Any:
        wire.send(message)
        return wire.receive()

    with suppress(ConnectionError):
        while True:
            match wire.receive():
                case Load() as load:
                    began = alarm.cpu_seconds() if alarm else 0
                    wire.send(program.load(load, announce))
                case Run() as run:
                    _TERMINAL.count = 0
                    if alarm:
                        alarm.set_deadline(alarm.cpu_seconds() + run.seconds)
                    wire.send(Ran(program.run(run, call_back), _TERMINAL.count))
                case Edit(task):
                    wire.send(program.edit(task))
                case Explain():
                    wire.send(program.explain())
                case Share():
                    program = _new_program(shares_process=True)
            if alarm:
                alarm.set_deadline(math.inf)
    os._exit(0)


def _new_program(shares_process: bool) -> Program:
    program = Program(FILENAME, shares_process=shares_process)
    program.builtins["print"] = _TERMINAL.print
    return program


def _interrupt(signal_number: int, frame: FrameType | None) -> None:
    """The grader says that time is up. Stopping here, not being killed, yields a line number."""
    while frame is not None:
        if frame.f_code.co_filename == FILENAME:
            raise TimeIsUp
        frame = frame.f_back
