"""The from-scratch rule: what a task may import, under `pytest` and in a batch alike."""

import builtins
import time
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

ALLOWED_MODULES = (
    "__future__", "abc", "array", "bisect", "cmath", "collections", "contextlib", "copy",
    "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "heapq", "inspect",
    "io", "itertools", "json", "logging", "math", "numbers", "numpy", "operator", "os", "pathlib",
    "pprint", "queue", "random", "re", "statistics", "string", "sys", "textwrap", "time", "timeit",
    "traceback", "types", "typing", "warnings",
)  # fmt: skip


class NotAllowed(ImportError):
    """A task needs a library that would do the work for it."""


def student_builtins(sleep: Callable[[float], None]) -> dict[str, Any]:
    """Python's built-ins, with imports that keep to the rule and a `time.sleep` of our own."""

    def import_allowed(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if isinstance(fromlist, list):  # Only C code, such as `breakpoint()`, asks in this way.
            return __import__(name, globals, locals, fromlist, level)
        if level or name.partition(".")[0] not in ALLOWED_MODULES:
            raise NotAllowed(name)
        if name == "time":
            module = ModuleType("time")
            vars(module).update(vars(time), sleep=sleep)
            return module
        return __import__(name, globals, locals, fromlist, level)

    return {**vars(builtins), "__import__": import_allowed}
