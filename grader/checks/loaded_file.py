"""From a fault to a verdict, with the lines of the student's file that it concerns."""

import builtins
import re
from dataclasses import dataclass
from functools import cached_property

from grader.common.text import clipped, closest, listed
from grader.course.catalog import Exercise
from grader.runner.messages import Fault, Loaded
from grader.source.lexical import skeleton
from grader.source.stubs import defined_names
from grader.verdicts.verdict import Verdict

_ATTRIBUTE = re.compile(
    r"\bself\.(\w{1,60})(?=(?:, *[\w.]{1,70}){0,9} *=(?!=))|\bdef (\w{1,60})\(self\b"
)


@dataclass(frozen=True)
class LoadedFile:
    source: str
    exercise: Exercise
    loaded: Loaded  # From before the file met anything hidden.

    @property
    def tasks(self) -> tuple[str, ...]:
        return self.exercise.all_task_names

    def cause(self, task: str, fault: Fault) -> Verdict:
        """This repeats the fault's words. If it arose on hidden input, pass its `outline`."""
        match fault.kind:
            case "todo" if fault.stack and task != fault.stack[-1] in self.tasks:
                return Verdict("calls unwritten", fault.stack[-1:])
            case "missing":
                return self._why_missing(task)
            case "syntax":
                complaint = self.loaded.syntax_errors.get(fault.line or 0, "invalid syntax")
                return Verdict("syntax", text=clipped(complaint))
            case "exception" if fault.exception == "TypeError" and not (
                fault.stack or self.replaced_methods
            ):
                return Verdict("parameters")
            case "exception":
                known = getattr(builtins, fault.exception, None)
                if isinstance(known, type) and issubclass(known, BaseException):
                    return Verdict("exception", (fault.exception,), text=clipped(fault.text, 300))
                return Verdict("unknown exception")
            case "import":
                return Verdict("import", self.exercise.libraries, text=clipped(fault.text))
            case "forbidden call":
                rule = self.exercise.task(task).forbid
                return Verdict(
                    fault.kind, text=fault.text if fault.text in rule else listed(rule, "or")
                )
            case "not plain" | "too new" | "no attribute":
                return Verdict(fault.kind, text=clipped(fault.text))
        return Verdict(fault.kind)

    def quote(self, line: int | None) -> tuple[int, str] | None:
        if line and 0 < line <= len(self._lines):
            return line, clipped(self._lines[line - 1].strip())
        return None

    def shapes_on(self, fault: Fault) -> dict[str, tuple[int, ...]]:
        """Those of the arrays that the failing line names."""
        words = re.findall(r"\w+", quote[1]) if (quote := self.quote(fault.line)) else []
        return {word: fault.shapes[word][:8] for word in words if word in fault.shapes}

    def code_of(self, *tasks: str) -> str:
        """Without its comments and strings."""
        spans = [self.loaded.spans[task] for task in tasks if task in self.loaded.spans]
        return "\n".join(skeleton("\n".join(self._lines[a - 1 : b])) for a, b in spans)

    def skipped_statements(self) -> Verdict | None:
        quotes = tuple(filter(None, map(self.quote, sorted(self.loaded.left_out)[:3])))
        return Verdict("scratch skipped", quotes=quotes) if quotes else None

    def redefinition(self, task: str, with_all_definitions: Loaded) -> tuple[Verdict, ...]:
        """A remark, if this reading passed over the `def` that Python would keep."""
        used, last = (each.spans.get(task) for each in (self.loaded, with_all_definitions))
        return (Verdict("redefined", (task,), last[0]),) if used and last and used < last else ()

    @cached_property
    def defined(self) -> list[str]:
        return sorted(name for name in defined_names(self.source) if len(name) < 60)[:500]

    @cached_property
    def attributes(self) -> list[str]:
        """The names that are set on `self`, and those of methods."""
        found = _ATTRIBUTE.findall(skeleton(self.source))
        return sorted({stored or method for stored, method in found})[:500]

    @cached_property
    def replaced_methods(self) -> tuple[str, ...]:
        """Tasks' methods whose names are also assigned to on `self`."""
        stored = {name for name, _ in _ATTRIBUTE.findall(skeleton(self.source))}
        return tuple(
            name for task in self.tasks if (name := task.partition(".")[2]) and name in stored
        )

    @cached_property
    def _lines(self) -> list[str]:
        return self.source.split("\n")

    def _why_missing(self, task: str) -> Verdict:
        if not self.source.strip():
            return Verdict("empty file")
        if "\0" in self.source or ("\ufffd" in self.source and "def " not in self.source):
            return Verdict("binary file")
        owner, _, method = task.rpartition(".")
        if owner and owner not in self.defined:
            return Verdict("missing class", (owner,))
        if owner and method in self.defined and method not in self.tasks:
            return Verdict("outside class", (method,))
        others = {
            name.removeprefix(f"{owner}.").lower(): name
            for name in self.defined
            if name not in self.tasks and name.rpartition(".")[0] == owner
        }
        if task not in self.defined and (near := closest(method, others)):
            return Verdict("missing but near", (task,), text=others[near])
        if line := min(self.loaded.syntax_errors, default=None):
            return Verdict("missing after syntax error", (task,), line)
        return Verdict("missing method", (method,)) if owner else Verdict("missing", (task,))
