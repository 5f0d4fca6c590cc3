"""Hand out what staff mark by hand, and read the filled sheets back."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.batch.courses import course_of
from grader.by_hand.handout import FOLDER, hand_out
from grader.by_hand.sheets import read_marks
from grader.common.errors import UsageError
from grader.common.text import one_line
from grader.gradebook.book import read_gradebook
from grader.gradebook.policy import POLICY_FILE
from grader.staff_cli.editing import EDIT_OPTIONS, edit_gradebook
from grader.staff_cli.options import add_options


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, summary: str, *options: str) -> ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary)
        add_options(command, *options)
        return command

    add = action(
        "write", "write sheets and pages of what waits for a mark", "-a", "--out"
    ).add_argument
    each = "an assistant, who gets a sheet; may be repeated"
    add("--for", dest="assistants", action="append", metavar="NAME", help=each)
    add("--anonymous", action="store_true", help="leave out students' names and ids")
    add = action("read", "enter the marks of filled sheets", *EDIT_OPTIONS).add_argument
    where = f"a file or a folder (default: DIR/{FOLDER})"
    add("sheets", nargs="*", type=Path, metavar="SHEET", help=where)
    add("--replace", action="store_true", help="let these marks correct ones that were read before")


def run(arguments: Namespace) -> int:
    if arguments.action == "read":
        places = arguments.sheets or [arguments.out / FOLDER]
        return edit_gradebook(
            arguments, lambda book, _: read_marks(book, places, overwrite=arguments.replace)
        )
    with read_gradebook(arguments.out) as book:
        if name := arguments.assignment:
            book.policy.exercises_of(name)
        items = [key for key, each in book.items.items() if name in ("", each.question.assignment)]
        if not items:
            raise UsageError(
                f"{name or 'What has been graded'} has no items to mark. Declare them in "
                f"{POLICY_FILE}, under [assignments.{name or 'NAME'}.items.NAME], and grade the "
                "download."
            )
        assistants = arguments.assistants or ["marks"]
        course = course_of(book, None) if arguments.anonymous else None
        report = hand_out(book, items, assistants, anonymous=course)
    print(*map(one_line, report), sep="\n")
    return 0
