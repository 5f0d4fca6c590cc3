"""Open a lesson in the browser, with your progress and your own figure. It needs no network."""

import sys
import webbrowser
from argparse import ArgumentParser, Namespace

from grader.common.errors import KataError
from grader.common.text import printable
from grader.course.work import editable_course


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "exercise", nargs="?", metavar="EXERCISE", help="default: where you left off"
    )


def run(arguments: Namespace) -> int:
    course = editable_course()
    try:
        from grader.practice.own_pages import OwnPages
        from grader.reading.site import HOME, page_of
    except ModuleNotFoundError as error:  # The environment is older than the release.
        raise KataError(
            f"Reading needs the library {error.name}, which is not installed. "
            f"Run `python -m pip install .` once, in {course.root}"
        ) from error

    pages = OwnPages(course)
    exercise = course.find(arguments.exercise) if arguments.exercise else pages.left_off()
    is_behind = pages.is_behind(exercise)
    for problem in pages.write(is_waiting=is_behind):
        print(f"Warning: {printable(problem)}.", file=sys.stderr)
    page = pages.folder / (page_of(exercise) if exercise else HOME)
    try:
        verb = "Opened" if webbrowser.open(page.as_uri()) else "In a browser, open"
        print(f"{verb} {page}", flush=True)
        if is_behind:
            print("Running your latest code. The page will update itself.", flush=True)
            pages.catch_up(exercise)
    finally:
        if is_behind:
            pages.write()
    return 0
