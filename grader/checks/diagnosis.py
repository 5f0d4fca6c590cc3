"""Recognise a known mistake by the results that it gives, however it was written."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from grader.checks.compare import as_numbers
from grader.checks.expectation import Observation, by_check, check_of
from grader.checks.patterns import general_advice
from grader.runner.plain import Handle, OwnResult
from grader.verdicts.verdict import Verdict


class Sketch(Struct, frozen=True, array_like=True):
    """A value in a few bytes: enough to know it again despite rounding, too few to rebuild it."""

    form: str
    mix: float = 0.0
    size: float = 0.0

    @classmethod
    def of(cls, value: Any) -> "Sketch":
        pieces = list(_pieces(value))
        numbers = np.concatenate([[], *(each for each in pieces if not isinstance(each, str))])
        finite = np.isfinite(numbers) & (abs(numbers) < 1e100)
        words = [each for each in pieces if isinstance(each, str)]
        form = zlib.crc32(f"{words}{np.flatnonzero(~finite).tolist()}".encode())
        kept = numbers[finite]
        mix = kept @ np.cos(1 + 1.7 * np.arange(kept.size))
        return cls(f"{form:08x}", float(f"{mix:.10g}"), float(f"{abs(kept).sum():.10g}"))

    def resembles(self, other: "Sketch") -> bool:
        gap = abs(self.mix - other.mix) + abs(self.size - other.size)
        return self.form == other.form and gap <= 1e-9 + 1e-6 * self.size


class Symptoms(Struct, frozen=True):
    """How one known mistake shows: a sketch of each call that it gets wrong."""

    advice: str
    calls: dict[str, Sketch]

    @classmethod
    def of(cls, advice: str, observations: Iterable[Observation]) -> "Symptoms":
        return cls(advice, {each.key: mark for each in observations if (mark := _mark(each))})


def diagnose(observations: Sequence[Observation], known: Sequence[Symptoms]) -> Verdict | None:
    """Advice for one task, or nothing if the evidence fits no cause or more than one."""
    # Edge cases differ with the style of the code, so a failed core check says more.
    core = [each for each in observations if not each.edge]
    marks = Symptoms.of("", observations).calls
    evidence = core if any(each.failed for each in core) else observations
    if not all(each.outcome.fault for each in evidence):  # Any typo raises on every call.
        for calls in (evidence, observations):
            fitting = {each.advice for each in known if marks and _fits(each, marks, calls)}
            if len(fitting) == 1:
                return Verdict("verbatim", text=fitting.pop())
    return general_advice(evidence)


def known_in_part(calls: Sequence[Observation], known: Sequence[Symptoms]) -> Verdict | None:
    """Of two mistakes, a known one shows on the calls that the other leaves alone.

    The answer must fail wherever that mistake does, and give its very results in a whole check,
    as no other known mistake does. Results as plain as 0 or NaN count only if the core checks
    pass, and they are that mistake's on every call that shows it.
    """
    marks = Symptoms.of("", calls).calls
    passes_core = all(each.edge for each in calls if each.failed)
    evidence = Counter[str]()
    for check in by_check(calls):
        fitting = [each for each in known if _fits(each, marks, check)]
        wrong = [each.result for each in check if each.objection]
        if wrong and len({each.advice for each in fitting}) == 1:
            shown_by = [each for each in calls if each.key in fitting[0].calls]
            is_whole = passes_core and _fits(fitting[0], marks, shown_by)
            if all(each.key in marks for each in shown_by) and (
                is_whole or any(map(_is_unusual, wrong))
            ):
                evidence[fitting[0].advice] += 1
    return Verdict("in part", text=evidence.most_common(1)[0][0]) if evidence else None


def can_tell_apart(
    known: Sequence[Symptoms], checks: Collection[str], calls: Sequence[Observation]
) -> bool:
    """If `-k` or `-x` left checks out, results as plain as 0 may fit a mistake by chance."""
    telling = {check_of(key) for each in known for key in each.calls}
    return telling.issubset(checks) or any(_is_unusual(e.result) for e in calls if e.objection)


def _is_unusual(result: Any) -> bool:
    numbers = np.concatenate([[], *(each for each in _pieces(result) if not isinstance(each, str))])
    sizes = np.unique(abs(numbers[np.isfinite(numbers) & (abs(numbers) > 1e-6)]))
    return len(sizes) > 2 or bool((abs(sizes - sizes.round(1)) > 1e-6).any())


def _fits(symptoms: Symptoms, marks: dict[str, Sketch], calls: Sequence[Observation]) -> bool:
    for call in calls:
        theirs, ours = symptoms.calls.get(call.key), marks.get(call.key)
        if not (theirs.resembles(ours) if theirs and ours else theirs is ours):
            return False
    return bool(symptoms.calls)


def _mark(observation: Observation) -> Sketch | None:
    if fault := observation.outcome.fault:
        return Sketch(f"{fault.kind} {fault.exception}")
    if observation.failed or observation.expectation.is_open:
        return Sketch.of(observation.expectation.standardised(observation.result))
    return Sketch("changed an argument") if observation.outcome.changed_arguments else None


def _pieces(value: Any) -> Iterator[str | np.ndarray]:
    if (numbers := as_numbers(value)) is not None:
        yield str(numbers.shape)
        yield numbers.ravel()
    elif isinstance(value, OwnResult):
        yield from _pieces([value.task, value.arguments, value.keywords, value.part])
    elif isinstance(value, Handle):
        yield f"{value.origin} {value.path}"
    elif isinstance(value, dict):
        for key in sorted(value, key=str):
            yield str(key)
            yield from _pieces(value[key])
    elif isinstance(value, list | tuple | np.ndarray):
        yield f"{len(value)} parts"
        for part in value:
            yield from _pieces(part)
    else:
        yield "a function" if callable(value) else str(value)
