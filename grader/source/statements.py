"""A file's top-level statements, each compiled on its own."""

import __future__

import ast
import keyword
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType
from typing import Any

from grader.source.bytecode import globals_by_part, globals_read
from grader.source.recovery import (
    UNPARSABLE,
    Parsed,
    PartOfClass,
    Unreadable,
    as_syntax_error,
    parse_past_errors,
)
from grader.source.stubs import is_stub

_NAME_OF_BROKEN = re.compile(r"^\s*(?:def|class)\s+(\w+)|\A(\w+)\s*=", re.MULTILINE)
_NAME_OF_BROKEN_METHOD = re.compile(r"^\s*def\s+(\w+)", re.MULTILINE)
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


def split(source: str, filename: str = "<student>") -> list[Statement]:
    """A syntax error spoils only the statement, or the method, that holds it."""
    lines, broken = source.split("\n"), dict[ast.ClassDef, list[Statement]]()
    with warnings.catch_warnings(action="ignore"):
        try:
            nodes: list[ast.stmt | Unreadable] = [*ast.parse(source).body]
        except UNPARSABLE:
            nodes = _with_whole_classes(parse_past_errors(lines), lines, broken)
        return [
            _class(node, broken.get(node, []), lines, filename)
            if isinstance(node, ast.ClassDef)
            else _statement(node, lines, filename)
            for node in _one_import_each(nodes)
        ]


def with_members(statements: Iterable[Statement]) -> list[Statement]:
    return [part for each in statements for part in (each, *each.members)]


def compiled(node: ast.stmt, filename: str) -> CodeType:
    # Annotations are never evaluated, so a type from a missing library costs nothing.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


def leave_out(statement: Statement, line: int | None, filename: str) -> Statement | None:
    """Take from a class the part that holds this line, so that the rest of it can run."""
    node = statement.node
    assert isinstance(node, ast.ClassDef)
    if part := _take_out(node, line):
        statement.code = compiled(node, filename)
    return part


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
    statement.is_stub = _is_stub(node, lines)
    return statement


def _class(
    node: ast.ClassDef, broken: list[Statement], lines: list[str], filename: str
) -> Statement:
    stubs = [each for each in node.body if _is_stub(each, lines)]
    written = set[str]().union(*(_names_bound(each) for each in node.body if each not in stubs))
    # A leftover stub never beats a real answer.
    node.body = [
        each for each in node.body if not (each in stubs and _names_bound(each) <= written)
    ]
    statement = Statement(node.lineno, node.end_lineno or node.lineno, _names_bound(node))
    while statement.code is None:
        try:
            statement.code = compiled(node, filename)
        except UNPARSABLE as raised:
            error = as_syntax_error(raised, node.lineno)
            if (part := _take_out(node, error.lineno)) is None:
                statement.error = error
                return statement
            part.error = error
            broken.append(part)

    failing = {each.node for each in broken}
    methods = {
        each: f"{node.name}.{each.name}"
        for each in node.body
        if isinstance(each, ast.FunctionDef) and each not in failing
    }
    reads = globals_by_part(statement.code, frozenset(methods.values()))
    members = [
        Statement(
            each.lineno,
            each.end_lineno or 0,
            frozenset([name]),
            reads[name],
            each,
            is_stub=each in stubs,
        )
        for each, name in methods.items()
    ]
    statement.node, statement.reads = node, reads[""]
    statement.members = tuple(sorted(members + broken, key=lambda each: each.first_line))
    return statement


def _with_whole_classes(
    parsed: Iterable[Parsed], lines: list[str], broken: dict[ast.ClassDef, list[Statement]]
) -> list[ast.stmt | Unreadable]:
    """Put each part back into its class, and note in `broken` those that cannot be read."""
    nodes, owner = list[ast.stmt | Unreadable](), None
    for each in parsed:
        if not isinstance(each, PartOfClass):
            nodes.append(each)
            owner = each if isinstance(each, ast.ClassDef) else owner
        elif owner and isinstance(each.part, Unreadable):
            first, owner.end_lineno, error = each.part
            named = _NAME_OF_BROKEN_METHOD.search("\n".join(lines[first - 1 : owner.end_lineno]))
            part = _placeholder(owner, named[1] if named else "", first, owner.end_lineno)
            part.error = error
            owner.body += filter(None, [part.node])
            broken.setdefault(owner, []).append(part)
        elif owner and isinstance(each.part, ast.stmt):
            owner.body.append(each.part)
            owner.end_lineno = each.part.end_lineno
    return nodes


def _take_out(owner: ast.ClassDef, line: int | None) -> Statement | None:
    for at, node in enumerate(owner.body):
        whole = Statement(node.lineno, node.end_lineno or 0, frozenset(), node=node)
        if line and whole.top_line <= line <= whole.last_line and type(node) is not ast.Pass:
            name = node.name if isinstance(node, ast.FunctionDef) else ""
            part = _placeholder(owner, name, whole.first_line, whole.last_line)
            owner.body[at] = part.node or ast.copy_location(ast.Pass(), owner)
            return part
    return None


def _placeholder(owner: ast.ClassDef, method: str, first: int, last: int) -> Statement:
    """For a broken method: one that raises a NameError for its own name, as a function's would."""
    if not method.isidentifier() or keyword.iskeyword(method):
        return Statement(first, last, frozenset())
    node: Any = ast.parse(f"def {method}(*arguments, **keywords): return name").body[0]
    node.body[0].value.id = name = f"{owner.name}.{method}"
    return Statement(first, last, frozenset([name]), node=ast.increment_lineno(node, first - 1))


def _is_stub(node: ast.stmt, lines: list[str]) -> bool:
    return (
        isinstance(node, ast.FunctionDef)
        and not isinstance(node.body[-1], ast.Return)
        and is_stub("\n".join(lines[node.lineno - 1 : node.end_lineno]).lstrip())
    )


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
