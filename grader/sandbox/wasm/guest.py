"""A child's Python, inside WebAssembly. `host.mjs` calls this."""

from collections.abc import Callable

from grader.runner.rules import forbid_the_outside_world
from grader.sandbox import child, warm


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
) -> None:
    channel = child.take_standard_streams(pid)
    forbid_the_outside_world()  # Files here are only in memory, but the rule is the same.
    child.serve(child.prepare(), channel, child.OwnAlarm(time_scale, cpu_seconds, set_deadline))
