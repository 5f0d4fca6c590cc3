"""The warm parent: a process with NumPy loaded and no secrets, which forks every child.

The grader holds the other end of its standard input, a socket. A message with a descriptor asks
for a child that talks on that descriptor. A process id asks for that child to be ended.
"""

import ctypes
import gc
import os
import pkgutil
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import numpy as np

from grader.runner.messages import Load, Request, Returned, order
from grader.runner.program import Program
from grader.runner.rules import ALLOWED_MODULES, is_allowed
from grader.sandbox import child
from grader.sandbox.wire import NO_SECCOMP, NUMBER

# A confined child can open no file, so whatever Python would import late comes first.
_LAZY_MODULES = (
    "_strptime", "collections.abc", "encodings.ascii", "encodings.latin_1",
    "encodings.unicode_escape", "hashlib", "unicodedata",
)  # fmt: skip

# This process has one thread, so a child needs none of the repairs that `os.fork` makes, which
# would copy 200 pages of memory. Other systems' libraries may count on them.
_fork: Callable[[], int] = ctypes.PyDLL(None).fork if sys.platform == "linux" else os.fork


def main(confined: bool, memory_mb: int) -> None:
    control = socket.socket(fileno=0)
    preload()
    lock_down = _prepare_limits(confined, memory_mb)
    program = child.prepare()
    os.dup2(1, 2)  # Until here, the grader could read why we failed to start.
    gc.collect()
    gc.set_threshold(20_000)  # Parsing a file makes many objects, and no garbage.
    gc.freeze()  # Or each child's collector would touch, and so copy, every page.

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


def preload() -> None:
    names = [*ALLOWED_MODULES, *_LAZY_MODULES]
    for name in names:
        with suppress(ImportError), warnings.catch_warnings(action="ignore"):
            parts = pkgutil.iter_modules(getattr(import_module(name), "__path__", []), f"{name}.")
            names += [
                each.name for each in parts if is_allowed(each.name) and "._" not in each.name
            ]
    # `from numpy import *` would otherwise load a Fortran compiler's front end.
    np.__all__[:] = [name for name in np.__all__ if name != "f2py"]


def _rehearse() -> None:
    """Play a child's part, so that Python tunes that code, and BLAS takes its buffers, once."""
    load = Load("import numpy as np\ndef f(X):\n    return np.linalg.eigh(X.T @ X)", ("f",))
    for _ in range(10):
        (program := Program(child.FILENAME)).load(load, lambda _, execute: execute())
        program.run(order("f", [Request.of([np.eye(40)], {})] * 2, 1), lambda _: Returned())


def _prepare_limits(confined: bool, memory_mb: int) -> Callable[[], None]:
    if sys.platform != "linux":
        return lambda: None
    from grader.sandbox import confine

    try:
        allow_list = confine.Filter() if confined else None
    except (ImportError, OSError, RuntimeError) as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(NO_SECCOMP)
    _rehearse()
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
