"""A process that runs the student's code, and can be ended at any moment."""

import multiprocessing
import os
import signal
import time
import warnings
from typing import Any, NamedTuple

from grader.common.errors import KataError
from grader.common.processes import exit_with_parent
from grader.common.text import clipped
from grader.comparison.problem import Problem
from grader.comparison.standings import Pairing
from grader.course.catalog import Exercise


class ModelRun(NamedTuple):
    name: str
    rows: int
    seconds: float


Order = Exercise | ModelRun  # To run an exercise's checks, or to measure a model.
Reply = Pairing | str | None  # A result, why there is none, or nothing if time ran out.


class ModelWorker:
    def __init__(self, problem: Problem, score: str) -> None:
        context = multiprocessing.get_context("spawn")  # Windows cannot fork.
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, problem, score), daemon=True)
        self._process.start()
        theirs.close()
        self.is_ready = False  # It says so once it has imported scikit-learn.
        self.order: Order | None = None
        self.since = time.monotonic()

    def give(self, order: Order) -> None:
        self.order, self.since = order, time.monotonic()
        self.pipe.send(order)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: Any, problem: Problem, score: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then kills us.
    exit_with_parent()
    from grader.comparison.measuring import measure
    from grader.library import finding
    from grader.library.own_code import as_saved
    from grader.runner.faults import Overslept, TimeIsUp

    def obey(order: Order) -> Reply:
        if isinstance(order, Exercise):
            return as_saved(order).progress.tally
        estimator = finding.estimator(order.name)
        with estimator().student():  # Loading the code is no part of the time.
            pass
        return measure(estimator, problem, score, order.rows, order.seconds)

    os.environ["PYTHONBREAKPOINT"] = "0"
    warnings.simplefilter("ignore")
    for stream in (1, 2):  # A forgotten print would bury the table.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    reply: Reply = None
    while True:
        pipe.send(reply)
        order = pipe.recv()
        try:
            reply = obey(order)
        except (TimeIsUp, Overslept):
            reply = None
        except KataError as error:
            reply = clipped(str(error), 400)
        except Exception as error:
            reply = clipped(f"{order.name} failed: {str(error) or repr(error)}", 400)
