"""Say whose an unsettled submission is, or which of a student's files counts.

With no arguments, list all that is unsettled, each with the command that settles it.
"""

from argparse import ArgumentParser, Namespace

from grader.common.errors import UsageError
from grader.common.text import one_line
from grader.course.catalog import Course
from grader.gradebook import people, unsettled
from grader.gradebook.book import Gradebook, read_gradebook
from grader.staff_cli.editing import EDIT_OPTIONS, edit_gradebook
from grader.staff_cli.options import add_options


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("what", nargs="?", metavar="WHAT", help="a submission's number, or a file's name")
    add("student", nargs="?", metavar="STUDENT", help="an id, a name or an e-mail address")
    add("--new", action="store_true", help="STUDENT is an id that the gradebook does not have yet")
    add("--drop", action="store_true", help="count the submission for nobody")
    add_options(parser, *EDIT_OPTIONS)


def run(arguments: Namespace) -> int:
    what: str | None = arguments.what
    if what is None:
        with read_gradebook(arguments.out) as book:
            lines = unsettled.everything(book)
        print(*map(one_line, lines or ["Nothing is unsettled."]), sep="\n")
        return 0
    if bool(arguments.student) == arguments.drop:
        raise UsageError("Give either STUDENT or --drop.")

    def edit(book: Gradebook, course: Course) -> str:
        if arguments.new:
            people.enrol(book, arguments.student)
        student = book.find(arguments.student).id if arguments.student else ""
        if student and not what.isdecimal():
            unsettled.choose_file(book, student, what)
            return f"Chose {what} for {student}."
        unsettled.give(book, course, what, student)
        return f"Gave submission {what} to {student or 'nobody'}."

    return edit_gradebook(arguments, edit)
