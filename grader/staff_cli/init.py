"""Copy the course, solutions included, into a folder where you can edit it and release from it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.course.catalog import Course
from grader.handouts.duplicate import duplicate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("target", type=Path, metavar="DIR", help="a new or empty folder")


def run(arguments: Namespace) -> int:
    course = Course.locate(with_solutions=True)
    duplicate(course, arguments.target)
    print(f"Copied the course to {arguments.target}. Go there, and run `grader status`.")
    print("It holds the solutions, so give students only what `grader release` writes.")
    return 0
