"""The grader's handle on the warm parent."""

import os
import signal
import socket
import subprocess
from contextlib import suppress

from grader.common.errors import CannotConfine
from grader.runner.alarm import TICK
from grader.sandbox.launcher import (
    Child,
    Launcher,
    ProcessLost,
    bare_environment,
    cause_of_death,
    last_words,
    python_command,
)
from grader.sandbox.wire import NO_SECCOMP, NUMBER
from grader.verdicts.verdict import FaultKind


class ForkLauncher(Launcher):
    """Starting it does not wait for the process in `parent.py`."""

    slowness = 1.0

    def __init__(self, confined: bool, memory_mb: int, libraries: tuple[str, ...] = ()) -> None:
        self._is_confined, self._is_ready = confined, False
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                python_command("seccomp.parent", confined, memory_mb, libraries),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd="/",
                env=bare_environment(),
                start_new_session=True,  # Ctrl-C is for the grader, which then ends its children.
            )

    def spawn(self) -> Child:
        if not self._is_ready:
            self._wait_until_ready()
        ours, theirs = socket.socketpair()
        ours.settimeout(TICK)
        with theirs:
            pid = self._ask(0, [theirs.fileno()])

        def end() -> FaultKind | None:
            with ours:  # A confined child can send no signal, even to itself.
                return cause_of_death(self._ask(pid, []), excusable=self._is_confined)

        def interrupt() -> None:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGINT)

        return Child(pid, ours, end, interrupt)

    def close(self) -> None:
        self._control.close()
        with self._process:  # Which waits for it. Once ready, it ends its children and then itself.
            if not self._is_ready:
                self._process.kill()

    def _wait_until_ready(self) -> None:
        if not self._control.recv(NUMBER.size):
            reason = last_words(self._process.communicate()[1]).rpartition("\n")[2]
            if self._process.returncode == NO_SECCOMP:
                raise CannotConfine(f"seccomp or its library, libseccomp, is missing ({reason})")
            raise ProcessLost(f"the process for students' code did not start: {reason}")
        self._is_ready = True

    def _ask(self, number: int, descriptors: list[int]) -> int:
        with suppress(ConnectionError):
            socket.send_fds(self._control, [NUMBER.pack(number)], descriptors)
            if reply := self._control.recv(NUMBER.size):
                return int(NUMBER.unpack(reply)[0])
        raise ProcessLost("the process for students' code was killed")
