"""The checks that you can run yourself: `pytest exercises/06_ridge`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tolerances import ROOM, ROUGHLY

X = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])  # XᵀX is [[2, 1], [1, 2]],
y = np.array([1.0, 2.0, 6.0])  # and Xᵀy is (7, 8).

# The means are (2, 5) and 10. After centring, XᵀX is [[4, 0], [0, 4]] and Xᵀy is (12, 4).
square = np.array([[1.0, 4.0], [1.0, 6.0], [3.0, 4.0], [3.0, 6.0]])
heights = np.array([6.0, 8.0, 12.0, 14.0])


def test_ridge_loss_penalises_w_but_not_b(student):
    # The predictions are 4, 5 and 6.
    student.ridge_loss.given(X, y, np.array([1.0, 2.0]), 3.0, 10.0).returns(18 + 10 * (1 + 4))
    student.ridge_loss.given(
        X.T, y[:2], np.array([1.0, -2.0, 1.0]) / 3, 0.5, 2.0
    ).matches_reference()


@pytest.mark.edge
def test_ridge_loss_of_whole_numbers_with_no_penalty(student):
    student.ridge_loss.given(
        np.array([[1], [3]]), np.array([2, 3]), np.array([0.5]), 1.0, 0
    ).returns(0.5)


def test_ridge_weights_with_a_penalty(student):
    # 4 w₀ + w₁ = 7 and w₀ + 4 w₁ = 8.
    student.ridge_weights.given(X, y, 2.0).returns([4 / 3, 5 / 3], atol=ROOM)
    student.ridge_weights.given(square, heights, 3.0).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_ridge_weights_with_more_features_than_rows(student):
    student.ridge_weights.given(np.array([[1.0, 2.0]]), np.array([11.0]), 0.5).returns(
        [2.0, 4.0], atol=ROOM
    )


@pytest.mark.edge
def test_ridge_weights_of_whole_numbers_with_a_small_penalty_or_none(student):
    twins, targets = np.array([[1, 1], [2, 2]]), np.array([1, 10])
    student.ridge_weights.given(twins, targets, 0.5).returns([2.0, 2.0], atol=ROOM)
    student.ridge_weights.given(twins[:, :1], targets, 0).returns([4.2], atol=ROOM)


@pytest.mark.edge
def test_ridge_weights_of_small_values(student):
    student.ridge_weights.given(np.array([[0.006]]), np.array([120.0]), 0.0).returns(
        [20_000], **ROUGHLY
    )


def test_fit_shrinks_the_weights_and_leaves_the_intercept_free(student):
    student.fit.given(square, heights, alpha=4.0).returns(([1.5, 0.5], 4.5), atol=ROOM)
    student.fit.given(square, heights + 100, alpha=4.0).returns(([1.5, 0.5], 104.5), atol=ROOM)
    student.fit.given(X, y, alpha=2.5).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_of_whole_numbers_with_the_default_penalty_or_none(student):
    rows, targets = np.array([[1], [2]]), np.array([2, 5])
    student.fit.given(rows, targets).returns(([1.0], 2.0), atol=ROOM)
    student.fit.given(rows, targets, alpha=0).returns(([3.0], -1.0), atol=ROOM)
    student.fit.given(rows, targets, alpha=0.5).returns(([1.5], 1.25), atol=ROOM)


@pytest.mark.edge
def test_fit_with_a_repeated_column_and_a_constant_one(student):
    rows = np.array([[1.0, 1.0, 7.0], [3.0, 3.0, 7.0]])
    student.fit.given(rows, np.array([1.0, 10.0]), alpha=0.5).returns(
        ([2.0, 2.0, 0.0], -2.5), atol=ROOM
    )


@pytest.mark.edge
def test_fit_with_a_huge_penalty_predicts_the_mean(student):
    student.fit.given(square[:, :1], heights, alpha=1e6).matches_reference(atol=ROOM)


def test_vif_of_a_column_that_is_nearly_a_mixture_of_others(student):
    nearly_sum = square.sum(axis=1) + np.array([1, -1, -1, 1])
    student.vif.given(np.column_stack([square, nearly_sum])).returns([2.0, 2.0, 3.0], atol=ROOM)
    student.vif.given(
        np.array([[1, 2, 2.5], [2, 1, 4], [3, 5, 7], [4, 2, 5], [5, 4, 11]])
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_vif_has_no_ceiling(student):
    twins = np.array([[-600, -601], [-600, -599], [600, 599], [600, 601]])
    student.vif.given(twins).returns([360_001, 360_001], rtol=0.5)  # 1 - R² is 4 / 1,440,004.


@pytest.mark.edge
def test_vif_of_two_columns(student):
    student.vif.given(square).returns([1.0, 1.0], atol=ROOM)  # They are unrelated.
    student.vif.given(X).returns([4 / 3, 4 / 3], atol=ROOM)  # R² is 1/4 for both.


@pytest.mark.edge
def test_vif_of_whole_numbers_in_different_units(student):
    table = np.array([[1, 200, 30], [2, 100, 10], [3, 500, 20], [4, 200, 50], [6, 400, 30]])
    student.vif.given(table).matches_reference(atol=ROOM)


def test_ridge_path_has_a_row_for_each_alpha(student):
    weights = np.array([[2.0, 2 / 3], [1.5, 0.5], [0.75, 0.25]])
    student.ridge_path.given(square, heights, np.array([2.0, 4.0, 12.0])).returns(
        (weights, np.array([8 / 3, 4.5, 7.25])), atol=ROOM
    )


@pytest.mark.edge
def test_ridge_path_keeps_the_order_of_whole_alphas(student):
    student.ridge_path.given(
        square.astype(int), heights.astype(int), np.array([4, 0, 12, 4])
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_ridge_path_for_one_alpha_and_one_feature(student):
    student.ridge_path.given(square[:, :1], heights, np.array([4.0])).returns(
        ([[1.5]], [7.0]), atol=ROOM
    )


def test_choose_alpha_by_the_validation_rows(student):
    # The three models predict (14, 7, 10), (12, 8.5, 10) and (11, 9.25, 10).
    X_val, y_val = np.array([[3.0, 6.0], [1.0, 5.0], [2.0, 5.0]]), np.array([12.0, 8.0, 10.0])
    student.choose_alpha.given(square, heights, X_val, y_val, np.array([0.0, 4.0, 12.0])).returns(
        (4.0, np.array([4 + 1, 0 + 0.25, 1 + 1.5625]) / 3), atol=ROOM
    )
    student.choose_alpha.given(
        square, heights, X_val, y_val, np.array([0.5, 3.0])
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_choose_alpha_among_unsorted_alphas_with_large_errors(student):
    X_val, y_val = np.array([[0, 5], [2, 2], [4, 6], [5, 5]]), np.array([8, 9, 12, 13])
    alphas = np.array([10.0, 100.0, 1.0, 30.0])
    student.choose_alpha.given(
        square, 2e4 * heights, X_val, 2e4 * y_val, alphas
    ).matches_reference()


@pytest.mark.edge
def test_choose_alpha_finds_a_small_late_gain(student):
    rows, targets = square[:, :1], heights / 3
    student.choose_alpha.given(
        rows, targets, rows[:1], np.array([7 / 3]), np.array([0.012, 9.0, 0.004])
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import Ridge

    patients, progress = load_diabetes(return_X_y=True, scaled=False)
    model = Ridge(alpha=50).fit(patients, progress)
    student.fit.given(patients, progress, alpha=50).returns(
        (model.coef_, model.intercept_), atol=ROOM
    )
