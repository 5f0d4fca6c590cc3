"""Why tasks failed across a class: one entry for each cause, however its details vary."""

from collections import Counter
from dataclasses import dataclass, field

from grader.verdicts.results import TaskResult
from grader.verdicts.sentences import say
from grader.verdicts.verdict import Code, Verdict

_ABSENT: set[Code] = {
    "todo", "calls unwritten", "missing", "missing class", "missing method", "empty file",
    "no file", "hand in",
}  # fmt: skip
# These are the same mistake wherever they are made.
_HABITS: set[Code] = {
    "import", "too new", "forbidden", "parameters", "changes argument", "missing but near",
    "binary file", "outside class",
}  # fmt: skip
# These have many causes, so two count as one only in the same task and in the same words.
_SYMPTOMS: set[Code] = {
    "exception", "syntax", "timeout", "asleep", "recursion", "memory", "exit", "not plain",
    "shape", "kind", "breaks later", "forbidden call", "no attribute",
}  # fmt: skip
# This advice says where to look, not what is wrong.
_CLUES: set[Code] = {"small change", "unused parameter"}
_MOST_NAMES = 4


@dataclass
class CommonCause:
    verdict: Verdict
    students: set[str] = field(default_factory=set)
    tasks: Counter[tuple[str, str]] = field(default_factory=Counter)  # By exercise and task.
    names: Counter[str] = field(default_factory=Counter)  # Such as those not imported.

    @property
    def sentence(self) -> str:
        names = tuple(name for name, _ in self.names.most_common(_MOST_NAMES))
        return say([Verdict(self.verdict.code, names, text=self.verdict.text)], "class")


class Causes:
    def __init__(self) -> None:
        self._found: dict[tuple[Verdict, tuple[str, str] | None], CommonCause] = {}
        self.unexplained = 0  # Tasks that were written and are wrong, for no known reason.

    def add(self, student: str, exercise: str, name: str, task: TaskResult) -> None:
        """For a task that did not pass."""
        if any(each.code in _ABSENT for each in task.verdicts):
            return
        if not (verdict := _cause(task)):
            self.unexplained += 1
            return
        if verdict.code in _SYMPTOMS:
            shared, place = verdict, (exercise, name)
        else:
            text = verdict.text if verdict.code == "verbatim" else ""
            shared, place = Verdict(verdict.code, text=text), None
        cause = self._found.setdefault((shared, place), CommonCause(shared))
        cause.students.add(student)
        cause.tasks[exercise, name] += 1
        cause.names.update(verdict.names)

    def commonest(self) -> list[CommonCause]:
        return sorted(self._found.values(), key=lambda each: -len(each.students))


def _cause(task: TaskResult) -> Verdict | None:
    if task.advice and task.advice.code not in _CLUES:
        return task.advice
    return next((each for each in task.verdicts if each.code in _HABITS | _SYMPTOMS), None)
