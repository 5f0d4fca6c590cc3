"""Draw an exercise's figure with your own code: in a window, or saved where there is no screen."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from grader.course.notices import changed_figure
from grader.course.work import editable_course


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exercise", metavar="EXERCISE")
    add("--play", action="store_true", help="watch your code learn, step by step")
    add(
        "--set",
        type=_name_and_value,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a setting, as in --set learning_rate=0.1; repeat it for more",
    )
    add("--settings", action="store_true", help="list the figure's settings, and draw nothing")
    add(
        "--save",
        type=Path,
        metavar="FILE",
        help="save a .png, .pdf or .svg, or with --play a .gif or .html, and open no window",
    )


def run(arguments: Namespace) -> int:
    from grader.practice.drawing import describe_settings
    from grader.practice.picture import play, show

    exercise = editable_course().find(arguments.exercise)
    for text in changed_figure(exercise):
        print(text)
    if arguments.settings:
        print(describe_settings(exercise))
    else:
        (play if arguments.play else show)(exercise, arguments.save, dict(arguments.set))
    return 0


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write NAME=VALUE, with no spaces. --settings lists the names")
    return name.strip(), value
