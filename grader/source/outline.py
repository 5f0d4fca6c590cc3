"""Tell the statements that the tasks depend on from scratch code."""

import ast
from collections.abc import Collection
from itertools import takewhile

from grader.source.statements import Statement

_LOOKS_UP_BY_STRING = frozenset({"eval", "exec", "globals"})


class Outline:
    """Which top-level statements make each name what it is."""

    def __init__(self, statements: list[Statement]) -> None:
        written = {name for each in statements if not each.is_stub for name in each.binds}
        # A leftover stub never beats a real answer. Otherwise, the last definition wins.
        self.statements = [
            each for each in statements if not (each.is_stub and each.binds <= written)
        ]
        self._modules = {name for each in statements if each.is_import for name in each.binds}
        self._functions = {
            each.node.name: each.node
            for each in statements
            if isinstance(each.node, ast.FunctionDef)
        }
        self._makers: dict[str, list[Statement]] = {}
        for statement in self.statements:
            changes = set() if statement.is_function else self._names_changed(statement.node)
            for name in statement.binds | changes:
                self._makers.setdefault(name, []).append(statement)

    def reach(self, names: Collection[str]) -> set[str]:
        """The file's own names that these depend on, directly or not, and these themselves."""
        reached: set[str] = set()
        waiting = set(names)
        while waiting:
            name = waiting.pop()
            reached.add(name)
            for statement in self._makers.get(name, ()):
                waiting |= self._makers.keys() & statement.mentions - reached
                if statement.mentions & _LOOKS_UP_BY_STRING:
                    waiting |= self._makers.keys() - reached
        return reached

    def needed(self, names: Collection[str]) -> list[Statement]:
        """The statements behind these names, imports first. All others are scratch code."""
        makers = {each for name in self.reach(names) for each in self._makers.get(name, ())}
        imports = [each for each in self.statements if each.is_import]
        return imports + [each for each in self.statements if each in makers and not each.is_import]

    def calls(self, name: str) -> bool:
        """Whether any of the file's functions calls this name."""
        nodes = (node for each in self._functions.values() for node in ast.walk(each))
        return any(isinstance(node, ast.Call) and _base_name(node.func) == {name} for node in nodes)

    def error_that_cut_short(self, function: Statement) -> SyntaxError | None:
        """An unindented line ends a function early, and then its `return` is a syntax error."""
        below = self.statements[self.statements.index(function) + 1 :]
        before_next = takewhile(lambda each: not each.is_function, below)
        error = next((each.error for each in before_next if each.error and not each.binds), None)
        if error is None or function.node is None:
            return None
        ends = ast.Return | ast.Raise | ast.Yield | ast.YieldFrom
        return None if any(isinstance(node, ends) for node in ast.walk(function.node)) else error

    def _names_changed(self, statement: ast.stmt | None, *, follow_calls: bool = True) -> set[str]:
        """Names whose objects a statement alters, as in `table[0] = 1` or `table.append(1)`."""
        changed: set[str] = set()
        for node in ast.walk(statement) if statement else ():
            match node:
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    changed |= _base_name(node)
                case ast.Expr(ast.Call(ast.Attribute() as method)):
                    changed |= _base_name(method) - self._modules
                case ast.Expr(ast.Call(ast.Name(name))) if follow_calls:
                    changed |= self._names_changed(self._functions.get(name), follow_calls=False)
                case ast.Global(names):
                    changed.update(names)
        return changed


def _base_name(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
