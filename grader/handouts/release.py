"""Write the students' copy of a course, as a folder or a zip, with nothing from `solutions/`."""

from collections.abc import Sequence
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.files import write_zip
from grader.course.catalog import Course, Exercise
from grader.course.questions import Questionnaire
from grader.handouts.assembly import LESSONS, Assembly
from grader.handouts.contents import is_part_of
from grader.handouts.folder import write_folder
from grader.reading.site import sign_of


def release(
    course: Course,
    exercises: Sequence[Exercise],
    target: Path,
    *,
    notebooks: bool = False,
    questionnaires: Sequence[Questionnaire] = (),
) -> list[Path]:
    """Returns the files in `target` that hold someone's work, and so were left alone."""
    if is_part_of(course, target) or Course(target).has_solutions:
        raise UsageError(
            f"{target} is part of a course with its solutions. Release into a folder of its own."
        )
    from grader.handouts.readiness import require_ready  # It imports pytest and matplotlib.

    for exercise in exercises:
        require_ready(exercise)
    elsewhere = [e for e in course.exercises if e not in exercises and _may_be_beside(target, e)]
    already_there = [path.relative_to(target).as_posix() for path in target.glob("exercises/*/*")]
    files = Assembly(course, exercises, notebooks).finish(questionnaires, elsewhere, already_there)
    if is_zip(target):
        write_zip(target, files.items(), kind="release")
        return []
    return write_folder(files, target, exercises)


def is_zip(target: Path) -> bool:
    return target.suffix.lower() == ".zip"


def _may_be_beside(target: Path, other: Exercise) -> bool:
    """A zip may be unzipped over any other, so its pages must look for all the other lessons."""
    return is_zip(target) or (target / LESSONS / sign_of(other)).exists()
