"""Compare a result with the expected one: first its kind, then its shape, then its values."""

from typing import Any

import numpy as np

from grader.verdicts.verdict import Flaw

RTOL = 1e-6
ATOL = 1e-9
_NUMBERS = (int, float, np.int64, np.float64)


class Wrong(AssertionError):
    """A result is not right. In a hidden suite, students learn the flaw but never the text."""

    def __init__(self, text: str, flaw: Flaw = "rule") -> None:
        super().__init__(text)
        self.flaw = flaw


def require(condition: object, otherwise: str) -> None:
    """For validators: the result is wrong, for the reason given, unless the condition holds."""
    if not condition:
        raise Wrong(otherwise)


def require_numbers(value: Any, shape: tuple[int, ...], what: str = "the result") -> np.ndarray:
    """For validators: the value as an array of floats, which must have this shape."""
    array = as_numbers(value)
    if array is None:
        raise Wrong(f"{what} should be {_a_thing_of(shape)}, not {_a_thing_like(value)}", "kind")
    if array.shape != shape and not (array.size == 0 == np.prod(shape) and array.ndim == 1):
        wanted, found = _a_thing_of(shape), _a_thing_of(array.shape)
        raise Wrong(f"{what} should be {wanted}, not {found}", "shape")
    return array.reshape(shape)


def require_close(
    actual: Any, expected: Any, what: str = "the result", *, rtol: float = RTOL, atol: float = ATOL
) -> None:
    """Lists, tuples and arrays stand for one another, and so do all kinds of number."""
    are_numbers = type(actual) in _NUMBERS and type(expected) in _NUMBERS
    if are_numbers and abs(actual - expected) < atol + rtol * abs(expected):
        return  # A tree holds hundreds of these, and NumPy is slow at one number.
    if not isinstance(expected, tuple) and (wanted := as_numbers(expected)) is not None:
        found = require_numbers(actual, wanted.shape, what)
        if not (close := is_close(found, wanted, rtol, atol)).all():
            index = tuple(np.argwhere(~close)[0].tolist())
            where = f" at {list(index)}" if index else ""
            text = f"{what} is {found[index]:.9g}{where}, where {wanted[index]:.9g} is expected"
            raise Wrong(text, "values")
    elif isinstance(expected, dict):
        if not isinstance(actual, dict):
            raise Wrong(f"{what} should be a dict, not {_a_thing_like(actual)}", "kind")
        if actual.keys() != expected.keys():
            raise Wrong(f"{what} should have the keys {list(expected)}", "kind")
        for key, value in expected.items():
            require_close(actual[key], value, f"{what}[{key!r}]", rtol=rtol, atol=atol)
    elif _is_sequence(expected):
        if not _is_sequence(actual):
            text = f"{what} should have {len(expected)} parts, not be {_a_thing_like(actual)}"
            raise Wrong(text, "kind")
        if len(actual) != len(expected):
            raise Wrong(f"{what} should have {len(expected)} parts, not {len(actual)}", "shape")
        for position, value in enumerate(expected):
            require_close(actual[position], value, f"{what}[{position}]", rtol=rtol, atol=atol)
    elif _is_sequence(actual) or actual != expected:
        shown = str(expected) if isinstance(expected, str) else expected  # Not as np.str_(...).
        raise Wrong(f"{what} should be {shown!r}", "values")


def is_close(a: np.ndarray, b: np.ndarray, rtol: float = RTOL, atol: float = ATOL) -> np.ndarray:
    """`np.isclose` with NaN equal to NaN, and a short cut for the usual case."""
    with np.errstate(all="ignore"):
        close = np.asarray(abs(a - b) < atol + rtol * abs(b))
        return close if close.all() else np.asarray(np.isclose(a, b, rtol, atol, equal_nan=True))


def as_numbers(value: Any) -> np.ndarray | None:
    """A number, or a rectangular nest of numbers, as floats. Anything else gives None."""
    try:
        return np.asarray(value, dtype=float) if _is_numeric(value) else None
    except ValueError:  # Ragged.
        return None


def _is_numeric(value: Any) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biuf"
    if isinstance(value, list | tuple):
        return all(map(_is_numeric, value))
    return isinstance(value, int | float)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _a_thing_of(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def _a_thing_like(value: Any) -> str:
    if (array := as_numbers(value)) is not None:
        return _a_thing_of(array.shape)
    return "None" if value is None else f"this {type(value).__name__}"
