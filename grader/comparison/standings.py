"""What has been measured of each model so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from grader.course.catalog import Exercise


@dataclass(frozen=True)
class Measurement:
    score: float
    spread: float  # The standard deviation over the folds.
    seconds: float  # Of CPU time, to fit and predict one fold.

    @classmethod
    def of(cls, folds: Sequence[tuple[float, float]]) -> Self:
        scores, seconds = np.transpose(folds)
        return cls(float(scores.mean()), float(scores.std()), float(np.median(seconds)))


class Pairing(NamedTuple):
    rows: int  # That both learned from, in each fold.
    yours: Measurement
    theirs: Measurement


@dataclass
class Contender:
    name: str
    exercises: list[Exercise]  # Those whose tasks it calls.
    makes_features: bool
    sizes: list[int]  # The numbers of rows that it has yet to try, rising.
    cost: float = 0.0  # The seconds that the next of them is expected to take.
    result: Pairing | None = None
    failure: str = ""  # Of its last try.

    @property
    def is_tried(self) -> bool:
        return bool(self.cost or self.result or self.failure)

    @property
    def label(self) -> str:
        return self.name + " *" * self.makes_features
