"""Write an assignment's reference solutions as a page to hand out, once nobody has time left."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.text import one_line
from grader.course.catalog import Course, Exercise
from grader.gradebook.deadlines import Deadlines, TimeLeft
from grader.gradebook.policy import POLICY_FILE
from grader.handouts.contents import is_part_of
from grader.handouts.solutions import overlaps, write_solutions
from grader.intake.roster_file import read_roster
from grader.staff_cli.options import add_options


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", type=Path, metavar="FILE", help="a file that ends in .html or .zip")
    add_options(parser, "-a", "-e", "--policy", "--out")
    add("--roster", type=Path, metavar="CSV", help="Moodle's worksheet, for its extensions")
    add("--now", action="store_true", help="even if someone may still have time")
    add("--whole", action="store_true", help="even a task that answers one of an open exercise")


def run(arguments: Namespace) -> int:
    course, target = Course.locate(with_solutions=True), arguments.target
    if not (arguments.assignment or arguments.exercise):
        raise UsageError("Say with -a or -e whose solutions to hand out.")
    if is_part_of(course, target):
        raise UsageError(f"{target} is among the course's own files. Choose another place.")
    deadlines = Deadlines.read(course, arguments.policy, arguments.out)
    exercises = course.select(
        arguments.exercise or deadlines.policy.exercises_of(arguments.assignment)
    )
    if arguments.roster:
        deadlines.follow(read_roster(arguments.roster), [each.name for each in exercises])
    if not arguments.now:
        _insist_on_closed(deadlines, exercises)

    others = (each for each in course.exercises if each not in exercises)
    found = list(overlaps(exercises, [e for e in others if any(deadlines.time_left(e.name))]))
    held_back = [each for each in found if each.is_whole and not arguments.whole]
    write_solutions(exercises, held_back, target)
    print(f"Wrote the solutions of {', '.join(each.name for each in exercises)} to {target}.")
    for each in found:
        remedy = " It is held back, unless you add --whole." if each in held_back else ""
        print(
            f"{each.task} in {each.exercise.name} holds {'all' if each.is_whole else 'most'} of "
            f"{each.other_task} in {each.other.name}, which is not over.{remedy}"
        )
    return 0


def _insist_on_closed(deadlines: Deadlines, exercises: tuple[Exercise, ...]) -> None:
    waiting: dict[TimeLeft, dict[str, None]] = defaultdict(dict)
    for exercise in exercises:
        for each in deadlines.time_left(exercise.name):
            waiting[each][exercise.name] = None
    reasons = [
        f"{who} has until {until:%Y-%m-%d %H:%M %Z} for {', '.join(names)}."
        if until
        else f"{POLICY_FILE} gives no deadline for {', '.join(names)}."
        for (who, until), names in waiting.items()
    ]
    if deadlines.needs_worksheet:
        reasons.append("Moodle may have granted extensions: add --roster with a fresh worksheet.")
    if reasons:
        lines = "".join(f"\n  {one_line(each)}" for each in reasons)
        raise UsageError(
            f"No solutions were written, as someone may still have time:{lines}\n"
            "To hand them out all the same, add --now."
        )
