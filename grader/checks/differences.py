"""Where visible results differ from the expected ones: no cause, but a place to look."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.checks.compare import Wrong, as_numbers, is_close, require_close
from grader.checks.expectation import NOT_STATED, Observation
from grader.checks.patterns import Pair, paired_parts
from grader.verdicts.verdict import Difference, Verdict


def _wrong_entries(pair: Pair) -> np.ndarray:
    return ~is_close(pair.actual, pair.expected, 1e-4, 1e-5)


def _varies(array: np.ndarray) -> bool:
    return len(np.unique(array)) > 2


def _is_longer_by(extra: int) -> Callable[[Pair], bool]:
    return lambda pair: (
        pair.expected.ndim > 0
        and pair.actual.shape == (len(pair.expected) + extra, *pair.expected.shape[1:])
    )


def _is_wrong_only_at(end: int) -> Callable[[Pair], bool]:
    return lambda pair: (
        pair.expected.shape[:1] > (1,) and not np.delete(_wrong_entries(pair), end, 0).any()
    )


def _is_proportional(pair: Pair) -> bool:
    largest = np.argmax(abs(pair.expected))
    factor = pair.actual.flat[largest] / pair.expected.flat[largest]
    return bool(factor) and pair.actual_is(pair.expected * factor)


# Each must hold of every wrong result.
_OF_SHAPES: dict[Difference, Callable[[Pair], bool]] = {
    "one short": _is_longer_by(-1),
    "one long": _is_longer_by(1),
    "not reduced": lambda pair: pair.expected.ndim == 0 < pair.actual.ndim,
    "reduced": lambda pair: pair.actual.ndim == 0 < pair.expected.ndim,
}
# So must these, and one such result must have enough different values to rule out chance.
_OF_ENTRIES: dict[Difference, Callable[[Pair], bool]] = {
    "other order": lambda pair: bool(
        is_close(np.sort(pair.actual, None), np.sort(pair.expected, None)).all()
    ),
    "proportional": _is_proportional,
    "shifted": lambda pair: pair.actual_is(pair.expected + (pair.actual - pair.expected).flat[0]),
    "negatives lost": lambda pair: bool((_wrong_entries(pair) == (pair.expected < 0)).all()),
    "first wrong": _is_wrong_only_at(0),
    "last wrong": _is_wrong_only_at(-1),
}


def difference(observations: Sequence[Observation]) -> Verdict | None:
    """Of the calls that gave a result."""
    answered = [each for each in observations if not each.outcome.fault]
    if not (failed := [each for each in answered if each.failed]):
        return None
    subject = failed[0].expectation.subject
    stated = [
        each for each in failed if each.expectation.expected is not NOT_STATED and not subject
    ]
    if found := next(filter(None, (_in_outline(each) or _in_dicts(each) for each in stated)), None):
        return found
    names = (subject,) * bool(subject)
    parts = dict(paired_parts([each for each in answered if each.expectation.subject == subject]))
    wrong = [part for part, pairs in parts.items() if not all(pair.is_right for pair in pairs)]
    with np.errstate(all="ignore"):
        for part in wrong:
            for code, text in _in_numbers(parts[part]):
                return Verdict(code, names, part, text=text)
        if len(wrong) == 1 < len(parts):
            return Verdict("one part", names, wrong[0])
        for part in wrong:
            if side := _side(parts[part]):
                return Verdict(side, names, part)
    return _not_finite(failed[0], names)


def _in_numbers(pairs: list[Pair]) -> Iterator[tuple[Difference, str]]:
    wrong = [pair for pair in pairs if not pair.is_right]
    if misshapen := [pair for pair in wrong if pair.actual.shape != pair.expected.shape]:
        yield from ((code, "") for code, fits in _OF_SHAPES.items() if all(map(fits, misshapen)))
        lengths = {pair.actual.shape[:1] for pair in pairs}
        if len(lengths) == 1 < len({pair.expected.shape[:1] for pair in misshapen}):
            yield "fixed length", ""
        found, wanted = misshapen[0].actual.shape, misshapen[0].expected.shape
        yield "other shape", f"{found[:8]} where {wanted} is expected"
    if len({p.actual.tobytes() for p in pairs}) == 1 < len({p.expected.tobytes() for p in wrong}):
        yield "same result", ""
    varied = [pair for pair in pairs if len(np.unique(pair.expected)) > 1]
    if len(varied) > 1 and all(len(np.unique(pair.actual)) == 1 for pair in varied):
        yield "same entries", ""
    if any(_varies(pair.expected) for pair in wrong):
        yield from ((code, "") for code, fits in _OF_ENTRIES.items() if all(map(fits, wrong)))


def _side(pairs: list[Pair]) -> Difference | None:
    wrong = [pair for pair in pairs if not pair.is_right and not pair.whole_numbers]
    gaps = np.concatenate([[], *((p.actual - p.expected)[_wrong_entries(p)] for p in wrong)])
    if len(gaps) < 3:
        return None
    return "too large" if (gaps > 0).all() else "too small" if (gaps < 0).all() else None


def _not_finite(call: Observation, names: tuple[str, ...]) -> Verdict | None:
    found, wanted = as_numbers(call.result), as_numbers(call.expectation.expected)
    if found is None or np.isfinite(found).all() or (wanted is not None and np.isnan(wanted).any()):
        return None
    return Verdict("nan" if np.isnan(found).any() else "infinite", names)


def _in_outline(call: Observation) -> Verdict | None:
    result, expected = call.result, call.expectation.expected
    if result is None or expected is None:
        return Verdict("none too soon" if result is None else "none missed")
    has_length = isinstance(result, list | tuple) or np.ndim(result) > 0
    if isinstance(expected, tuple) and not (has_length and len(result) == len(expected)):
        return Verdict("other parts", number=len(expected))
    return None


def _in_dicts(call: Observation) -> Verdict | None:
    """The first difference from the top down, if it lies in nested dicts, such as a tree."""
    expectation = call.expectation
    level = [
        ("", expectation.standardised(call.result), expectation.standardised(expectation.expected))
    ]
    while level:
        below: list[tuple[str, Any, Any]] = []
        for key, actual, expected in level:
            if isinstance(actual, dict) and isinstance(expected, dict):
                if actual.keys() != expected.keys():
                    return _on_keys(actual, expected)
                below += [(str(name), actual[name], value) for name, value in expected.items()]
            elif isinstance(actual, dict) or isinstance(expected, dict):
                is_leaf = np.isscalar(expected if isinstance(actual, dict) else actual)
                code: Difference = "goes on" if isinstance(actual, dict) else "stops early"
                return Verdict(code) if is_leaf else None
            elif isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
                below += [(key, *each) for each in zip(actual, expected, strict=False)]
            elif key and not _agree(actual, expected, call):
                return Verdict("one key", text=key)
        level = below
    return None


def _on_keys(actual: dict[Any, Any], expected: dict[Any, Any]) -> Verdict:
    has_branches = [any(isinstance(v, dict) for v in each.values()) for each in (actual, expected)]
    if has_branches == [False, True] and actual.keys() < expected.keys():
        return Verdict("stops early")
    if has_branches == [True, False] and actual.keys() > expected.keys():
        return Verdict("goes on")
    return Verdict("other keys")


def _agree(actual: Any, expected: Any, call: Observation) -> bool:
    try:
        require_close(actual, expected, rtol=call.expectation.rtol, atol=call.expectation.atol)
    except Wrong:
        return False
    return True
