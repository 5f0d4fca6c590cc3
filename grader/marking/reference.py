"""An exercise's reference solution, and what is cut from it: the stub, bodies and stand-ins."""

import ast
import re
from collections.abc import Mapping
from functools import cached_property

from grader.common.errors import UsageError
from grader.course.catalog import Exercise
from grader.source.outline import Outline
from grader.source.statements import split
from grader.source.text import decode

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_FENCED = re.compile(rf"^([ ]+){BEGIN}(\n(?:(?!.*{BEGIN}).*\n)*?)[ ]+{END}$", re.MULTILINE)
_PLACEHOLDER = r"\1# TODO: replace the next line with your code.\n\1raise NotImplementedError"


class Reference:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.source = decode(exercise.reference.read_bytes())
        self._stand_ins: dict[tuple[str, ...], str] = {}

    def stub(self) -> str:
        """The file that students get. Unsound markers are refused, since they would leak."""
        exercise, stub = self.exercise, _FENCED.sub(_PLACEHOLDER, self.source)
        if re.search("BEGIN SOLUTION|END SOLUTION", stub, re.IGNORECASE):
            raise UsageError(
                f"{exercise.reference}: each `{BEGIN}` needs its `{END}`, spelled just so, "
                "inside a function and on a line of its own"
            )
        emptied = tuple(name for each in split(stub) if each.is_stub for name in each.binds)
        if emptied != exercise.task_names:
            raise UsageError(
                f"{exercise.name}: exercise.toml lists the tasks {', '.join(exercise.task_names)}, "
                f"but the functions whose whole body is fenced are {', '.join(emptied) or 'none'}"
            )
        return stub

    def body(self, task: str) -> str:
        """What the task's markers fence, as it is indented there."""
        return "".join(fence[2] for fence in self._fences.get(task, ()))

    def with_bodies(self, bodies: Mapping[str, str]) -> str:
        """The source, with these indented texts in the place of those tasks' fences."""
        source = self.source
        for task in sorted(bodies, key=lambda task: -self._fences[task][0].start()):
            fences = self._fences[task]
            source = source[: fences[0].start()] + bodies[task] + source[fences[-1].end() :]
        return source

    def stand_ins(self, tasks: tuple[str, ...]) -> str:
        """The source without the tasks that these do not need, so never with a later one."""
        if tasks not in self._stand_ins:
            unneeded = set(self.exercise.task_names) - self._outline.reach(tasks)
            lines = self.source.split("\n")
            for each in reversed(self._outline.statements):
                if each.binds & unneeded and isinstance(each.node, ast.FunctionDef):
                    first = min(
                        [each.first_line, *(node.lineno for node in each.node.decorator_list)]
                    )
                    del lines[first - 1 : each.last_line]
            self._stand_ins[tasks] = "\n".join(lines)
        return self._stand_ins[tasks]

    @cached_property
    def _outline(self) -> Outline:
        return Outline(split(self.source))

    @cached_property
    def _fences(self) -> dict[str, list[re.Match[str]]]:
        by_line = {
            self.source.count("\n", 0, fence.start()) + 1: fence
            for fence in _FENCED.finditer(self.source)
        }
        return {
            name: [by_line[line] for line in by_line if each.first_line <= line <= each.last_line]
            for each in self._outline.statements
            for name in each.binds
        }
