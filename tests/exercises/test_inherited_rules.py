"""A task that writes out an earlier one's work for itself must keep that one's rules."""

import pytest

from grader.course.catalog import Course
from grader.course.files import course_imports
from grader.marking.suite import record
from grader.marking.trial import try_task
from grader.runner.local import LocalRunner
from grader.runner.messages import Load
from tests.support.commands import ROOT

# By exercise and task, the known mistakes of earlier tasks that its own checks must catch.
INHERITED = {
    ("04", "batch_step"): ["negative factor", "overshooting zero"],
    ("04", "fit"): ["compared with the last epoch", "stalls not in a row", "overshooting zero"],
    ("05", "holdout_error"): ["constant column set to zero"],
    ("05", "cross_val_errors"): ["constant column divided by zero"],
    ("05", "validation_curve"): ["constant column divided by zero"],
    ("07", "sweep"): ["overshoots zero"],
    ("07", "lasso_path"): ["division by zero"],
    ("08", "id3_attribute"): ["Gini impurity", "groups not weighted"],
    ("08", "c45_attribute"): ["Gini impurity", "divided by the number of values"],
    ("08", "build_tree"): ["no guard", "constant columns in the average"],
    ("09", "build_tree"): ["bincount", "entropy"],
    ("11", "grow_tree"): ["all features as a last resort"],
    ("11", "fit_forest"): ["None unpacked"],
    ("11", "permutation_importance"): ["the root is never a leaf"],
    ("12", "fit"): ["residuals clipped"],
    ("13", "grow_tree"): ["any gain above zero"],
    ("13", "fit"): ["rows counted for weight", "from the top down", "the last cut missed"],
    ("14", "grow_tree"): ["any gain above zero", "parent not penalised"],
    ("14", "fit"): ["Hessians for rows", "rows for Hessians", "strict least number of rows"],
    ("15", "target_statistics"): ["a denominator of at least 1"],
    ("15", "grow_tree"): ["the border is a yes", "no penalty"],
    ("15", "fit"): ["the border is a yes", "last leaves missing"],
}


def trial_of(suite, source, task):
    return try_task(LocalRunner(Load.of(suite.exercise, source)), task, suite.checks[task], 2)


@pytest.mark.parametrize("visible", [False, pytest.param(True, marks=pytest.mark.sweep)])
def test_an_earlier_tasks_mistake_is_caught_in_a_later_one(visible):
    numbers = sorted({number for number, _ in INHERITED})
    with course_imports(ROOT):
        recorded = record([Course(ROOT).find(each) for each in numbers], 1, visible=visible)
        suites, missed = dict(zip(numbers, recorded, strict=True)), []
        for (number, task), names in INHERITED.items():
            suite = suites[number]
            earlier = suite.exercise.task_names[: suite.exercise.task_names.index(task)]
            mistakes = [m for m in suite.mistakes if m.name in names and m.task in earlier]
            assert {each.name for each in mistakes} == set(names)
            for mistake in mistakes:
                if trial_of(suite, mistake.apply(suite.reference), task).share == 1:
                    missed.append((number, task, mistake.task, mistake.name))
    assert missed == []
