import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor

DISTANCES, FARES = np.array([[2.0], [1.0], [3.0]]), np.array([5.0, 3.0, 7.0])


@pytest.fixture
def sgd(lesson):
    return lesson("04_sgd")


@pytest.fixture
def diabetes(sgd):
    """What the lesson's own snippet sets up."""
    names = sgd.snippet
    return names["X"], names["y"], names["orders"]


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


def test_sorted_rows_flatter_the_losses_and_spoil_the_model(sgd, diabetes):
    X, y, orders = diabetes
    w, b, losses = sgd.reference.fit(X, y, orders[:5], schedule="constant")
    w_sorted, b_sorted, losses_sorted = sgd.reference.fit(
        X, y, np.tile(np.argsort(y), (5, 1)), schedule="constant"
    )
    assert losses_sorted[-1] < losses[-1]
    assert np.mean((X @ w_sorted + b_sorted - y) ** 2) > 1.5 * np.mean((X @ w + b - y) ** 2)
    assert b_sorted > b + 30


def test_only_l1_gives_zeros_and_single_rows_give_fewer(sgd, diabetes):
    X, y, orders = diabetes

    def zeros(orders, batch_size, l1_ratio):
        w, _, _ = sgd.reference.fit(X, y, orders, batch_size, "constant", 0.1, 5, l1_ratio)
        return (w == 0).sum()

    assert zeros(orders, 442, l1_ratio=0) == 0
    assert zeros(orders, 442, l1_ratio=1) > zeros(orders[:5], 1, l1_ratio=1)


def test_the_library_keeps_more_weights_at_zero(sgd, diabetes):
    X, y, orders = diabetes
    rows = orders[:5].ravel()
    library = SGDRegressor(penalty="l1", alpha=5, shuffle=False, tol=None, max_iter=1)
    w, _, _ = sgd.reference.fit(X, y, orders[:5], alpha=5, l1_ratio=1)
    assert (library.fit(X[rows], y[rows]).coef_ == 0).sum() > (w == 0).sum()
