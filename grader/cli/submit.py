"""Pack your work into a zip to hand in, and warn about unfinished tasks."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.common.errors import UsageError
from grader.course.notices import changed_contract, passed_over
from grader.course.work import editable_course
from grader.practice.status import survey
from grader.practice.submission import pack, warnings
from grader.practice.written import WrittenWork


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exercises", nargs="*", metavar="EXERCISE", help="default: all")
    add("--to", type=Path, metavar="FILE", help="default: submission.zip, at the top of the course")


def run(arguments: Namespace) -> int:
    course = editable_course()
    exercises = course.select(arguments.exercises)
    target = arguments.to or course.root / "submission.zip"
    if target.suffix.lower() != ".zip":
        raise UsageError(f"--to must name a .zip file, not {target}.")
    written = WrittenWork(exercises)
    names = pack(exercises, written, target)  # First, so that no slow check can make anyone late.
    print(f"Wrote {target}, which holds:", *names, sep="\n  ", flush=True)
    problems = [f"Warning: {each}" for each in warnings(survey(exercises))]
    print(*problems or ["Every visible check passes."], sep="\n")
    for text in written.unanswered():
        print(f"Warning: {text}")
    for exercise in exercises:
        for text in filter(None, (changed_contract(exercise), *passed_over(exercise))):
            print(f"Warning: {text}")
    return 0
