"""The beginner's general mistakes, on an exercise that lists none of its own."""

import re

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

def test_spread_with_and_without_a_price(student):
    student.spread.given(np.array([1.0, 2.0, 6.0]), 0.0).returns((3, 14))
    student.spread.given(np.array([2.0, 7.0, 3.0]), 0.3).returns((4, 14.3))
    student.spread.given(np.array([1.0, 2.0, 3.0, 6.0]), 1.5).returns((3, 15.5))

def test_halves_of_a_few(student):
    student.halves.given([1, 2]).returns({"size": 2, "left": 1, "right": 2})
    student.halves.given([1, 2, 3]).returns(
        {"size": 3, "left": 1, "right": {"size": 2, "left": 2, "right": 3}}
    )

def test_lowest_after_a_long_rise(student):
    student.lowest.given([5, 4, 6]).returns(1)
    student.lowest.given([5, 4, 6, 7, 8, 9, 1]).returns(6)
"""
SPREAD = "def spread(a, price):\n    return {}"
HALVES = """def halves(a):
    if {}:
        return a[0]
    return dict(size={}, left=halves(a[:1]), right=halves(a[1:]))"""
IMPATIENT = """def lowest(values):
    best, least, stalled, patience = 0, np.inf, 0, 3
    for n, value in enumerate(values):
        stalled += 1
        if value < least:
            best, least, stalled = n, value, 0
        if stalled >= patience:
            break
    return best"""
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
    names = dict.fromkeys(re.findall(r"student\.(\w+)", SUITE))
    tasks = (f'[[task]]\nname = "{name}"\npoints = 1\n' for name in names)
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
        ("def total(a):\n    return a.sum() % 4096", "when large", 2),
        (
            "def total(a):\n    return a[np.flatnonzero((10 * a).astype(int))].sum()",
            "when small",
            2,
        ),
        ("def total(a):\n    return a[:64].sum()", "when many rows", 2),
        ("def commonest(y):\n    return np.bincount(y).max()", "assumes codes", 3),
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


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("return X @ w if w else 0", "array as condition", "`w` is a whole array"),
        ("if abs(X) and len(w): return 0", "array as condition", "`abs(X)` is a whole array"),
        ("return max(X @ w, -9)", "array as condition", "`X @ w` is a whole array"),
        ("import math; return math.fabs(X @ w)", "array as number", "shape (3,)"),
        ("return X @ w / len(X.shape[0])", "number as array", "`X.shape[0]` is a single number"),
        ("return w.sum()[0] + X", "number as array", "(-1.0)"),
        ("return X.tolist().T @ w", "list as array", "`X.tolist()` is a Python list"),
        ("return X.iloc[0] @ w", "array as other", "no `.iloc`"),
        ("a, b = {}.get(len(X) + len(w))", "unpacking", "the 2 things"),
        ("s = w.sort(); return X @ s[:]", "is none", "`s` is None"),
        ("return X[: len(X) / 2] @ w", "float index", "`len(X) / 2` is no integer (1.5)"),
        ("for n in range(len(X)): s = w[n]", "out of range", "shape (2,), index 2"),
        ("return [w[n] for n in range(len(X))]", "out of range", "`w` has no such position"),
        ("return {'a': X, 'b': w}['c']", "missing key", "no such key ('c')"),
        ("return X[:, 0] + w", "shapes clash", "(3,) and (2,)"),
        ("return X @ w + 1 / (len(w) - 2)", "zero divisor", "`len(w) - 2`, which is 0"),
        ("return np.max(X[X > 9]) + w", "empty operand", "`X[X > 9]` is empty"),
        ("assert len(X) == len(w)", "own raise", "your own check"),
        ("if len(X) < len(w): s = 0\n    return s", "never set", "`s` has no value yet"),
        ("return np.linalg.solve(X, w)", "bad operands", "X: int64 array of shape (3, 2)"),
    ],
)
def test_an_exception_is_explained_by_the_values_that_met_it(exercise, body, code, words):
    advice = failure_of(exercise, f"def scores(X, w):\n    {body}").advice
    assert advice.code == code
    assert words in say([advice])


@pytest.mark.parametrize(
    "body",
    [
        "a = [0, 7]; return (X @ w)[a.pop()]",  # None of the student's calls is run again.
        "a = [0, 7]; return (X * w)[0, a.pop()]",
        "n = 0; return [(X @ w)[n] for n in (1, 7)]",
    ],
)
def test_an_index_is_shown_only_if_it_is_known(exercise, body):
    advice = say([failure_of(exercise, f"def scores(X, w):\n    {body}").advice])
    assert "no such position" in advice
    assert ", index" not in advice.replace(", index 7", "")


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (
            SPREAD.format("a.mean(), len(a) * a.var() + price / len(a)"),
            "assumes other value",
            "n *",
        ),
        (SPREAD.format("a.mean(), len(a) * a.var() + np.sin(price)"), "one part", "Part 2"),
        (SPREAD.format("a.mean() + 0 * price"), "other parts", "2 things"),
        ("def scores(X, w):\n    return np.einsum('ji,j', X, w)", "assumes transposed", "`X`"),
        ("def scores(X, w):\n    return np.minimum(X @ w, -4)", "needless step", "minimum"),
        ("def scores(X, w):\n    return np.r_[X @ w, X[0] @ w]", "one long", "too many"),
        ("def scores(X, w):\n    return np.r_[9, X[1] @ w, X[2] @ w]", "first wrong", "first"),
        ("def scores(X, w):\n    return (X @ w)[[1, 2, 0]]", "other order", "order"),
        ("def scores(X, w):\n    return np.dot(X, np.ldexp(w, 3))", "proportional", "factor"),
        (HALVES.format("len(a) in (1, 3)", "len(a)"), "small change", "line 3"),
        (HALVES.format("str(len(a)) in '13'", "len(a)"), "stops early", "leaf"),
        (HALVES.format("not a[1:]", "sum(a)"), "one key", "`size`"),
    ],
)
def test_without_a_usual_cause_a_clue_is_given(exercise, source, code, words):
    advice = failure_of(exercise, source).advice
    assert advice.code == code
    assert words in say([advice])


def test_a_stop_by_patience_is_not_blamed_on_a_starting_value(exercise):
    failure = failure_of(exercise, IMPATIENT)
    assert (failure.advice.code, failure.quote[1]) == ("needless step", "if stalled >= patience:")


def test_nothing_is_said_of_results_with_no_pattern(exercise):
    source = "def scores(X, w):\n    return X[:, 0] % 3 * w[1] * 2"
    assert failure_of(exercise, source).advice is None


def test_seeding_is_not_taken_for_drawing(exercise):
    source = "def scores(X, w):\n    np.random.seed(1)\n    return X[:, 0] % 3 * w[1] * 2"
    assert failure_of(exercise, source).advice is None
