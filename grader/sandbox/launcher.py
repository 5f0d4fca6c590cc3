"""Where the grader gets fresh child processes from."""

import os
import secrets
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Protocol

from grader.common.errors import CannotConfine, KataError
from grader.sandbox.wire import NO_SECCOMP, NUMBER

_FIXED_ENVIRONMENT = {
    "LC_ALL": "C.UTF-8",
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",  # With more, OpenBLAS hangs once threads are forbidden.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
_PATH = tuple(sys.path)  # Before a course's folder, which may hold another `grader`, is put first.
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "SYSTEMROOT")


class ProcessLost(KataError):
    """Something outside the student's code ended a process. The work must be done again."""


class Launcher(Protocol):
    is_confined: bool

    def spawn(self) -> tuple[int, socket.socket]:
        """Start a child. Returns its process id and the connection to it."""

    def end(self, pid: int) -> int:
        """Kill a child if it still runs. Returns its exit code, negative for a signal."""

    def close(self) -> None: ...


def open_launcher(confined: bool, memory_mb: int) -> Launcher:
    if confined and sys.platform != "linux":
        raise CannotConfine("that needs Linux")
    return ForkLauncher(confined, memory_mb) if hasattr(os, "fork") else InterpreterLauncher()


class ForkLauncher:
    """The grader's handle on the process in `parent.py`. Starting it does not wait for it."""

    def __init__(self, confined: bool, memory_mb: int) -> None:
        self.is_confined = confined
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = _start("parent", f"{confined}, {memory_mb}", theirs, subprocess.PIPE)
        self._is_ready = False

    def spawn(self) -> tuple[int, socket.socket]:
        if not self._is_ready:
            self._wait_until_ready()
        ours, theirs = socket.socketpair()
        with theirs:
            return self._ask(0, [theirs.fileno()]), ours

    def end(self, pid: int) -> int:
        return self._ask(pid, [])

    def close(self) -> None:
        self._control.close()
        with self._process:  # Which waits for it. Once ready, it ends its children and then itself.
            if not self._is_ready:
                self._process.kill()

    def _wait_until_ready(self) -> None:
        if not self._control.recv(NUMBER.size):
            complaint = self._process.communicate()[1].decode(errors="replace").strip()
            reason = complaint.rpartition("\n")[2] or "it was killed"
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


class InterpreterLauncher:
    """Slow and unconfined, but all that Windows offers."""

    is_confined = False

    def __init__(self) -> None:
        self._processes: dict[int, subprocess.Popen[bytes]] = {}

    def spawn(self) -> tuple[int, socket.socket]:
        token = secrets.token_bytes(16)
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(120)
            port = server.getsockname()[1]
            process = _start("unforked", str(port), subprocess.PIPE, subprocess.DEVNULL)
            assert process.stdin is not None
            process.stdin.write(token)
            process.stdin.flush()
            connection, _ = server.accept()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        greeting = connection.recv(len(token) + NUMBER.size, socket.MSG_WAITALL)
        if not greeting.startswith(token):
            raise ProcessLost("something other than our child connected")
        # In a Windows virtual environment, the process that we started is only a launcher.
        (pid,) = NUMBER.unpack(greeting.removeprefix(token))
        self._processes[pid] = process
        return pid, connection

    def end(self, pid: int) -> int:
        process = self._processes.pop(pid)
        process.kill()
        process.communicate()
        return process.returncode

    def close(self) -> None:
        for pid in list(self._processes):
            self.end(pid)


def _start(
    module: str, arguments: str, stdin: socket.socket | int, stderr: IO[Any] | int
) -> subprocess.Popen[bytes]:
    # The current folder may be full of submissions, one of them called random.py.
    home = Path(__file__).resolve().parents[2]
    folders = (Path(entry).resolve() for entry in _PATH)
    path = [str(each) for each in (*folders, home) if each == home or each != Path.cwd()]
    script = (
        f"import sys; sys.path[:] = {path!a}; "
        f"from grader.sandbox.{module} import main; main({arguments})"
    )
    inherited = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-S", "-P", "-c", script],
        stdin=stdin.fileno() if isinstance(stdin, socket.socket) else stdin,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
        cwd=Path(sys.executable).anchor,
        env=_FIXED_ENVIRONMENT | inherited,
        start_new_session=True,  # Ctrl-C is for the grader, which then ends its children.
    )
