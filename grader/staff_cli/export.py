"""Write files for Canvas, Moodle or Gradescope."""

import argparse
import secrets
from pathlib import Path

from grader.batch.courses import course_of
from grader.common.errors import UsageError
from grader.common.files import is_within
from grader.common.text import one_line
from grader.course.catalog import Course
from grader.gradebook import storage
from grader.gradebook.book import Gradebook, read_gradebook
from grader.integrations.canvas import canvas_columns, export_canvas
from grader.integrations.gradescope.export import export_gradescope
from grader.integrations.moodle import export_moodle
from grader.reports.ledger import Ledger
from grader.staff_cli.options import add_options, chosen_exercises, policy_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    systems = parser.add_subparsers(dest="system", required=True)

    def system(name: str, summary: str, target: str, *options: str) -> argparse.ArgumentParser:
        command = systems.add_parser(name, help=summary, description=summary)
        add_options(command, "-a", "-e", *options)
        command.add_argument("--to", type=Path, metavar="FILE", help=f"default: {target}")
        return command

    add = system("canvas", "fill in Canvas's gradebook", "DIR/canvas.csv", "--out").add_argument
    add("template", type=Path, metavar="CSV", help="a fresh export of the gradebook")
    total = "put the exercises' total under this title or number (default: a column for each)"
    add("--column", default="", metavar="ASSIGNMENT", help=total)
    moodle = system(
        "moodle", "fill in a worksheet, and zip the feedback", "DIR/moodle.csv", "--out"
    )
    moodle.add_argument("template", type=Path, metavar="CSV", help="a fresh grading worksheet")
    system(
        "gradescope",
        "build an autograder",
        "autograder.zip",
        "--seed",
        "--policy",
        "--no-sandbox",
        "--out",
    )


def run(arguments: argparse.Namespace) -> int:
    target, suffix = arguments.to, ".zip" if arguments.system == "gradescope" else ".csv"
    if target and not (target.suffix.lower() == suffix and target.parent.is_dir()):
        raise UsageError(f"--to must name a {suffix} file in a folder that exists, not {target}.")
    report = _autograder(arguments) if arguments.system == "gradescope" else _grades(arguments)
    print(*map(one_line, report), sep="\n")
    return 0


def _grades(arguments: argparse.Namespace) -> list[str]:
    template = arguments.template
    target = arguments.to or arguments.out / f"{arguments.system}.csv"
    feedback = target.with_name(f"{target.stem}-feedback.zip")
    if is_within(target, template):
        raise UsageError(f"That would overwrite {template}. Name another file with --to.")
    with read_gradebook(arguments.out) as book:
        ledger, names = Ledger(book.folder), _chosen(book, arguments)
        for path in (target, feedback):
            if arguments.to and ledger.is_someone_elses(path):
                raise UsageError(
                    f"{path} exists and is not an earlier export. Choose another --to."
                )
            ledger.make_way(path)
        if arguments.system == "moodle":
            report = export_moodle(book, template, names, target, feedback)
        else:
            columns = canvas_columns(book, names, arguments.assignment, arguments.column)
            report = export_canvas(book, template, columns, target, feedback)
        for path in filter(Path.exists, (target, feedback)):
            ledger.wrote(path)
        return report + ledger.close()


def _chosen(book: Gradebook, arguments: argparse.Namespace) -> list[str]:
    spellings = arguments.exercise
    names = {e if e in book.exercises else course_of(book, None).find(e).name for e in spellings}
    names.update(arguments.assignment and book.policy.exercises_of(arguments.assignment))
    book.insist_on(names)
    return sorted(names)


def _autograder(arguments: argparse.Namespace) -> list[str]:
    course = Course.locate(with_solutions=True)
    policy, marks = policy_of(course, arguments.policy), {}
    has_items = any(each.items for each in policy.assignments.values())
    if has_items and (arguments.out / storage.FILENAME).exists():
        with read_gradebook(arguments.out) as book:
            marks = book.marks()
    return export_gradescope(
        course,
        chosen_exercises(course, arguments),
        policy,
        secrets.randbits(31) if arguments.seed is None else arguments.seed,
        arguments.to or Path("autograder.zip"),
        confined=arguments.sandbox != "none",
        marks=marks,
    )
