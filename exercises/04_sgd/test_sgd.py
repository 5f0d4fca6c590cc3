"""The checks that you can run yourself: `pytest exercises/04_sgd`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from grader.checks import require, require_close

X = np.array([[1.0, 0.0], [0.0, 2.0], [1.0, 1.0]])
y = np.array([4.0, -2.0, 2.0])
w = np.array([2.0, -1.0])
ORDERS = np.array([[2, 0, 1], [1, 0, 2]])


def test_row_step_on_one_row(student):
    # The prediction is 5, so the error is 2.
    student.row_step.given(np.array([3.0, 2.0]), 3.0, w, 1.0, 0.1).returns(([1.4, -1.4], 0.8))
    student.row_step.given(np.array([1.0, -2.0]), 6.0, w, -2.0, 1 / 7).matches_reference()


@pytest.mark.edge
def test_row_step_on_one_whole_number(student):
    student.row_step.given(np.array([3]), 5, np.array([2]), 1, 0.1).returns(([1.4], 0.8))
    student.row_step.given(np.array([3]), 20_007, np.array([2]), 1, 0.1).returns(([6002], 2001))


def test_shuffled_batches_that_come_out_even(student):
    rows, targets = np.arange(6.0).reshape(6, 1) / 3, np.arange(10.0, 16.0)
    student.shuffled_batches.given(
        rows, targets, np.array([3, 0, 5, 1, 2, 4]), 2
    ).matches_reference()


@pytest.mark.edge
def test_shuffled_batches_end_with_a_short_one(student):
    rows, targets = np.arange(5.0).reshape(5, 1), np.arange(10.0, 15.0)
    student.shuffled_batches.given(rows, targets, np.array([2, 4, 0, 3, 1]), 2).returns(
        [([[2], [4]], [12, 14]), ([[0], [3]], [10, 13]), ([[1]], [11])]
    )
    student.shuffled_batches.given(rows, targets, np.array([1, 0, 4, 2, 3]), 4).returns(
        [([[1], [0], [4], [2]], [11, 10, 14, 12]), ([[3]], [13])]
    )


@pytest.mark.edge
def test_shuffled_batches_of_one_row_or_of_all(student):
    student.shuffled_batches.given(X, y, np.array([2, 0, 1]), 1).returns(
        [([[1, 1]], [2]), ([[1, 0]], [4]), ([[0, 2]], [-2])]
    )
    student.shuffled_batches.given(X[:, :1], y, np.array([2, 0, 1]), 5).returns(
        [([[1], [1], [0]], [2, 4, -2])]
    )


def test_scheduled_rate_constant_and_invscaling(student):
    student.scheduled_rate.given("constant", 81, 0.5, 0.1).returns(0.5)
    student.scheduled_rate.given("invscaling", 1, 0.5, 0.1).returns(0.5)
    student.scheduled_rate.given("invscaling", 81, 0.5, 0.1).returns(0.5 / 3)  # 81 is 3⁴.


@pytest.mark.edge
def test_scheduled_rate_optimal(student):
    # With alpha = 1/16, t0 is 8.
    student.scheduled_rate.given("optimal", 41, 0.6, 1 / 16).returns(1 / 3)
    student.scheduled_rate.given("optimal", 1, 0.6, 1 / 16).returns(2.0)


@pytest.mark.edge
def test_scheduled_rate_without_a_penalty(student):
    student.scheduled_rate.given("constant", 16, 0.6, 0.0).returns(0.6)
    student.scheduled_rate.given("invscaling", 16, 0.6, 0.0).returns(0.3)


@pytest.mark.edge
def test_scheduled_rate_has_no_floor_or_ceiling(student):
    student.scheduled_rate.given("invscaling", 100**4, 1e-5, 0.0).returns(1e-7)
    student.scheduled_rate.given("optimal", 1, 0.1, 20**-4).returns(20, rtol=1e-3)


def test_adaptive_rate_is_cut_after_five_stalled_epochs(student):
    student.adaptive_rate.given([9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0], 1 / 3, 0.5).returns(1 / 3)
    student.adaptive_rate.given([9.0, 7.0] + [7.5] * 4, 1.0, 0.5).returns(1.0)
    student.adaptive_rate.given([9.0, 7.0] + [7.5] * 5, 1.0, 0.5).returns(0.2)


@pytest.mark.edge
def test_adaptive_rate_counts_afresh_after_a_cut_and_after_progress(student):
    student.adaptive_rate.given([7.0] + [8.0] * 5, 1.0, 0.5, patience=2).returns(0.04)
    student.adaptive_rate.given([7.0] + [8.0] * 6, 1.0, 0.5, patience=2).returns(0.008)
    student.adaptive_rate.given([7.0, 8.0, 3.0, 4.0], 1.0, 0.5, patience=2).returns(1.0)


@pytest.mark.edge
def test_adaptive_rate_compares_with_the_best_epoch_of_all(student):
    student.adaptive_rate.given([3.0, 9.0, 7.0, 6.0, 5.0], 1.0, 0.5, patience=2).returns(0.04)


@pytest.mark.edge
def test_adaptive_rate_when_the_gains_are_small(student):
    student.adaptive_rate.given([7.0, 6.9, 6.8], 1.0, 0.5, patience=2).returns(0.2)
    # The 6.6 stalls, and is the best all the same.
    student.adaptive_rate.given([7.0, 6.6, 6.2], 1.0, 0.5, patience=2).returns(0.2)
    # A gain of exactly tol is no stall.
    student.adaptive_rate.given([7.0, 6.5, 6.0], 1.0, 0.5, patience=2).returns(1.0)


@pytest.mark.edge
def test_adaptive_rate_before_the_second_epoch(student):
    student.adaptive_rate.given([], 1.0, 0.5).returns(1.0)
    student.adaptive_rate.given([5e7], 1.0, 0.5, patience=1).returns(1.0)


@pytest.mark.edge
def test_adaptive_rate_has_no_floor(student):
    student.adaptive_rate.given([7.0] + [8.0] * 10, 1.0, 0.5, patience=1).returns(1 / 5**10)


def test_shrink_l2_scales_every_weight(student):
    student.shrink_l2.given(np.array([5.0, -1.0, 1 / 3]), 0.1, 2.0).returns([4.0, -0.8, 0.8 / 3])


@pytest.mark.edge
def test_shrink_l2_of_whole_numbers_under_any_penalty(student):
    student.shrink_l2.given(np.array([2, -1]), 0.5, 0.0).returns([2.0, -1.0])
    student.shrink_l2.given(np.array([2, -1]), 0.5, 0.5).returns([1.5, -0.75])
    student.shrink_l2.given(np.array([2, -1]), 0.5, 3.0).returns([0.0, 0.0])


def test_shrink_l1_moves_large_weights_and_stops_small_ones_at_zero(student):
    student.shrink_l1.given(np.array([5.0, -1.0, 0.15, -0.05, 1 / 3]), 0.1, 2.0).returns(
        [4.8, -0.8, 0.0, 0.0, 1 / 3 - 0.2]
    )


@pytest.mark.edge
def test_shrink_l1_of_whole_numbers_and_under_no_penalty(student):
    student.shrink_l1.given(np.array([5, -1, 0]), 0.1, 2.0).returns([4.8, -0.8, 0.0])
    student.shrink_l1.given(np.array([5, -1, 0]), 0.1, 0.0).returns([5.0, -1.0, 0.0])


def test_batch_step_without_a_penalty(student):
    # With b = 2, the errors are 0, 2 and 1, so Xᵀe is (1, 5).
    student.batch_step.given(X, y, w, 2.0, 0.3).returns(([1.9, -1.5], 1.7))
    student.batch_step.given(X.T, y[:2], np.array([1.0, 2.0, -1.0]), 0.5, 1 / 7).matches_reference()


@pytest.mark.edge
def test_batch_step_on_one_row_under_each_penalty(student):
    # The error is 1, so the step alone would take 0.1 from each weight and from b.
    row = X[2:], y[2:], w, 2.0, 0.1
    student.batch_step.given(*row, alpha=2.0, l1_ratio=0.0).returns(([1.5, -0.9], 1.9))
    student.batch_step.given(*row, alpha=2.0, l1_ratio=1.0).returns(([1.7, -0.9], 1.9))
    student.batch_step.given(*row, alpha=4.0, l1_ratio=0.25).returns(([1.2, -0.7], 1.9))


@pytest.mark.edge
def test_batch_step_with_an_elastic_net_penalty_from_whole_numbers(student):
    student.batch_step.given(
        X.astype(int), y.astype(int), np.array([2, 0]), 2, 0.1, alpha=3.0, l1_ratio=0.7
    ).matches_reference()


@pytest.mark.edge
def test_batch_step_with_large_errors(student):
    student.batch_step.given(X[:, :1], 30_000 * y, np.zeros(1), 0.0, 0.1).returns(([6000], 4000))


@pytest.mark.edge
def test_batch_step_with_a_penalty_that_reaches_zero(student):
    student.batch_step.given(X, y, w, 2.0, 0.3, 6.0, 1.0).returns(([0.1, 0.0], 1.7))
    student.batch_step.given(X, y, w, 2.0, 0.3, 6.0).returns(([-0.1, -0.5], 1.7))


def test_fit_for_one_epoch_of_single_rows(student):
    # The errors are -2, -2 and 6.
    student.fit.given(X, y, ORDERS[:1], schedule="constant", eta0=0.5).returns(
        ([2.0, -5.0], -1.0, [22 / 3])
    )


def test_fit_on_single_rows_with_the_default_settings(student):
    student.fit.given(X, y, ORDERS).matches_reference()


@pytest.mark.edge
def test_fit_in_batches_of_which_the_last_is_short(student):
    student.fit.given(X, y, ORDERS, batch_size=2, eta0=0.1).matches_reference()


@pytest.mark.edge
def test_fit_on_whole_numbers_with_an_elastic_net_penalty(student):
    student.fit.given(
        X.astype(int), y.astype(int), ORDERS, 3, "constant", 0.1, alpha=0.5, l1_ratio=0.2
    ).matches_reference()


@pytest.mark.edge
def test_fit_with_the_optimal_rate(student):
    student.fit.given(X / 2, y, ORDERS, schedule="optimal", alpha=0.8).matches_reference()


@pytest.mark.edge
def test_fit_with_the_adaptive_rate(student):
    orders = np.tile([0, 1, 2], (13, 1))
    student.fit.given(X, y, orders, schedule="adaptive", tol=2.0).matches_reference()


@pytest.mark.edge
def test_fit_never_stops_early(student):
    row, orders = np.ones((1, 1)), np.zeros((7, 1), dtype=int)
    student.fit.given(row, np.zeros(1), orders).returns(([0.0], 0.0, np.zeros(7)))
    # Each step overshoots, and the loss keeps rising.
    student.fit.given(row, np.ones(1), orders, schedule="constant", eta0=2.5).matches_reference()


@pytest.mark.edge
def test_fit_with_a_penalty_that_reaches_zero(student):
    for alpha, l1_ratio in [(3.0, 1.0), (30.0, 0.0)]:
        student.fit.given(X, y, ORDERS, 1, "constant", 0.1, alpha, l1_ratio).matches_reference()


@pytest.mark.edge
def test_fit_with_the_adaptive_rate_and_a_bumpy_loss(student):
    rows, targets = np.array([[2.0], [2.0], [-2.0]]), np.array([0.0, 7.0, 2.0])
    orders = (np.arange(3) + np.arange(20)[:, None] ** 2 // 2) % 3
    student.fit.given(rows, targets, orders, 1, "adaptive", 0.2, tol=0.25).matches_reference()


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import SGDRegressor
    from sklearn.preprocessing import scale

    patients, progress = load_diabetes(return_X_y=True)
    patients, progress = scale(patients[:50, :4]), progress[:50]
    model = SGDRegressor(alpha=0.1, max_iter=3, shuffle=False, tol=None).fit(patients, progress)

    def is_the_same_model(result, *arguments, **settings):
        require(len(result) == 3, "the result should have three parts: w, b and losses")
        require_close(result[0], model.coef_, "w")
        require_close(result[1], model.intercept_[0], "b")

    in_order = np.tile(np.arange(50), (3, 1))
    student.fit.given(patients, progress, in_order, alpha=0.1).satisfies(is_the_same_model)
