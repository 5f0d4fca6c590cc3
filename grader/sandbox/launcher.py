"""What every source of child processes offers."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.common.errors import KataError
from grader.sandbox.wire import Channel
from grader.verdicts.verdict import FaultKind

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
_SIGNALS_FROM_OUTSIDE = (-1, -9, -15)  # SIGHUP, SIGKILL and SIGTERM.


class ProcessLost(KataError):
    """Something outside the student's code ended a process. The work must be done again."""


@dataclass
class Child:
    """A running process that waits for a file."""

    pid: int
    channel: Channel
    # Kills it. Had it already died, this returns how, or None if that was not its own doing.
    end: Callable[[], FaultKind | None]
    interrupt: Callable[[], None] = lambda: None  # Asks the running code to stop.


class Launcher(Protocol):
    slowness: float  # How many times longer its children take over the same code.
    reuses_children: bool = False
    is_last_try: bool = False  # The file's children have been killed again and again.

    def spawn(self) -> Child: ...

    def take_back(self, child: Child) -> None:
        """The child is healthy, and no longer needed."""
        child.end()

    def close(self) -> None: ...


def cause_of_death(exit_code: int, *, excusable: bool) -> FaultKind | None:
    if excusable and exit_code in _SIGNALS_FROM_OUTSIDE:
        return None
    return "crash" if exit_code < 0 else "exit"


def last_words(stderr: bytes) -> str:
    return stderr.decode(errors="replace").strip()[-600:] or "it was killed"


def bare_environment() -> dict[str, str]:
    """Nothing of the instructor's, and nothing that differs from run to run."""
    inherited = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    return _FIXED_ENVIRONMENT | inherited


def python_command(module: str, *arguments: object) -> list[str]:
    """To call `main` of one of this package's modules in a new interpreter."""
    # The current folder may be full of submissions, one of them called random.py.
    home = Path(__file__).resolve().parents[2]
    folders = (Path(entry).resolve() for entry in _PATH)
    path = [str(each) for each in (*folders, home) if each == home or each != Path.cwd()]
    script = (
        f"import sys; sys.path[:] = {path!a}; "
        f"from grader.sandbox.{module} import main; main(*{arguments!a})"
    )
    return [sys.executable, "-S", "-P", "-c", script]
