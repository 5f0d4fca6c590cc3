"""Write the rules of `exercise.toml` into the docstrings that students read."""

import ast
import textwrap

from grader.common.errors import UsageError
from grader.common.text import listed
from grader.course.catalog import Exercise, Task
from grader.runner.forbidden import target_of
from grader.source.statement import with_members
from grader.source.statements import split

_WIDTH = 88


def with_rules(exercise: Exercise, source: str) -> str:
    lines, statements = source.split("\n"), split(source)
    rules = {task.name: _rule_of(exercise, task) for task in exercise.manifest.tasks}
    for each in with_members(statements):
        if isinstance(node := each.node, ast.FunctionDef) and (rule := rules.get(min(each.binds))):
            _state(rule, lines, node.body[0], each.top_line)
    if exercise.libraries and statements:
        rule = f"Besides NumPy, you may import {listed(exercise.libraries)} in this exercise."
        _state(rule, lines, statements[0].node, 1)
    return "\n".join(lines)


def _rule_of(exercise: Exercise, task: Task) -> str:
    if not task.points:
        return "This task is dropped: it has no points, and is not checked."
    for name in task.forbid:
        try:
            target_of(name, exercise.libraries)
        except ValueError as reason:
            where = f"{exercise.manifest_file}: {task.name}"
            raise UsageError(f"{where} cannot forbid {name!r}: {reason}.") from None
    return f"This task may not call {listed(task.forbid, 'or')}." if task.forbid else ""


def _state(rule: str, lines: list[str], first: ast.stmt | None, otherwise_above: int) -> None:
    """At the end of the docstring, if `first` is one, or else in a comment. No line moves."""
    match first:
        case ast.Expr(ast.Constant(str()), end_lineno=int(last)) if lines[last - 1].endswith('"""'):
            margin, text = " " * first.col_offset, lines[last - 1][:-3].rstrip()
            paragraph = textwrap.fill(rule, _WIDTH, initial_indent=margin, subsequent_indent=margin)
            lines[last - 1] = "\n".join([*filter(None, [text]), "", paragraph, f'{margin}"""'])
        case _:
            line = lines[otherwise_above - 1]
            lines[otherwise_above - 1] = f"{line.removesuffix(line.lstrip())}# {rule}\n{line}"
