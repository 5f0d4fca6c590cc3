"""What an assignment's notebooks held when students got them."""

from functools import cache

from grader.course.catalog import Course
from grader.gradebook.policy import Policy
from grader.intake.recognise import Released
from grader.source.answers import Words


def released_notebooks(course: Course, policy: Policy) -> Released:
    @cache
    def released(exercise: str) -> tuple[str, set[Words]]:
        from grader.handouts.notebook import released_lines  # Few classes need its libraries.

        if not (asked := policy.written([exercise])):
            return "", set()
        return asked[0].assignment, released_lines(course.find(exercise), asked)

    return released
