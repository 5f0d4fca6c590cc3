"""What tells one course from another: where it is kept, and what its suites are.

No course needs to be given an id, so this holds for an edited clone and for a copy made by any
release. Each released exercise carries a mark, which `grader submit` hands back.
"""

import hashlib

from grader.common.files import digest_of
from grader.course.catalog import Course, Exercise
from grader.course.files import suite_files

MARK = ".mlkata-course"
INSTALLED = "installed"


def home_of(course: Course) -> str:
    """It stays the same while the suites are mended."""
    place = str(course.root.resolve()).encode(errors="replace")
    return INSTALLED if course.is_bundled else hashlib.sha256(place).hexdigest()[:16]


def suite_digest(exercise: Exercise) -> str:
    """It stays the same when the course is moved or copied."""
    return digest_of(suite_files(exercise))[:16]


def suite_digests(course: Course) -> dict[str, str]:
    return {each.name: suite_digest(each) for each in course.exercises}


def mark_of(exercise: Exercise) -> str:
    return f"{home_of(Course(exercise.root))} {exercise.name} {suite_digest(exercise)}"
