"""Show every check of one student in full, to settle a dispute.

The stored file is graded again with the gradebook's seed, and no grade is changed. What is shown
includes hidden inputs and expected values, so it is for staff only.
"""

import argparse

from grader.batch.courses import course_of
from grader.gradebook.book import read_gradebook
from grader.reports.explanation import explain
from grader.staff_cli.options import SANDBOX_OPTIONS, add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("student", metavar="STUDENT", help="an id, a name or an e-mail address")
    add_options(parser, "-a", "-e", "--out", "--course", *SANDBOX_OPTIONS)
    add("--code", action="store_true", help="also list the file that was graded")


def run(arguments: argparse.Namespace) -> int:
    with read_gradebook(arguments.out) as book:
        course = course_of(book, arguments.course)
        chosen = [course.find(spelling).name for spelling in arguments.exercise]
        chosen += arguments.assignment and book.policy.exercises_of(arguments.assignment)
        explain(
            book, course, arguments.student, chosen, sandbox=arguments.sandbox, code=arguments.code
        )
    return 0
