"""Find code that runs here but not where it will be graded, on an older Python or NumPy."""

import ast
import io
import sys
import tokenize
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import msgspec
import numpy as np

from grader.runner.messages import Fault
from grader.runner.rules import ALLOWED_MODULES
from grader.source.outline import Outline
from grader.source.statements import split

FILENAME = "graded_with.json"  # At the top of a release.


class Environment(msgspec.Struct, frozen=True):
    python: tuple[int, int]
    numpy: str
    names: dict[str, list[str]]  # What each allowed module has.

    @classmethod
    def here(cls) -> "Environment":
        modules = (*ALLOWED_MODULES, "numpy.linalg", "numpy.random")
        names = {name: dir(import_module(name)) for name in modules if name not in ("os", "sys")}
        return cls(sys.version_info[:2], np.__version__, names)


def too_new(root: Path, source: str, tasks: tuple[str, ...]) -> dict[str, Fault]:
    """The tasks that need something which the grader's environment lacks."""
    if not (root / FILENAME).is_file():
        return {}
    there = msgspec.json.decode((root / FILENAME).read_bytes(), type=Environment)
    if (there.python, there.numpy) == (sys.version_info[:2], np.__version__):
        return {}
    outline, lines, faults = Outline(split(source)), source.split("\n"), dict[str, Fault]()
    nodes = [each.node for each in outline.statements if each.node]
    imports = (node for top in nodes for node in ast.walk(top) if isinstance(node, ast.Import))
    modules = {alias.asname or alias.name: alias.name for node in imports for alias in node.names}
    for each in outline.statements:
        if each.node and each.binds:
            text = "\n".join(lines[each.first_line - 1 : each.last_line])
            syntax = (each.first_line + line - 1 for line in _newer_syntax(text, there.python))
            is_mended = any(member.error for member in each.members)
            for line in reversed(
                [*_newer_names(each.node, modules, there), *(() if is_mended else syntax)]
            ):
                methods = (m for m in each.members if m.first_line <= line <= m.last_line)
                names = next(methods, each).binds
                version = f"Python {'.'.join(map(str, there.python))} and NumPy {there.numpy}"
                users = (task for task in tasks if names & outline.reach([task]))
                faults |= dict.fromkeys(users, Fault("too new", line, text=version))
    return faults


def _newer_names(statement: ast.stmt, modules: dict[str, str], there: Environment) -> Iterator[int]:
    for node in ast.walk(statement):
        if isinstance(node, ast.ImportFrom):
            module, names = node.module or "", [alias.name for alias in node.names]
        elif isinstance(node, ast.Attribute):
            first, dot, rest = ast.unparse(node.value).partition(".")
            module, names = modules.get(first, "") + dot + rest, [node.attr]
        else:
            continue
        if module in there.names:
            here = dir(import_module(module))
            yield from (node.lineno for n in names if n in here and n not in there.names[module])


def _newer_syntax(code: str, python: tuple[int, int]) -> Iterator[int]:
    if python >= sys.version_info[:2]:
        return
    try:
        ast.parse(code, feature_version=python)
    except SyntaxError as error:
        yield error.lineno or 1
    # The parser does not tell of what 3.12 first allowed between an f-string's braces.
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline) if python < (3, 12) else ():
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
            continue
        enclosing = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes
        for quote in enclosing:
            breaks_line = kind == "NL" and len(quote) == 1
            if quote in token.string or "\\" in token.string or kind == "COMMENT" or breaks_line:
                yield token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
