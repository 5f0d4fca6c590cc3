"""What a stub asks for: each task's signature and docstring, and the code that it gives."""

import ast
from collections.abc import Collection, Iterator, Sequence
from difflib import unified_diff

from grader.source.statement import Statement, with_members
from grader.source.statements import split

Contract = dict[str, list[str]]  # The lines that are not blank, by the name that they define.

_OPENING = "the opening docstring"


def contract_of(source: str, tasks: Collection[str]) -> Contract:
    contract: Contract = {}
    source_lines = source.split("\n")
    for statement in _parts(source, tasks):
        numbers = range(statement.first_line, statement.last_line + 1)
        inner = statement.members if _has_tasks(statement, tasks) else ()
        own = (n for n in numbers if not any(m.first_line <= n <= m.last_line for m in inner))
        lines = [source_lines[number - 1] for number in own]
        if not statement.binds.isdisjoint(tasks):
            lines = _head(statement, lines)
        lines = [line.rstrip() for line in lines if line.strip()]
        if statement.binds:
            contract[", ".join(sorted(statement.binds))] = lines
        elif _is_text(statement.node):
            contract.setdefault(_OPENING, lines)
    return contract


def changes(earlier: Sequence[Contract], latest: Contract, own: Contract) -> dict[str, list[str]]:
    """A diff for each part that has changed, unless the student's own has followed."""
    diffs = {}
    for name in dict.fromkeys(name for contract in (latest, *earlier) for name in contract):
        new, mine = latest.get(name, []), own.get(name, [])
        olds = [each.get(name, []) for each in earlier]
        old = mine if mine and mine in olds else next((each for each in olds if each != new), new)
        if _words(new) not in (_words(old), _words(mine)) and not _has_followed(mine, old, new):
            diff = list(unified_diff(old, new, lineterm="", n=1))[3:]
            diffs[name] = [" ..." if line.startswith("@@") else line for line in diff]
    return diffs


def code_lines(source: str) -> Iterator[str]:
    """The code and the comments, without signatures and docstrings."""
    lines = source.split("\n")
    for each in with_members(split(source)):
        if each.is_function or each.is_class or _is_text(each.node):
            first = each.first_line - 1
            length = len(_head(each, lines[first : each.last_line]))
            lines[first : first + length] = [""] * length
    return filter(None, map(str.strip, lines))


def _parts(source: str, tasks: Collection[str]) -> Iterator[Statement]:
    for each in split(source):
        yield from (each, *each.members) if _has_tasks(each, tasks) else (each,)


def _has_tasks(statement: Statement, tasks: Collection[str]) -> bool:
    return any(not member.binds.isdisjoint(tasks) for member in statement.members)


def _head(statement: Statement, lines: list[str]) -> list[str]:
    """A definition's lines down to the end of its docstring, or else of its signature."""
    if statement.error or not isinstance(statement.node, ast.FunctionDef | ast.ClassDef):
        return "".join("\n".join(lines).partition('"""\n')[:2]).removesuffix("\n").split("\n")
    first = statement.node.body[0]
    last = first.end_lineno if first.end_lineno and _is_text(first) else first.lineno - 1
    return lines[: max(last - statement.first_line + 1, 1)]


def _is_text(node: ast.stmt | None) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())):
            return True
    return False


def _words(lines: list[str]) -> list[str]:
    return " ".join(lines).split()


def _has_followed(mine: list[str], old: list[str], new: list[str]) -> bool:
    """Whether the added lines are there and the removed ones are gone, whatever else is."""
    held, before, after = ({line.strip() for line in each} for each in (mine, old, new))
    return bool(mine) and before != after and after - before <= held and not held & before - after
