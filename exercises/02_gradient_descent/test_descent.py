"""The checks that you can run yourself: `pytest exercises/02_gradient_descent`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tolerances import ROOM, ROUGHLY
from grader.checks import require, require_close

X = np.array([[1.0, 0.0], [0.0, 2.0], [1.0, 1.0]])
y = np.array([3.0, 0.0, 3.0])

# On these two rows the loss is (w - 4)² + (b - 2)², which starts at 20.
PAIR = np.array([[-1.0], [1.0]]), np.array([-2.0, 6.0])


def saddle(w):
    w1, w2 = w
    return (w1 - 3.5) ** 2 + (w2 - 2) ** 2 + 3 * w1 * w2 - 4.5 * w1 + 2 * w2 + 20


def saddle_gradient(w):
    w1, w2 = w
    return np.array([2 * w1 + 3 * w2 - 11.5, 3 * w1 + 2 * w2 - 2])


def bowl_gradient(w):
    return np.array([2 * w[0] - 11.5])


def cube(w):
    return w[0] ** 3


def wave(w):
    return np.sin(w[0])


def test_decaying_rates_follow_the_formula(student):
    student.decaying_rates.given(5.0, 2.0, 4).returns(np.array([5 / 2, 5 / 3, 5 / 4, 5 / 5]))
    student.decaying_rates.given(3.0, 0.5, 2).returns(np.array([6.0, 2.0]))


@pytest.mark.edge
def test_decaying_rates_of_whole_numbers_for_one_step(student):
    student.decaying_rates.given(5, 50, 1).returns(np.array([0.1]))
    student.decaying_rates.given(5, 50_000_000, 1).returns(np.array([1e-7]))


def test_numerical_gradient_is_close_to_the_true_gradient(student):
    student.numerical_gradient.given(saddle, np.array([1.0, 2.0])).returns([-3.5, 5.0], atol=1e-4)


@pytest.mark.edge
def test_numerical_gradient_looks_both_ways_by_the_given_h(student):
    # (2.5³ - 1.5³) / 1 is 12.25. The true slope is 12, but this h is large.
    student.numerical_gradient.given(cube, np.array([2.0]), h=0.5).returns([12.25])
    student.numerical_gradient.given(cube, np.array([1.0, 5.0]), h=1 / 3).returns([28 / 9, 0.0])
    student.numerical_gradient.given(cube, np.array([-20.0]), h=0.5).returns([1200.25])


@pytest.mark.edge
def test_numerical_gradient_of_one_whole_number(student):
    student.numerical_gradient.given(wave, np.array([2])).returns([np.cos(2)], atol=1e-4)


def test_descend_at_a_constant_rate(student):
    student.descend.given(bowl_gradient, np.array([0.0]), np.full(3, 0.1)).returns(
        np.array([[0.0], [1.15], [2.07], [2.806]])
    )


def test_descend_with_a_new_rate_for_each_step(student):
    # The gradient is (-3.5, 5) at the start, and (-7.5, 5.25) after one step.
    student.descend.given(saddle_gradient, np.array([1.0, 2.0]), np.array([1 / 2, 1 / 9])).returns(
        np.array([[1.0, 2.0], [2.75, -0.5], [2.75 + 7.5 / 9, -0.5 - 5.25 / 9]])
    )


@pytest.mark.edge
def test_descend_from_one_whole_number(student):
    student.descend.given(bowl_gradient, np.array([2]), np.full(2, 0.1)).returns(
        [[2], [2.75], [3.35]]
    )


@pytest.mark.edge
def test_descend_with_no_rates_stays_at_the_start(student):
    student.descend.given(saddle_gradient, np.array([1.0, 2.0]), np.array([])).returns([[1.0, 2.0]])


@pytest.mark.edge
def test_descend_takes_every_step_even_at_the_bottom(student):
    student.descend.given(bowl_gradient, np.array([0.0]), np.full(4, 0.5)).returns(
        [[0.0], [5.75], [5.75], [5.75], [5.75]]
    )


@pytest.mark.edge
def test_descend_goes_on_however_far_it_overshoots(student):
    student.descend.given(lambda w: w, np.array([2.0]), np.array([1001, 1001, 11.0])).returns(
        [[2], [-2e3], [2e6], [-2e7]]
    )


@pytest.mark.edge
def test_descend_with_your_own_decaying_rates(student):
    rates = student.decaying_rates.own_result(1, 4, 2)  # 1/4 and 1/5
    student.descend.given(bowl_gradient, np.array([0.75]), rates).returns(
        [[0.75], [3.25], [4.25]], atol=ROOM
    )


def test_standardize_each_column(student):
    table = np.array([[1.0, 10.0], [1.0, 30.0], [5.0, 10.0], [5.0, 30.0]])
    Z = np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]])
    student.standardize.given(table).returns((Z, [3.0, 20.0], [2.0, 10.0]), atol=ROOM)
    student.standardize.given(X * [3, 100]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_standardize_with_a_constant_column(student):
    student.standardize.given(np.array([[1.0, 5.0], [7.0, 5.0]])).returns(
        ([[-1.0, 0.0], [1.0, 0.0]], [4.0, 5.0], [3.0, 1.0]), atol=ROOM
    )


@pytest.mark.edge
def test_standardize_a_constant_column_whose_mean_is_rounded(student):
    # In floats, the mean of these is 0.10000000000000002, so their deviation is not quite 0.
    student.standardize.given(np.array([[0.1], [0.1], [0.1]])).returns(
        (np.zeros((3, 1)), [0.1], [1.0]), atol=ROOM
    )


@pytest.mark.edge
def test_standardize_one_column_of_whole_numbers(student):
    student.standardize.given(np.array([[1], [1], [1], [1], [2]])).returns(
        ([[-0.5], [-0.5], [-0.5], [-0.5], [2.0]], [1.2], [0.4]), atol=ROOM
    )


@pytest.mark.edge
def test_standardize_with_an_outlier_and_a_small_spread(student):
    student.standardize.given(np.eye(28, 2) * [1, 0.003]).matches_reference(**ROUGHLY)


def test_mse_gradient_is_the_slope_of_the_loss(student):
    # The errors are -3, 0 and -3 at zero, and -1, 5 and 1 for the second model.
    student.mse_gradient.given(X, y, np.zeros(2), 0.0).returns(([-4.0, -2.0], -4.0))
    student.mse_gradient.given(X, y, np.array([1.0, 2.0]), 1.0).returns(([0.0, 22 / 3], 10 / 3))


def test_mse_gradient_with_more_features_than_rows(student):
    student.mse_gradient.given(X.T, y[:2], np.array([1.0, 2.0, -3.0]), 0.5).matches_reference()


@pytest.mark.edge
def test_mse_gradient_of_one_row_and_one_feature(student):
    student.mse_gradient.given(np.array([[3.0]]), np.array([1.0]), np.array([0.5]), 2.0).returns(
        ([15.0], 5.0)
    )


@pytest.mark.edge
def test_mse_gradient_of_whole_numbers(student):
    student.mse_gradient.given(X.astype(int), y.astype(int), np.array([2, 1]), 2).returns(
        ([2.0, 20 / 3], 14 / 3)
    )


def test_fit_takes_one_step_from_zero(student):
    # After the step, the errors are -2.2, 0.8 and -2.
    student.fit.given(X, y, learning_rate=0.1, max_iter=1).returns(([0.4, 0.2], 0.4, [6.0, 3.16]))


def test_fit_after_a_few_steps(student):
    student.fit.given(X, y, learning_rate=0.05, max_iter=4).matches_reference()


@pytest.mark.edge
def test_fit_stops_when_the_loss_settles(student):
    # Each step goes half of the way. The loss falls by 15, by 3.75, and then by less than 2.
    student.fit.given(*PAIR, learning_rate=0.25, tol=2).returns(
        ([3.5], 1.75, [20.0, 5.0, 1.25, 0.3125])
    )
    student.fit.given(
        X[:, :1] - 1, np.array([3.0, 0.0, 7.0]), learning_rate=0.3, tol=0.5
    ).matches_reference()


@pytest.mark.edge
def test_fit_goes_on_while_the_loss_rises(student):
    student.fit.given(*PAIR, learning_rate=1.5, max_iter=2).returns(
        ([-12.0], -6.0, [20.0, 80.0, 320.0])
    )
    student.fit.given(*PAIR, learning_rate=5.0, max_iter=4).matches_reference()


@pytest.mark.edge
def test_fit_with_nothing_to_learn_stops_after_one_step(student):
    student.fit.given(X, np.zeros(3), max_iter=3).returns(([0.0, 0.0], 0.0, [0.0, 0.0]))


@pytest.mark.edge
def test_fit_never_stops_early_when_tol_is_zero(student):
    # The first step lands on the best model, and the loss never changes again.
    student.fit.given(*PAIR, learning_rate=0.5, max_iter=4, tol=0).returns(
        ([4.0], 2.0, [20.0, 0.0, 0.0, 0.0, 0.0]), atol=1e-4
    )


@pytest.mark.edge
def test_fit_on_whole_numbers(student):
    student.fit.given(
        X.astype(int), y.astype(int), learning_rate=0.02, max_iter=2
    ).matches_reference()


@pytest.mark.edge
def test_fit_with_the_default_settings(student):
    student.fit.given(PAIR[0], PAIR[1] / 100).matches_reference()


@pytest.mark.edge
def test_fit_on_your_own_standardized_table(student):
    Z = student.standardize.own_result(np.array([[10.0], [30.0]]))[0]
    student.fit.given(Z, PAIR[1], learning_rate=0.25, max_iter=1).returns(
        ([2.0], 1.0, [20.0, 5.0]), atol=ROOM
    )


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import LinearRegression
    from sklearn.preprocessing import scale

    patients, progress = load_diabetes(return_X_y=True)
    Z, progress = scale(patients[:, 2:4]), progress / 100
    model = LinearRegression().fit(Z, progress)

    def is_the_least_squares_model(result, *arguments, **settings):
        require(len(result) == 3, "the result should have three parts: w, b and losses")
        require_close(result[0], model.coef_, "w", atol=0.01)
        require_close(result[1], model.intercept_, "b", atol=0.01)

    student.fit.given(Z, progress, learning_rate=0.3).satisfies(is_the_least_squares_model)
