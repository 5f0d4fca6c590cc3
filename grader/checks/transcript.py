"""What passed between a check and a student's code, so that the check's body need not run again.

A body that gets the same results does the same things. So if the student's code is given the same
arguments, and does just what it did when the check passed, the check passes. If it does anything
else, the body runs after all, and judges what the code has just done.
"""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec import Struct

from grader.checks.check_run import CheckRun
from grader.checks.expectation import Expectation, Observation
from grader.runner import plain
from grader.runner.messages import Outcome, Request

Caller = Callable[[Request], Outcome]


class Exchange(Struct, array_like=True):
    """One call of the task."""

    arguments: bytes
    n_functions: int
    # What the code asked the functions that it was handed, as a digest, and what they answered.
    answers: list[tuple[bytes, bytes | None]]
    outcome: Outcome


@contextmanager
def transcribing(check: CheckRun) -> Iterator[list[Exchange]]:
    call, exchanges = check.call, list[Exchange]()

    def noting(request: Request) -> Outcome:
        answers: list[tuple[bytes, bytes | None]] = []

        def ask(number: int, /, *arguments: Any, **keywords: Any) -> Any:
            digest = _digest(number, plain.encode([arguments, keywords]))
            answers.append((digest, None))  # It stays so if the function raises.
            result = request.functions[number](*arguments, **keywords)
            answers[-1] = digest, plain.encode(result)
            return result

        count = len(request.functions)
        outcome = call(request._replace(functions=[partial(ask, n) for n in range(count)]))
        exchanges.append(Exchange(request.data, count, answers, outcome))
        return outcome

    with calling(check, noting):
        yield exchanges


@contextmanager
def calling(check: CheckRun, call: Caller) -> Iterator[None]:
    usual, check.call = check.call, call
    try:
        yield
    finally:
        check.call = usual


@dataclass
class Replay:
    """The calls of a transcript, made again."""

    check: CheckRun
    _made: deque[tuple[Request, list[tuple[int, bytes]], Outcome]] = field(default_factory=deque)

    def follow(self, transcript: list[Exchange]) -> bool:
        """Whether all went as before. If so, the check has its observations."""
        if not all(map(self._repeat, transcript)):
            return False
        check = self.check
        for request, _, outcome in self._made:
            expectation = Expectation(request, accepted=outcome.result)
            check.observations.append(
                Observation.of(check.next_key, check.edge, expectation, outcome)
            )
        return True

    def caller(self) -> Caller:
        """For the body. It makes no call twice, so nothing prints, stops or hangs twice."""
        call = self.check.call

        def unless_made(request: Request) -> Outcome:
            if self._made:
                made, questions, outcome = self._made.popleft()
                if made.data == request.data:
                    for number, question in questions:  # The function may be keeping a record.
                        arguments, keywords = plain.decode(question)
                        request.functions[number](*arguments, **keywords)
                    return outcome
            return call(request)

        return unless_made

    def _repeat(self, exchange: Exchange) -> bool:
        answers, questions = deque(exchange.answers), list[tuple[int, bytes]]()
        has_strayed = False

        def ask(number: int, /, *arguments: Any, **keywords: Any) -> Any:
            nonlocal has_strayed
            question = plain.encode([arguments, keywords])
            digest, answer = answers.popleft() if answers else (b"", None)
            if answer is None or digest != _digest(number, question):
                has_strayed = True
                raise LookupError("the transcript has no answer to this")
            questions.append((number, question))
            return plain.decode(answer)

        functions: plain.Functions = [partial(ask, n) for n in range(exchange.n_functions)]
        outcome = self.check.call(request := Request(exchange.arguments, functions, {}))
        if not has_strayed:
            self._made.append((request, questions, outcome))
        return not (has_strayed or answers) and outcome == exchange.outcome


def _digest(function: int, question: bytes) -> bytes:
    return hashlib.sha256(bytes([function]) + question).digest()
