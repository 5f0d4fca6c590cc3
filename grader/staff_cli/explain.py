"""Show every check of one student in full, to settle a dispute.

The stored file is graded again with the gradebook's seed, and no grade is changed. What is shown
includes hidden inputs and expected values, so it is for staff only.
"""

import argparse

from grader.course.catalog import Course
from grader.gradebook.book import read_gradebook
from grader.reports.explanation import explain
from grader.staff_cli.options import add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("student", metavar="STUDENT", help="an id, a name or an e-mail address")
    add_options(parser, "-e", "--out", "--no-sandbox")
    add("--code", action="store_true", help="also list the file that was graded")


def run(arguments: argparse.Namespace) -> int:
    course = Course.locate(with_solutions=True)
    chosen = [course.find(spelling).name for spelling in arguments.exercise]
    with read_gradebook(arguments.out) as book:
        confined = not arguments.no_sandbox
        explain(book, course, arguments.student, chosen, confined=confined, code=arguments.code)
    return 0
