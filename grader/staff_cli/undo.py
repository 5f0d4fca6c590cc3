"""Take the gradebook and its reports back to before the last change. Run it again to go further.

A gradebook that is damaged or gone is brought back as the last change left it.
"""

from argparse import ArgumentParser, Namespace

from grader.batch.undo import undo
from grader.common.text import one_line
from grader.staff_cli.options import add_options


def add_arguments(parser: ArgumentParser) -> None:
    add_options(parser, "--out")


def run(arguments: Namespace) -> int:
    print(*map(one_line, undo(arguments.out)), sep="\n")
    return 0
