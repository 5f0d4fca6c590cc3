"""What a student's code may do, under `pytest` and in a batch alike."""

import builtins
import errno
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import FrameType, ModuleType
from typing import Any

ALLOWED_MODULES = (
    "__future__", "abc", "array", "bisect", "cmath", "collections", "contextlib", "copy",
    "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "heapq", "inspect",
    "io", "itertools", "json", "logging", "math", "numbers", "numpy", "operator", "os", "pathlib",
    "pprint", "queue", "random", "re", "statistics", "string", "sys", "textwrap", "time", "timeit",
    "traceback", "types", "typing", "warnings",
)  # fmt: skip
# Parts of those that are programs, or tools for building and testing the library itself.
_TOOLS = frozenset({
    "__main__", "config", "conftest", "distutils", "f2py", "handlers", "mypy_plugin",
    "print_coercion_tables", "setup", "tests", "tool",
})  # fmt: skip
_OUTSIDE_WORLD = frozenset({
    "open", "os.chdir", "os.chmod", "os.exec", "os.fork", "os.kill", "os.link", "os.listdir",
    "os.mkdir", "os.posix_spawn", "os.remove", "os.rename", "os.rmdir", "os.scandir", "os.spawn",
    "os.startfile", "os.symlink", "os.system", "os.truncate", "os.utime", "socket.__new__",
    "subprocess.Popen",
})  # fmt: skip
# These open files while a student's code runs, but not on its behalf.
_MACHINERY = (
    "_frozen_importlib", "_pydev", "_pytest", "bdb", "grader", "importlib", "ipykernel",
    "linecache", "pdb", "pydev",
)  # fmt: skip
_MARK = "__is_students__"


class NotAllowed(ImportError):
    """A task needs a library that would do the work for it."""


def is_allowed(module: str, libraries: Sequence[str] = ()) -> bool:
    top, *parts = module.split(".")
    return (top in ALLOWED_MODULES or top in libraries) and _TOOLS.isdisjoint(parts)


class Importer:
    """`__import__` under the import rule. A module in `changes` is a copy, so altered."""

    def __init__(self, changes: Mapping[str, Mapping[str, object]]) -> None:
        self.libraries: Sequence[str] = ()
        self.disguise: Callable[[ModuleType], ModuleType] = lambda module: module
        self._changes = changes
        self._copies: dict[str, ModuleType] = {}

    def __call__(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if fromlist == []:  # Only C code, such as `breakpoint()`, asks in this way.
            return self.disguise(__import__(name, globals, locals, fromlist, level))
        if level or not is_allowed(name, self.libraries):
            raise NotAllowed(name)
        module = __import__(name, globals, locals, fromlist, level)
        if (name := module.__name__) in self._changes:
            own = vars(self._copies.setdefault(name, ModuleType(name)))
            own.update(vars(module) | dict(self._changes[name]) | own)
        return self.disguise(self._copies.get(name, module))


def student_builtins(importer: Importer) -> dict[str, Any]:
    return {**vars(builtins), "__import__": importer, "input": _no_input, _MARK: True}


@cache
def forbid_the_outside_world() -> None:
    """Refuse here what confinement refuses in a batch. This teaches; it protects nothing."""

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        frame: FrameType | None = sys._getframe(1) if event in _OUTSIDE_WORLD else None
        while frame and not frame.f_globals.get("__name__", "").startswith(_MACHINERY):
            if _MARK in frame.f_builtins:
                raise PermissionError(errno.EPERM, "Operation not permitted")
            frame = frame.f_back

    sys.addaudithook(audit)


def _no_input(prompt: object = "") -> str:
    raise EOFError("nobody is there to type")
