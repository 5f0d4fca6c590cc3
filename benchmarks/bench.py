"""Synthetic classes, and the means to grade them and to report a figure beside its target."""

import json
import random
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.floor import own_cost
from benchmarks.measure import GRADER, Cost, command, each_further
from grader.authoring.synthetic import Answers, signed
from grader.course.catalog import Course, Exercise
from grader.marking.suite import RecordedSuite, record

SEED = 1
LOGISTIC = "03_logistic"
GRADE = (GRADER, "grade", "class.zip", f"--seed={SEED}")
Choose = Callable[[Exercise, int], str]  # The source that student number n hands in.


@dataclass
class Bench:
    course: Course
    scratch: Path
    otter_python: Path | None
    suites: dict[Exercise, RecordedSuite] = field(default_factory=dict)
    answers: dict[Exercise, Answers] = field(default_factory=dict)
    _typical: dict[Exercise, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for suite in record(self.course.exercises, SEED):
            self.suites[suite.exercise] = suite
            self.answers[suite.exercise] = Answers(suite.exercise)

    def typical(self, exercise: Exercise) -> list[str]:
        """Beginners' loops would raise the floor, and so flatter us."""
        if exercise not in self._typical:
            suite, right = self.suites[exercise], self.answers[exercise].right
            costs = [min(own_cost(suite, [each]) for _ in range(3)) for each in right]
            pairs = zip(right, costs, strict=True)
            self._typical[exercise] = [each for each, cost in pairs if cost <= 2 * costs[0]]
        return self._typical[exercise]

    def right(self, exercise: Exercise, number: int) -> str:
        return self.typical(exercise)[number % len(self.typical(exercise))]

    def mixed(self, exercise: Exercise, number: int) -> str:
        """Every third student is wrong or unfinished."""
        if number % 3:
            return self.right(exercise, number)
        return self.answers[exercise].flawed(random.Random(f"{exercise.name} {number}"))

    def floor(self, exercise: Exercise) -> float:
        return own_cost(self.suites[exercise], self.typical(exercise) * 20)

    def sample(self, exercise: Exercise, choose: Choose, size: int) -> Iterator[tuple[str, str]]:
        for number in range(size):
            student = f"s{number:05}"
            yield student, signed(choose(exercise, number), student)

    def download(self, exercises: Sequence[Exercise], choose: Choose, size: int) -> Path:
        """A new folder that holds class.zip."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for exercise in exercises:
                for student, source in self.sample(exercise, choose, size):
                    archive.writestr(f"{student}/{exercise.filename}", source)
        return folder

    def grade(self, folder: Path, *options: str, again: bool = False) -> Cost:
        """The real command, from the zip to the finished reports."""
        if not again:
            shutil.rmtree(folder / "grades", ignore_errors=True)
        return command([*GRADE, *options], folder)

    def further(
        self, exercises: Sequence[Exercise], choose: Choose, few: int, many: int, *options: str
    ) -> Cost:
        """On one core, as the peers and the floor are measured."""
        costs = []
        for size in (few, many):
            folder = self.download(exercises, choose, size)
            costs.append((size, self.grade(folder, "--jobs=1", *options)))
            if choose == self.right and min(shares(folder)) < 1:
                raise RuntimeError(f"a right answer lost marks: see {folder}")
        return each_further(*costs)


def shares(folder: Path) -> list[float]:
    students = json.loads((folder / "grades/results.json").read_bytes())["students"]
    return [each["score"] / each["max_score"] for each in students.values()]


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def target(what: str, figures: str, ratio: float, *, most: float = 0, least: float = 0) -> None:
    is_met = ratio <= most if most else ratio >= least
    goal = f"≤ {most:g}" if most else f"≥ {least:g}"
    row(what, figures, f"{ratio:.3g}", goal, "met" if is_met else "**missed**")


def targets() -> None:
    heading("Ratio", "Measured", "Result", "Target", "")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"
