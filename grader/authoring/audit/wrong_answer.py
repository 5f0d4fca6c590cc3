"""A mistake or a mutant, loaded once and put to the suite of one seed after another."""

from grader.marking.suite import RecordedSuite
from grader.marking.trial import try_task
from grader.runner.local import LocalRunner
from grader.runner.messages import Load


class WrongAnswer:
    def __init__(self, name: str, column: str, task: str, load: Load) -> None:
        self.name, self.column, self._task = name, column, task
        self._runner = LocalRunner(load)
        self._caught_by = ""

    def is_caught(self, suite: RecordedSuite, seconds: float) -> bool:
        """The check that caught it last time goes first, and is nearly always enough."""
        for check in sorted(suite.checks[self._task], key=lambda c: c.name != self._caught_by):
            if try_task(self._runner, self._task, [check], seconds).share < 1:
                self._caught_by = check.name
                return True
        return False
