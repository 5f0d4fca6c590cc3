"""Which methods a file's code may call, as far as its text tells."""

import ast
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from grader.source.statement import Statement


class Use(NamedTuple):
    name: str  # A global name, or a method with the class that defines it.
    receiver: str = ""  # For a method, the class of `self`.


class Classes:
    def __init__(self, statements: list[Statement], tasks: Collection[str]) -> None:
        """A method among `tasks` counts even if it is missing, since others then fail for it."""
        self._statements = statements
        self._bases: dict[str, list[str]] = {}
        self._methods: dict[str, set[str]] = {}
        self._attributes: dict[Statement, list[ast.Attribute]] = {}
        self._defined: set[str] = set()
        for each in statements:
            if isinstance(node := each.node, ast.ClassDef):
                self._bases[node.name] = [b.id for b in node.bases if isinstance(b, ast.Name)]
                self._defined.update(*(member.binds for member in each.members))
        for name in self._defined.union(task for task in tasks if "." in task):
            owner, _, method = name.partition(".")
            self._methods.setdefault(owner, set()).add(method)
            self._bases.setdefault(owner, [])

    def __bool__(self) -> bool:
        return bool(self._bases)

    def callables(self) -> set[str]:
        """Every method as a check may name it: `KNN.fit` or, for an object of any class, `.fit`."""
        return {
            name
            for owner in self._bases
            for method in self._methods_of(owner) | {"__init__"}
            for name in (f"{owner}.{method}", f".{method}")
        }

    def lineage(self, owner: str) -> list[str]:
        line = [owner]
        for each in line:
            line += (base for base in self._bases.get(each, ()) if base not in line)
        return line

    def meanings(self, name: str) -> Iterator[Use]:
        owner, dot, method = name.partition(".")
        if not dot or owner:
            yield Use(name, owner * bool(dot))
        for receiver in [owner] if owner else self._bases:
            yield from self._find(receiver, method)

    def used_by(self, statement: Statement, receiver: str, guess: bool) -> Iterator[Use]:
        """With `guess`, an attribute of an unknown object stands for each method of that name."""
        if statement.is_class:
            return
        for owner in statement.reads & self._bases.keys():
            special = (each for each in self._methods_of(owner) if each.endswith("__"))
            for method in special if guess else ["__init__"]:
                yield from self._find(owner, method)
        for node in self.attributes_in(statement):
            match node.value:
                case ast.Name("self" | "cls") if receiver:
                    yield from self._find(receiver, node.attr)
                case ast.Call(ast.Name("super")) if receiver:
                    for base in self.lineage(receiver)[1:]:
                        yield from (Use(name, receiver) for name, _ in self._find(base, node.attr))
                case ast.Name(name) if name in self._bases:
                    found = self._find(name, node.attr)
                    yield from (Use(each.name, receiver or name) for each in found)
                case ast.Name(name) if name in self._imported:
                    pass
                case _ if guess:
                    yield from self.meanings(f".{node.attr}")

    def attributes_in(self, statement: Statement) -> list[ast.Attribute]:
        if statement not in self._attributes:
            nodes = ast.walk(statement.node) if statement.node else ()
            self._attributes[statement] = [n for n in nodes if type(n) is ast.Attribute]
        return self._attributes[statement]

    @cached_property
    def _imported(self) -> set[str]:
        return {name for each in self._statements if each.is_import for name in each.binds}

    def _methods_of(self, owner: str) -> set[str]:
        return set[str]().union(*(self._methods.get(each, ()) for each in self.lineage(owner)))

    def _find(self, receiver: str, method: str) -> Iterator[Use]:
        for owner in self.lineage(receiver):
            if method in self._methods.get(owner, ()):
                yield Use(name := f"{owner}.{method}", receiver)
                if name in self._defined:
                    return
