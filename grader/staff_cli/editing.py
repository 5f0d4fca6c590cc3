"""What the commands share that change the gradebook without a download."""

from argparse import Namespace
from collections.abc import Callable

from grader.batch.request import Batch
from grader.batch.run import grade_batch
from grader.course.catalog import Course
from grader.gradebook.book import Gradebook
from grader.reports.terminal import print_summary
from grader.staff_cli.options import SANDBOX_OPTIONS

EDIT_OPTIONS = ("--out", "--course", *SANDBOX_OPTIONS)


def edit_gradebook(arguments: Namespace, edit: Callable[[Gradebook, Course], str]) -> int:
    batch = Batch(arguments.out, arguments.course, edit=edit, sandbox=arguments.sandbox)
    print_summary(grade_batch(batch))
    return 0
