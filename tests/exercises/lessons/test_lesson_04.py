import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.preprocessing import scale

from tests.support.lessons import with_every_right_answer

DISTANCES, FARES = np.array([[2.0], [1.0], [3.0]]), np.array([5.0, 3.0, 7.0])


@pytest.fixture
def sgd(lesson):
    return lesson("04_sgd")


@pytest.fixture
def diabetes():
    X, y = load_diabetes(return_X_y=True)
    rng = np.random.default_rng(0)
    return scale(X), y, np.array([rng.permutation(len(y)) for _ in range(5)])


def test_the_numbers_in_the_lesson(sgd):
    ours, library = sgd.reference, SGDRegressor()
    w, b, rides = np.zeros(1), 0.0, []
    for x, y in zip(DISTANCES, FARES, strict=True):
        guess = x @ w + b
        w, b = ours.row_step(x, y, w, b, 0.1)
        rides += [guess, guess - y, *w, b]
    weights = np.array([10, -1, 0.1])

    sgd.quotes(
        *rides,
        *np.hstack(ours.batch_step(DISTANCES, FARES, np.zeros(1), 0.0, 0.1)),
        library.eta0,
        2 / library.eta0 - 1,
        library.alpha,
        ours.scheduled_rate("optimal", 1, library.eta0, library.alpha),
        *ours.shrink_l2(weights, 0.1, 2),
        *ours.shrink_l1(weights, 0.1, 2),
        sgd.figure["N"],
    )


def test_the_optimal_rate_explodes_with_the_default_penalty(sgd, diabetes):
    X, y, _ = diabetes
    w, _, _ = sgd.reference.fit(X[:20], y[:20], [np.arange(20)], schedule="optimal", alpha=0.0001)
    assert abs(w).max() > 1e10


def test_the_schedules_end_as_the_lesson_describes(sgd):
    figure = sgd.figure
    X, y, orders = figure["X"], figure["y"], figure["orders"]
    least = np.mean((figure["exact"].predict(X) - y) ** 2) / 2
    constant, invscaling, adaptive, optimal = (
        sgd.reference.fit(X, y, orders, schedule=name, eta0=figure["ETA"], alpha=alpha)[2][-1]
        for name, alpha in [("constant", 0), ("invscaling", 0), ("adaptive", 0), ("optimal", 0.1)]
    )
    assert adaptive < 1.01 * least < invscaling < optimal < 1.1 * least < constant


def test_the_library_keeps_more_weights_at_zero(sgd, diabetes):
    X, y, orders = diabetes
    rows = orders.ravel()
    library = SGDRegressor(penalty="l1", alpha=5, shuffle=False, tol=None, max_iter=1)
    w, _, _ = sgd.reference.fit(X, y, orders, alpha=5, l1_ratio=1)
    assert (library.fit(X[rows], y[rows]).coef_ == 0).sum() > (w == 0).sum()


@with_every_right_answer("04_sgd")
def test_the_things_to_try(lesson, answer):
    tried = lesson("04_sgd", answer)
    whole, some, single, shuffled, in_order, *zeros = tried.printed()
    assert whole < some < single
    assert (in_order[:2] < shuffled[:2]).all()
    assert np.hstack(zeros).tolist() == [0, 5, 0, 0]
    X, y = load_diabetes(return_X_y=True)
    assert f"of {LinearRegression().fit(X, y).score(X, y):.3f}." in tried.experiments[0]
    tried.answers_quote()
