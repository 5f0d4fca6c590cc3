"""Start an exercise again from a fresh stub. Your old work is kept in a backup."""

from argparse import ArgumentParser, Namespace

from grader.common.errors import KataError
from grader.common.files import write_whole
from grader.course.memory import Memory
from grader.course.work import blank, editable_course, released_as, work_path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", metavar="EXERCISE")


def run(arguments: Namespace) -> int:
    exercise = editable_course().find(arguments.exercise)
    path, memory = work_path(exercise), Memory(exercise)
    if path not in (exercise.work, exercise.notebook):  # A file that the student named stays.
        path = released_as(exercise, path)
    if not (fresh := blank(exercise, path)):
        raise KataError(f"This course has no fresh copy of {path.name}, so it is left alone.")
    if path.exists() and path.read_bytes() != fresh:
        print(f"Your work is kept in {memory.back_up(path)}")
    write_whole(path, fresh)
    memory.forget_hints()
    print(f"{path.name} is a fresh stub. If it is open in an editor, reload it there.")
    if (other := work_path(exercise)) != path:
        print(f"{other.name} still counts as your work, until you write a task in {path.name}.")
    return 0
