"""The global names that compiled code reads."""

import dis
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

_LOAD_GLOBAL, _LOAD_NAME = dis.opmap["LOAD_GLOBAL"], dis.opmap["LOAD_NAME"]


@lru_cache(maxsize=1024)
def globals_read(code: CodeType) -> frozenset[str]:
    """Also those of the functions inside it."""
    return frozenset(_read_directly(code)).union(*map(globals_read, _inside(code)))


def globals_by_part(code: CodeType, methods: frozenset[str]) -> dict[str, frozenset[str]]:
    """For a class: those of each method, by its qualified name, and under "" all the others."""
    found, waiting = dict.fromkeys(["", *methods], frozenset[str]()), [code]
    for each in waiting:
        if each.co_qualname in methods:
            found[each.co_qualname] |= globals_read(each)
        else:
            found[""] |= _read_directly(each)
            waiting += _inside(each)
    return found


def _read_directly(code: CodeType) -> set[str]:
    """`co_names` also lists attributes, and `dis.get_instructions` is twenty times slower."""
    found, high, bytecode = set(), 0, code.co_code
    for operation, low in zip(bytecode[::2], bytecode[1::2], strict=True):
        if operation in (_LOAD_GLOBAL, _LOAD_NAME):
            found.add(code.co_names[(high | low) >> (operation == _LOAD_GLOBAL)])
        high = (high | low) << 8 if operation == dis.EXTENDED_ARG else 0
    return found


def _inside(code: CodeType) -> Iterator[CodeType]:
    return (each for each in code.co_consts if isinstance(each, CodeType))
