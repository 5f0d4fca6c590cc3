"""Start your own exercise from a small one that already passes the audit."""

from argparse import ArgumentParser, Namespace

from grader.authoring.build import Derived
from grader.authoring.scaffold import scaffold
from grader.course.catalog import Course
from grader.marking.suite import record
from grader.practice import drawing


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="such as 27_scaling, or scaling for the next number"
    )


def run(arguments: Namespace) -> int:
    exercise = scaffold(Course.locate(with_solutions=True), arguments.name)
    (suite,) = record([exercise], seed=0, visible=True)
    Derived.of(suite).write()
    drawing.save(drawing.draw(exercise, suite.reference.source), exercise.figure_image)
    print(f"Made {exercise.folder}\n and {exercise.secrets}")
    print(f"Start with the reference, {exercise.reference}. After each change:")
    print(f"    grader build {exercise.name} --figures\n    grader audit {exercise.name}")
    return 0
