"""Every answer that is one small slip away from the reference."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.source.edits import each_in_turn, slips


class Mutant(NamedTuple):
    task: str
    name: str  # The task and the changed line.
    source: str


def mutants(reference: str, tasks: Collection[str]) -> Iterator[Mutant]:
    module = ast.parse(reference)
    original = ast.unparse(module)
    seen, names = {original}, Counter[str]()
    for task, function in _functions_in(module):
        if task in tasks:
            for _ in each_in_turn(function.body[1:], lambda node: ((None, s) for s in slips(node))):
                if (source := ast.unparse(module)) not in seen:
                    seen.add(source)
                    lines = zip(original.split("\n"), source.split("\n"), strict=False)
                    changed = next(new for old, new in lines if old != new)
                    names[name := f"{task}: {changed.strip()}"] += 1
                    suffix = f" ({names[name]})" if names[name] > 1 else ""
                    yield Mutant(task, name + suffix, source)


def _functions_in(
    node: ast.Module | ast.ClassDef, prefix: str = ""
) -> Iterator[tuple[str, ast.FunctionDef]]:
    for each in node.body:
        if isinstance(each, ast.FunctionDef):
            yield prefix + each.name, each
        elif isinstance(each, ast.ClassDef):
            yield from _functions_in(each, f"{prefix}{each.name}.")
