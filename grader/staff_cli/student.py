"""Merge two rows of the gradebook, change a student's id, or remove a student."""

from argparse import ArgumentParser, Namespace

from grader.course.catalog import Course
from grader.gradebook import people
from grader.gradebook.book import Gradebook
from grader.staff_cli.editing import EDIT_OPTIONS, edit_gradebook
from grader.staff_cli.options import add_options

_ACTIONS = {
    "merge": ("move all of STUDENT's work to INTO, now and in later downloads", "INTO"),
    "rename": ("give STUDENT another id, now and in later downloads", "ID"),
    "remove": ("take STUDENT and their work out of the gradebook", ""),
}


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    for name, (summary, other) in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        action.add_argument("student", metavar="STUDENT", help="an id, a name or an e-mail address")
        if other:
            action.add_argument("other", metavar=other)
        add_options(action, *EDIT_OPTIONS)


def run(arguments: Namespace) -> int:
    def edit(book: Gradebook, _: Course) -> str:
        student = book.find(arguments.student).id
        if arguments.action == "remove":
            people.remove(book, student)
            return f"Removed {student}."
        if arguments.action == "rename":
            people.rename(book, student, arguments.other)
            return f"Renamed {student} to {arguments.other}."
        people.merge(book, student, into := book.find(arguments.other).id)
        return f"Merged {student} into {into}."

    return edit_gradebook(arguments, edit)
