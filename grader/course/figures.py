"""For an exercise's `figure.py`: its settings, and Okabe and Ito's colour-blind-safe palette."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from grader.common.errors import UsageError
from grader.common.text import clipped, listed

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, BLACK, GREY = "#CC79A7", "#56B4E9", "#000000", "#999999"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, BLACK, GREY)

Value = TypeVar("Value", int, float, str)


def setting(name: str, default: Value, allowed: tuple[Value, ...], about: str) -> Value:
    """The value that the student chose, or the default, whose type it has.

    `allowed` is the least and the greatest number, or all the words.
    """
    chosen, declared = _choosing.get(({}, []))
    declared.append(each := Setting(name, default, allowed, about))
    return each.read(chosen.get(name, default))


@dataclass(frozen=True)
class Setting(Generic[Value]):
    name: str
    default: Value
    allowed: tuple[Value, ...]
    about: str

    @property
    def values(self) -> str:
        if isinstance(self.default, str):
            return listed(list(map(str, self.allowed)), "or")
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.allowed[0]:.12g} to {self.allowed[1]:.12g}"

    def read(self, given: object) -> Value:
        """By way of text, so that an option and a notebook's keyword mean the same."""
        with suppress(ValueError):
            value = type(self.default)(str(given).strip())
            least, greatest = min(self.allowed), max(self.allowed)
            if value in self.allowed if isinstance(value, str) else least <= value <= greatest:
                return value
        raise UsageError(f"{self.name} must be {self.values}, not {clipped(str(given))!r}.")


_choosing: ContextVar[tuple[Mapping[str, object], list[Setting[Any]]]] = ContextVar("choosing")


@contextmanager
def choosing(chosen: Mapping[str, object]) -> Iterator[list[Setting[Any]]]:
    """Inside, `setting` answers from `chosen`, and adds to the list that this gives."""
    declared: list[Setting[Any]] = []
    token = _choosing.set((chosen, declared))
    try:
        yield declared
    finally:
        _choosing.reset(token)
