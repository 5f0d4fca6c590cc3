"""What an exception means, told from the expression that raised it and the values in that."""

import ast
import dis
import math
import reprlib
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from types import BuiltinFunctionType, FrameType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from grader.runner.messages import Explained
from grader.source.statement import names_bound
from grader.verdicts.verdict import Meaning

_CONDITIONS = ast.If | ast.While | ast.IfExp | ast.BoolOp | ast.UnaryOp | ast.Assert
_LOOPS = ast.For | ast.ListComp | ast.GeneratorExp
_INLINED = ast.ListComp | ast.SetComp | ast.DictComp
_TAKE_COUNTS = (range, np.zeros, np.ones, np.empty, np.eye)


class _Operand(NamedTuple):
    code: str
    value: Any

    @property
    def shown(self) -> str:
        if isinstance(self.value, np.ndarray):
            return f"{self.value.dtype.name} array of shape {self.value.shape}"
        value = self.value.item() if isinstance(self.value, np.generic) else self.value
        return reprlib.repr(value)


_Names = dict[str, Any]
_Finding = tuple[Meaning, str, str]  # With the expression that it is about, and what that held.


def explain(error: BaseException, filename: str, functions: Sequence[ast.AST]) -> Explained:
    with suppress(Exception), np.errstate(all="ignore"):  # The values are the student's own.
        frame, around = _place_of(error, filename, functions)
        node, names = around[-1], _names_in(frame, around)
        *_, (innermost, _) = traceback.walk_tb(error.__traceback__)
        if isinstance(node, ast.Raise) or (
            isinstance(error, AssertionError) and innermost is frame
        ):
            return Explained("own raise", node.lineno)
        code, expression, seen = next(_findings(error, node, names))
        return Explained(code, node.lineno, expression[:200], seen[:200])
    return Explained()


def _place_of(
    error: BaseException, filename: str, functions: Sequence[ast.AST]
) -> tuple[FrameType, list[ast.expr | ast.stmt]]:
    """The student's innermost frame, and the nodes around its last instruction, smallest last."""
    walk = traceback.walk_tb(error.__traceback__)
    frame = [each for each, _ in walk if each.f_code.co_filename == filename][-1]
    entry = error.__traceback__
    while entry and entry.tb_frame is not frame:
        entry = entry.tb_next
    assert entry
    first, last, start, end = next(islice(frame.f_code.co_positions(), entry.tb_lasti // 2, None))
    around = [
        node
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.expr | ast.stmt)
        and not isinstance(node, ast.Tuple)
        and (node.lineno, node.col_offset) <= (first, start)
        and (last, end) <= (node.end_lineno, node.end_col_offset)
    ]
    # From Python 3.12, the test of a condition has the position of what it tests.
    is_test = dis.opname[frame.f_code.co_code[entry.tb_lasti]].startswith(("TO_BOOL", "POP_JUMP"))
    if is_test and not isinstance(around[-1], _CONDITIONS | ast.Compare):
        around.pop()
    return frame, around


def _names_in(frame: FrameType, around: Sequence[ast.AST]) -> _Names:
    """From Python 3.12, the variables of a comprehension are gone by now, or hold older values."""
    names = frame.f_globals | dict(frame.f_locals)
    inlined = (
        each for each in around if isinstance(each, _INLINED) and sys.version_info >= (3, 12)
    )
    gone = {
        name for each in inlined for loop in each.generators for name in names_bound(loop.target)
    }
    return {name: value for name, value in names.items() if name not in gone}


def _findings(error: BaseException, node: ast.AST, names: _Names) -> Iterator[_Finding]:
    if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Tuple):
        yield "unpacking", ast.unparse(node.value), str(len(target.elts))
    if isinstance(error, UnboundLocalError) and isinstance(node, ast.Name):
        yield "never set", node.id, ""
    operands = [each for part in _parts(node) for each in _evaluated(part, names)]
    if isinstance(error, ValueError):
        yield from _on_values(node, operands, names)
    if isinstance(error, ZeroDivisionError) and isinstance(node, ast.BinOp | ast.AugAssign):
        yield "zero divisor", ast.unparse(_parts(node)[-1]), ""
    if isinstance(node, ast.Subscript) and operands[0].code == ast.unparse(node.value):
        is_known = len(operands) == len(_parts(node))
        yield from _on_indexing(error, operands[0], operands[1:] if is_known else [])
    if isinstance(error, TypeError | AttributeError):
        yield from _on_types(node, operands, names)
    if operands and isinstance(node, ast.Call | ast.BinOp | ast.AugAssign | ast.Compare):
        seen = ", ".join(f"{each.code}: {each.shown}" for each in operands[:3])
        yield "bad operands", ast.unparse(node), seen


def _on_values(node: ast.AST, operands: list[_Operand], names: _Names) -> Iterator[_Finding]:
    arrays = [each for each in operands if isinstance(each.value, np.ndarray)]
    shapes = [each.value.shape for each in arrays]
    function = _function_of(node, names)
    is_product = isinstance(getattr(node, "op", None), ast.MatMult) or function in (
        np.dot,
        np.matmul,
    )
    if len(arrays) == 2 and (
        is_product or (not isinstance(node, ast.Call | _CONDITIONS) and not _broadcast(*shapes))
    ):
        yield "shapes clash", ast.unparse(node), f"{shapes[0]} and {shapes[1]}"
    picks_one = function in (max, min) and len(_parts(node)) > 1
    if isinstance(node, _CONDITIONS | ast.Compare) or picks_one:
        yield from (
            ("array as condition", each.code, "") for each in arrays if each.value.size != 1
        )
    for each in operands if isinstance(node, ast.Call) else ():
        if isinstance(each.value, list | dict | np.ndarray) and np.size(list(each.value)) == 0:
            yield "empty operand", each.code, ""


def _on_indexing(
    error: BaseException, whole: _Operand, indices: list[_Operand]
) -> Iterator[_Finding]:
    seen = ", ".join(each.shown for each in indices)
    if isinstance(error, KeyError):
        yield "missing key", whole.code, seen
    if not isinstance(error, TypeError | IndexError):
        return
    if _is_number(whole.value):
        yield "number as array", whole.code, whole.shown
    if isinstance(whole.value, list | tuple | np.ndarray):
        yield from _floats_among(indices)
        if isinstance(error, IndexError):
            shape = getattr(whole.value, "shape", (len(whole.value),))
            yield "out of range", whole.code, f"shape {shape}" + f", index {seen}" * bool(seen)
        if isinstance(whole.value, list) and any(np.ndim(each.value) for each in indices):
            yield "list as array", whole.code, ""


def _on_types(node: ast.AST, operands: list[_Operand], names: _Names) -> Iterator[_Finding]:
    function = _function_of(node, names)
    if not isinstance(node, ast.Call) or function in (len, range):
        yield from (("is none", each.code, "") for each in operands if each.value is None)
    if function in _TAKE_COUNTS:
        yield from _floats_among(operands)
    for each in operands:
        is_array = isinstance(each.value, np.ndarray) and each.value.ndim > 0
        if _is_number(each.value) and (function is len or isinstance(node, _LOOPS)):
            yield "number as array", each.code, each.shown
        if is_array and (function in (int, float) or getattr(function, "__self__", None) is math):
            yield "array as number", each.code, each.shown
        if isinstance(node, ast.Attribute):
            if is_array:
                yield "array as other", each.code, node.attr
            elif hasattr(np.ndarray, node.attr) and isinstance(each.value, list):
                yield "list as array", each.code, ""
            elif hasattr(np.ndarray, node.attr) and _is_number(each.value):
                yield "number as array", each.code, each.shown
        if isinstance(each.value, list) and isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare):
            yield "list as array", each.code, ""


def _floats_among(operands: list[_Operand]) -> Iterator[_Finding]:
    for each in operands:
        if np.asarray(each.value).dtype.kind == "f":
            yield "float index", each.code, each.shown


def _parts(node: ast.AST) -> list[ast.expr]:
    """The expressions whose values the node works on."""
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            return _conditions(test)
        case ast.BoolOp() | ast.UnaryOp():
            return _conditions(node)
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return [left, right]
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.Call(args=arguments):
            return arguments
        case ast.Subscript(whole, index):
            indices = index.elts if isinstance(index, ast.Tuple) else [index]
            ends = ((i.lower, i.upper) if isinstance(i, ast.Slice) else (i,) for i in indices)
            return [whole, *(each for pair in ends for each in pair if each)]
        case ast.Attribute(whole) | ast.For(iter=whole):
            return [whole]
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
            return [loops[0].iter]
    return []


def _conditions(test: ast.expr) -> list[ast.expr]:
    match test:
        case ast.BoolOp(values=values):
            return [each for value in values for each in _conditions(value)]
        case ast.UnaryOp(operand=operand):
            return _conditions(operand)
    return [test]


def _evaluated(node: ast.expr, names: _Names) -> list[_Operand]:
    """Its value, unless working that out again fails, or might change something."""
    with suppress(Exception):
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
        if all(_is_harmless(_function_of(each, names)) for each in calls):
            code = ast.unparse(node)
            return [_Operand(code, eval(code, names))]
    return []


def _function_of(node: ast.AST, names: _Names) -> Any:
    found = _evaluated(node.func, names) if isinstance(node, ast.Call) else []
    return found[0].value if found else None


def _is_harmless(function: Any) -> bool:
    if isinstance(function, BuiltinFunctionType):
        return isinstance(function.__self__, ModuleType | np.ndarray | np.generic | None)
    home = getattr(function, "__module__", None) or type(function).__module__
    return function in (int, float, range) or home == "numpy"


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number)


def _broadcast(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    return all(a == b or 1 in (a, b) for a, b in zip(first[::-1], second[::-1], strict=False))
