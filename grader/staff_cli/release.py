"""Write the students' copy: fresh stubs, lessons, data and the means to check them, no solutions.

Releasing again into the same folder leaves work alone. A zip is the form to hand out: students
can unzip it over an earlier release without losing anything.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.course.catalog import Course
from grader.course.questions import Questionnaire
from grader.handouts.release import is_zip, release
from grader.staff_cli.options import add_options, chosen_exercises, policy_of


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", type=Path, metavar="DIR", help="a folder, or a file that ends in .zip")
    add_options(parser, "-a", "-e")
    add("--notebooks", action="store_true", help="one Jupyter notebook for each exercise")


def run(arguments: Namespace) -> int:
    course = Course.locate(with_solutions=True)
    exercises, target = chosen_exercises(course, arguments), arguments.target
    policy, names = policy_of(course), {each.name for each in exercises}
    asked = [
        Questionnaire(name, each.exercises, policy.questions(name))
        for name, each in policy.assignments.items()
        if {*each.exercises} <= names
    ]
    for path in release(
        course, exercises, target, notebooks=arguments.notebooks, questionnaires=asked
    ):
        print(f"{path} holds work, so it is left alone.")
    print(f"Released {', '.join(each.name for each in exercises)} to {target}.")
    if items := [question.item for each in asked for question in each.questions]:
        print(f"With them go the questions and points of {', '.join(items)}.")
    if not is_zip(target):
        print("To hand out a zip, release to NAME.zip: unzipping that never overwrites work.")
    return 0
