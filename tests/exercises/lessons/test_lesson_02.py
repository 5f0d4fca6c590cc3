import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from tests.support.lessons import with_every_right_answer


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


@with_every_right_answer("02_gradient_descent")
def test_the_things_to_try(lesson, answer):
    tried = lesson("02_gradient_descent", answer)
    good, bold, (diverged,), (slow,), constant, decaying = tried.printed()
    assert bold[1] < bold[0] and 12e6 < bold[2] < 13e6
    assert diverged > 1e12 and slow > 1.2 * good[2]
    assert constant[0] == pytest.approx(decaying[0])
    tried.answers_quote()
