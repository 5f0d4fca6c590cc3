"""One call to a task with what it should give, and what it did give."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from grader.checks.compare import ATOL, RTOL, Wrong, require_close
from grader.runner import plain
from grader.runner.messages import Outcome, Request

NOT_STATED: Any = object()


@dataclass(slots=True)
class Expectation:
    """With neither an expected value nor a validator, the check judges the result itself."""

    request: Request
    expected: Any = NOT_STATED
    rtol: float = RTOL
    atol: float = ATOL
    up_to: Callable[[Any], Any] | None = None
    validator: Callable[..., object] | None = None
    accepted: bytes | None = None  # The reference's result, which needs no second look.
    subject: str = ""  # The attribute that is read, or `ITSELF`. Advice is about one subject.

    @property
    def is_open(self) -> bool:
        return self.expected is NOT_STATED and self.validator is None

    def objection(self, data: bytes) -> Wrong | None:
        if data == self.accepted:
            return None
        try:
            result = plain.decode_untrusted(data)
            if self.validator:
                arguments, keywords = self.request.unpack()
                with np.errstate(all="ignore"):
                    verdict = self.validator(result, *arguments, **keywords)
                if not isinstance(verdict, bool | np.bool_ | None):
                    return Wrong(
                        f"{_name_of(self.validator)} gave {verdict!r}, not True, False or None"
                    )
                if verdict is not None and not verdict:
                    return Wrong(f"the result does not satisfy {_name_of(self.validator)}")
            elif not self.is_open:
                result, expected = self.standardised(result), self.standardised(self.expected)
                require_close(result, expected, rtol=self.rtol, atol=self.atol)
        except Wrong as wrong:
            return wrong
        except AssertionError as error:
            return Wrong(str(error))
        except Exception as error:  # The reference's result passed, so it is this one that is odd.
            return Wrong(f"the result is not of the form that the docstring asks ({error})", "kind")
        return None

    def standardised(self, value: Any) -> Any:
        """The value with whatever the docstring leaves open, such as a sign, settled."""
        if self.up_to:
            with suppress(Exception), np.errstate(all="ignore"):  # Comparing will say what is off.
                return self.up_to(value)
        return value


@dataclass(slots=True)
class Observation:
    key: str  # The check's name and the call's number within it.
    edge: bool
    expectation: Expectation
    outcome: Outcome
    objection: Wrong | None

    @classmethod
    def of(cls, key: str, edge: bool, expectation: Expectation, outcome: Outcome) -> "Observation":
        objection = None if outcome.fault else expectation.objection(outcome.result)
        return cls(key, edge, expectation, outcome, objection)

    @property
    def failed(self) -> bool:
        return self.outcome.fault is not None or self.objection is not None

    @property
    def result(self) -> Any:
        try:
            return plain.decode_untrusted(self.outcome.result)
        except plain.NotPlain as error:
            return f"({error})"


def by_check(calls: Iterable[Observation]) -> list[list[Observation]]:
    return [list(each) for _, each in groupby(calls, lambda call: check_of(call.key))]


def check_of(key: str) -> str:
    return key.rpartition("#")[0]


def _name_of(function: Callable[..., object]) -> str:
    return getattr(function, "__name__", "the check").replace("_", " ")
