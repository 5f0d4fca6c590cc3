"""A child's Python, inside WebAssembly. `host.mjs` calls this."""

from collections.abc import Callable

import numpy as np

from grader.runner.rules import forbid_the_outside_world
from grader.sandbox import child, warm

# What NumPy 2.0 has, and the version here no longer does.
RENAMED = {"in1d": "isin", "row_stack": "vstack", "trapz": "trapezoid"}


def warm_up() -> None:
    """All that is done here is in the snapshot, and so costs a child nothing."""
    warm.preload()
    warm.rehearse()
    warm.freeze()


def main(
    pid: int,
    time_scale: float,
    cpu_seconds: Callable[[], float],
    set_deadline: Callable[[float], object],
    *old_names: str,
) -> None:
    """`old_names` are those of `RENAMED` that the grader's own NumPy still has."""
    vars(np).update((name, getattr(np, RENAMED[name])) for name in old_names)
    channel = child.take_standard_streams(pid)
    forbid_the_outside_world()  # Files here are only in memory, but the rule is the same.
    child.serve(child.prepare(), channel, child.OwnAlarm(time_scale, cpu_seconds, set_deadline))
