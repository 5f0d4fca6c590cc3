"""What is done once, in the process that all children are copies of."""

import gc
import pkgutil
import warnings
from contextlib import suppress
from importlib import import_module

import numpy as np

from grader.runner.messages import Load, Request, Returned, order
from grader.runner.program import Program
from grader.runner.rules import ALLOWED_MODULES, is_allowed
from grader.sandbox.child import FILENAME

_LAZY_MODULES = (
    "_strptime", "collections.abc", "encodings.ascii", "encodings.latin_1",
    "encodings.unicode_escape", "hashlib", "unicodedata",
)  # fmt: skip


def preload(libraries: tuple[str, ...] = ()) -> None:
    """A confined child can open no file, so whatever Python would import late comes first."""
    names = [*ALLOWED_MODULES, *libraries, *_LAZY_MODULES]
    for name in names:
        with suppress(ImportError), warnings.catch_warnings(action="ignore"):
            parts = pkgutil.iter_modules(getattr(import_module(name), "__path__", []), f"{name}.")
            public = (each.name for each in parts if "._" not in each.name)
            names += [each for each in public if is_allowed(each, libraries)]
    # `from numpy import *` would otherwise load a Fortran compiler's front end.
    np.__all__[:] = [name for name in np.__all__ if name != "f2py"]


def rehearse() -> None:
    """Play a child's part, so that Python tunes that code, and BLAS takes its buffers, once."""
    load = Load("import numpy as np\ndef f(X):\n    return np.linalg.eigh(X.T @ X)", ("f",))
    for _ in range(10):
        (program := Program(FILENAME)).load(load, lambda _, execute: execute())
        program.run(order("f", [Request.of([np.eye(40)], {})] * 2, 1), lambda _: Returned())


def freeze() -> None:
    gc.collect()
    gc.set_threshold(20_000)  # Parsing a file makes many objects, and no garbage.
    gc.freeze()  # Or each child's collector would touch, and so copy, every page.
