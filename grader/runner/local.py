"""Run a file in this process, where `print`, `breakpoint()` and `--pdb` work as usual."""

import io
import time
from bdb import BdbQuit
from collections.abc import Sequence
from contextlib import redirect_stdout

from grader.runner.alarm import within
from grader.runner.faults import TimeIsUp
from grader.runner.messages import (
    CallBack,
    Edited,
    Explained,
    Fault,
    Load,
    Outcome,
    Ran,
    Request,
    Returned,
    answer,
    order,
)
from grader.runner.program import Program, allowance
from grader.runner.rules import forbid_the_outside_world


class LocalRunner:
    is_alive = True

    def __init__(
        self, load: Load, filename: str = "<student>", quits: type[BaseException] = BdbQuit
    ) -> None:
        """`quits` is how another debugger than Python's own ends the run."""
        forbid_the_outside_world()
        self.program = Program(filename, (KeyboardInterrupt, BdbQuit, quits), shares_process=True)
        start = time.process_time()
        with redirect_stdout(io.StringIO()):
            self.loaded = self.program.load(
                load, lambda _, execute: within(allowance(time.process_time() - start), execute)
            )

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

    def edit(self, task: str) -> Edited:
        return self.program.edit(task)

    def explain(self) -> Explained:
        return self.program.explain()

    def close(self) -> None:
        """There is no process to end."""
