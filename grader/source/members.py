"""A class's methods as statements of their own, so that a broken one spoils no other."""

import ast
import keyword
import re
from collections.abc import Iterable
from typing import Any

from grader.source.bytecode import globals_by_part
from grader.source.recovery import (
    UNPARSABLE,
    Parsed,
    PartOfClass,
    Unreadable,
    as_syntax_error,
)
from grader.source.statement import Statement, compiled, is_stub_def, names_bound

_NAME_OF_BROKEN_METHOD = re.compile(r"^\s*def\s+(\w+)", re.MULTILINE)


def class_statement(
    node: ast.ClassDef, broken: list[Statement], lines: list[str], filename: str
) -> Statement:
    stubs = [each for each in node.body if is_stub_def(each, lines)]
    written = set[str]().union(*(names_bound(each) for each in node.body if each not in stubs))
    # A leftover stub never beats a real answer.
    node.body = [each for each in node.body if not (each in stubs and names_bound(each) <= written)]
    statement = Statement(node.lineno, node.end_lineno or node.lineno, names_bound(node))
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

    functions = (each for each in node.body if isinstance(each, ast.FunctionDef))
    methods = {each: f"{node.name}.{each.name}" for each in functions}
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
        if not any(part.node is each for part in broken)
    ]
    statement.node, statement.reads = node, reads[""]
    statement.members = tuple(sorted(members + broken, key=lambda each: each.first_line))
    return statement


def with_whole_classes(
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


def leave_out(statement: Statement, line: int | None, filename: str) -> Statement | None:
    """Take from a class the part that holds this line, so that the rest of it can run."""
    node = statement.node
    assert isinstance(node, ast.ClassDef)
    if part := _take_out(node, line):
        statement.code = compiled(node, filename)
    return part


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
