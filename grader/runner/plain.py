"""Plain data: all that passes between a check and a student's function, in either direction.

Whatever goes in, what comes out is None, numbers, text, lists, tuples, dicts and ordinary arrays.
So no object of the student's making, such as one that equals everything, ever reaches a check.
"""

import codecs
import math
import numbers
import operator
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import islice
from typing import Any

import numpy as np
from msgspec import MsgspecError, msgpack

MAX_DEPTH = 150
MAX_ITEMS = 1_000_000
MAX_TEXT = 99

_ARRAY, _TUPLE, _FUNCTION, _OWN_RESULT, _HANDLE = 1, 2, 3, 4, 5
_NUMERIC = ("b1", "f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8")
_TEXT = tuple(f"U{length + 1}" for length in range(MAX_TEXT))
_DTYPES = {dtype.str: dtype for dtype in map(np.dtype, _NUMERIC + _TEXT)}
_DTYPE_NAMES = {dtype: name for name, dtype in _DTYPES.items()}
_AS_THEY_ARE = frozenset({float, bool, str, type(None)})
_pack = msgpack.Encoder().encode
_unpack_array = msgpack.Decoder(tuple[str, tuple[int, ...], bytes]).decode

Functions = list[Callable[..., Any]]


class NotPlain(TypeError):
    """A value is not made of numbers, text, lists, tuples, dicts and arrays."""


@dataclass(frozen=True, eq=False)
class OwnResult:
    """An argument, or an item of one, that stands for what a task returns, or for a part of it."""

    task: str
    arguments: list[Any]
    keywords: dict[str, Any]
    part: tuple[int | str, ...] = ()

    __iter__ = None  # Or `*result` would ask for parts without end.

    def __getitem__(self, key: int | str) -> "OwnResult":
        return replace(self, part=(*self.part, key))

    def of(self, module: object) -> Any:
        def worked_out(value: Any) -> Any:
            if type(value) is list and OwnResult in map(type, value):
                return list(map(worked_out, value))
            return value.of(module) if type(value) is OwnResult else value

        keywords = {name: worked_out(value) for name, value in self.keywords.items()}
        result = getattr(module, self.task)(*map(worked_out, self.arguments), **keywords)
        return reduce(operator.getitem, self.part, result)


@dataclass(frozen=True)
class Handle:
    """An argument that stands for something in the child, or for a part of it. See `steps.py`."""

    origin: int | str  # The number of the step that gave it, or a name in the student's file.
    path: tuple[str | tuple[Any], ...] = ()  # Names of attributes, and keys, each in a tuple.


def encode(value: object, functions: Functions | None = None) -> bytes:
    """Serialise a value. Functions in it are allowed if given a list to be numbered in."""
    try:
        return _pack(_simplify(value, functions, MAX_DEPTH))
    except UnicodeError as error:
        raise NotPlain("text that is not valid Unicode") from error


def decode(data: bytes, functions: Functions | None = None) -> Any:
    """Build a fresh copy of an encoded value. The bytes need not be trusted."""
    try:
        return _decode(data, functions, MAX_DEPTH)
    except (MsgspecError, ValueError, TypeError, IndexError, RecursionError) as error:
        raise NotPlain("unreadable data") from error


def decode_untrusted(data: bytes) -> Any:
    """Also refuse what a check could choke on, such as one long text among many short ones."""
    level = [value := decode(data)]
    budget = MAX_ITEMS // 10
    for _ in range(MAX_DEPTH + 1):
        inner: list[Any] = []
        for item in level:
            kind = type(item)
            if kind is list or kind is tuple:
                inner += item
            elif kind is dict:
                inner += item
                inner += item.values()
            elif kind in (str, bytes) and len(item) > MAX_TEXT:
                raise NotPlain(f"text longer than {MAX_TEXT} characters")
        if not inner:
            return value
        if (budget := budget - len(inner)) < 0:
            break
        level = inner
    raise NotPlain("far too much data")


def _simplify(value: Any, functions: Functions | None, depth: int) -> Any:
    kind = type(value)
    if kind in _AS_THEY_ARE:
        return value
    if kind is int:
        return value if -(2**63) <= value < 2**63 else float(value)
    if depth == 0:
        raise NotPlain(f"data nested more than {MAX_DEPTH} deep")
    if kind is list:
        return [_simplify(item, functions, depth - 1) for item in value]
    if kind is np.ndarray or isinstance(value, np.ndarray | np.generic):
        return _simplify_array(np.asarray(value), functions, depth)
    if kind is OwnResult and functions is not None:
        fields = [value.task, value.arguments, value.keywords, value.part]
        return msgpack.Ext(_OWN_RESULT, _pack(_simplify(fields, functions, depth - 1)))
    if kind is Handle and functions is not None:
        return msgpack.Ext(_HANDLE, _pack(_simplify([value.origin, value.path], None, depth - 1)))
    if isinstance(value, tuple):
        items = [_simplify(item, functions, depth - 1) for item in value]
        return msgpack.Ext(_TUPLE, _pack(items))
    if isinstance(value, dict | Mapping):
        return {_key(key): _simplify(item, functions, depth - 1) for key, item in value.items()}
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, numbers.Integral):
        return _simplify(int(value), functions, depth)
    if isinstance(value, complex):
        return _simplify_array(np.asarray(value), functions, depth)
    if isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, Iterable):
        return [_simplify(item, functions, depth - 1) for item in _listed(value)]
    if callable(value) and functions is not None:
        if value not in functions:
            functions.append(value)
        return msgpack.Ext(_FUNCTION, bytes([functions.index(value)]))
    raise NotPlain(f"an object of type {kind.__name__}")


def _simplify_array(array: np.ndarray, functions: Functions | None, depth: int) -> Any:
    if array.ndim and (dtype := _DTYPE_NAMES.get(array.dtype)):
        return msgpack.Ext(_ARRAY, _pack((dtype, array.shape, array.tobytes())))
    if array.dtype.kind == "c":  # `np.linalg.eig` gives these even for a symmetric matrix.
        if not np.allclose(array.imag, 0):
            raise NotPlain("complex numbers")
        return _simplify_array(array.real, functions, depth)
    if array.dtype.char == "g":  # Python has no number as long as a long double.
        array = array.astype(float)
    return _simplify(array.tolist(), functions, depth - 1)


def _key(key: Any) -> Any:
    if isinstance(key, tuple):
        return tuple(map(_key, key))
    simple = _simplify(key, None, 2)
    if isinstance(simple, list | dict):
        raise NotPlain(f"a dict key of type {type(key).__name__}")
    return simple


def _listed(values: Iterable[Any]) -> list[Any]:
    items = list(islice(values, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise NotPlain(f"a sequence of more than {MAX_ITEMS:,} items")
    if isinstance(values, Set) and not hasattr(values, "mapping"):  # Dict views keep their order.
        items.sort(key=lambda item: (0, item) if isinstance(item, numbers.Real) else (1, str(item)))
    return items


def _decode(data: bytes | memoryview, functions: Functions | None, depth: int) -> Any:
    return msgpack.decode(data, ext_hook=partial(_decode_extension, functions, depth))


def _decode_extension(functions: Functions | None, depth: int, code: int, data: memoryview) -> Any:
    if code == _ARRAY:
        dtype, shape, content = _unpack_array(data)
        # An empty array of shape (10**9, 0) is a few bytes, until something loops over it.
        if dtype in _DTYPES and (content or math.prod(filter(None, shape)) <= 1000):
            if "U" in dtype:
                codecs.utf_32_le_decode(content)  # NumPy would accept numbers that are no letters.
            return np.frombuffer(content, _DTYPES[dtype]).reshape(shape).copy()
    elif code == _TUPLE and depth > 0:
        return tuple(_decode(data, functions, depth - 1))
    elif code == _FUNCTION and functions:
        return functions[data[0]]
    elif code == _OWN_RESULT and functions is not None:  # Never in what a child sends.
        return OwnResult(*_decode(data, functions, depth - 1))
    elif code == _HANDLE and functions is not None:
        return Handle(*_decode(data, None, depth - 1))
    raise ValueError("not a kind of plain data")
