"""A file's top-level statements, each compiled on its own."""

import ast
import re
import warnings
from collections.abc import Iterator

from grader.source.bytecode import globals_read
from grader.source.members import class_statement, with_whole_classes
from grader.source.recovery import (
    UNPARSABLE,
    Unreadable,
    as_syntax_error,
    parse_past_errors,
)
from grader.source.statement import Statement, compiled, is_stub_def, names_bound

_NAME_OF_BROKEN = re.compile(r"^\s*(?:def|class)\s+(\w+)|\A(\w+)\s*=", re.MULTILINE)


def split(source: str, filename: str = "<student>") -> list[Statement]:
    """A syntax error spoils only the statement, or the method, that holds it."""
    lines, broken = source.split("\n"), dict[ast.ClassDef, list[Statement]]()
    with warnings.catch_warnings(action="ignore"):
        try:
            nodes: list[ast.stmt | Unreadable] = [*ast.parse(source).body]
        except UNPARSABLE:
            nodes = with_whole_classes(parse_past_errors(lines), lines, broken)
        return [
            class_statement(node, broken.get(node, []), lines, filename)
            if isinstance(node, ast.ClassDef)
            else _statement(node, lines, filename)
            for node in _one_import_each(nodes)
        ]


def _statement(node: ast.stmt | Unreadable, lines: list[str], filename: str) -> Statement:
    if isinstance(node, Unreadable):
        named = _NAME_OF_BROKEN.search("\n".join(lines[node.first_line - 1 : node.last_line]))
        binds = frozenset([named[1] or named[2]] if named else [])
        return Statement(node.first_line, node.last_line, binds, error=node.error)
    statement = Statement(node.lineno, node.end_lineno or node.lineno, names_bound(node))
    try:
        statement.code = compiled(node, filename)
    except UNPARSABLE as error:
        statement.error = as_syntax_error(error, node.lineno)
        return statement
    statement.node, statement.reads = node, globals_read(statement.code)
    statement.is_stub = is_stub_def(node, lines)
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
