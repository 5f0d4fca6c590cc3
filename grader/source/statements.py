"""A file's top-level statements, each compiled on its own."""

import __future__

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from grader.source.recovery import UNPARSABLE, Unreadable, as_syntax_error, parse_past_errors
from grader.source.stubs import is_stub

_NAME_OF_BROKEN = re.compile(r"^\s*(?:def|class)\s+(\w+)|\A(\w+)\s*=", re.MULTILINE)
_LOAD_GLOBAL, _LOAD_NAME = dis.opmap["LOAD_GLOBAL"], dis.opmap["LOAD_NAME"]


@dataclass(eq=False, slots=True)
class Statement:
    first_line: int
    last_line: int
    binds: frozenset[str]
    reads: frozenset[str] = frozenset()  # Global names, also those inside its functions.
    node: ast.stmt | None = None
    code: CodeType | None = None
    error: SyntaxError | None = None
    is_stub: bool = False

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef)

    @property
    def is_instant(self) -> bool:
        """Whether running this statement runs none of the student's logic."""
        match self.node:
            case ast.FunctionDef(args=parameters, decorator_list=[]):
                defaults = parameters.defaults + parameters.kw_defaults
                return all(isinstance(value, ast.Constant | None) for value in defaults)
            case ast.Expr(ast.Constant()) | ast.Assign([ast.Name()], ast.Constant()) | None:
                return True
        return self.is_import

    @property
    def is_definition(self) -> bool:
        """An import, a function, a class, or an assignment to names that calls nothing."""
        if isinstance(self.node, ast.Assign | ast.AnnAssign):
            return not any(map(_does_more_than_name, ast.walk(self.node)))
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef) or self.is_instant


def split(source: str, filename: str = "<student>") -> list[Statement]:
    """A syntax error spoils only the statement that holds it."""
    lines = source.split("\n")
    with warnings.catch_warnings(action="ignore"):
        try:
            nodes: list[ast.stmt | Unreadable] = [*ast.parse(source).body]
        except UNPARSABLE:
            nodes = list(parse_past_errors(lines))
        return [_statement(node, lines, filename) for node in _one_import_each(nodes)]


def compiled(node: ast.stmt, filename: str) -> CodeType:
    # Annotations are never evaluated, so a type from a missing library costs nothing.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


@lru_cache(maxsize=1024)
def globals_read(code: CodeType) -> frozenset[str]:
    """`co_names` also lists attributes, and `dis.get_instructions` is twenty times slower."""
    found, high, bytecode = set(), 0, code.co_code
    for operation, low in zip(bytecode[::2], bytecode[1::2], strict=True):
        if operation in (_LOAD_GLOBAL, _LOAD_NAME):
            found.add(code.co_names[(high | low) >> (operation == _LOAD_GLOBAL)])
        high = (high | low) << 8 if operation == dis.EXTENDED_ARG else 0
    inner = (globals_read(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset(found).union(*inner)


def _statement(node: ast.stmt | Unreadable, lines: list[str], filename: str) -> Statement:
    if isinstance(node, Unreadable):
        named = _NAME_OF_BROKEN.search("\n".join(lines[node.first_line - 1 : node.last_line]))
        binds = frozenset([named[1] or named[2]] if named else [])
        return Statement(node.first_line, node.last_line, binds, error=node.error)
    statement = Statement(node.lineno, node.end_lineno or node.lineno, _names_bound(node))
    try:
        statement.code = compiled(node, filename)
    except UNPARSABLE as error:
        statement.error = as_syntax_error(error, node.lineno)
        return statement
    statement.node, statement.reads = node, globals_read(statement.code)
    if isinstance(node, ast.FunctionDef) and not isinstance(node.body[-1], ast.Return):
        statement.is_stub = is_stub("\n".join(lines[node.lineno - 1 : statement.last_line]))
    return statement


def _one_import_each(nodes: list[ast.stmt | Unreadable]) -> Iterator[ast.stmt | Unreadable]:
    """In `import pandas, numpy`, or a `try` block, one must not take another down with it."""
    for node in nodes:
        if isinstance(node, ast.Try):
            imports = (each for each in node.body if isinstance(each, ast.Import | ast.ImportFrom))
            yield from _one_import_each(list(imports))
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        else:
            yield node


def _does_more_than_name(node: ast.AST) -> bool:
    is_part = isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
    return is_part or isinstance(node, ast.Call | ast.comprehension)


def _names_bound(node: ast.AST) -> frozenset[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return frozenset([node.name])
        case ast.Import() | ast.ImportFrom():
            return frozenset((each.asname or each.name).partition(".")[0] for each in node.names)
        case ast.Name(name, ast.Store()):
            return frozenset([name])
        case ast.expr() if not isinstance(node, ast.Tuple | ast.List | ast.Starred):
            return frozenset()
    return frozenset().union(*map(_names_bound, ast.iter_child_nodes(node)))
