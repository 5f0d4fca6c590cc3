"""Children that are programs of their own, and talk over their standard input and output."""

import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from msgspec import msgpack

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
from grader.sandbox.wire import Descriptors, Garbled, Wire
from grader.verdicts.verdict import FaultKind

CRASHED = 70  # The exit code of a child whose interpreter broke down.
_SECONDS_BETWEEN_WEIGHINGS = 0.02
_SECONDS_TO_DIE = 2
_GREETING = msgpack.Decoder(int)


class PipedLauncher(Launcher):
    """A child first sends its process id, to say that it is ready."""

    slowness = 1.0

    def __init__(
        self,
        command: list[str],
        memory_mb: int,
        folder: Path = Path(Path(sys.executable).anchor),
        environment: Mapping[str, str] = {},
    ) -> None:
        self._command, self._folder, self._environment = command, folder, environment
        self._memory_mb = memory_mb
        self._keeper = _start(python_command("keeper"), folder, {})

    def spawn(self) -> Child:
        started = _start(self._command, self._folder, self._environment)
        pipes = _Pipes(started)
        try:
            pid = Wire(pipes, _GREETING).receive()
        except BaseException as error:
            started.kill()
            pipes.finish()
            complaint = started.communicate()[1]
            if not isinstance(error, ConnectionError | Garbled):
                raise
            if not complaint:
                raise ProcessLost("a process for students' code was killed as it started") from None
            raise self.failure_to_start(last_words(complaint)) from error
        # In a Windows virtual environment, the process that we started only starts the real one.
        process = psutil.Process(pid)
        self._tell_keeper(process.pid)
        scales = _Scales(process, self._memory_mb)

        def end() -> FaultKind | None:
            with suppress(subprocess.TimeoutExpired):  # One that has hung up is probably dying.
                started.wait(_SECONDS_TO_DIE * pipes.has_hung_up)
            exit_code = started.returncode
            scales.stop()
            with suppress(psutil.NoSuchProcess):
                process.kill()
            with started:  # Which closes its pipes, and waits for it.
                pipes.finish()
            self._tell_keeper(-process.pid)
            if scales.was_too_heavy:
                return "memory"
            if exit_code is None or exit_code == CRASHED:
                return "crash"
            # It may have been killed from outside, but it can also kill itself.
            return cause_of_death(exit_code, excusable=not self.is_last_try)

        return Child(process.pid, pipes, end)

    def failure_to_start(self, complaint: str) -> Exception:
        return ProcessLost(f"the process for students' code did not start: {complaint}")

    def close(self) -> None:
        self._keeper.communicate()

    def _tell_keeper(self, number: int) -> None:
        assert self._keeper.stdin is not None
        try:
            self._keeper.stdin.write(b"%d\n" % number)
        except OSError as error:
            raise ProcessLost("the process that ends students' processes was killed") from error


def _start(
    command: list[str], folder: Path, environment: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command,
        bufsize=0,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        cwd=folder,
        env=bare_environment() | dict(environment),
        # Ctrl-C is for the grader, which then ends its children.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


class _Pipes:
    """Pipes that time out as a socket does. Windows has no such thing, so a thread waits for us."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin is not None and process.stdout is not None
        self._ends = Descriptors(process.stdout.fileno(), process.stdin.fileno())
        self.has_hung_up = False
        self._thread = ThreadPoolExecutor(1)
        self._unfinished: Future[Any] | None = None

    def send(self, data: memoryview, /) -> int:
        return int(self._within_a_tick(self._ends.send, data))

    def recv(self, size: int, /) -> bytes:
        return bytes(self._within_a_tick(self._ends.recv, size))

    def finish(self) -> None:
        self._thread.shutdown()

    def _within_a_tick(self, action: Callable[[Any], Any], argument: object) -> Any:
        """After a timeout, the caller asks for the same thing again."""
        self._unfinished = self._unfinished or self._thread.submit(action, argument)
        try:
            result = self._unfinished.result(TICK)
        except TimeoutError:  # Which is an OSError too.
            raise
        except OSError as error:  # Windows has several names for a closed pipe.
            self.has_hung_up = True
            raise ConnectionResetError from error
        self._unfinished, self.has_hung_up = None, not result
        return result


class _Scales:
    """Kills a process that grows past its limit, whether or not anyone is waiting for it."""

    def __init__(self, process: psutil.Process, more_mb: int) -> None:
        self.was_too_heavy = False
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, args=(process, more_mb), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self, process: psutil.Process, more_mb: int) -> None:
        with suppress(psutil.Error):
            limit = process.memory_info().rss + more_mb * 2**20
            while not self._stopped.wait(_SECONDS_BETWEEN_WEIGHINGS):
                if process.memory_info().rss > limit:
                    self.was_too_heavy = True
                    process.kill()
