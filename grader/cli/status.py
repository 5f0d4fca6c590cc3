"""List every exercise and task with its state, and say what to do next."""

from argparse import ArgumentParser, Namespace

from grader.common.console import plain_console
from grader.course.notices import dismiss
from grader.course.work import editable_course
from grader.practice.screen import print_status
from grader.practice.status import survey


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exercises", nargs="*", metavar="EXERCISE", help="default: all")
    add("--dismiss", action="store_true", help="stop showing what the latest release changed")


def run(arguments: Namespace) -> int:
    exercises = editable_course().select(arguments.exercises)
    for exercise in exercises if arguments.dismiss else ():
        dismiss(exercise)
    print_status(plain_console(), survey(exercises))
    return 0
