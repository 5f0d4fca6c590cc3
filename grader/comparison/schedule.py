"""Share a fixed time among models whose speeds are unknown, and may differ a thousandfold.

Each model starts on a few rows and moves on to more. The cheapest try always goes next, so quick
models get the whole table and slow ones get a sample, and one that hangs holds nobody up.
"""

import time
from collections.abc import Callable
from multiprocessing.connection import wait

from grader.common.errors import KataError
from grader.common.processes import usable_cores
from grader.comparison.problem import Problem
from grader.comparison.standings import Contender, Pairing
from grader.comparison.worker import ModelRun, ModelWorker, Order, Reply
from grader.course.catalog import Exercise

_SIZES = [base * 10**power for power in range(2, 7) for base in (1, 3)]
_FEWEST_ROWS = 30  # For a model that is too slow for the first of those.
_MOST_WORKERS = 4
_LEAST_SECONDS = 2.5  # Of CPU time, for a try.
_TICK = 0.2


def sizes_up_to(most: int) -> list[int]:
    return [*(size for size in _SIZES if 2 * size < most), most]


class Schedule:
    def __init__(self, contenders: list[Contender], deadline: float, is_rerun: bool) -> None:
        """In a rerun each size is known to fit the time, whatever the estimate says."""
        self._contenders = {each.name: each for each in contenders}
        self._deadline, self._is_rerun = deadline, is_rerun
        # For code that is stuck where its own process cannot stop it.
        self._grace = max(self._seconds_left / 3, 20)
        needed = {exercise for each in contenders for exercise in each.exercises}
        self._unchecked = sorted(needed, key=lambda each: each.name)

    def run(self, problem: Problem, score: str, announce: Callable[[list[Order]], None]) -> None:
        """Fill in the contenders. `announce` hears often of what is running."""
        workers: list[ModelWorker] = []
        try:
            while self._seconds_left > 0 and (_running(workers) or self._next([])):
                missing = min(usable_cores(), _MOST_WORKERS) - len(workers)
                workers += [ModelWorker(problem, score) for _ in range(missing)]
                for worker in workers:
                    is_idle = worker.is_ready and not worker.order
                    if is_idle and (order := self._next(_running(workers))):
                        worker.give(order)
                announce(_running(workers))
                wait([each.pipe for each in workers], _TICK)
                workers = [each for each in workers if self._is_well(each)]
        finally:
            for worker in workers:
                worker.end()

    @property
    def _seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def _next(self, running: list[Order]) -> Order | None:
        busy, left = {each.name for each in running}, self._seconds_left
        waiting = [
            each
            for each in self._contenders.values()
            if each.sizes and each.name not in busy and (self._is_rerun or each.cost < left)
            if not any(exercise in self._unchecked for exercise in each.exercises)
        ]
        # A first result is worth more than a better one.
        first = min(waiting, key=lambda each: each.cost * (3 if each.result else 1), default=None)
        if first is None or first.is_tried:
            check = next((each for each in self._unchecked if each not in running), None)
            if check or first is None:
                return check
        seconds = left if self._is_rerun else min(max(3 * first.cost, _LEAST_SECONDS), left)
        return ModelRun(first.name, first.sizes[0], seconds)

    def _is_well(self, worker: ModelWorker) -> bool:
        """Take its reply, if it has one. A worker that is not well has been ended."""
        order, took = worker.order, time.monotonic() - worker.since
        try:
            if worker.pipe.poll():
                reply = worker.pipe.recv()
                worker.order, worker.is_ready = None, True
                self._record(order, reply, took)
                return True
        except (EOFError, OSError):
            accident = "crashed Python"
        else:
            allowed = 2 * order.seconds if isinstance(order, ModelRun) else 0
            if not order or took < allowed + self._grace:
                return True
            accident = "hung"
        worker.end()
        if not order:
            raise KataError("The process that runs the models could not start.")
        self._give_up(order, accident)
        return False

    def _record(self, order: Order | None, reply: Reply, took: float) -> None:
        if isinstance(order, Exercise):
            self._unchecked.remove(order)
        elif order and reply is None:
            contender = self._contenders[order.name]
            contender.cost = 1.5 * max(order.seconds, took)
            if not contender.result and order.rows > _FEWEST_ROWS:
                contender.sizes.insert(0, _FEWEST_ROWS)
                contender.cost /= 2
        elif order:
            contender, pace = self._contenders[order.name], took / order.rows
            later = contender.sizes[1:]
            while len(later) > 1 and pace * later[1] < _LEAST_SECONDS:  # Not worth a try.
                later.pop(0)
            contender.sizes, contender.cost = later, pace * later[0] if later else 0
            contender.failure = reply if isinstance(reply, str) else ""
            contender.result = reply if isinstance(reply, Pairing) else contender.result

    def _give_up(self, order: Order, accident: str) -> None:
        if isinstance(order, ModelRun):
            contender = self._contenders[order.name]
            contender.sizes = []
            contender.failure = f"{order.name} {accident} on {order.rows:,} rows."
            return
        self._unchecked.remove(order)
        for each in self._contenders.values():
            if order in each.exercises:
                each.sizes = []
                each.failure = (
                    f"{each.name} needs {order.name}, whose checks {accident}. "
                    f"Run `grader status {order.name}`."
                )


def _running(workers: list[ModelWorker]) -> list[Order]:
    return [each.order for each in workers if each.order]
