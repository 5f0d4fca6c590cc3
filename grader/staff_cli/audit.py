"""Test the tests: right answers must earn full marks, and wrong or empty ones must not."""

from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from grader.authoring.audit.auditor import audit
from grader.authoring.audit.report import show
from grader.common.processes import usable_cores
from grader.course.catalog import Course
from grader.staff_cli.options import SANDBOX_OPTIONS, add_options, count


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exercises", nargs="*", metavar="EXERCISE", help="default: all")
    add("--seeds", type=count, default=3, metavar="N", help="how many seeds to try (default: 3)")
    add("--first-seed", type=int, default=1, metavar="N", help="where to start (default: 1)")
    add_options(parser, "-j", *SANDBOX_OPTIONS)
    add("--no-mutants", action="store_true", help="skip the mutants, for a quicker look")
    add("--equivalents", action="store_true", help="list the equivalent mutants, with reasons")


def run(arguments: Namespace) -> int:
    exercises = Course.locate(with_solutions=True).select(arguments.exercises)
    audit_one = partial(
        audit,
        seeds=range(arguments.first_seed, arguments.first_seed + arguments.seeds),
        sandbox=arguments.sandbox,
        with_mutants=not arguments.no_mutants,
    )
    if (jobs := min(arguments.jobs or usable_cores(), len(exercises))) == 1:
        reports = list(map(audit_one, exercises))
    else:
        with ProcessPoolExecutor(jobs) as pool:
            reports = list(pool.map(audit_one, exercises))
    show(reports, arguments.equivalents)
    return int(any(report.problems for report in reports))
