"""Run a file in this process, where `print`, `breakpoint()` and `--pdb` work as usual."""

from bdb import BdbQuit
from collections.abc import Sequence

from grader.runner.alarm import within
from grader.runner.faults import TimeIsUp
from grader.runner.messages import (
    CallBack,
    Fault,
    Load,
    Outcome,
    Ran,
    Request,
    Returned,
    answer,
    order,
)
from grader.runner.program import SECONDS_TO_LOAD, Program


class LocalRunner:
    def __init__(self, load: Load, filename: str = "<student>") -> None:
        self.program = Program(filename, let_through=(KeyboardInterrupt, BdbQuit))
        self.loaded = self.program.load(load, lambda _, execute: within(SECONDS_TO_LOAD, execute))

    def run(self, task: str, requests: Sequence[Request], seconds: float) -> Ran:
        run = order(task, requests, seconds)

        def call_back(asked: CallBack) -> Returned:
            returned = answer(asked, requests)
            requests[asked.call].known_answers[asked.function, asked.arguments] = returned
            return returned

        try:
            return Ran(within(seconds, lambda: self.program.run(run, call_back)))
        except TimeIsUp:  # It struck between two calls.
            return Ran([Outcome(fault=Fault("timeout"))])

    def close(self) -> None:
        """There is no process to end."""
