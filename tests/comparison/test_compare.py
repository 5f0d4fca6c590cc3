"""`grader compare`, as a student runs it."""

import re
import time

import numpy as np
import pytest

from grader.comparison.measuring import _prepared
from grader.comparison.problem import Problem
from tests.support.commands import ROOT
from tests.support.learner import Folder, edit
from tests.support.library import answered

BANK = ROOT / "data/bank_train.csv"


def student_with(root, *numbers):
    return Folder(answered(root, lambda each: each.name[:2] in numbers and each.reference))


def rows_of(output):
    """Each model's own score, scikit-learn's, and the rows that they learned from."""
    found = re.findall(r"^(\w+)[ *]+(\S+) ± \S+ +(\S+) +([\d,]+) ", output, re.MULTILINE)
    return {name: (float(a), float(b), int(n.replace(",", ""))) for name, a, b, n in found}


def test_it_scores_what_is_finished_and_names_what_is_not(tmp_path):
    student = student_with(tmp_path, "18", "20", "21")
    bayes = tmp_path / "exercises/21_naive_bayes/naive_bayes.py"
    edit(bayes, "return X @ self.log_probs_.T", "return X")
    edit(bayes, "gaps = X[", "print('my debugging')\n        gaps = X[")
    options = "--score", "balanced_accuracy", "--seconds", 500, "--rows", 200
    output = student.grader("compare", BANK, "--target", "subscribed", *options)
    rows = rows_of(output)
    assert rows.keys() == {"PCA", "KNeighborsClassifier", "GaussianNB"}
    for yours, theirs, n_rows in rows.values():
        assert yours == pytest.approx(theirs, abs=0.002) and n_rows == 200
    assert rows["PCA"][0] > 0.5
    assert re.search(r"Baseline: commonest class +0.500", output)
    assert "0 of 4 scored" in output and "my debugging" not in output
    assert "Sampled: 3 models learned from fewer than the 1,600 rows" in output
    assert "needs MultinomialNB.log_likelihood of 21_naive_bayes, which fails" in output
    assert "Still to write: LogisticRegression" in output
    assert (tmp_path / "my_comparison.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("ignore:Found unknown categories")
def test_a_fold_is_prepared_without_its_test_rows():
    X = np.random.default_rng(0).normal(size=(20, 2))
    X[::3, 0], X[:, 1] = np.nan, np.arange(20) % 3
    first = Problem("", "regression", X, np.array([False, True]), np.arange(20.0))
    second = Problem("", "regression", X.copy(), first.is_category, first.y)
    second.X[first.folds(16)[0][1]] = 1000
    learned = [_prepared(each, 16, False, False)[0][0] for each in (first, second)]
    assert np.array_equal(*learned)


@pytest.mark.sweep
def test_a_beginner_needs_no_table(tmp_path):
    student = student_with(tmp_path)
    assert "Still to write: " in student.grader("compare", status=1)
    (tmp_path / "exercises/01_linear/linear.py").write_bytes(
        (ROOT / "solutions/01_linear/linear.py").read_bytes()
    )
    output = student.grader("compare")
    yours, theirs, n_rows = rows_of(output)["LinearRegression"]
    assert "diabetes" in output and "Sampled" not in output
    assert 0.4 < yours == theirs and n_rows == 353


@pytest.mark.sweep
def test_code_that_hangs_or_crashes_holds_up_no_other_model(tmp_path):
    student = student_with(tmp_path, "01", "06", "07", "10", "16")
    for file, line, accident in [
        ("06_ridge/ridge.py", "identity = ", "while len(y) in (353, 354): pass"),
        ("07_lasso/lasso.py", "x_mean, y_mean = ", "if len(y) > 320: __import__('os')._exit(1)"),
        ("16_kmeans/kmeans.py", "differences = ", "__import__('queue').Queue().get()"),
    ]:
        edit(tmp_path / "exercises" / file, line, f"{accident}\n    {line}")
    output = student.grader("compare", "--kind", "regression")
    rows = rows_of(output)
    assert rows["LinearRegression"][2] == rows["DecisionTreeRegressor"][2] == 353
    assert rows["Ridge"][2] == 100
    assert "Lasso crashed Python on 353 rows" in output
    assert "KMeans needs 16_kmeans, whose checks hung" in output


@pytest.mark.sweep
def test_plain_loops_on_20000_rows_take_under_a_minute_and_repeat(tmp_path):
    def loops(exercise):
        return min(exercise.other_answers, key=lambda path: path.stem != "loops")

    student = Folder(answered(tmp_path, loops))
    header, *lines = BANK.read_text().splitlines()
    (tmp_path / "commas.csv").write_text("\n".join([header, *lines * 10]))
    semicolons = "\r\n".join(["Clients", header, *lines[::-1] * 10]).replace(",", ";")
    (tmp_path / "semicolons.csv").write_text(semicolons)
    results = []
    for name in ("commas.csv", "semicolons.csv"):
        start = time.monotonic()
        output = student.grader("compare", name, "--target", "subscribed")
        assert time.monotonic() - start < 60 and "Sampled" in output
        results.append(rows_of(output))
    assert results[0] == results[1] and len(results[0]) >= 10
