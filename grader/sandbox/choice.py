"""Which sandbox runs students' code."""

import sys
from importlib.util import find_spec
from typing import Literal

from grader.common.errors import CannotConfine, UsageError
from grader.common.text import some
from grader.sandbox.launcher import Launcher, python_command

Sandbox = Literal["auto", "seccomp", "wasm", "none"]


def first_choice(sandbox: Sandbox) -> Sandbox:
    if sandbox == "auto":
        return "seccomp" if sys.platform == "linux" else "wasm"
    return sandbox


def insist_on_libraries(sandbox: Sandbox, libraries: tuple[str, ...]) -> None:
    """Those beyond NumPy that an exercise allows. A missing one must not be a student's error."""
    if libraries and first_choice(sandbox) == "wasm":
        raise UsageError(
            f"An exercise allows {some(libraries)}, which the WebAssembly sandbox lacks, so "
            "nothing was graded. Grade it on Linux, or with --no-sandbox if you trust every file."
        )
    if missing := [name for name in libraries if not find_spec(name)]:
        raise UsageError(
            f"An exercise allows {some(missing)}, which is not installed here, so nothing was "
            "graded. Install it beside ML Kata."
        )


def open_launcher(
    sandbox: Sandbox, memory_mb: int, time_scale: float, libraries: tuple[str, ...] = ()
) -> Launcher:
    insist_on_libraries(sandbox, libraries)
    if sandbox == "wasm":
        from grader.sandbox.wasm.launcher import WasmLauncher

        return WasmLauncher(memory_mb, time_scale)
    if sys.platform == "linux":
        from grader.sandbox.seccomp.launcher import ForkLauncher

        return ForkLauncher(sandbox == "seccomp", memory_mb, libraries)
    if sandbox == "seccomp":
        raise CannotConfine("seccomp needs Linux. Leave out --sandbox")
    from grader.sandbox.piped import PipedLauncher

    return PipedLauncher(python_command("unforked"), memory_mb)
