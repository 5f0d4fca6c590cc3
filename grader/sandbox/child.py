"""The student's side of the wire: load one file, then run the calls that arrive."""

import io
import signal
import socket
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from msgspec import msgpack

from grader.runner.faults import TimeIsUp
from grader.runner.messages import CallBack, Edit, Load, Ran, Returned, Run, Starting
from grader.runner.program import Program
from grader.sandbox.wire import Wire

FILENAME = "<student>"
_DECODER = msgpack.Decoder(Load | Run | Returned | Edit)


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


def prepare() -> Program:
    """Set up what every child has in common. The warm parent does this once for them all."""
    sys.stdout = sys.stderr = _TERMINAL
    sys.stdin = io.StringIO()
    sys.breakpointhook = lambda *arguments, **keywords: None
    signal.signal(signal.SIGINT, _interrupt)
    program = Program(FILENAME)
    program.builtins["print"] = _TERMINAL.print
    return program


def serve(program: Program, connection: socket.socket) -> None:
    """Answer the grader until it hangs up."""
    wire = Wire(connection, _DECODER)

    def announce(line: int, execute: Callable[[], None]) -> None:
        wire.send(Starting(line))
        execute()

    def call_back(message: CallBack) -> Any:
        wire.send(message)
        return wire.receive()

    while True:
        match wire.receive():
            case Load() as load:
                wire.send(program.load(load, announce))
            case Run() as run:
                _TERMINAL.count = 0
                wire.send(Ran(program.run(run, call_back), _TERMINAL.count))
            case Edit(task):
                wire.send(program.edit(task))


def _interrupt(signal_number: int, frame: FrameType | None) -> None:
    """The grader says that time is up. Stopping here, not being killed, yields a line number."""
    while frame is not None:
        if frame.f_code.co_filename == FILENAME:
            raise TimeIsUp
        frame = frame.f_back
