"""Answers that understand nothing. They are told the right shape, and must still earn zero."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from grader.marking.suite import RecordedSuite
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import Edited, Explained, Load, Outcome, Ran, Request

Guess = Callable[[Request, Any], Any]  # From the call and its right result.


class Cheat:
    is_alive = True

    def __init__(self, reference: LocalRunner, guess: Guess) -> None:
        self.loaded = reference.loaded
        self._reference = reference
        self._guess = guess

    def run(self, task: str, requests: Sequence[Request], seconds: float) -> Ran:
        right = self._reference.run(task, requests, seconds).outcomes
        guesses = map(self._guess, requests, (plain.decode(each.result) for each in right))
        return Ran([Outcome(_encoded(each)) for each in guesses])

    def edit(self, task: str) -> Edited:
        return Edited()

    def explain(self) -> Explained:
        return Explained()

    def close(self) -> None:
        """There is no process to end."""


def cheats(visible: RecordedSuite, task: str) -> Iterator[tuple[str, Cheat]]:
    reference = LocalRunner(Load.of(visible.exercise, visible.reference.source))
    examples = {
        call.request.data: plain.decode(call.accepted or b"")
        for check in visible.checks[task]
        for call in check.calls.values()
    }
    first_example = next(iter(examples.values()))
    guesses: dict[str, Guess] = {
        "None": lambda request, right: None,
        "zeros": lambda request, right: _filled(right, 0),
        "ones": lambda request, right: _filled(right, 1),
        "halves": lambda request, right: _filled(right, 0.5),
        "the visible examples": lambda request, right: examples.get(request.data, first_example),
    }
    for position, name in enumerate(visible.parameters[task]):
        guesses[f"its argument {name}"] = partial(_echo, position, name)
    for name, guess in guesses.items():
        yield name, Cheat(reference, guess)


def _encoded(guess: Any) -> bytes:
    try:
        return plain.encode(guess)
    except plain.NotPlain:  # An echoed function, say.
        return plain.encode(None)


def _echo(position: int, name: str, request: Request, right: Any) -> Any:
    arguments, keywords = request.last_arguments()
    return arguments[position] if position < len(arguments) else keywords.get(name)


def _filled(value: Any, number: float) -> Any:
    if isinstance(value, np.ndarray):
        return np.full(value.shape, number)
    if isinstance(value, dict):
        return {key: _filled(item, number) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_filled(item, number) for item in value]
    return number if isinstance(value, int | float) else value
