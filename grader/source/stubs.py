"""Tell written functions from stubs by their text, since the grader never parses students' code."""

import re
from collections.abc import Collection, Iterator

from grader.source.lexical import DEPTH, STRING, skeleton

_UNINDENTED = re.compile(r"^(?=[^\s)])", re.MULTILINE)
_DEFINES = re.compile(r"^(?:def[ \t]+(\w+)|(\w+)[ \t]*=(?!=))", re.MULTILINE)
_CLASS = re.compile(r"^class[ \t]+(\w+)(.*)", re.MULTILINE)
_METHOD_NAME = re.compile(r"^[ \t]++def[ \t]+(\w+)", re.MULTILINE)
_NEXT_METHOD = re.compile(r"^(?=(?: {1,7}|\t)(?:def[ \t]|@))", re.MULTILINE)
_LOOSE_METHOD = re.compile(
    r"^(?:def[ \t]+(?=\w+\(\s*self\b)|\w+\.(?=\w+[ \t]*=(?!=)))(\w+)", re.MULTILINE
)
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
    """The top-level names and the methods. No syntax error or stray quotation mark hides one."""
    names = {function or variable for function, variable in _DEFINES.findall(source.lstrip())}
    for owner, _, body in _classes(source):
        names |= {owner, *(f"{owner}.{name}" for name in _METHOD_NAME.findall(body))}
    return names


def written_tasks(source: str, tasks: Collection[str]) -> set[str]:
    """The tasks that have a definition other than a stub."""
    bare = skeleton(source)
    written = {
        found[1] or found[2]
        for block in _UNINDENTED.split(bare)
        if (found := _DEFINES.match(block)) and (found[1] or found[2]) in tasks
        if not is_stub(block)
    }
    if methods := [task for task in tasks if "." in task]:
        written |= _written_methods(bare, methods)
    return written


def _written_methods(bare: str, tasks: list[str]) -> set[str]:
    """In their class, in a base class, or at the margin, from where they may yet be attached."""
    bases, written, stubs = dict[str, list[str]](), set[str](), set[str]()
    for owner, heading, body in _classes(bare):
        bases[owner] = re.findall(r"\w+", heading)
        for block in _NEXT_METHOD.split(body)[1:]:
            if found := _DEFINES.match(block := block.lstrip()):
                (stubs if is_stub(_UNINDENTED.split(block)[1]) else written).add(
                    f"{owner}.{found[1]}"
                )
    loose = set(_LOOSE_METHOD.findall(bare))

    def is_written(task: str) -> bool:
        owner, _, method = task.partition(".")
        inherits = task not in stubs and any(
            f"{base}.{method}" in written for base in bases.get(owner, ())
        )
        return task in written or inherits or (owner in bases and method in loose)

    return set(filter(is_written, tasks))


def _classes(source: str) -> Iterator[tuple[str, str, str]]:
    """Each class's name, the rest of its first line, and all that follows until the next class."""
    parts = _CLASS.split(source)
    return zip(parts[1::3], parts[2::3], parts[3::3], strict=True)


def is_untouched(source: str, tasks: Collection[str]) -> bool:
    """Whether every task is still the stub that was handed out."""
    return source.count("NotImplementedError") >= len(tasks) and not written_tasks(source, tasks)
