"""Cut a file into top-level statements, past any syntax error."""

import __future__

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

from grader.source.lexical import open_brackets, open_quote
from grader.source.stubs import is_stub

# The parser signals input that is nested too deeply with the last two.
_UNPARSABLE = (SyntaxError, ValueError, MemoryError, RecursionError)
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_NAME_OF_BROKEN = re.compile(r"^(?:def|class)\s+(\w+)|\A(\w+)\s*=", re.MULTILINE)
_LEADING_SPACE = re.compile(r"^[ \t]+", re.MULTILINE)
_WAITS_OR_EXITS = frozenset({"_exit", "exit", "input", "plt", "pyplot", "quit"})


@dataclass(eq=False, slots=True)
class Statement:
    first_line: int
    last_line: int
    text: str
    binds: frozenset[str]
    mentions: frozenset[str] = frozenset()  # Globals and attributes, but no local variable.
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
        if not isinstance(self.node, ast.FunctionDef):
            return self.is_import or self.error is not None
        defaults = self.node.args.defaults + self.node.args.kw_defaults
        are_literal = all(isinstance(value, ast.Constant | None) for value in defaults)
        return are_literal and not self.node.decorator_list

    @property
    def may_block(self) -> bool:
        """Whether running this with nobody at the keyboard could hang, or end the program."""
        is_loop = isinstance(self.node, ast.While)
        return not self.is_instant and (is_loop or bool(self.mentions & _WAITS_OR_EXITS))


def split(source: str, filename: str = "<student>") -> list[Statement]:
    lines = source.split("\n")
    with warnings.catch_warnings(action="ignore"):
        try:
            return list(_compile_each(ast.parse(source), lines, filename))
        except _UNPARSABLE:
            return list(_split_past_errors(lines, filename))


def _compile_each(module: ast.Module, lines: list[str], filename: str) -> Iterator[Statement]:
    # Annotations are never evaluated, so a type from a missing library costs nothing.
    flags = __future__.annotations.compiler_flag
    for node in _one_import_each(module.body):
        first, last = node.lineno, node.end_lineno or node.lineno
        statement = Statement(first, last, "\n".join(lines[first - 1 : last]), _names_bound(node))
        try:
            statement.code = compile(ast.Module([node], []), filename, "exec", flags, True)
        except _UNPARSABLE as error:
            statement.error = _as_syntax_error(error, node.lineno)
        else:
            statement.node = node
            statement.mentions = _names_in(statement.code) - _own_name(node)
            if isinstance(node, ast.FunctionDef) and not isinstance(node.body[-1], ast.Return):
                statement.is_stub = is_stub(statement.text)
        yield statement


def _one_import_each(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """In `import pandas, numpy`, or a `try` block, one must not take another down with it."""
    for node in nodes:
        if isinstance(node, ast.Try):
            imports = (each for each in node.body if isinstance(each, ast.Import | ast.ImportFrom))
            yield from _one_import_each(list(imports))
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        else:
            yield node


def _split_past_errors(lines: list[str], filename: str) -> Iterator[Statement]:
    """Parse each unindented block alone, joining the next while a quote or bracket is open."""
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (_STARTS_STATEMENT.match(line) and not lines[number - 1].startswith("@"))
    ]
    ends = [*starts[1:], len(lines)]
    done = 0
    for index, start in enumerate(starts):
        if start < done:
            continue
        for end in ends[index : index + 200]:
            module = _parse(block := "\n".join(lines[start:end]))
            if isinstance(module, ast.Module) or not (
                open_quote(block) or open_brackets(block) > 0
            ):
                break
        if isinstance(module, ast.Module):
            yield from _compile_each(ast.increment_lineno(module, start), lines, filename)
            done = end
        else:
            yield _broken("\n".join(lines[start : ends[index]]), start + 1, ends[index])


def _parse(block: str, first_line: int = 1) -> ast.Module | SyntaxError:
    block = "\n" * (first_line - 1) + block
    try:
        try:
            return ast.parse(block)
        except IndentationError:  # An editor that indents with tabs, below our indented docstring.
            return ast.parse(_LEADING_SPACE.sub(lambda space: space[0].expandtabs(4), block))
    except _UNPARSABLE as error:
        return _as_syntax_error(error, first_line)


def _broken(text: str, first: int, last: int) -> Statement:
    error = _parse(text, first)  # Again in its place, since Python's complaint may name a line.
    assert isinstance(error, SyntaxError)
    error.lineno = min(error.lineno or first, last)
    named = _NAME_OF_BROKEN.search(text)
    binds = frozenset([named[1] or named[2]] if named else [])
    return Statement(first, last, text, binds, error=error)


def _as_syntax_error(error: Exception, line: int) -> SyntaxError:
    if isinstance(error, SyntaxError):
        return error
    return SyntaxError("Python cannot read this statement", ("", line, 0, ""))


def _names_in(code: CodeType) -> frozenset[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset(code.co_names).union(*inner)


def _own_name(node: ast.stmt) -> set[str]:
    return {node.name} if isinstance(node, ast.FunctionDef) else set()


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
