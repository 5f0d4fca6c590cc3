"""What can be said of a file's statements without running them."""

import ast
import builtins
from collections.abc import Collection
from itertools import takewhile

from grader.source.classes import Classes, Use
from grader.source.statement import Statement

_LOOKS_UP_BY_STRING = frozenset({"eval", "exec", "globals"})


class Outline:
    def __init__(self, statements: list[Statement], tasks: Collection[str] = ()) -> None:
        written = {name for each in statements if not each.is_stub for name in each.binds}
        # A leftover stub never beats a real answer.
        classes = [each for each in statements if each.is_class]
        self.statements = [
            each
            for each in statements
            if not (each.is_stub and each.binds <= written)
            if not (each.is_class and any(_goes_further(other, each) for other in classes))
        ]
        self.classes = Classes(self.statements, tasks)
        self._uses: dict[tuple[Use, bool], set[Use]] = {}
        self._methods: dict[str, list[Statement]] = {}
        self._makers: dict[str, list[Statement]] = {}
        for statement in self.statements:
            for name in statement.binds:
                self._makers.setdefault(name, []).append(statement)
            for member in statement.members:
                for name in member.binds:
                    self._methods.setdefault(name, []).append(member)

    @property
    def has_one_reading(self) -> bool:
        """Whether the file only defines things, each under a name that nothing else has."""
        names_are_new = self._makers.keys().isdisjoint({"*", *vars(builtins)}) and all(
            len(makers) == 1 or (all(each.is_import for each in makers) and _are_alike(makers))
            for makers in self._makers.values()
        )
        return names_are_new and all(each.is_instant for each in self.statements)

    def reach(self, names: Collection[str], *, guess: bool = True) -> set[str]:
        """These names, and the globals and methods that their definitions use, directly or not.

        With `guess`, `layer.forward` may be the method of that name in any class.
        """
        reached: set[Use] = set()
        waiting = {use for name in names for use in self.classes.meanings(name)}
        while waiting:
            reached.add(use := waiting.pop())
            if (use, guess) not in self._uses:
                self._uses[use, guess] = self._used_by(use, guess)
            waiting |= self._uses[use, guess] - reached
        return {use.name for use in reached}

    def _used_by(self, use: Use, guess: bool) -> set[Use]:
        found = {Use(use.receiver)} if use.receiver else set()
        makers = self._makers.get(use.name) or self._methods.get(use.name, [])
        for statement in [each for each in makers if each.is_function] or makers:
            found.update(map(Use, statement.reads))
            if statement.reads & _LOOKS_UP_BY_STRING:
                found.update(map(Use, self._makers))
            if self.classes:
                found.update(self.classes.used_by(statement, use.receiver, guess))
        return found

    def attributes(self, methods: Collection[str], *, stored: bool = False) -> set[str]:
        """Those that these methods name or, if `stored`, give a value."""
        members = (each for name in methods for each in self._methods.get(name, ()))
        nodes = (node for each in members for node in self.classes.attributes_in(each))
        return {node.attr for node in nodes if not stored or isinstance(node.ctx, ast.Store)}

    def methods_of(self, owner: str) -> list[str]:
        """Its own and those of its bases."""
        lineage = self.classes.lineage(owner)
        return [name for name in self._methods if name.partition(".")[0] in lineage]

    def error_that_cut_short(self, function: Statement) -> SyntaxError | None:
        """An unindented line ends a function early, and then its `return` is a syntax error."""
        below = self.statements[self.statements.index(function) + 1 :]
        before_next = takewhile(lambda each: not each.is_function, below)
        error = next((each.error for each in before_next if each.error and not each.binds), None)
        if error is None or function.node is None:
            return None
        ends = ast.Return | ast.Raise | ast.Yield | ast.YieldFrom
        return None if any(isinstance(node, ends) for node in ast.walk(function.node)) else error


def _goes_further(other: Statement, stub: Statement) -> bool:
    """Whether one version of a class has all the methods that another has written, and more."""
    if other.binds != stub.binds or other.binds & other.reads:
        return False
    written, own = ({m.binds for m in each.members if not m.is_stub} for each in (other, stub))
    return own <= written and any(m.is_stub and m.binds in written for m in stub.members)


def _are_alike(statements: list[Statement]) -> bool:
    return len({ast.dump(each.node) for each in statements if each.node}) == 1
