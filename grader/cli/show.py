"""Draw an exercise's figure with your own code: in a window, or saved where there is no screen."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.course.notices import changed_figure
from grader.course.work import editable_course


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exercise", metavar="EXERCISE")
    add("--save", type=Path, metavar="FILE", help="save a .png, .pdf or .svg, and open no window")


def run(arguments: Namespace) -> int:
    from grader.practice.picture import show

    exercise = editable_course().find(arguments.exercise)
    for text in changed_figure(exercise):
        print(text)
    print(
        "Drawing with your code. With loops in plain Python, this can take a few minutes.",
        flush=True,
    )
    show(exercise, arguments.save)
    return 0
