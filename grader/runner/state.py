"""Notice that something has changed, by looking at it before and after."""

import gc
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.source.bytecode import globals_read

_MOST_PARTS = 5000


def state_of(value: object, follow: Callable[[FunctionType], Iterable[object]]) -> int:
    """A hash of all that a value holds. `follow` gives what else a function in it depends on."""
    return hash(tuple(_marks(value, follow)))


def states_of(namespace: dict[str, Any], names: Iterable[str]) -> dict[str, int]:
    """The state of these global names, and of those that the functions among them read."""
    waiting, states = list(names), {}

    def follow(function: FunctionType) -> tuple[()]:
        if function.__globals__ is namespace:
            waiting.extend(globals_read(function.__code__))
        return ()

    while waiting:
        name = waiting.pop()
        scope = namespace if name in namespace else namespace["__builtins__"]
        if name in scope and name not in states:
            states[name] = state_of(scope[name], follow)
    return states


def class_states(namespace: dict[str, Any], classes: Iterable[str]) -> dict[str, int]:
    """The state of the data that these classes hold, by names such as `KNN.rows`."""
    return {
        f"{owner}.{name}": state_of(value, lambda _: ())
        for owner in classes
        if isinstance(namespace.get(owner), type)
        for name, value in vars(namespace[owner]).items()
        if not (name.startswith(("__", "_abc_")) or hasattr(type(value), "__get__"))
    }


def _marks(root: object, follow: Callable[[FunctionType], Iterable[object]]) -> Iterator[Hashable]:
    parts, seen = [root], set()
    for value in parts:
        if isinstance(value, int | float | str | bytes | None):
            yield value if value == value else "nan"
        elif id(value) in seen or isinstance(value, CodeType):
            continue
        elif isinstance(value, np.ndarray | np.generic):
            yield value.shape, value.dtype.str, zlib.crc32(value.flat[:100_000].tobytes())
        elif isinstance(value, ModuleType):  # Its submodules come and go with late imports.
            yield tuple(id(each) for each in vars(value).values() if type(each) is not ModuleType)
        else:
            inner = _inside(value, follow)
            yield id(value if callable(value) else type(value)), len(inner)
            parts += inner[: max(_MOST_PARTS - len(parts), 0)]
        seen.add(id(value))


def _inside(value: object, follow: Callable[[FunctionType], Iterable[object]]) -> list[object]:
    if isinstance(value, FunctionType):
        own = (value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value))
        return [*own, *follow(value)]
    if isinstance(value, type):
        return list(vars(value).values()) if value.__module__ == "__main__" else []
    if isinstance(value, BuiltinFunctionType):  # Such as `seen.append`.
        return [] if isinstance(value.__self__, ModuleType) else [value.__self__]
    return gc.get_referents(value)
