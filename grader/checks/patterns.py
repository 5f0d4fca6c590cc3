"""Mistakes that look alike in every exercise. A pattern must explain every call, or stay silent."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from grader.checks.compare import as_numbers, is_close
from grader.checks.expectation import NOT_STATED, Observation
from grader.runner import plain
from grader.runner.steps import ITSELF
from grader.verdicts.verdict import Advice, Verdict


class Pair(NamedTuple):
    """A result, or one part of it, beside the expected one."""

    actual: np.ndarray
    expected: np.ndarray
    table: tuple[int, ...]  # The shape of the call's first array.
    whole_numbers: bool

    @property
    def n(self) -> float:
        return self.table[0] if self.table and self.table[0] > 1 else np.nan

    def actual_is(self, candidate: np.ndarray) -> bool:
        return self.actual.shape == candidate.shape and bool(is_close(self.actual, candidate).all())

    @property
    def is_right(self) -> bool:
        return self.actual_is(self.expected)


_FACTORS: dict[Advice, Callable[[float], float]] = {
    "wrong sign": lambda n: -1,
    "twice": lambda n: 2,
    "half": lambda n: 0.5,
    "sum for mean": lambda n: n,
    "mean for sum": lambda n: 1 / n,
    "divided by n-1": lambda n: n / (n - 1),
    "divided by n": lambda n: (n - 1) / n,
}


def _has_extra_axis(pair: Pair) -> bool:
    return pair.actual.ndim > pair.expected.ndim and pair.actual_is(
        pair.expected.reshape(pair.actual.shape)
        if pair.actual.size == pair.expected.size
        else pair.expected
    )


def _is_transposed(pair: Pair) -> bool:
    return pair.expected.ndim == 2 and pair.actual_is(pair.expected.T)


def _is_square_by_broadcasting(pair: Pair) -> bool:
    return pair.expected.ndim == 1 and pair.actual.shape == pair.expected.shape * 2


def _is_along_wrong_axis(pair: Pair) -> bool:
    shapes = {pair.actual.shape, pair.expected.shape}
    return len(shapes) == len(pair.table) == 2 and shapes == {pair.table[:1], pair.table[1:]}


def _is_truncated(pair: Pair) -> bool:
    return pair.whole_numbers and pair.actual_is(np.trunc(pair.expected))


_SHAPES: dict[Advice, Callable[[Pair], bool]] = {
    "transposed": _is_transposed,
    "extra axis": _has_extra_axis,
    "broadcast": _is_square_by_broadcasting,
    "wrong axis": _is_along_wrong_axis,
    "truncated": _is_truncated,
    "reversed": lambda pair: (
        pair.expected.size > 2
        and any(pair.actual_is(np.flip(pair.expected, axis)) for axis in range(pair.expected.ndim))
    ),
    "aliased rows": lambda pair: (
        pair.expected.ndim > 1 and pair.actual_is(pair.expected[-1:].repeat(len(pair.expected), 0))
    ),
}
# Each must hold of every call, the right ones included.
_FUNCTIONS: dict[Advice, Callable[[np.ndarray], np.ndarray]] = {
    "squared": np.square,
    "root": np.sqrt,
    "complement": lambda expected: 1 - expected,
}


def general_advice(observations: Sequence[Observation]) -> Verdict | None:
    failures = [each for each in observations if each.failed]
    if not failures:
        changed = any(each.outcome.changed_arguments for each in observations)
        return Verdict("copy first") if changed else None
    if any(each.outcome.fault for each in failures):
        return None
    if (subject := failures[0].expectation.subject) == ITSELF:
        return Verdict("return self")
    observations = [each for each in observations if each.expectation.subject == subject]
    failures = [each for each in observations if each.failed]
    if all(each.result is None for each in failures):
        # Where None is an answer, as in "no split", returning it may be no oversight.
        passes = {each.result is None for each in observations if not each.failed}
        return None if subject or passes == {True, False} else Verdict("no return")
    if not subject and all(map(_has_parts_swapped, failures)):
        return Verdict("parts swapped")
    for part, pairs in paired_parts(observations):
        if not all(pair.is_right for pair in pairs):
            names = (subject,) * bool(subject)
            return Verdict(code, names, part) if (code := _explain(pairs)) else None
    return None


def _explain(pairs: list[Pair]) -> Advice | None:
    wrong = [pair for pair in pairs if not pair.is_right]
    if all(np.isnan(pair.actual).any() for pair in wrong):
        return "nan"
    if all(np.isinf(pair.actual).any() and np.isfinite(pair.expected).all() for pair in wrong):
        return "infinite"
    # One number that happens to be twice another proves nothing, and neither do zeros.
    evidence = {value for pair in wrong for value in np.abs(pair.expected).flat if value}
    is_all_zeros = not any(pair.actual.any() for pair in pairs)
    if len(evidence) < 2 or is_all_zeros:
        return None
    fitting = [advice for advice, fits in _SHAPES.items() if all(map(fits, wrong))]
    fitting += [
        advice
        for advice, factor in _FACTORS.items()
        if all(_is_scaled(pair, factor(pair.n)) for pair in pairs)
    ]
    with np.errstate(all="ignore"):
        fitting += [
            advice
            for advice, function in _FUNCTIONS.items()
            if all(pair.actual_is(function(pair.expected)) for pair in pairs)
        ]
        if not fitting and len(evidence) > 2:
            return _any_constant(pairs)
    return fitting[0] if len(fitting) == 1 else None


def _any_constant(pairs: list[Pair]) -> Advice | None:
    if any(pair.actual.shape != pair.expected.shape for pair in pairs):
        return None
    actual = np.concatenate([pair.actual.ravel() for pair in pairs])
    expected = np.concatenate([pair.expected.ravel() for pair in pairs])
    for places in range(1, 9):
        if is_close(actual, expected.round(places), 1e-12, 1e-12).all():
            return "rounded"
    if len(pairs) < 2:  # Within one call, a factor may well be the sum or the size of an argument.
        return None
    largest = np.argmax(abs(expected))
    if is_close(actual, expected * (actual[largest] / expected[largest])).all():
        return "constant factor"
    return "constant offset" if is_close(actual, expected + (actual - expected)[0]).all() else None


def _has_parts_swapped(call: Observation) -> bool:
    result = call.result
    if not (isinstance(call.expectation.expected, tuple) and isinstance(result, tuple | list)):
        return False
    orders = permutations(result) if 1 < len(result) < 5 else ()
    return any(not call.expectation.objection(plain.encode(each)) for each in orders)


def _is_scaled(pair: Pair, factor: float) -> bool:
    return pair.is_right if np.isnan(factor) else pair.actual_is(pair.expected * factor)


def paired_parts(observations: Sequence[Observation]) -> Iterator[tuple[int, list[Pair]]]:
    """Pairs for the whole result, which is part 0, or for each part of a tuple in turn."""
    parts: dict[int, list[Pair]] = {}
    for observation in observations:
        expectation = observation.expectation
        if expectation.expected is NOT_STATED:
            continue
        result = expectation.standardised(observation.result)
        arrays = [
            each for each in expectation.request.last_arguments()[0] if isinstance(each, np.ndarray)
        ]
        table = arrays[0].shape if arrays else ()
        for part, actual, expected in _split(
            result, expectation.standardised(expectation.expected)
        ):
            found, wanted = as_numbers(actual), as_numbers(expected)
            if found is not None and wanted is not None:
                whole = np.asarray(actual).dtype.kind in "iu"
                parts.setdefault(part, []).append(Pair(found, wanted, table, whole))
            elif observation.failed:  # Something that no pattern covers is wrong too.
                return
    yield from parts.items()


def _split(result: Any, expected: Any) -> Iterator[tuple[int, Any, Any]]:
    if not isinstance(expected, tuple):
        yield 0, result, expected
    elif isinstance(result, tuple | list) and len(result) == len(expected):
        for position, (actual, wanted) in enumerate(zip(result, expected, strict=True), 1):
            yield position, actual, wanted
    else:
        yield 0, None, None
