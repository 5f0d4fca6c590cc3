import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression


def bowl_gradient(w):
    return 2 * w - 11.5


@pytest.fixture
def descent(lesson):
    return lesson("02_gradient_descent")


def test_the_numbers_in_the_lesson(descent):
    ours, figure = descent.reference, descent.figure
    path = ours.descend(bowl_gradient, np.zeros(1), np.full(20, 0.1))[[0, 1, 2, 3, 20], 0]
    rates = np.array([0.01, 0.5, 0.9, 1.1])
    factors = [ours.descend(bowl_gradient, np.array([6.75]), [rate])[1, 0] - 5.75 for rate in rates]
    Z, y = ours.standardize(figure["body"])[0], figure["progress"]
    *_, losses = ours.fit(Z, y, learning_rate=0.3)

    descent.quotes(
        np.polynomial.Polynomial([3.5**2 + 10, -7 - 4.5, 1]).deriv().roots()[0],
        *path,
        *bowl_gradient(path),
        *rates,
        *factors,
        *np.linalg.solve([[2, 3], [3, 2]], [11.5, 2]),
        *LinearRegression().fit(Z, y).coef_,
        *(rate for _, rate, *_ in figure["RUNS"]),
        len(losses) - 1,
    )


def test_the_saddle_rises_one_way_and_falls_the_other(descent):
    saddle, gradient = descent.figure["saddle"], descent.figure["saddle_gradient"]
    w = np.array([1.0, -2.0])
    assert descent.reference.numerical_gradient(lambda w: saddle(*w), w) == pytest.approx(
        gradient(w)
    )
    assert saddle(-3.4 + 2, 6.1 + 2) - saddle(-3.4, 6.1) == pytest.approx(5 * 2**2)
    assert saddle(-3.4 + 2, 6.1 - 2) - saddle(-3.4, 6.1) == pytest.approx(-(2**2))


def test_a_tiny_nudge_is_worse(descent):
    ours, (X, y) = descent.reference, load_diabetes(return_X_y=True)
    w = np.ones(10)
    exact, _ = ours.mse_gradient(X, y, w, 0.0)
    usual, tiny = (
        abs(ours.numerical_gradient(lambda w: np.mean((X @ w - y) ** 2), w, h) - exact).max()
        for h in (1e-5, 1e-14)
    )
    assert usual < 1e-5 < 1 < tiny


def test_decay_rescues_a_rate_that_is_too_large(descent):
    ours = descent.reference
    assert abs(ours.descend(bowl_gradient, np.zeros(1), np.full(50, 1.1))[-1]) > 1000
    decayed = ours.descend(bowl_gradient, np.zeros(1), ours.decaying_rates(11, 10, 50))
    assert decayed[-1] == pytest.approx(5.75)


def test_raw_features_need_a_tiny_rate_and_end_with_a_higher_loss(descent):
    ours, (X, y) = descent.reference, load_diabetes(return_X_y=True, scaled=False)
    assert ours.fit(X, y, learning_rate=1e-4, max_iter=10)[2][-1] > 1e10
    raw = ours.fit(X, y, learning_rate=1e-5)[2][-1]
    assert ours.fit(ours.standardize(X)[0], y)[2][-1] < 0.9 * raw
