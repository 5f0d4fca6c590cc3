"""Turn an exception from a student's code into a `Fault`."""

import errno
import traceback
from collections.abc import Mapping
from itertools import islice
from types import ModuleType

import numpy as np

from grader.runner.forbidden import ForbiddenCall
from grader.runner.messages import Fault
from grader.runner.plain import NotPlain
from grader.runner.rules import NotAllowed
from grader.runner.steps import NoAttribute
from grader.verdicts.verdict import FaultKind


class TimeIsUp(BaseException):
    """Raised inside running code. It is no `Exception`, so `except Exception` lets it pass."""


class Overslept(BaseException):
    """The code asked to sleep for longer than its time limit."""


_KINDS: dict[type[BaseException], FaultKind] = {
    TimeIsUp: "timeout",
    Overslept: "asleep",
    MemoryError: "memory",
    RecursionError: "recursion",
    NotImplementedError: "todo",
    NotAllowed: "import",
    ForbiddenCall: "forbidden call",
    NoAttribute: "no attribute",
    NotPlain: "not plain",
    SystemExit: "exit",
}


def fault_of(error: BaseException, filename: str, undefined: Mapping[str, Fault]) -> Fault:
    """`undefined` says why a name never came to be, which is the real cause of a NameError."""
    name = _name_not_found(error)
    if isinstance(error, NameError) and (cause := undefined.get(name) or undefined.get("*")):
        return cause
    walk = traceback.walk_tb(error.__traceback__)
    frames = [(frame, line) for frame, line in walk if frame.f_code.co_filename == filename]
    variables = frames[-1][0].f_locals.items() if frames else ()
    arrays = ((key, value) for key, value in variables if type(value) in (np.ndarray, np.matrix))
    lineage = type(error).__mro__
    known = [_KINDS[each] for each in lineage if each in _KINDS]
    kind: FaultKind = known[0] if known else "exception"
    if isinstance(error, PermissionError) and error.errno == errno.EPERM:
        kind = "forbidden"
    return Fault(
        kind,
        line=frames[-1][1] if frames else None,
        exception=next(each.__name__ for each in lineage if each.__module__ == "builtins"),
        text=_text(error),
        stack=tuple(dict.fromkeys(f.f_code.co_qualname.partition(".<")[0] for f, _ in frames)),
        name=name,
        shapes={str(key): value.shape for key, value in islice(arrays, 50)},
    )


def _name_not_found(error: BaseException) -> str:
    *_, (last, _) = traceback.walk_tb(error.__traceback__)
    if last.f_code is vars(np)["__getattr__"].__code__:  # Its errors name no attribute.
        return f"numpy.{last.f_locals[last.f_code.co_varnames[0]]}"[:100]
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return f"{error.obj.__name__}.{error.name}"[:100]
    if isinstance(error, AttributeError) and type(error.obj).__module__ == "__main__":
        return f"self.{error.name}"[:100]
    return str(error.name or "")[:100] if isinstance(error, NameError) else ""


def _text(error: BaseException) -> str:
    try:
        return str(error)[:500].encode(errors="replace").decode()
    except Exception:  # The student's own exception class may be broken too.
        return ""
