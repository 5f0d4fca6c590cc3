"""The beginner's general mistakes, on an exercise that lists none of its own."""

import pytest

from grader.checks.isolated import run_visible_suite
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from grader.course.catalog import Exercise
from grader.verdicts.sentences import say

SUITE = """
import numpy as np

X = np.array([[1, 2], [3, 5], [4, 4]])

def test_path_of_floats(student):
    student.path.given(np.array([8.0, 4.0]), 2).returns([[8, 4], [4, 2], [2, 1]])

def test_shares_of_integers(student):
    student.shares.given(np.array([1, 3, 4])).returns([0.125, 0.375, 0.5])
    student.shares.given(np.array([1.0, 2.0])).returns([1 / 3, 2 / 3])

def test_shares_of_debts(student):
    student.shares.given(np.array([-1.0, 3.0])).returns([-0.5, 1.5])

def test_scores_of_a_table(student):
    student.scores.given(X, np.array([1.0, -2.0])).returns([-3, -7, -4])

def test_total_of_a_few(student):
    student.total.given(np.array([1.0, 2.0])).returns(3)
    student.total.given(np.array([4.0, 3.0])).returns(7)

def test_total_of_large_values(student):
    student.total.given(np.array([5000.0, 1.0])).returns(5001)

def test_total_of_small_values(student):
    student.total.given(np.array([0.001, 0.002])).returns(0.003)

def test_total_of_many(student):
    student.total.given(np.full(200, 0.25)).returns(50)

def test_commonest_of_words(student):
    student.commonest.given(np.array(["a", "b", "a"])).returns(2)

def test_nearest_of_far_values(student):
    student.nearest.given([5000, 2000, 3000], 0).returns(1)
    student.nearest.given([4, 9, 2], 1).returns(2)
"""
NEAREST = """def nearest(values, x):
    best, least = 0, {}
    for n, value in enumerate(values):
        if abs(value - x) {} least:
            best, least = n, abs(value - x)
    {}return best"""
PATH = """def path(w, n):
    w = w.copy()
    seen = [w{}]
    for _ in range(n):
        w /= 2
        seen.append(w)
    return seen"""
SHARES = """def shares(a):
    out = np.zeros_like(a)
    for n in range(len(a)):
        out[n] = a[n] / a.sum()
    return out"""


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "exercises/01_basics"
    folder.mkdir(parents=True)
    tasks = (
        f'[[task]]\nname = "{n}"\npoints = 1\n'
        for n in ("path", "shares", "scores", "nearest", "total", "commonest")
    )
    (folder / "exercise.toml").write_text('title = "Basics"\nmodule = "basics"\n' + "".join(tasks))
    (folder / "test_basics.py").write_text(SUITE)
    return Exercise(folder.parents[1], folder.name)


def failure_of(exercise, source):
    task = source.partition("def ")[2].partition("(")[0]
    run = SuiteRun(exercise, exercise.work, f"import numpy as np\n{source}\n")
    run_visible_suite(run, [task])
    return progress_of(run).failure


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        (NEAREST.format("np.inf", "<", "    "), "return in loop", 7),
        (NEAREST.format("999", "<", ""), "starting value", 3),
        (NEAREST.format("np.Inf", "<", ""), "removed from numpy", 3),
        (NEAREST.format("math.inf", "<", ""), "missing import", 3),
        (NEAREST.format("np.inf", "<", "").replace("value - x", "valeu - x"), "misspelt", 5),
        (PATH.format(".copy()"), "aliased", 7),
        (PATH.format(""), "aliased", 6),
        (SHARES, "integer array", 3),
        ("def shares(a):\n    return (a / a.sum()).round(2)", "rounded", 3),
        ("def scores(X, w):\n    return X * w", "elementwise product", 3),
        ("def scores(X, w):\n    return np.dot(w, X)", "swapped arguments", 3),
        ("def scores(w, X):\n    return X @ w", "swapped parameters", 2),
        ("def scores(X, w):\n    return np.matrix(X) * np.matrix(w).T", "matrix", 2),
        ("def scores(X, w):\n    return np.sum(X * w)", "missing axis", 3),
        ("def shares(a):\n    return a * a.sum()", "small change", 3),
        ("def scores(X, w):\n    return X @ np.random.rand(2)", "own random", 2),
        ("def scores(X, w):\n    return X[:, 0] % 3", "unused parameter", 2),
        ("def scores(X, w):\n    return X @ w / size", "undefined", 3),
        ("def total(a):\n    return a.sum().clip(max=100)", "when large", 2),
        (
            "def total(a):\n    return a[np.flatnonzero((10 * a).astype(int))].sum()",
            "when small",
            2,
        ),
        ("def total(a):\n    return a[:64].sum()", "when many rows", 2),
        ("def commonest(y):\n    return np.bincount(y).max()", "counts text", 3),
        (
            "def shares(a):\n    return np.exp(np.log(abs(a)) - np.log(abs(a).sum()))",
            "when negative",
            2,
        ),
    ],
)
def test_a_general_mistake_is_named_at_its_line(exercise, source, code, line):
    failure = failure_of(exercise, source)
    assert (failure.advice.code, failure.quote[0]) == (code, line), say([failure.advice])


def test_nothing_is_said_of_code_that_no_small_change_mends(exercise):
    assert failure_of(exercise, "def scores(X, w):\n    return X[:, 0] % 3 + w[0]").advice is None


def test_seeding_is_not_taken_for_drawing(exercise):
    source = "def scores(X, w):\n    np.random.seed(1)\n    return X[:, 0] % 3 + w[0]"
    assert failure_of(exercise, source).advice is None
