"""Refuse the calls that would do a task's work.

The student's file imports views of modules, in which each forbidden function is behind a guard. The
modules themselves stay as they are, so a library's own calls never meet one. A class cannot be
viewed in this way, so its forbidden methods are watched for by a profiler.
"""

import builtins
import inspect
import sys
from collections import UserDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module
from types import CodeType, FrameType, MethodDescriptorType, ModuleType
from typing import Any

from grader.runner.rules import is_allowed


class ForbiddenCall(BaseException):
    """It is no `Exception`, so that no library on the way takes it for one of its own."""


def target_of(name: str, libraries: Sequence[str]) -> object:
    """A function, or for a method its code or descriptor. A ValueError says why there is none."""
    place, _, last = name.rpartition(".")
    if place != "builtins" and not is_allowed(place, libraries):
        raise ValueError("give its full name, as in numpy.cov, in a library that tasks may import")
    try:
        holder = _find(place)
        target = getattr(holder, last)
    except (ImportError, AttributeError):
        raise ValueError("nothing has that name") from None
    if isinstance(holder, ModuleType) and callable(target):
        return target
    if isinstance(target, MethodDescriptorType):
        return target
    if isinstance(holder, type) and inspect.isfunction(getattr(target, "__func__", target)):
        return inspect.unwrap(target).__code__
    raise ValueError("only a module's function or class, or an ordinary method, can be forbidden")


def _find(name: str) -> Any:
    """Attributes come first, since a confined child cannot look for a module."""
    parent, _, last = name.rpartition(".")
    return (parent and getattr(_find(parent), last, None)) or import_module(name)


class Referee:
    """Knows what the running task may not call, and remembers the first such call."""

    def __init__(self, own_builtins: Mapping[str, Any]) -> None:
        self._refused: ForbiddenCall | None = None
        self._own_builtins = own_builtins
        self._forbidden: Mapping[object, str] = {}
        self._is_excused: Callable[[CodeType], bool] = lambda code: False

    @contextmanager
    def watching(
        self, forbidden: Mapping[object, str], is_excused: Callable[[CodeType], bool]
    ) -> Iterator[None]:
        """What happens below a function that `is_excused` is that function's affair."""
        self._forbidden, self._is_excused, self._refused = forbidden, is_excused, None
        profiler, has_methods = sys.getprofile(), any(map(_is_method, forbidden))
        if has_methods:
            sys.setprofile(self._profile)
        try:
            yield
        finally:
            self._forbidden = {}
            if has_methods:
                sys.setprofile(profiler)
        if self._refused:  # The student's code caught it.
            raise self._refused

    def hear_of(self, target: object) -> None:
        if target not in self._forbidden:
            return
        frame: FrameType | None = sys._getframe(1)
        while frame:
            if self._is_excused(frame.f_code):
                return
            frame = frame.f_back
        error = ForbiddenCall(self._forbidden[target])
        self._refused = self._refused or error
        raise error

    def _profile(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and frame.f_builtins is self._own_builtins:
            method = getattr(type(called.__self__), called.__name__, None)
            if isinstance(method, MethodDescriptorType):
                self.hear_of(method)
        elif event == "call" and frame.f_back and frame.f_back.f_builtins is self._own_builtins:
            self.hear_of(frame.f_code)


class Views:
    """Modules as one file sees them."""

    def __init__(
        self, forbidden: Mapping[str, Sequence[str]], libraries: Sequence[str], referee: Referee
    ) -> None:
        self.targets: dict[str, dict[object, str]] = {task: {} for task in forbidden}
        for task, names in forbidden.items():
            for name in names:
                with suppress(ValueError):  # What this version of a library lacks, nobody can call.
                    self.targets[task][target_of(name, libraries)] = name
        self._packages = {name.partition(".")[0] for each in forbidden.values() for name in each}
        self._guards = {
            id(target): _Guard(target, partial(referee.hear_of, target))
            for each in self.targets.values()
            for target in each
            if not _is_method(target)
        }
        self.of = cache(self._view_of)

    def guarded_builtins(self) -> dict[str, Any]:
        guards = self._guards
        return {key: guards[id(each)] for key, each in vars(builtins).items() if id(each) in guards}

    def _view_of(self, module: ModuleType) -> ModuleType:
        if module is sys:
            return _Sys(_Modules(self._seen))
        if module.__name__.partition(".")[0] not in self._packages:
            return module
        view, guards = ModuleType(module.__name__), self._guards

        def fetch(name: str) -> Any:
            vars(view)[name] = value = self._seen(getattr(module, name))
            return value

        for name, value in vars(module).items():
            if not isinstance(value, ModuleType):
                vars(view)[name] = guards.get(id(value), value)
        vars(view)["__getattr__"] = fetch
        return view

    def _seen(self, value: Any) -> Any:
        is_module = isinstance(value, ModuleType)
        return self.of(value) if is_module else self._guards.get(id(value), value)


class _Guard:
    """Behaves as the function or class behind it, but announces each call, also `.reduce`."""

    def __init__(self, target: Any, announce: Callable[[], None]) -> None:
        self.__target, self.__announce = target, announce

    def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        self.__announce()
        return self.__target(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.__target, name)
        return _Guard(value, self.__announce) if callable(value) else value

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self.__target)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (self.__target,)

    def __deepcopy__(self, memo: object) -> "_Guard":
        return self


class _Modules(UserDict[str, ModuleType]):
    def __init__(self, seen: Callable[[ModuleType], ModuleType]) -> None:
        self.data, self._seen = sys.modules, seen

    def __getitem__(self, name: str) -> ModuleType:
        return self._seen(self.data[name])


class _Sys(ModuleType):
    """`sys` itself, but for `sys.modules`."""

    def __init__(self, modules: _Modules) -> None:
        super().__init__("sys")
        vars(self)["modules"] = modules

    def __getattr__(self, name: str) -> Any:
        return getattr(sys, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(sys, name, value)


def _is_method(target: object) -> bool:
    return isinstance(target, CodeType | MethodDescriptorType)
