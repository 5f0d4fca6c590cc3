"""Regenerate stubs and recorded values from the solutions. A file with work in it is left alone."""

from argparse import ArgumentParser, Namespace

from grader.authoring.build import Derived
from grader.common.errors import UsageError
from grader.course.catalog import Course
from grader.marking.suite import record
from grader.reading.article import formula_problems


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exercises", nargs="*", metavar="EXERCISE", help="default: all")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--check", action="store_true", help="write nothing; fail if anything is stale"
    )
    mode.add_argument("--figures", action="store_true", help="also redraw the lessons' figures")


def run(arguments: Namespace) -> int:
    exercises = Course.locate(with_solutions=True).select(arguments.exercises)
    if problems := [text for each in exercises for text in formula_problems(each.lesson)]:
        raise UsageError("\n  ".join(["Nothing was built. Mend these:", *problems]))
    is_current = True
    for suite in record(exercises, seed=0, visible=True):
        derived, exercise = Derived.of(suite), suite.exercise
        if derived.holds_work:
            print(f"{exercise.work} differs from the stub and holds work, so it is left alone.")
        elif derived.stub_is_stale or derived.recording_is_stale:
            print(
                f"{exercise.name}: {'stale; run `grader build`' if arguments.check else 'rebuilt'}"
            )
        is_current &= not (derived.stub_is_stale or derived.recording_is_stale)
        if not arguments.check:
            derived.write()
        if arguments.figures and exercise.figure_script.exists():
            from grader.practice import drawing

            drawing.save(drawing.draw(exercise, suite.reference.source), exercise.figure_image)
            print(f"{exercise.name}: drew {exercise.figure_image.name}")
    if is_current:
        print("Stubs and recorded values are up to date.")
    return int(arguments.check and not is_current)
