"""Show the next hint for a task. Each time you ask, you get one more."""

from argparse import ArgumentParser, Namespace

from grader.course.work import editable_course
from grader.practice.hints import next_hint
from grader.practice.status import next_up, survey


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exercise", nargs="?", metavar="EXERCISE", help="default: where you left off")
    add("task", nargs="?", metavar="TASK", help="default: the first that fails")


def run(arguments: Namespace) -> int:
    course = editable_course()
    exercises = course.select([arguments.exercise] if arguments.exercise else [])
    if arguments.task:
        print(next_hint(exercises[0], arguments.task))
    elif (status := next_up(survey(exercises))) and (task := status.progress.next_task):
        print(next_hint(status.exercise, task))
    else:
        example = f"grader hint {exercises[0].name} {exercises[0].task_names[0]}"
        print(f"Every visible check passes. To read a hint anyway, name its task: {example}")
    return 0
