"""Make one call of a check, and see which of its arguments the student's code changed."""

from collections.abc import Sequence
from typing import Any

from grader.runner import plain
from grader.runner.steps import Performance, Step

Called = tuple[bytes, tuple[int, ...]]  # The result, and the places of the changed arguments.


def call_function(
    module: object, task: str, content: list[Any], data: bytes, handed: plain.Functions
) -> Called:
    """`content` is `data`, decoded."""
    result = plain.encode(plain.OwnResult(task, *content).of(module))
    if _encoded(content, handed) == data:
        return result, ()
    before, after = (
        [_encoded(value, handed) for value in (*each[0], *each[1].values())]
        for each in (plain.decode(data, handed), content)
    )
    return result, tuple(_differences(before, after, 0))


def take_steps(module: object, task: str, steps: Sequence[Step], handed: plain.Functions) -> Called:
    """A call answers for its own arguments, while it runs. An object may keep them."""
    performance, method = Performance(module), task.rpartition(".")[2]
    changed, place = [], 0
    for step in steps:
        is_judged = step is steps[-1] or step.name.rpartition(".")[2] == method
        values = step.values if is_judged else []
        before = [_encoded(value, handed) for value in values]
        result = performance.take(step)
        changed += _differences(before, [_encoded(value, handed) for value in values], place)
        place += len(step.values)
    return plain.encode(result), tuple(changed)


def _encoded(value: object, handed: plain.Functions) -> bytes | None:
    try:
        return plain.encode(value, handed)
    except Exception:  # It holds something that no argument did.
        return None


def _differences(before: list[bytes | None], after: list[bytes | None], first: int) -> list[int]:
    pairs = enumerate(zip(before, after, strict=True), first)
    return [place for place, (old, new) in pairs if old != new]
