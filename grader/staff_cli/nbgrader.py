"""Write the course as an nbgrader course: source notebooks, hidden suites and a configuration.

Running it again adds and updates exercises. It leaves the gradebook, the submissions, the
configuration and any source notebook that you edited alone.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.common.errors import UsageError
from grader.course.catalog import Course
from grader.integrations.nbgrader.course import CONFIG, write_course
from grader.notebooks.graded_cell import HIDDEN
from grader.staff_cli.options import add_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="nbgrader's course folder")
    add_options(parser, "-e", "--no-sandbox")


def run(arguments: Namespace) -> int:
    folder: Path = arguments.folder
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder.")
    exercises = Course.locate(with_solutions=True).select(arguments.exercise)
    kept = write_course(folder, exercises, confined=arguments.sandbox != "none")

    print(f"{folder} now has {', '.join(exercise.name for exercise in exercises)}.")
    for path in kept:
        print(f"Kept {path}, which has changes of yours. To get ours, move it and run this again.")
    print(f"source/ and {HIDDEN}/ hold the answers. Students get only release/.")
    print(f"Next, beside {CONFIG}: nbgrader generate_assignment {exercises[0].name}")
    return 0
