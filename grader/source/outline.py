"""What can be said of a file's statements without running them."""

import ast
import builtins
from collections.abc import Collection
from itertools import takewhile

from grader.source.statements import Statement

_LOOKS_UP_BY_STRING = frozenset({"eval", "exec", "globals"})


class Outline:
    def __init__(self, statements: list[Statement]) -> None:
        written = {name for each in statements if not each.is_stub for name in each.binds}
        # A leftover stub never beats a real answer.
        self.statements = [
            each for each in statements if not (each.is_stub and each.binds <= written)
        ]
        self._makers: dict[str, list[Statement]] = {}
        for statement in self.statements:
            for name in statement.binds:
                self._makers.setdefault(name, []).append(statement)

    @property
    def has_one_reading(self) -> bool:
        """Whether the file only defines things, each under a name that nothing else has."""
        names_are_new = self._makers.keys().isdisjoint({"*", *vars(builtins)}) and all(
            len(makers) == 1 or (all(each.is_import for each in makers) and _are_alike(makers))
            for makers in self._makers.values()
        )
        return names_are_new and all(each.is_instant for each in self.statements)

    def reach(self, names: Collection[str]) -> set[str]:
        """These names, and all the global ones that their definitions read, directly or not."""
        reached: set[str] = set()
        waiting = set(names)
        while waiting:
            reached.add(name := waiting.pop())
            makers = self._makers.get(name, [])
            for statement in [each for each in makers if each.is_function] or makers:
                waiting |= statement.reads - reached
                if statement.reads & _LOOKS_UP_BY_STRING:
                    waiting |= self._makers.keys() - reached
        return reached

    def error_that_cut_short(self, function: Statement) -> SyntaxError | None:
        """An unindented line ends a function early, and then its `return` is a syntax error."""
        below = self.statements[self.statements.index(function) + 1 :]
        before_next = takewhile(lambda each: not each.is_function, below)
        error = next((each.error for each in before_next if each.error and not each.binds), None)
        if error is None or function.node is None:
            return None
        ends = ast.Return | ast.Raise | ast.Yield | ast.YieldFrom
        return None if any(isinstance(node, ends) for node in ast.walk(function.node)) else error


def _are_alike(statements: list[Statement]) -> bool:
    return len({ast.dump(each.node) for each in statements if each.node}) == 1
