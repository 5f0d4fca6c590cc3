"""Habits and slips in exercises 08 to 18 that no single known mistake can stand for."""

from contextlib import closing

import pytest

from grader.course.catalog import Course
from grader.marking.jobs import Job, Setup
from grader.marking.marker import Marker
from grader.marking.reference import Reference
from tests.support.commands import ROOT


def losses(name, changes, seed=1):
    """The points lost on each task by the reference, after these replacements in its text."""
    exercise = Course(ROOT).find(name)
    source = Reference(exercise).source
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    with closing(Marker(Setup(str(ROOT), (exercise.name,), seed))) as marker:
        results = marker.mark(Job("", exercise.name, source))
    lost = {task.name: task.points - results[task.name].score for task in exercise.tasks}
    return {task: points for task, points in lost.items() if points}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(("places", "expected"), [(5, {}), (4, {"best_split": 6})])
def test_rounded_thresholds_get_one_score_on_every_seed(seed, places, expected):
    rounded = {"return feature, threshold,": f"return feature, round(threshold, {places}),"}
    assert losses("09", rounded, seed) == expected


def test_leaves_that_the_students_own_predict_cannot_read_cost_marks():
    assert losses("09", {"while isinstance(node, dict)": "while type(node) != int"})


def test_float_labels_cost_only_where_they_were_made_and_only_if_they_break_something():
    floats = {"centroids), axis=1)": "centroids), axis=1) * 1.0"}
    assert losses("16", floats) == {}
    assert list(losses("16", floats | {"centroids[int(j)]": "centroids[j]"})) == ["assign_clusters"]
