"""What suites use: the `student` fixture, comparisons, diagnosis and seeded data."""

from grader.checks.compare import Wrong, require, require_close, require_numbers
from grader.checks.objects import together, value_of
from grader.checks.student import Student

__all__ = [
    "Student",
    "Wrong",
    "require",
    "require_close",
    "require_numbers",
    "together",
    "value_of",
]
