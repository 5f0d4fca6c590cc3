"""One comparison from start to end: who takes part, and on how many rows."""

import hashlib
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np
from sklearn.metrics import get_scorer_names

from grader.common.errors import UsageError
from grader.common.files import digest_of, write_whole
from grader.common.text import clipped, closest
from grader.comparison.measuring import baseline, makes_features, suits
from grader.comparison.problem import Kind, Problem
from grader.comparison.schedule import Schedule, sizes_up_to
from grader.comparison.standings import Contender, Measurement
from grader.comparison.worker import Order
from grader.course.catalog import Course, Exercise
from grader.course.work import read_source, work_path
from grader.library import finding
from grader.library.own_code import tasks_by_exercise
from grader.source.stubs import is_untouched


@dataclass
class Entrants:
    """The course's estimators, by whether the student has begun their exercises."""

    course: Course
    models: dict[str, Any] = field(default_factory=dict)
    exercises: dict[str, list[Exercise]] = field(default_factory=dict)  # Of those that are begun.
    obstacles: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for name, home in finding.homes().items():
            try:
                self.models[name] = model = finding.estimator(name)()
                if not is_untouched(read_source(work_path(home)), home.task_names):
                    self.exercises[name] = [*tasks_by_exercise(self.course, name, model.needs)]
            except Exception as error:  # An author's file may raise anything.
                self.models.pop(name, None)
                self.obstacles.append(f"{name} is left out: {clipped(str(error), 400)}")

    def of(self, kind: Kind, *, begun: bool) -> list[str]:
        suited = (name for name, model in self.models.items() if suits(model, kind))
        return [name for name in suited if (name in self.exercises) == begun]

    def commoner_kind(self) -> Kind:
        kinds: tuple[Kind, Kind] = ("classification", "regression")
        return max(kinds, key=lambda kind: len(self.of(kind, begun=True)))


class Contest:
    def __init__(
        self, entrants: Entrants, problem: Problem, score: str | None, rows: int | None
    ) -> None:
        self.entrants, self.problem = entrants, problem
        self.score = score or {"classification": "accuracy", "regression": "r2"}[problem.kind]
        self.baseline = _checked_baseline(problem, self.score)
        self.rows = min(rows or problem.most_rows, problem.most_rows)
        self.is_rerun = False
        self.contenders = [
            Contender(
                name,
                entrants.exercises[name],
                makes_features(entrants.models[name]),
                sizes_up_to(self.rows),
            )
            for name in entrants.of(problem.kind, begun=True)
        ]

    def run(self, start: float, seconds: float, announce: Callable[[list[Order]], None]) -> None:
        """The same table and code get the samples that they got before, and so the same scores."""
        record = self.entrants.course.root / ".mlkata" / "samples" / self._key(seconds)
        earlier: dict[str, int] = {}
        with suppress(OSError, msgspec.MsgspecError):
            earlier = msgspec.json.decode(record.read_bytes(), type=dict[str, int])
        for each in self.contenders:
            if (rows := earlier.get(each.name)) is not None:
                each.sizes = sorted({min(each.sizes[0], rows), rows}) if rows else []
        self.is_rerun = bool(earlier)
        schedule = Schedule(self.contenders, start + seconds, self.is_rerun)
        schedule.run(self.problem, self.score, announce)
        sound = (each for each in self.contenders if not each.failure)
        reached = {each.name: each.result.rows if each.result else 0 for each in sound}
        if not earlier and any(reached.values()) and all(e.is_tried for e in self.contenders):
            with suppress(OSError):  # The folder may be read-only.
                write_whole(record, msgspec.json.encode(reached))

    def _key(self, seconds: float) -> str:
        exercises = sorted({e for each in self.contenders for e in each.exercises}, key=str)
        files = (path for each in exercises for path in (work_path(each), each.estimators))
        code = digest_of(path for path in files if path.is_file())
        return hashlib.sha256(
            f"{self.problem.digest}{code}{self.rows} {seconds}".encode()
        ).hexdigest()


def _checked_baseline(problem: Problem, score: str) -> Measurement:
    if score not in get_scorer_names():
        close = closest(score, get_scorer_names()) or "balanced_accuracy"
        raise UsageError(f"--score takes the name of a scikit-learn scorer, such as {close}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            found = baseline(problem, score)
    except (ValueError, AttributeError) as error:
        raise UsageError(f"{score} cannot score this target: {clipped(str(error))}") from error
    if not np.isfinite(found.score):
        raise UsageError(f"{score} is not defined on every fold of this table. Choose another.")
    return found
