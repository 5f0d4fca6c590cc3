"""Small changes to a function: the slips that make a mutant, and those that beginners make."""

import ast
import copy
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product
from math import inf
from typing import Any, TypeVar

T = TypeVar("T")
Changes = Callable[[Any], Iterable[tuple[str, ast.AST]]]

_OPERATORS: dict[type[ast.AST], tuple[type[Any], ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div,),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.LShift: (ast.RShift,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_OPPOSITES = (
    ("all", "any"), ("argmax", "argmin"), ("max", "min"), ("maximum", "minimum"), ("mean", "sum"),
    ("ones", "zeros"), ("log", "log2"),
)  # fmt: skip
_NAMES = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}
_ARRAY_MAKERS = ("array", "asarray", "copy", "empty_like", "full", "ones_like", "zeros_like")
_ADJUSTERS = (
    "abs", "ceil", "clip", "floor", "int", "max", "maximum", "min", "minimum", "sign", "sort",
    "sorted", "sqrt", "unique",
)  # fmt: skip
_CONSTANT = ast.Constant | ast.UnaryOp


def each_in_turn(
    roots: Iterable[ast.AST], changes: Callable[[Any], Iterable[tuple[T, ast.AST]]]
) -> Iterator[tuple[T, ast.AST]]:
    """Put each change into the tree, pause with its kind and the place, and take it out again."""
    for parent in [node for root in roots for node in ast.walk(root)]:
        for field, value in ast.iter_fields(parent):
            if field in ("annotation", "returns"):
                continue
            children = value if isinstance(value, list) else [value]
            for index, child in enumerate(children):
                for kind, new in changes(child):
                    changed = [*children[:index], new, *children[index + 1 :]]
                    setattr(parent, field, changed if isinstance(value, list) else new)
                    try:
                        yield kind, child if hasattr(child, "lineno") else parent
                    finally:
                        setattr(parent, field, value)


def slips(node: Any) -> Iterator[ast.AST]:
    """A changed operator, comparison, constant or axis, or a dropped term."""
    yield from (operator() for operator in _OPERATORS.get(type(node), ()))
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
            yield from (left, right)
        case ast.BinOp(left, ast.Div() | ast.Pow()):
            yield left
        case ast.BoolOp(values=values):
            yield from values
        case ast.UnaryOp(operand=operand) | ast.Attribute(operand, "T"):
            yield operand
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number) | float(number)):
            yield from map(ast.Constant, sorted({number + 1, max(number - 1, 0)} - {number}))
        case ast.Attribute(value, name, ast.Load()) if name in _NAMES:
            yield ast.Attribute(value, _NAMES[name], ast.Load())
        case ast.Call(ast.Name("min" | "max" | "all" | "any" as name), arguments, keywords):
            yield ast.Call(ast.Name(_NAMES[name], ast.Load()), arguments, keywords)
        case ast.Call(keywords=keywords) if any(each.arg == "axis" for each in keywords):
            without_axis = copy.copy(node)
            without_axis.keywords = [each for each in keywords if each.arg != "axis"]
            yield without_axis


def remedies(node: Any) -> Iterator[tuple[str, ast.AST]]:
    """What would undo a beginner's usual mistake here, with the code of the advice on it."""
    match node:
        case ast.Mult():
            yield "elementwise product", ast.MatMult()
        case ast.FloorDiv():
            yield "truncated", ast.Div()
        case (
            ast.For(body=[*body, ast.Return() as leave])
            | ast.While(body=[*body, ast.Return() as leave])
        ):
            loop = _with(node, body=body or [ast.Pass()])
            yield "return in loop", ast.If(ast.Constant(True), [loop, leave], [])
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, keywords):
            if name in ("round", "around"):
                receivers = [node.func.value] if isinstance(node.func, ast.Attribute) else []
                yield from (("rounded", each) for each in (*arguments[:1], *receivers))
            if name == "append" and len(arguments) == 1:
                copied = ast.Call(ast.Attribute(arguments[0], "copy", ast.Load()), [], [])
                yield "aliased", _with(node, args=[copied])
            if name in _ARRAY_MAKERS:
                floats = ast.Call(
                    ast.Attribute(node, "astype", ast.Load()), [ast.Constant("f8")], []
                )
                yield "integer array", floats
            if not any(each.arg == "axis" for each in keywords) and name in (*_NAMES, "std", "var"):
                for axis in (0, 1):
                    named = ast.keyword("axis", ast.Constant(axis))
                    yield "missing axis", _with(node, keywords=[*keywords, named])
            yield from (("swapped arguments", _with(node, args=each)) for each in _swaps(arguments))


def starting_values(function: ast.AST) -> Changes:
    """An infinite start for each best-so-far. A counter or a limit is never given a candidate."""
    candidates = (
        target.id
        for node in ast.walk(function)
        for target, value in _assignments(node)
        if isinstance(target, ast.Name) and not _is_constant_or_step(value, target.id)
    )
    records = set(candidates)

    def changes(node: Any) -> Iterator[tuple[str, ast.AST]]:
        pairs = _assignments(node)
        for (target, value), start in product(pairs, (inf, -inf)):
            if getattr(target, "id", "") in records and isinstance(value, _CONSTANT):
                new = [ast.Constant(start) if each is value else each for _, each in pairs]
                whole = ast.Tuple(new, ast.Load()) if len(new) > 1 else new[0]
                yield "starting value", _with(node, value=whole)

    return changes


def wider_remedies(node: Any) -> Iterator[tuple[str, ast.AST]]:
    """These can also make up for one of the mistakes above, so they are tried after them."""
    match node:
        case ast.AugAssign(ast.Name(name) as target, operator, value):
            yield (
                "aliased",
                ast.Assign([target], ast.BinOp(ast.Name(name, ast.Load()), operator, value)),
            )
        case ast.arguments(args=parameters):
            yield from (
                ("swapped parameters", _with(node, args=each)) for each in _swaps(parameters)
            )


def method_remedies(node: Any) -> Iterator[tuple[str, ast.AST]]:
    match node:
        case ast.arguments(args=parameters) if not parameters or parameters[0].arg != "self":
            yield "self parameter", _with(node, args=[ast.arg("self"), *parameters])
        case ast.Assign([ast.Name(name) as target]):
            kept = ast.Attribute(ast.Name("self", ast.Load()), name, ast.Store())
            yield "not kept", _with(node, targets=[target, kept])


def any_remedy(node: Any) -> Iterator[tuple[str, ast.AST]]:
    return (("small change", each) for each in slips(node))


def needless_steps(node: Any) -> Iterator[tuple[str, ast.AST]]:
    """Without one statement, or one call that only adjusts its argument."""
    match node:
        case ast.If(orelse=otherwise):
            yield "needless step", ast.If(ast.Constant(True), otherwise or [ast.Pass()], [])
        case ast.Assign([ast.Name(name)], value) if name in _names_in(value):
            yield "needless step", ast.Pass()
        case ast.Assign([ast.Subscript()]) | ast.AugAssign(op=ast.Mult() | ast.Div()):
            yield "needless step", ast.Pass()
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments) if name in _ADJUSTERS:
            receivers = [node.func.value] if isinstance(node.func, ast.Attribute) else []
            yield from (("needless step", each) for each in (*arguments[:2], *receivers))


def missing_steps(node: Any) -> Iterator[tuple[str, ast.AST]]:
    """A square or an absolute value more."""
    match node:
        case ast.BinOp(op=ast.Sub()):
            yield "missing square", ast.BinOp(node, ast.Pow(), ast.Constant(2))
            yield "missing abs", ast.Call(ast.Name("abs", ast.Load()), [node], [])


def _assignments(node: Any) -> list[tuple[ast.expr, ast.expr]]:
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            return list(zip(targets, values, strict=False))
        case ast.Assign([ast.Tuple(targets)], value) if not isinstance(value, _CONSTANT):
            return [(target, value) for target in targets]
        case ast.Assign([target], value):
            return [(target, value)]
    return []


def _is_constant_or_step(value: ast.expr, name: str) -> bool:
    sums = (each for each in ast.walk(value) if isinstance(each, ast.BinOp))
    return isinstance(value, _CONSTANT) or any(name in _names_in(each) for each in sums)


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _swaps(items: list[T]) -> Iterator[list[T]]:
    for first, second in combinations(range(min(len(items), 4)), 2):
        swapped = items.copy()
        swapped[first], swapped[second] = items[second], items[first]
        yield swapped


def _with(node: Any, **fields: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
