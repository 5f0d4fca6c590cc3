"""How many students worked on each exercise, which tells an assignment from a stray file."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from grader.common.errors import UsageError
from grader.common.text import count
from grader.gradebook.grades import StudentGrade


def participation(grades: Iterable[StudentGrade], exercises: Collection[str]) -> dict[str, int]:
    found = Counter(
        name for grade in grades for name in exercises if grade.exercises[name].is_attempted
    )
    return {name: found[name] for name in exercises}


def rare(students: Mapping[str, int]) -> list[str]:
    """The exercises with at most half as many students as the commonest."""
    most = max(students.values(), default=0)
    return [name for name, number in students.items() if most and 2 * number <= most]


def unclear(subject: str, students: Mapping[str, int]) -> UsageError:
    found = ", ".join(f"{name} ({count(number, 'student')})" for name, number in students.items())
    return UsageError(f"Say with -e which exercises {subject} is for. There is work on {found}.")
