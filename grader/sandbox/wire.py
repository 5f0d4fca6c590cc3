"""Length-prefixed messages over a socket or pipes, bounded in size."""

import os
import struct
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import MsgspecError, msgpack

T = TypeVar("T")

MAX_REPLY = 4 * 2**20
NUMBER = struct.Struct("<i")  # A process id or an exit code.
NO_SECCOMP = 3  # The warm parent's exit code where it cannot confine.
_MARK = b"KATA"  # Stray writes are noticed at once, not taken for a length to wait for.
_HEADER = struct.Struct("<4sI")
_encode = msgpack.Encoder().encode


class Garbled(Exception):
    """The other side sent something that is not a message, or too long a one."""


class Channel(Protocol):
    """As a socket, which may raise TimeoutError and then be asked the same again."""

    def send(self, data: memoryview, /) -> int: ...

    def recv(self, size: int, /) -> bytes: ...


class Descriptors(NamedTuple):
    inward: int
    outward: int

    def send(self, data: memoryview, /) -> int:
        return os.write(self.outward, data)

    def recv(self, size: int, /) -> bytes:
        return os.read(self.inward, size)


class Wire(Generic[T]):
    """`on_wait(idle)` is called whenever there is more to wait for, and may raise to give up."""

    def __init__(
        self,
        channel: Channel,
        decoder: "msgpack.Decoder[T]",
        limit: int = 2**32,
        on_wait: Callable[[bool], None] = lambda idle: None,
    ) -> None:
        self._channel = channel
        self.on_wait = on_wait
        self._decoder = decoder
        self._limit = limit
        self._buffer = bytearray()

    def send(self, message: Any) -> None:
        body = _encode(message)
        rest = memoryview(_HEADER.pack(_MARK, len(body)) + body)
        while rest:
            try:
                rest = rest[self._channel.send(rest) :]
                self.on_wait(False)
            except TimeoutError:
                self.on_wait(True)

    def receive(self) -> T:
        mark, length = _HEADER.unpack(self._take(_HEADER.size))
        if mark != _MARK or length > self._limit:
            raise Garbled
        try:
            return self._decoder.decode(self._take(length))
        except (MsgspecError, ValueError, RecursionError) as error:
            raise Garbled from error

    def _take(self, length: int) -> bytearray:
        while len(self._buffer) < length:
            try:
                if not (chunk := self._channel.recv(65536)):
                    raise ConnectionResetError
                self._buffer += chunk
                self.on_wait(False)
            except TimeoutError:
                self.on_wait(True)
        taken = self._buffer[:length]
        del self._buffer[:length]
        return taken
