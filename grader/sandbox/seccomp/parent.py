"""The warm parent: a process with NumPy loaded and no secrets, which forks every child.

The grader holds the other end of its standard input, a socket. A message with a descriptor asks
for a child that talks on that descriptor. A process id asks for that child to be ended.
"""

import ctypes
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from grader.runner.program import Program
from grader.sandbox import child, warm
from grader.sandbox.seccomp import confine
from grader.sandbox.wire import NO_SECCOMP, NUMBER

# This process has one thread, so a child needs none of the repairs that `os.fork` makes, which
# would copy 200 pages of memory.
_fork: Callable[[], int] = ctypes.PyDLL(None).fork


def main(confined: bool, memory_mb: int, libraries: tuple[str, ...]) -> None:
    control = socket.socket(fileno=0)
    warm.preload(libraries)
    lock_down = _prepare_limits(confined, memory_mb)
    program = child.prepare()
    os.dup2(1, 2)  # Until here, the grader could read why we failed to start.
    warm.freeze()

    children: set[int] = set()
    with suppress(ConnectionError):
        control.sendall(NUMBER.pack(0))
        while True:
            message, descriptors, _, _ = socket.recv_fds(control, NUMBER.size, 1)
            if not message:
                break
            if descriptors:
                if (reply := _fork()) == 0:
                    _become_child(program, descriptors[0], lock_down)
                if reply < 0:
                    break
                os.close(descriptors[0])
                children.add(reply)
            else:
                (pid,) = NUMBER.unpack(message)
                children.remove(pid)
                reply = _end(pid)
            control.sendall(NUMBER.pack(reply))
    for pid in children:  # The grader is gone.
        _end(pid)
    os._exit(0)


def _prepare_limits(confined: bool, memory_mb: int) -> Callable[[], None]:
    try:
        allow_list = confine.Filter() if confined else None
    except (ImportError, OSError, RuntimeError) as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(NO_SECCOMP)
    warm.rehearse()
    confine.limit_resources(memory_mb)

    def lock_down() -> None:
        confine.die_with_parent()
        if allow_list:
            allow_list.apply()

    return lock_down


def _become_child(program: Program, descriptor: int, lock_down: Callable[[], None]) -> NoReturn:
    try:
        os.dup2(1, 0)  # Drops the control socket. What is left is the wire and /dev/null.
        connection = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, descriptor)
        lock_down()
        child.serve(program, connection)
    finally:
        os._exit(1)


def _end(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
