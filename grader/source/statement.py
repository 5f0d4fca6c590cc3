"""One statement of a file, and what can be said of it alone."""

import __future__

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from types import CodeType

from grader.source.stubs import is_stub

_BUILT_IN_DECORATORS = ("classmethod", "property", "staticmethod")


@dataclass(eq=False, slots=True)
class Statement:
    first_line: int
    last_line: int
    binds: frozenset[str]
    reads: frozenset[str] = frozenset()  # Global names, also those inside all but its methods.
    node: ast.stmt | None = None
    code: CodeType | None = None
    error: SyntaxError | None = None
    is_stub: bool = False
    members: tuple["Statement", ...] = ()  # A class's methods, as `KNN.fit`, and its broken parts.

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef)

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    @property
    def top_line(self) -> int:
        """The first line of its decorators, if it has any."""
        decorators = getattr(self.node, "decorator_list", ())
        return min([self.first_line, *(each.lineno for each in decorators)])

    @property
    def is_instant(self) -> bool:
        """Whether running this statement runs none of the student's logic."""
        return self.is_import or _is_instant(self.node)

    @property
    def is_definition(self) -> bool:
        """An import, a function, a class, or an assignment to names that calls nothing."""
        if isinstance(self.node, ast.Assign | ast.AnnAssign):
            return not any(map(_does_more_than_name, ast.walk(self.node)))
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef) or self.is_instant


def with_members(statements: Iterable[Statement]) -> list[Statement]:
    return [part for each in statements for part in (each, *each.members)]


def compiled(node: ast.stmt, filename: str) -> CodeType:
    # Annotations are never evaluated, so a type from a missing library costs nothing.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


def is_stub_def(node: ast.stmt, lines: list[str]) -> bool:
    return (
        isinstance(node, ast.FunctionDef)
        and not isinstance(node.body[-1], ast.Return)
        and is_stub("\n".join(lines[node.lineno - 1 : node.end_lineno]).lstrip())
    )


def names_bound(node: ast.AST) -> frozenset[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return frozenset([node.name])
        case ast.Import() | ast.ImportFrom():
            return frozenset((each.asname or each.name).partition(".")[0] for each in node.names)
        case ast.Name(name, ast.Store()):
            return frozenset([name])
        case ast.expr() if not isinstance(node, ast.Tuple | ast.List | ast.Starred):
            return frozenset()
    return frozenset().union(*map(names_bound, ast.iter_child_nodes(node)))


def _is_instant(node: ast.stmt | None, decorators: tuple[str, ...] = ()) -> bool:
    match node:
        case ast.FunctionDef(args=parameters, decorator_list=used):
            defaults = parameters.defaults + parameters.kw_defaults
            return all(isinstance(value, ast.Constant | None) for value in defaults) and all(
                isinstance(each, ast.Name) and each.id in decorators for each in used
            )
        case ast.ClassDef(bases=bases, body=body, keywords=[], decorator_list=[]):
            return all(isinstance(base, ast.Name) for base in bases) and all(
                _is_instant(each, _BUILT_IN_DECORATORS) for each in body
            )
        case (
            ast.Expr(ast.Constant()) | ast.Assign([ast.Name()], ast.Constant()) | ast.Pass() | None
        ):
            return True
    return False


def _does_more_than_name(node: ast.AST) -> bool:
    is_part = isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
    return is_part or isinstance(node, ast.Call | ast.comprehension)
