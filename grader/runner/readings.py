"""The ways to read a file. A task gets its best result under any of them.

The first runs only the definitions, which is quick and leaves scratch code out. After a loss comes
Python's own reading, of every statement. That shows which statements change something that the task
uses. Set-up comes before experiments, so the rest keep only the first few changes of each name,
or else end the file before one of them.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from grader.runner.messages import Loaded, Reading

DEFINITIONS = Reading(only_definitions=True)
PYTHONS = Reading()
MOST_READINGS = 64
MOST_HANGS = 4  # A task that hangs under this many readings is tried under no more.
_MOST_NAMES = 12


def further_readings(
    first: Loaded, load: Callable[[Reading], Loaded], tasks: Collection[str]
) -> Iterator[Reading]:
    """For a check that calls these tasks."""
    if first.has_one_reading:
        return
    yield PYTHONS
    whole = load(PYTHONS)
    used = set[str]().union(*(whole.reaches.get(task, ()) for task in tasks))
    # A process's settings are listed under names that no variable can have.
    names = sorted(name for name in whole.changes if name in used or not name.isidentifier())
    changes = [whole.changes[name][:1000] for name in names[:_MOST_NAMES]]
    choices = (each for kept in range(sum(map(len, changes))) for each in _keeping(kept, changes))
    yield from (Reading(without=each) for each in islice(choices, MOST_READINGS))
    yield from (Reading(until=number) for number in sorted(set().union(*changes))[:_MOST_NAMES])


def _keeping(total: int, changes: list[list[int]]) -> Iterator[frozenset[int]]:
    """The statements to leave out, for each way of keeping this many changes in all."""
    if total == 0:
        yield frozenset[int]().union(*changes)
    elif total <= sum(map(len, changes)):
        first, *others = changes
        for kept in range(min(total, len(first)) + 1):
            yield from (each.union(first[kept:]) for each in _keeping(total - kept, others))
