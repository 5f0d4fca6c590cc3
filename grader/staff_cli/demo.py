"""Make a synthetic class, with right, wrong, unfinished and misbehaving answers, and grade it."""

import random
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.synthetic import Answers, hand_in
from grader.batch.request import Batch
from grader.batch.run import grade_batch
from grader.common.errors import UsageError
from grader.course.catalog import Course
from grader.reports.terminal import print_summary
from grader.staff_cli.options import SANDBOX_OPTIONS, add_options

N_EXERCISES = 3
MARKER = "SYNTHETIC.txt"

# In the first task of the first exercise. None does harm, even with --no-sandbox.
ACCIDENTS = {
    "endless-loop": "while True:\n    pass",
    "imports-sklearn": "import sklearn\nreturn sklearn",
    "kills-python": "import os\nos._exit(0)",
    "sleeps": "import time\ntime.sleep(1e6)",
    "syntax-error": "return (1 +",
}
SCRATCH = 'name = input("Who is there? ")\nwhile True:\n    print(name)\n'


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("demo"), metavar="DIR", help="default: demo"
    )
    add_options(parser, *SANDBOX_OPTIONS)


def run(arguments: Namespace) -> int:
    course, folder = Course.locate(with_solutions=True), arguments.out
    if folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists():
        raise UsageError(f"{folder} holds other files. Name a new folder with --out.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARKER).write_text("`grader demo` made this class. Nobody in it is real.\n")

    submissions = folder / "submissions"
    for number, exercise in enumerate(course.exercises[:N_EXERCISES]):
        for student, source in _synthetic_class(Answers(exercise), with_accidents=number == 0):
            if not (submissions / student / exercise.filename).exists():  # It may be edited.
                hand_in(submissions, student, exercise, source)
    print(f"Made a synthetic class in {submissions}.")
    print("Its files are made from the solutions, so many of them will be found to be copies.")

    names = tuple(exercise.name for exercise in course.exercises[:N_EXERCISES])
    batch = Batch(
        folder / "grades", course.root, submissions, exercises=names, sandbox=arguments.sandbox
    )
    print_summary(grade_batch(batch))
    return 0


def _synthetic_class(answers: Answers, with_accidents: bool) -> Iterator[tuple[str, str]]:
    chance = random.Random(answers.exercise.name)
    common_mistakes = chance.sample(answers.wrong, min(4, len(answers.wrong)))
    for number in range(1, 5):
        yield f"right-{number}", answers.right[number % len(answers.right)]
    for number in range(1, 8):
        yield f"wrong-{number}", chance.choice(common_mistakes or answers.right)
    for number in range(1, 4):
        yield f"unfinished-{number}", chance.choice(answers.unfinished or answers.right)
    yield "scratch-code", answers.reference + SCRATCH
    for student, body in ACCIDENTS.items():
        bodies = {answers.exercise.task_names[0]: body} if with_accidents else {}
        yield student, answers.with_bodies(bodies)
