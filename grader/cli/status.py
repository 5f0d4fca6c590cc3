"""List every exercise and task with its state, and say what to do next."""

from argparse import ArgumentParser, Namespace

from grader.common.console import plain_console
from grader.course.work import editable_course
from grader.practice.screen import print_status
from grader.practice.status import survey


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exercises", nargs="*", metavar="EXERCISE", help="default: all")


def run(arguments: Namespace) -> int:
    print_status(plain_console(), survey(editable_course().select(arguments.exercises)))
    return 0
