"""What no grader can save: the student's own code, and a fork."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from types import ModuleType

import numpy as np

from grader.marking.suite import RecordedSuite
from grader.runner.plain import OwnResult
from grader.runner.steps import Performance
from grader.sandbox.warm import preload


def own_cost(suite: RecordedSuite, sources: Sequence[str]) -> float:
    """CPU seconds a file to run it and make the hidden suite's calls, here, with no checking."""
    requests = [
        (task, call.request)
        for task, checks in suite.checks.items()
        for check in checks
        for call in check.calls.values()
    ]
    total = 0.0
    for source in sources:
        module = ModuleType("student")
        calls = [
            partial(Performance(module).take_all, steps)
            if (steps := request.steps())
            else partial(OwnResult(task, *request.unpack()).of, module)
            for task, request in requests
        ]
        with np.errstate(all="ignore"):
            start = time.process_time()
            exec(source, vars(module))
            for call in calls:
                call()
            total += time.process_time() - start
    return total / len(sources)


def bare_fork() -> float:
    """CPU seconds for the warm parent to fork a child that exits at once, and to reap it."""
    return float(subprocess.check_output([sys.executable, "-m", __name__]))


def _time_forks(count: int = 500) -> float:
    preload()
    gc.freeze()
    start = sum(os.times()[:4])
    for _ in range(count):
        if os.fork() == 0:
            os._exit(0)
        os.wait()
    return (sum(os.times()[:4]) - start) / count


if __name__ == "__main__":
    print(_time_forks())
