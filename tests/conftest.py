"""The folders here mirror those of `grader/`. Every helper and shared fixture is in `support/`."""

from tests.support.browser import browser, page, reader
from tests.support.commands import grader
from tests.support.graded_class import graded, sources
from tests.support.hostile import hostile
from tests.support.intake import alone, roster, take, tiny_course
from tests.support.layers import built_layers, layers
from tests.support.learner import (
    ascii_locale,
    folder,
    instructor,
    leaks,
    learner,
    released,
    repository,
)
from tests.support.lessons import lesson
from tests.support.logistic import answers, editable, grade_class
from tests.support.marked_class import _handed_out, marking
from tests.support.notebooks import course, python_m, secrets_in
from tests.support.term import _graded, fresh, term
from tests.support.wide_class import wide_class, wide_class_in_weeks
