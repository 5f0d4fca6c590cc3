"""The process's settings that a file may change. They hold while its code runs, and only then."""

import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np


class _Overflow(RuntimeWarning):
    """NumPy's own warning, under a type by which we can tell it from the others."""


class ProcessSettings:
    def __init__(self, main: ModuleType) -> None:
        self.overflowed = False
        self._main = main
        self._depth = 1000
        self.reset_warnings()

    def reset_warnings(self) -> None:
        self._errors: Any = {"all": "warn", "over": "call", "under": "ignore"}
        self._filters: Any = [("default", None, Warning, None, 0)]

    @contextmanager
    def applied(self) -> Iterator[None]:
        limit, main = sys.getrecursionlimit(), sys.modules["__main__"]
        # pytest and a kernel call from deeper down than a batch does.
        own_limit = self._depth + sum(1 for _ in traceback.walk_stack(sys._getframe()))
        with warnings.catch_warnings(), np.errstate(**self._errors, call=_warn_of_overflow):
            warnings.filters, warnings.showwarning = list(self._filters), self._note_warning
            sys.modules["__main__"] = self._main
            sys.setrecursionlimit(own_limit)
            try:
                yield
            finally:
                chosen = sys.getrecursionlimit()
                sys.setrecursionlimit(limit)
                sys.modules["__main__"] = main
                self._depth = self._depth if chosen == own_limit else chosen
                self._errors, self._filters = np.geterr(), warnings.filters

    @staticmethod
    def states() -> dict[str, int]:
        warned = hash((*np.geterr().values(), *warnings.filters))
        return {"the recursion limit": sys.getrecursionlimit(), "what raises": warned}

    def _note_warning(self, message: Warning | str, *_: object, **__: object) -> None:
        self.overflowed |= isinstance(message, _Overflow)


def _warn_of_overflow(*_: object) -> None:
    warnings.warn(_Overflow("overflow encountered"), stacklevel=2)
