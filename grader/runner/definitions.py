"""Which `def` and `class` statements of a file have run, and why a task cannot be called."""

import ast
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from grader.runner.messages import Fault, Reading
from grader.source.outline import Outline
from grader.source.statement import Statement


@dataclass
class Definitions:
    names: dict[str, Any]  # The file's globals.
    functions: dict[str, Statement] = field(default_factory=dict)  # And methods. The last of each.
    classes: dict[str, Statement] = field(default_factory=dict)  # In the order in which they ran.
    undefined: dict[str, Fault] = field(
        default_factory=dict
    )  # Why a name, or "*", never came to be.

    def note(self, statement: Statement, fault: Fault | None = None) -> None:
        if fault:
            self.undefined.update(dict.fromkeys(statement.binds, fault))
        elif statement.is_function:
            self.functions.update(dict.fromkeys(statement.binds, statement))
        elif isinstance(statement.node, ast.ClassDef):
            self.classes.pop(statement.node.name, None)
            self.classes[statement.node.name] = statement
            for member in statement.members:
                self.note(member)
                if member.error:
                    self.note(member, syntax_fault(member.error))

    def find(self, name: str) -> Any:
        """A function, or a method such as `KNN.fit`. None if there is none."""
        first, _, method = name.partition(".")
        value = self.names.get(first)
        return getattr(value, method, None) if method and isinstance(value, type) else value

    def code_of(self, name: str) -> CodeType | None:
        return getattr(self.find(name), "__code__", None)

    def statement_of(self, task: str) -> Statement | None:
        """A method may be inherited, or written outside its class and attached later."""
        name = getattr(self.find(task), "__qualname__", task) if "." in task else task
        return self.functions.get(name)

    def why_unusable(self, task: str, reading: Reading, outline: Outline) -> Fault | None:
        owner, is_method, _ = task.partition(".")
        found, function = self.find(task), self.statement_of(task)
        if is_method and not isinstance(self.names.get(owner), type):
            return self.undefined.get(owner, Fault("missing"))
        if not (callable(found) or isinstance(found, property)):
            return self.undefined.get(task, Fault("missing"))
        if function is None:
            return None
        if is_method and (code := self.code_of(task)) and task in code.co_names:
            return self.undefined.get(task)  # It only holds the place of a broken one.
        if not is_method and (error := outline.error_that_cut_short(function)):
            return syntax_fault(error)
        if not function.is_stub:
            return None
        skipped = (each for each in outline.statements if not each.is_definition)
        if is_method and reading.only_definitions and any(owner in each.reads for each in skipped):
            return Fault("missing")  # Python's own reading may attach the real one.
        return Fault("todo", function.first_line, stack=(task,))


def syntax_fault(error: SyntaxError) -> Fault:
    return Fault("syntax", error.lineno, "SyntaxError", error.msg)
