"""Estimators run the student's work as it is saved, and name the task that holds them up."""

import json
import re
import shutil

import numpy as np
import pytest

from grader.course.catalog import Course
from grader.course.identity import suite_digest
from grader.library.own_code import TaskError
from tests.support.commands import ROOT
from tests.support.learner import Folder
from tests.support.library import library_of

X, y = np.array([[-2.0], [-1.0], [1.0], [2.0]]), ["no", "no", "yes", "yes"]
SCRIPT = """
import pickle
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from grader.library import LogisticRegression

X, y = load_iris(return_X_y=True)
model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=100))
search = GridSearchCV(model, {"logisticregression__C": [0.001, 10]}, n_jobs=2).fit(X, y)
print("best", *search.best_params_.values(), pickle.loads(pickle.dumps(search)).predict(X[:1]))
"""


@pytest.fixture
def library(learner):
    with library_of(learner.root) as library:
        yield library


def test_a_plain_script_in_a_release_searches_a_grid_on_two_cores(learner):
    learner.write()
    (learner.root / "search.py").write_text(SCRIPT)
    assert "best 10 [0]" in learner.run("search", LC_ALL="C.UTF-8")


def test_it_names_the_task_and_follows_each_edit(learner, library):
    model = library.LogisticRegression()
    for bodies, words in [
        (None, "needs predict_proba of 03_logistic, which is not written yet"),
        ({"sigmoid": "raise NotImplementedError"}, "run `grader hint 03_logistic sigmoid`"),
        ({"sigmoid": "return z"}, "sigmoid of 03_logistic, which fails its checks. Run `pytest "),
    ]:
        if bodies:
            learner.write(**bodies)
        with pytest.raises(TaskError, match=words):
            model.fit(X, y)
    learner.write(log_loss="return 7")  # Which it does not need.
    assert model.fit(X, y).predict([[-5], [5]]).tolist() == ["no", "yes"]

    learner.write(predict_proba="assert len(X) != 77, 'oops'\nreturn sigmoid(X @ w + b)")
    place = r"called your predict_proba \(logistic.py:\d+\), which raised AssertionError: oops"
    with pytest.raises(TaskError, match=place):
        model.predict(np.ones((77, 1)))


def test_it_reads_a_notebook_with_set_up_and_scratch_code(learner, library, capsys):
    cells = [
        "SIGN = {}\nSIGN.update(of_z=-1)",
        learner.answer(sigmoid="return np.exp(-np.logaddexp(0, SIGN['of_z'] * z))"),
        "print('an experiment')\nSIGN.update(of_z=1)\n1 / 0",
    ]
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": each} for each in cells]}
    learner.work.with_name("mine.ipynb").write_text(json.dumps(notebook))
    assert library.LogisticRegression().fit(X, y).predict([[-5], [5]]).tolist() == ["no", "yes"]
    assert capsys.readouterr().out == ""


def test_a_release_has_the_estimators_of_its_own_exercises(learner, library):
    assert dir(library) == ["KMeans", "LogisticRegression"]
    with pytest.raises(ImportError, match=r"no estimator Ridge\. It has: Logistic"):
        from grader.library import Ridge  # noqa: F401
    with pytest.raises(ImportError, match="Did you mean KMeans"):
        from grader.library import Kmeans  # noqa: F401


def test_an_earlier_exercise_that_is_not_released_is_named(learner):
    shutil.copytree(ROOT / "exercises/06_ridge", learner.root / "exercises/06_ridge")
    with library_of(learner.root) as library, pytest.raises(TaskError, match="predict of linear"):
        library.Ridge().fit(X, X[:, 0])


def test_an_estimator_whose_base_is_not_released_names_it(learner):
    shutil.rmtree(learner.root / "exercises/16_kmeans")
    shutil.copytree(ROOT / "exercises/17_choosing_k", learner.root / "exercises/17_choosing_k")
    with library_of(learner.root) as library, pytest.raises(ImportError, match="built on KMeans,"):
        library.KMeansPlusPlus()


def test_an_author_adds_one_as_the_manual_shows(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/course-0.1.0.zip", tmp_path / "course")
    author, exercise = Folder(tmp_path / "course"), Course(tmp_path / "course").find("09")
    before = suite_digest(exercise)
    manual = (ROOT / "docs/writing-exercises.md").read_text(encoding="utf-8")
    example = re.search(r"## Estimators.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    exercise.estimators.write_text(example)
    assert "needs quantiles.quantile" in author.release(tmp_path / "out", "-e", "09", status=2)

    example = example.replace("quantiles.quantile", "cart.gini").replace("y, self.share", "y")
    exercise.estimators.write_text(example)
    assert suite_digest(exercise) == before
    author.release(tmp_path / "out", "-e", "09")
    shutil.copy(exercise.reference, tmp_path / "out/exercises/09_cart")
    with library_of(tmp_path / "out") as library:
        assert library.QuantileGuess().fit(X, [7, 7, 7, 2]).predict(X[:1]) == [0.375]
