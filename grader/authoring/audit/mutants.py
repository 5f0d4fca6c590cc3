"""Every answer that is one small slip away from the reference."""

import ast
import copy
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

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


class Mutant(NamedTuple):
    task: str
    name: str  # The task and the changed line.
    source: str


def mutants(reference: str, tasks: Collection[str]) -> Iterator[Mutant]:
    module = ast.parse(reference)
    original = ast.unparse(module)
    seen, names = {original}, Counter[str]()
    for function in module.body:
        if isinstance(function, ast.FunctionDef) and function.name in tasks:
            for _ in _mutate_in_turn(function.body[1:]):
                if (source := ast.unparse(module)) not in seen:
                    seen.add(source)
                    lines = zip(original.split("\n"), source.split("\n"), strict=False)
                    changed = next(new for old, new in lines if old != new)
                    names[name := f"{function.name}: {changed.strip()}"] += 1
                    suffix = f" ({names[name]})" if names[name] > 1 else ""
                    yield Mutant(function.name, name + suffix, source)


def _mutate_in_turn(statements: list[ast.stmt]) -> Iterator[None]:
    """Put each slip into the tree, pause, and take it out again."""
    for parent in [node for statement in statements for node in ast.walk(statement)]:
        for field, value in ast.iter_fields(parent):
            if field in ("annotation", "returns"):
                continue
            children = value if isinstance(value, list) else [value]
            for index, child in enumerate(children):
                for slip in _slips(child):
                    changed = [*children[:index], slip, *children[index + 1 :]]
                    setattr(parent, field, changed if isinstance(value, list) else slip)
                    yield
                    setattr(parent, field, value)


def _slips(node: Any) -> Iterator[ast.AST]:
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
