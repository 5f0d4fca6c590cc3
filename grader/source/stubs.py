"""Tell written functions from stubs by their text, since the grader never parses students' code."""

import re
from collections.abc import Collection

from grader.source.lexical import DEPTH, STRING, skeleton

_UNINDENTED = re.compile(r"^(?=[^\s)])", re.MULTILINE)
_DEFINES = re.compile(r"^(?:def[ \t]+(\w+)|(\w+)[ \t]*=(?!=))", re.MULTILINE)
_BRACKET_OR_COLON = re.compile(r"[][(){}:]")
_PLACEHOLDERS = re.compile(
    rf"(?:[\s;]++|[rRuU]?{STRING}|\.\.\.|pass\b|raise +NotImplementedError\b *(?:\([^()]*\))?)*+"
)


def is_stub(definition: str) -> bool:
    """Whether this is a `def` with nothing in it but a docstring and placeholders."""
    bare, depth = skeleton(definition), 0
    for mark in _BRACKET_OR_COLON.finditer(bare) if bare.startswith("def") else ():
        if mark[0] == ":" and depth == 0:
            return _PLACEHOLDERS.fullmatch(bare, mark.end()) is not None
        depth += DEPTH.get(mark[0], 0)
    return False


def parameters_of(definition: str) -> list[str]:
    """The names in the first pair of brackets, but for those in annotations and defaults."""
    depth, names = 0, []
    for mark, name in re.findall(r"([][(){},])\s*(\w*)", skeleton(definition)):
        depth += DEPTH.get(mark, 0)
        if depth == 0:
            break
        if depth == 1 and mark in "(," and name:
            names.append(name)
    return names


def defined_names(source: str) -> set[str]:
    """The top-level names. Neither a syntax error nor a stray quotation mark hides one."""
    return {function or variable for function, variable in _DEFINES.findall(source.lstrip())}


def written_tasks(source: str, tasks: Collection[str]) -> set[str]:
    """The tasks that have a definition other than a stub."""
    return {
        name
        for block in _UNINDENTED.split(skeleton(source))
        if (found := _DEFINES.match(block)) and (name := found[1] or found[2]) in tasks
        if not is_stub(block)
    }


def is_untouched(source: str, tasks: Collection[str]) -> bool:
    """Whether every task is still the stub that was handed out."""
    return source.count("NotImplementedError") >= len(tasks) and not written_tasks(source, tasks)
