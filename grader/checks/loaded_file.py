"""From a fault to a verdict that is safe to show, even for a hidden check.

A fault is only the child's claim. Nothing from it is repeated unless it is a task's name, a
built-in exception's name, or a line of the student's file.
"""

import builtins
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from grader.common.text import clipped
from grader.runner.messages import Fault, Loaded
from grader.verdicts.verdict import Verdict


@dataclass(frozen=True)
class LoadedFile:
    source: str
    tasks: Collection[str]
    loaded: Loaded  # From before the file met anything hidden.

    def cause(self, task: str, fault: Fault) -> Verdict:
        match fault.kind:
            case "todo" if fault.stack and task != fault.stack[-1] in self.tasks:
                return Verdict("calls unwritten", fault.stack[-1:])
            case "missing":
                return self._why_missing(task)
            case "syntax":
                complaint = self.loaded.syntax_errors.get(fault.line or 0, "invalid syntax")
                return Verdict("syntax", text=clipped(complaint))
            case "exception" if fault.exception == "TypeError" and not fault.stack:
                return Verdict("parameters")
            case "exception":
                known = getattr(builtins, fault.exception, None)
                if isinstance(known, type) and issubclass(known, BaseException):
                    return Verdict("exception", (fault.exception,))
                return Verdict("unknown exception")
        return Verdict(fault.kind)

    def line_to_blame(self, task: str, fault: Fault | None) -> int | None:
        """Where it stopped; else the task's `return`, or its `def` if there are several."""
        lines = self._lines
        if fault and fault.line and 0 < fault.line <= len(lines):
            return fault.line
        first, last = self.loaded.spans.get(task, (0, 0))
        if not 0 < first <= last <= len(lines):
            return None
        returns = [n for n in range(first, last + 1) if re.match(r"\s+return\b", lines[n - 1])]
        return returns[0] if len(returns) == 1 and not fault else first

    def skipped_scratch(self) -> Verdict | None:
        lines = [line for line in self.loaded.left_out[:3] if 0 < line <= len(self._lines)]
        return Verdict("scratch skipped", quotes=tuple(map(self.quote, lines))) if lines else None

    def quote(self, line: int) -> tuple[int, str]:
        return line, clipped(self._lines[line - 1].strip())

    @cached_property
    def _lines(self) -> list[str]:
        return self.source.split("\n")

    def _why_missing(self, task: str) -> Verdict:
        if not self.source.strip():
            return Verdict("empty file")
        if "\0" in self.source or ("\ufffd" in self.source and "def " not in self.source):
            return Verdict("binary file")
        if line := min(self.loaded.syntax_errors, default=None):
            return Verdict("missing after syntax error", (task,), line)
        return Verdict("missing", (task,))
