"""The `student` fixture: how a check calls the function that it is about.

    student.median.given([1, 5, 2]).returns(2)
    student.rescale.given(X).agrees_with(sklearn.preprocessing.minmax_scale)
    student.mode.given(y).satisfies(is_a_most_frequent_value)
    assert student.median([1, 5, 2]) == 2

A check that uses only `given` never sees a result, so a batch works out its data and expected
values once for the whole class. One that calls the function directly is rerun for each student.
For classes, see `objects.py`.
"""

from dataclasses import dataclass
from typing import Any

from grader.checks.check_run import BadCheck, Call, CheckRun
from grader.checks.expectation import Expectation
from grader.checks.objects import OwnValue, Script
from grader.runner import plain
from grader.runner.messages import Request


@dataclass(frozen=True)
class Function:
    _script: Script
    _task: str

    def given(self, /, *arguments: object, **keywords: object) -> Call:
        return Call(self._script.check, self._request(arguments, keywords))

    def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        return self._script.check.observe(Expectation(self._request(arguments, keywords))).result

    def own_result(self, /, *arguments: object, **keywords: object) -> plain.OwnResult:
        """An argument for the check's task: what the student's version of this one returns."""
        if self._task not in self._script.check.earlier_tasks:
            raise BadCheck(f"own_result is for tasks that come before {self._script.check.task}")
        return plain.OwnResult(self._task, list(arguments), keywords)

    def own_object(self, /, *arguments: object, **keywords: object) -> OwnValue:
        """A step that calls this function, whose result stays in the student's process."""
        return self._script.call(plain.Handle(self._task), arguments, keywords)

    def _request(self, arguments: tuple[object, ...], keywords: dict[str, object]) -> Request:
        self._script.check.refuse_other_task(self._task)
        if not self._script.is_involved_in([arguments, keywords]):
            return Request.of(arguments, keywords)
        self.own_object(*arguments, **keywords)
        return self._script.request()


class Student:
    def __init__(self, check: CheckRun) -> None:
        self._check, self._script = check, Script(check)

    def __getattr__(self, name: str) -> Function | OwnValue:
        if name.startswith("_"):
            raise AttributeError(name)
        is_class = self._check.exercise.is_class(name)
        return self._script.own_class(name) if is_class else Function(self._script, name)
