"""An exercise's reference solution, and what is cut from it: the stub, bodies and stand-ins."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from grader.common.errors import UsageError
from grader.course.catalog import Exercise
from grader.marking.stated_rules import with_rules
from grader.source.outline import Outline
from grader.source.statement import with_members
from grader.source.statements import split
from grader.source.text import decode

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_FENCED = re.compile(rf"^([ ]+){BEGIN}(\n(?:(?!.*{BEGIN}).*\n)*?)[ ]+{END}$", re.MULTILINE)
_TODO = "# TODO: replace the next line with your code."
_PLACEHOLDER = rf"\1{_TODO}\n\1raise NotImplementedError"
_PRIVATE = re.compile(r"\bself\.(?!__)(\w+)")


class Reference:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.source = decode(exercise.reference.read_bytes())
        self._stand_ins: dict[tuple[str, ...], str] = {}

    def stub(self) -> str:
        """The file that students get. Unsound markers are refused, since they would leak."""
        exercise, stub = (
            self.exercise,
            _FENCED.sub(_PLACEHOLDER, with_rules(self.exercise, self.source)),
        )
        if re.search("BEGIN SOLUTION|END SOLUTION", stub, re.IGNORECASE):
            raise UsageError(
                f"{exercise.reference}: each `{BEGIN}` needs its `{END}`, spelled just so, "
                "inside a function and on a line of its own"
            )
        lines = stub.split("\n")
        emptied = tuple(
            min(each.binds)
            for each in with_members(split(stub))
            # A base class may be given with a method that only its subclasses fill in.
            if each.is_stub and _TODO in "".join(lines[each.first_line : each.last_line])
        )
        if emptied != (tasks := exercise.all_task_names):
            raise UsageError(
                f"{exercise.name}: exercise.toml lists the tasks {', '.join(tasks)}, but the "
                f"functions whose whole body is fenced are {', '.join(emptied) or 'none'}"
            )
        return stub

    def body(self, task: str) -> str:
        """What the task's markers fence, as it is indented there."""
        return "".join(fence[2] for fence in self._fences.get(task, ()))

    def margin(self, task: str) -> str:
        """How far the task's body is indented."""
        return self._fences[task][0][1]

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
            every = self.exercise.all_task_names
            # A method may need what an earlier one has left in the object.
            earlier = every[: max(map(every.index, tasks))] if self.exercise.classes else ()
            unneeded = set(every).difference(self._outline.reach(tasks, guess=False), earlier)
            lines = self.source.split("\n")
            for each in reversed(with_members(self._outline.statements)):
                if each.binds & unneeded and each.is_function:
                    first = lines[each.top_line - 1]
                    margin = first.removesuffix(first.lstrip())
                    lines[each.top_line - 1 : each.last_line] = [f"{margin}pass"]
            self._stand_ins[tasks] = "\n".join(lines)
        return self._stand_ins[tasks]

    def to_go_with(self, answer: str, stand_ins: str) -> Iterator[str]:
        """The stand-ins as they are and then, if the answer has private attributes of the same
        names, with theirs renamed. Those may or may not mean the same on both sides.
        """
        yield stand_ins
        private = (
            set(_PRIVATE.findall(stand_ins)) - self.public_words if self.exercise.classes else ()
        )
        if shared := [name for name in private if f"self.{name}" in answer]:
            yield re.sub(rf"(\.|def |['\"])({'|'.join(shared)})\b", r"\g<0>_of_stand_in", stand_ins)

    @cached_property
    def public_words(self) -> set[str]:
        """All that the stub names."""
        return set(re.findall(r"\w+", _FENCED.sub("", self.source)))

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
            for each in with_members(self._outline.statements)
            if not each.is_class
            for name in each.binds
        }
