"""Grade a folder, a zip or an LMS download, and write the gradebook and the reports.

Running it again into the same folder grades only what changed, and keeps everything else.
"""

import argparse
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from grader.batch.request import Batch
from grader.batch.run import grade_batch
from grader.common.errors import UsageError
from grader.common.shell import command_line
from grader.course.catalog import Course
from grader.integrations.nbgrader import database as nbgrader_db
from grader.reports.terminal import print_summary
from grader.staff_cli.options import SANDBOX_OPTIONS, add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    own = "a folder or zip (default: your own work in exercises/)"
    add("submissions", nargs="?", type=Path, metavar="SUBMISSIONS", help=own)
    add_options(
        parser, "-a", "-e", "--out", "--course", "-j", "--seed", "--policy", *SANDBOX_OPTIONS
    )
    add("--roster", type=Path, metavar="CSV", help="who is enrolled; kept for later runs")
    add("--student", default="", metavar="ID", help="all of SUBMISSIONS is this student's")
    add("--stored", action="store_true", help="grade the files that the gradebook already holds")
    earlier = "another year's output folder, to search for copies; kept for later runs"
    add("--earlier", action="append", default=[], type=Path, metavar="DIR", help=earlier)
    add("--nbgrader-db", type=Path, metavar="DB", help="also write to nbgrader's gradebook.db")
    add("--scheduler", metavar="ADDRESS", help="grade on the Dask cluster at this address")
    add("--unencrypted", action="store_true", help="allow a cluster on other machines without TLS")


def run(arguments: argparse.Namespace) -> int:
    if arguments.stored and arguments.submissions:
        raise UsageError("Give either SUBMISSIONS or --stored, not both.")
    if arguments.student and not arguments.submissions:
        raise UsageError("--student needs the folder or file with their work.")
    if arguments.nbgrader_db:
        nbgrader_db.check(arguments.nbgrader_db)

    batch = Batch(
        arguments.out,
        arguments.course,
        student=arguments.student,
        command=command_line("grader", *sys.argv[1:]),
        submissions=arguments.submissions,
        own_work=None if arguments.submissions or arguments.stored else Course.locate(),
        assignment=arguments.assignment,
        exercises=tuple(arguments.exercise),
        seed=arguments.seed,
        workers=arguments.jobs,
        sandbox=arguments.sandbox,
        policy=arguments.policy,
        roster=arguments.roster,
        earlier=tuple(arguments.earlier),
    )
    if arguments.scheduler:
        if not find_spec("distributed"):
            raise UsageError(
                'This needs Dask. In the ML Kata checkout, run: pip install ".[cluster]"'
            )
        from grader.marking.cluster import grade_on_cluster, insist_on_encryption

        if not arguments.unencrypted:
            insist_on_encryption(arguments.scheduler)
        executor = partial(grade_on_cluster, arguments.scheduler, unencrypted=arguments.unencrypted)
        print_summary(grade_batch(batch, executor))
    else:
        print_summary(grade_batch(batch))
    if arguments.nbgrader_db:
        print(nbgrader_db.write_scores(batch.out, arguments.nbgrader_db))
    return 0
