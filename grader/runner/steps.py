"""What a check does with objects, as plain data. The objects stay where the steps are run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from grader.runner.plain import Handle, OwnResult

ITSELF = "<the object itself>"  # What crosses in the place of a method's `return self`.


class NoAttribute(AttributeError):
    """A step asks for an attribute that the object lacks."""


class Step(NamedTuple):
    """Call the target, set it to the one argument, or read the one argument."""

    number: int
    action: Literal["call", "set", "read"]
    target: Handle
    arguments: list[Any]
    keywords: dict[str, Any]
    name: str = ""  # What is called: `f`, `KNN.fit` or, on an object of any class, `.fit`.

    @property
    def values(self) -> list[Any]:
        return [*self.arguments, *self.keywords.values()]


def substitute(value: Any, change: Callable[[Any], Any]) -> Any:
    """Apply `change` to all that a value holds. A container in which nothing changes is kept."""
    kind, parts = type(value), value
    if kind is OwnResult:
        arguments, keywords = substitute([value.arguments, value.keywords], change)
        return change(replace(value, arguments=arguments, keywords=keywords))
    if kind is dict:
        parts = value.values()
    elif kind not in (list, tuple):
        return change(value)
    changed = [substitute(part, change) for part in parts]
    if all(new is old for new, old in zip(changed, parts, strict=True)):
        return value
    return dict(zip(value, changed, strict=True)) if kind is dict else kind(changed)


def handles_in(value: Any) -> list[Handle]:
    found: list[Handle] = []

    def note(part: Any) -> Any:
        found.extend([part] * (type(part) is Handle))
        return part

    substitute(value, note)
    return found


class Performance:
    """The steps of one call, taken one by one on a student's module or the reference's."""

    def __init__(self, module: object) -> None:
        self._module = module
        self._results: dict[int, Any] = {}

    def take_all(self, steps: Sequence[Step]) -> Any:
        return [self.take(step) for step in steps][-1]

    def take(self, step: Step) -> Any:
        arguments, keywords = substitute([step.arguments, step.keywords], self._worked_out)
        if step.action == "read":
            return arguments[0]
        path = step.target.path
        holder = self._find(Handle(step.target.origin, path[:-1]))
        if step.action == "set":
            return setattr(holder, str(path[-1]), arguments[0])
        function = _part_of(holder, path[-1]) if path else holder
        self._results[step.number] = result = function(*arguments, **keywords)
        return ITSELF if result is holder else result

    def _worked_out(self, value: Any) -> Any:
        if type(value) is Handle:
            return self._find(value)
        return value.of(self._module) if type(value) is OwnResult else value

    def _find(self, handle: Handle) -> Any:
        if isinstance(origin := handle.origin, int):
            value = self._results[origin]
        elif (value := getattr(self._module, origin, None)) is None:
            raise NameError(f"name {origin!r} is not defined", name=origin)
        for part in handle.path:
            value = _part_of(value, part)
        return value


def _part_of(value: Any, part: str | tuple[Any]) -> Any:
    if not isinstance(part, str):
        return value[part[0]]
    try:
        return getattr(value, part)
    except AttributeError as error:
        if value is not None and error.name == part:
            raise NoAttribute(part) from None
        raise
