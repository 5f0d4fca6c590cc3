"""Start each child as a Deno process."""

import sys

import numpy as np

from grader.sandbox.piped import PipedLauncher
from grader.sandbox.wasm.guest import RENAMED
from grader.sandbox.wasm.runtime import deno_command, deno_environment, did_not_start, snapshot

_PAGES_A_MB = 16
_MOST_MB = 4096  # All that 32 bits can address.
_JAVASCRIPT_MB = 128  # For compiled code and messages, which lie outside Python's memory.


class WasmLauncher(PipedLauncher):
    slowness = 5.0  # For plain Python. NumPy loses less.

    def __init__(self, memory_mb: int, time_scale: float) -> None:
        if sys.platform != "win32":
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Or a crash could leave a file.
        saved = snapshot()
        pages = min(saved.stat().st_size // 2**20 + memory_mb, _MOST_MB) * _PAGES_A_MB
        # The optimising compiler would cost more than it saves, and on the student's time.
        flags = f"--v8-flags=--liftoff-only,--wasm-max-mem-pages={pages}"
        arguments = saved.name, time_scale * self.slowness, *sorted(RENAMED.keys() & vars(np))
        command = deno_command(["--allow-read=.", flags], *arguments)
        super().__init__(command, memory_mb + _JAVASCRIPT_MB, saved.parent, deno_environment())

    def failure_to_start(self, complaint: str) -> Exception:
        return did_not_start(complaint)
