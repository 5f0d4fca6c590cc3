"""The checks that you can run yourself: `pytest exercises/07_lasso`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tolerances import ROOM, ROUGHLY

SOLVER_ERROR = 1e-3  # Once it has converged, a fit may stop a few sweeps sooner or later.

# The lesson's four days, already centred. The columns' mean squares are 2 and 1.
X = np.array([[2.0, 1.0], [0.0, 1.0], [-2.0, -1.0], [0.0, -1.0]])
y = np.array([5.0, 3.0, -5.0, -3.0])

means = np.array([20.0, 6.0])
weather, sales = X + means, y + 50  # The same days before centring.

# Related columns, which are not centred. The first two raise the target, and the last lowers it.
TABLE = np.array([[1, 2, 0], [2, 1, 1], [4, 3, 1], [0, 0, 2], [3, 1, 4], [2, 4, 3], [1, 0, 1.0]])
TARGETS = np.array([7.0, 5.0, 13.0, -2.0, 2.0, 6.0, 3.0])


def model(*w):
    """These weights, with the intercept that goes with them."""
    return np.array(w), 50 - means @ w


def test_soft_threshold_on_both_sides_and_in_between(student):
    student.soft_threshold.given(5.0, 2.0).returns(3.0)
    student.soft_threshold.given(-1.0, 2 / 3).returns(-1 / 3)
    student.soft_threshold.given(1.5, 2.0).returns(0.0)
    student.soft_threshold.given(-1.5, 2.0).returns(0.0)


@pytest.mark.edge
def test_soft_threshold_at_the_threshold_or_with_none(student):
    for z, t, expected in [(2, 2, 0), (-2, 2, 0), (0, 0, 0), (-0.5, 0, -0.5)]:
        student.soft_threshold.given(z, t).returns(expected)


def test_objective_of_the_lasso(student):
    # The residuals are 2, 6, -4 and -8.
    student.objective.given(X, y, np.array([3.0, -4.0]), 1.0, 2.0).returns(120 / 8 + 2 * 7)
    student.objective.given(X[:3], y[:3], np.array([2.0, -1 / 3]), 0.5, 0.4).matches_reference()


@pytest.mark.edge
def test_objective_of_the_elastic_net(student):
    arguments = X.astype(int), y.astype(int), np.array([3.0, -4.0]), 1.0, 2.0
    student.objective.given(*arguments, l1_ratio=0.25).returns(120 / 8 + 0.5 * 7 + 0.75 * 25)
    student.objective.given(*arguments, l1_ratio=0).returns(120 / 8 + 25)


def test_pull_on_the_four_days(student):
    student.pull.given(X, y, np.zeros(2), 0).returns(5.0)
    student.pull.given(X, y, np.array([2.0, 7.0]), 1).returns(2.0)


def test_pull_leaves_out_the_columns_own_weight(student):
    student.pull.given(TABLE, TARGETS, np.array([1.0, -2.0, 1 / 3]), 1).matches_reference()


@pytest.mark.edge
def test_pull_of_the_only_column_of_whole_numbers(student):
    student.pull.given(np.array([[1], [2]]), np.array([3, 1]), np.array([4]), 0).returns(2.5)


def test_lasso_update_for_strong_and_weak_pulls(student):
    student.lasso_update.given(5.0, 2.0, 1.0).returns(2.0, atol=ROOM)
    student.lasso_update.given(-4.5, 3.0, 0.5).returns(-4 / 3, atol=ROOM)
    student.lasso_update.given(0.7, 2.0, 1.0).returns(0.0, atol=ROOM)


@pytest.mark.edge
def test_lasso_update_when_weights_must_be_positive(student):
    for c, expected in [(2.0, 0.5), (-5.0, 0.0), (0.7, 0.0)]:
        student.lasso_update.given(c, 2.0, 1.0, positive=True).returns(expected, atol=ROOM)


@pytest.mark.edge
def test_lasso_update_for_a_column_of_zeros_or_no_penalty(student):
    student.lasso_update.given(0.0, 0.0, 1.0).returns(0.0)
    student.lasso_update.given(-2, 1, 0).returns(-2.0, atol=ROOM)


@pytest.mark.edge
def test_lasso_update_for_a_column_of_small_values(student):
    student.lasso_update.given(3.0, 0.00005, 1.0).returns(40_000, **ROUGHLY)


def test_elastic_net_update_shares_alpha_between_two_penalties(student):
    student.elastic_net_update.given(17.0, 5.0, 4.0, 0.25).returns((17 - 1) / (5 + 3), atol=ROOM)
    student.elastic_net_update.given(-11.0, 2.0, 4.0, 0.75).returns((-11 + 3) / (2 + 1), atol=ROOM)
    student.elastic_net_update.given(0.5, 2.0, 4.0, 0.25).returns(0.0, atol=ROOM)


@pytest.mark.edge
def test_elastic_net_update_when_weights_must_be_positive(student):
    student.elastic_net_update.given(11.0, 2.0, 4.0, 0.25, positive=True).returns(2.0, atol=ROOM)
    student.elastic_net_update.given(-11.0, 2.0, 4.0, 0.25, positive=True).returns(0.0, atol=ROOM)


@pytest.mark.edge
def test_elastic_net_update_with_one_penalty_or_a_column_of_zeros(student):
    for c, s, l1_ratio, expected in [(-9.0, 2.0, 0, -1.5), (9.0, 2.0, 1, 2.5), (0.0, 0.0, 1, 0.0)]:
        student.elastic_net_update.given(c, s, 4.0, l1_ratio).returns(expected, atol=ROOM)


@pytest.mark.edge
def test_elastic_net_update_for_a_column_of_small_values(student):
    student.elastic_net_update.given(3.0, 0.00005, 1.0, 1.0).returns(40_000, **ROUGHLY)


def test_sweep_uses_each_new_weight_at_once(student):
    student.sweep.given(X, y, np.zeros(2), 1.0).returns([2.0, 1.0], atol=ROOM)
    student.sweep.given(TABLE, TARGETS, np.array([1.0, -2.0, 0.5]), 0.2).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_sweep_of_the_elastic_net_with_positive_weights(student):
    # The first pull is 5. With the second column turned round, the second pull is negative.
    student.sweep.given(X * [1, -1], y, np.zeros(2), 2.0, l1_ratio=0.5, positive=True).returns(
        [4 / 3, 0.0], atol=ROOM
    )


@pytest.mark.edge
def test_sweep_of_whole_numbers_with_a_column_of_zeros(student):
    rows = np.array([[2, 0, 1], [0, 0, 1], [-2, 0, -1], [0, 0, -1]])
    student.sweep.given(rows, y.astype(int), np.array([2, 3, 1]), 1.0).returns(
        [1.5, 0.0, 1.5], atol=ROOM
    )


@pytest.mark.edge
def test_sweep_from_zero_on_a_column_of_small_values(student):
    student.sweep.given(np.array([[0.008]]), np.array([200.0]), np.zeros(1), 0.32).returns(
        [20_000], **ROUGHLY
    )


@pytest.mark.edge
def test_sweep_sets_weak_weights_of_either_sign_to_zero(student):
    student.sweep.given(np.eye(3), np.array([1.0, -2.0, 7.0]), np.ones(3), 1.0).returns(
        [0.0, 0.0, 4.0], atol=ROOM
    )


def test_fit_of_the_lasso(student):
    student.fit.given(weather, sales, 1.0).returns(model(1.0, 2.0), atol=SOLVER_ERROR)
    student.fit.given(TABLE, TARGETS, 0.3).matches_reference(atol=SOLVER_ERROR)


@pytest.mark.edge
def test_fit_of_the_elastic_net(student):
    student.fit.given(TABLE, TARGETS, 0.6, l1_ratio=0.25).matches_reference(atol=SOLVER_ERROR)


@pytest.mark.edge
def test_fit_when_weights_must_be_positive(student):
    student.fit.given(TABLE, TARGETS, 0.1, positive=True).matches_reference(atol=SOLVER_ERROR)


@pytest.mark.edge
def test_fit_makes_max_iter_sweeps_from_zeros_or_from_w_start(student):
    student.fit.given(weather, sales, 1.0, max_iter=2).returns(model(1.5, 1.5), atol=ROOM)
    student.fit.given(weather, sales, 1.0, w_start=np.array([1.5, 4 / 3]), max_iter=1).returns(
        model(4 / 3, 5 / 3), atol=ROOM
    )


@pytest.mark.edge
def test_fit_goes_on_from_your_own_sweep(student):
    w = student.sweep.own_result(X, y, np.zeros(2), 1.0)
    student.fit.given(weather, sales, 1.0, w_start=w, max_iter=1).returns(
        model(1.5, 1.5), atol=ROOM
    )


@pytest.mark.edge
def test_fit_stops_once_every_weight_moves_by_less_than_tol(student):
    # The largest moves are 2, 0.5 and 0.25.
    student.fit.given(weather, sales, 1.0, tol=0.3).returns(model(1.25, 1.75), atol=ROOM)
    # On this table the second sweep's largest move is 0.226, up or down with the sign of y.
    for sign, tol in [(1, 0.233), (1, 0.219), (-1, 0.219)]:
        student.fit.given(TABLE, sign * TARGETS, 0.1, tol=tol).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_of_whole_numbers_with_a_constant_column(student):
    rows = np.array([[1, 4], [2, 4]])
    student.fit.given(rows, np.array([2, 5]), 0.125).returns(([2.5, 0.0], -0.25), atol=SOLVER_ERROR)


@pytest.mark.edge
def test_fit_keeps_small_weights(student):
    student.fit.given(weather, sales / 50_000, 1 / 50_000, max_iter=2).returns(
        ([3e-5, 3e-5], 2.2e-4), **ROUGHLY
    )


def test_alpha_max_is_the_strongest_pull_of_either_sign(student):
    student.alpha_max.given(weather, sales).returns(5.0, atol=ROOM)
    student.alpha_max.given(weather, -sales / 3).returns(5 / 3, atol=ROOM)
    student.alpha_max.given(TABLE, TARGETS).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_alpha_max_of_one_column_of_whole_numbers(student):
    student.alpha_max.given(np.array([[1], [2]]), np.array([2, 5])).returns(0.75, atol=ROOM)


def test_lasso_path_has_a_row_for_each_alpha(student):
    expected = np.array([[0.0, 0.0], [0.5, 0.0], [1.0, 1.0]])
    student.lasso_path.given(weather, sales, np.array([6.0, 4.0, 2.0])).returns(
        expected, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_lasso_path_starts_each_fit_from_the_one_before(student):
    expected = np.array([[1.5, 0.5], [1.75, 1.25]])
    student.lasso_path.given(weather, sales, np.array([2, 1]), max_iter=1).returns(
        expected, atol=ROOM
    )
    student.lasso_path.given(
        TABLE, TARGETS, np.array([0.3, 0.1, 0.5]), max_iter=1
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_lasso_path_of_whole_numbers_with_a_constant_column(student):
    rows = np.array([[1, 4], [2, 4]])
    student.lasso_path.given(rows, np.array([2, 5]), np.array([0.25, 0.125])).returns(
        [[2.0, 0.0], [2.5, 0.0]], atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import ElasticNet
    from sklearn.preprocessing import scale

    patients, progress = load_diabetes(return_X_y=True)
    patients, progress = scale(patients[:50]), progress[:50]
    for l1_ratio in (1.0, 0.5):
        library = ElasticNet(alpha=8, l1_ratio=l1_ratio, tol=1e-12).fit(patients, progress)
        student.fit.given(patients, progress, 8, l1_ratio=l1_ratio).returns(
            (library.coef_, library.intercept_), rtol=1e-4, atol=SOLVER_ERROR
        )
