"""A six-week course, a synthetic class, and what their work is worth. Nothing here uses the kit."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tests.support.downloads import zipped
from tests.support.term import manifest

WEEKS = {
    1: ["01_adding"],
    2: ["02_bounds"],
    3: ["03_counts", "04_dots"],
    4: ["05_errors"],
    5: ["06_folds"],
    6: ["07_gaps"],
}
EXERCISES = [exercise for exercises in WEEKS.values() for exercise in exercises]
POINTS = {"shift": 4, "scale": 6}
RIGHT = {"shift": "x + 2", "scale": "x * 3"}

# An answer names the tasks that it gets right.
BOTH, SHIFT, SCALE, NEITHER = ("shift", "scale"), ("shift",), ("scale",), ()
POSITIVE = ("shift", "scale", "of positive numbers only")  # Right until a suite tries others.


def due(week):
    """Saturdays, in Berlin. The clocks go back in the night after the fourth."""
    return datetime(2026, 10, 3, 20) + timedelta(weeks=week - 1)


def filename(exercise):
    return f"{exercise[3:]}.py"


def module(exercise, bodies):
    return "\n\n".join(
        f'def {task}_{exercise[3:]}(x):\n    """Do it."""\n    {body}\n'
        for task, body in bodies.items()
    )


def source(exercise, answer):
    if answer is None:
        return module(exercise, dict.fromkeys(POINTS, "raise NotImplementedError"))
    formulas = {task: RIGHT[task] if task in answer else "x - 50" for task in POINTS}
    if answer == POSITIVE:
        formulas["scale"] = "abs(x) * 3"
    return module(exercise, {task: f"return {formula}" for task, formula in formulas.items()})


def exercise_files(exercise, tasks=BOTH):
    name = exercise[3:]
    fenced = "### BEGIN SOLUTION\n    return {}\n    ### END SOLUTION"
    suite = (
        'from pathlib import Path\n\nx = int((Path(__file__).parent / "cases/x.txt").read_text())\n'
    )
    for task in tasks:
        suite += f"\n\ndef test_{task}_{name}_of_a_number(student):\n"
        suite += f"    student.{task}_{name}.given(x).returns({RIGHT[task]})\n"
    points = {f"{task}_{name}": POINTS[task] for task in tasks}
    return {
        f"exercises/{exercise}/exercise.toml": manifest(name.title(), name, **points),
        f"exercises/{exercise}/{name}.py": source(exercise, None),
        f"solutions/{exercise}/{name}.py": module(
            exercise, {task: fenced.format(RIGHT[task]) for task in tasks}
        ),
        f"solutions/{exercise}/test_hidden_{name}.py": suite,
        f"solutions/{exercise}/cases/x.txt": "7",
    }


def packed(answers):
    """A zip of several exercises, laid out as in a student's folder."""
    return zipped({f"exercises/{e}/{filename(e)}": source(e, a) for e, a in answers.items()})


@dataclass(eq=False)
class Student:
    first: str
    last: str
    number: int
    email: str
    group: str = ""

    @property
    def name(self):
        return f"{self.first} {self.last}"


def enrol(size):
    """The first two are namesakes, and the next three have awkward names."""
    firsts = "Mira Bram Ila Dee Noor Teo Wen Sana Olu Kai Rhea Ugo Yara Pim Lev".split()  # noqa: SIM905
    lasts = "Tolvane Okwendo Aven Brask Cimo Durel Eskar Fenn Garu Holm Iwe Juric".split()  # noqa: SIM905
    names = [
        ("Sam", "Lee"),
        ("Sam", "Lee"),
        ("José", "de Núñez"),
        ("Orla", "O’Brien"),
        ("诚", "王"),
    ]
    names += [(first, last) for last in lasts for first in firsts]
    return [Student(*names[n], 40100 + n, f"s{n}@example.edu") for n in range(size)]


@dataclass
class Upload:
    """What one student, or their group, sent to the LMS."""

    files: dict
    sent: datetime
    as_group: bool = False
    draft: bool = False
    extended_to: datetime | None = None


@dataclass
class Ledger:
    """The grades as the instructor would work them out on paper."""

    work: dict = field(default_factory=dict)  # (student, exercise): (answer, days late)
    overrides: dict = field(default_factory=dict)  # (student, exercise): score
    tasks: dict = field(default_factory=lambda: dict.fromkeys(EXERCISES, BOTH))
    weights: dict = field(default_factory=lambda: dict.fromkeys(EXERCISES, 1) | {"04_dots": 2})
    tries_negatives: set = field(default_factory=set)

    def maximum(self, exercise):
        return sum(POINTS[task] for task in self.tasks[exercise])

    def score(self, student, exercise):
        answer, days = self.work.get((student, exercise), (NEITHER, 0))
        if answer == POSITIVE and exercise in self.tries_negatives:
            answer = SHIFT
        points = sum(POINTS[task] for task in self.tasks[exercise] if task in answer)
        return self.overrides.get((student, exercise), points * max(10 - days, 5) / 10)

    def total(self, student, exercises):
        return round(sum(self.weights[e] * self.score(student, e) for e in exercises), 2)

    def out_of(self, exercises):
        return sum(self.weights[e] * self.maximum(e) for e in exercises)

    def has_work(self, student, exercises):
        return any((student, e) in self.work or (student, e) in self.overrides for e in exercises)


def days_late(sent, deadline):
    """Started days on the wall clock, with a quarter of an hour's grace."""
    delay = sent - deadline
    return 0 if delay <= timedelta(minutes=15) else math.ceil(delay / timedelta(days=1))
