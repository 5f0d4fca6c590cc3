"""The checks that you can run yourself: `pytest exercises/05_overfitting`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tolerances import ROOM, ROUGHLY
from exercises.shared.validation import least_squares, sorted_columns

X = np.array([[1.0], [5.0], [9.0], [17.0], [2.0]])
y = np.array([0.0, 2.0, 7.0, 3.0, 4.0])

TABLE = np.array([[1.0, 4.0], [-2.0, 1.0], [3.0, 0.5], [0.0, 2.0], [2.5, -1.0], [-1.0, 3.0]]) / 3
TARGETS = np.array([1.0, 2.0, 5.0, 3.0, 4.0, 0.0])
RARE_FLAG = np.array([[1.0], [0.0], [0.0], [0.0]])


def mean_plus_features(X_train, y_train, X_test):
    """A poor learner, but one that you can follow on paper, and that notices any scaling."""
    return np.mean(y_train) + np.sum(X_test, axis=1)


def weigh_by_nearness(X_train, y_train, X_test):
    """A mean of the targets, in which nearer rows count for more. It notices any scaling."""
    gaps = np.asarray(X_test)[:, None] - np.asarray(X_train)
    weights = 1 / (1 + np.sum(gaps**2, axis=2))
    return weights @ y_train / weights.sum(axis=1)


def test_train_test_split_that_comes_out_even(student):
    student.train_test_split.given(X[:4], y[:4], np.array([2, 0, 3, 1]), 0.75).returns(
        ([[5]], [[9], [1], [17]], [2], [7, 0, 3])
    )
    student.train_test_split.given(TABLE[:4], y[:4], np.array([1, 3, 0, 2])).matches_reference()


@pytest.mark.edge
def test_train_test_split_rounds_the_test_set_up(student):
    # A quarter of 5 is 1.25, so there are 2 test rows. Even 2% of 5 makes one.
    student.train_test_split.given(X, y, np.array([3, 0, 4, 1, 2])).returns(
        ([[2], [5], [9]], [[17], [1]], [4, 2, 7], [3, 0])
    )
    student.train_test_split.given(X, y, np.array([3, 0, 4, 1, 2]), 0.02).matches_reference()


def test_k_fold_into_equal_folds(student):
    student.k_fold.given(6, 3).returns(
        [([2, 3, 4, 5], [0, 1]), ([0, 1, 4, 5], [2, 3]), ([0, 1, 2, 3], [4, 5])]
    )


@pytest.mark.edge
def test_k_fold_gives_the_spare_rows_to_the_first_folds(student):
    student.k_fold.given(5, 3).returns(
        [([2, 3, 4], [0, 1]), ([0, 1, 4], [2, 3]), ([0, 1, 2, 3], [4])]
    )
    student.k_fold.given(10, 4).matches_reference()


@pytest.mark.edge
def test_k_fold_with_one_row_in_each_fold(student):
    student.k_fold.given(3, 3).returns([([1, 2], [0]), ([0, 2], [1]), ([0, 1], [2])])


def test_polynomial_features_of_one_feature(student):
    student.polynomial_features.given(np.array([[2.0], [-1 / 3]]), 4).returns(
        [[2.0, 4.0, 8.0, 16.0], [-1 / 3, 1 / 9, -1 / 27, 1 / 81]], up_to=sorted_columns
    )


@pytest.mark.edge
def test_polynomial_features_of_two_features(student):
    # a, b, a², ab, b²
    student.polynomial_features.given(np.array([[2.0, 3.0], [0.5, -1.0]]), 2).returns(
        [[2, 3, 4, 6, 9], [0.5, -1, 0.25, -0.5, 1]], up_to=sorted_columns
    )


@pytest.mark.edge
def test_polynomial_features_of_three_features(student):
    student.polynomial_features.given(
        np.array([[2.0, 3.0, 5.0], [1.0, -1.0, 0.5]]), 4
    ).matches_reference(up_to=sorted_columns)


@pytest.mark.edge
def test_polynomial_features_of_degree_one_and_of_a_single_row(student):
    student.polynomial_features.given(TABLE[:3], 1).returns(TABLE[:3], up_to=sorted_columns)
    # a, b, a², ab, b², a³, a²b, ab², b³
    student.polynomial_features.given(np.array([[2, 3]]), 3).returns(
        [[2, 3, 4, 6, 9, 8, 12, 18, 27]], up_to=sorted_columns
    )


def test_scale_by_train_ignores_the_test_rows(student):
    # The training rows have a mean of 3 and a standard deviation of 2.
    student.scale_by_train.given(X[:2], X[2:]).returns(([[-1], [1]], [[3], [7], [-0.5]]), atol=ROOM)
    student.scale_by_train.given(TABLE[:3], TABLE[3:]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_scale_by_train_with_a_column_that_is_constant_in_training(student):
    student.scale_by_train.given(
        np.array([[0.0, 4.0], [6.0, 4.0]]), np.array([[9.0, 6.0]])
    ).returns(([[-1, 0], [1, 0]], [[2, 2]]), atol=ROOM)


@pytest.mark.edge
def test_scale_by_train_with_a_constant_column_whose_mean_is_rounded(student):
    # In floats, the mean of these is 0.10000000000000002, so their deviation is not quite 0.
    student.scale_by_train.given(np.array([[0.1], [0.1], [0.1]]), np.array([[2.1]])).returns(
        ([[0], [0], [0]], [[2]]), atol=ROOM
    )


@pytest.mark.edge
def test_scale_by_train_of_whole_numbers_with_one_test_row(student):
    student.scale_by_train.given(np.array([[1], [1], [1], [1], [2]]), np.array([[3]])).returns(
        ([[-0.5], [-0.5], [-0.5], [-0.5], [2]], [[4.5]]), atol=ROOM
    )


@pytest.mark.edge
def test_scale_by_train_with_a_small_spread_and_a_far_test_row(student):
    student.scale_by_train.given(np.array([[0.0], [0.001]]), np.array([[0.2]])).returns(
        ([[-1], [1]], [[399]]), **ROUGHLY
    )


def test_holdout_error_that_you_can_work_out_on_paper(student):
    # The test rows are scaled to 3 and 7, so the learner predicts 4 and 8.
    student.holdout_error.given(mean_plus_features, X[:2], X[2:4], y[:2], y[2:4]).returns(
        17.0, atol=ROOM
    )


def test_holdout_error_of_several_test_rows(student):
    student.holdout_error.given(
        weigh_by_nearness, TABLE[:3], TABLE[3:], TARGETS[:3], TARGETS[3:]
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_holdout_error_of_whole_numbers_with_one_test_row(student):
    # The 4 is scaled to 0.5, so the learner predicts 1.5.
    student.holdout_error.given(
        mean_plus_features, np.array([[1], [5]]), np.array([[4]]), np.array([0, 2]), np.array([3])
    ).returns(2.25, atol=ROOM)


@pytest.mark.edge
def test_holdout_error_of_your_own_split(student):
    parts = student.train_test_split.own_result(X[:4], y[:4], np.array([2, 3, 0, 1]), 0.5)
    student.holdout_error.given(mean_plus_features, parts[0], parts[1], parts[2], parts[3]).returns(
        17.0, atol=ROOM
    )


@pytest.mark.edge
def test_holdout_error_with_a_column_that_is_constant_in_training(student):
    student.holdout_error.given(
        mean_plus_features, RARE_FLAG[1:], RARE_FLAG[:1], y[1:4], y[:1]
    ).returns(25.0, atol=ROOM)


def test_cross_val_errors_of_equal_folds(student):
    # The first fold is scaled to -3 and -2, and predicted as 2 and 3. The second is as above.
    student.cross_val_errors.given(mean_plus_features, X[:4], y[:4], k=2).returns(
        [2.5, 17.0], atol=ROOM
    )
    student.cross_val_errors.given(weigh_by_nearness, TABLE, TARGETS, k=3).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_cross_val_errors_with_five_unequal_folds_by_default(student):
    student.cross_val_errors.given(
        mean_plus_features, np.arange(7.0)[:, None], np.arange(7.0) ** 2
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_cross_val_errors_with_one_row_in_each_fold(student):
    student.cross_val_errors.given(mean_plus_features, TABLE[:3], y[:3], k=3).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_cross_val_errors_with_a_column_that_is_constant_in_training(student):
    student.cross_val_errors.given(mean_plus_features, RARE_FLAG, y[:4], k=2).matches_reference(
        atol=ROOM
    )


def test_validation_curve_has_a_row_for_each_degree(student):
    student.validation_curve.given(
        weigh_by_nearness, TABLE[:, :1], TARGETS, [1, 4, 2], k=2
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_validation_curve_of_two_features_with_five_folds_by_default(student):
    student.validation_curve.given(mean_plus_features, TABLE, TARGETS, [3]).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_validation_curve_with_a_column_that_is_constant_in_training(student):
    student.validation_curve.given(
        mean_plus_features, RARE_FLAG, y[:4], [1], k=2
    ).matches_reference(atol=ROOM)


def test_choose_degree_with_the_lowest_mean(student):
    errors = np.array([[9.0, 7.0, 8.0], [6.0, 6.0, 3.0], [1.0, 2.0, 15.0], [5.5, 5.5, 5.5]])
    student.choose_degree.given([2, 4, 6, 8], errors).returns(4)
    student.choose_degree.given([3, 5], np.array([[1.0, 3.0], [4.0, 2.0]])).returns(3)
    student.choose_degree.given([3, 5, 7], np.array([[9.0, 8.0], [4.0, 3.0], [1.0, 5.0]])).returns(
        7
    )


@pytest.mark.edge
def test_choose_degree_within_one_standard_error(student):
    # The means are 15, 13.5, 12.5, 11.8, 11, 10 and 10.5. The best row's s is √8: the limit is 12.
    errors = np.array([[5, 25], [13, 14], [12, 13], [11.8, 11.8], [11, 11], [8, 12], [10, 11]])
    student.choose_degree.given([1, 2, 3, 4, 5, 6, 7], errors, one_se=True).returns(4)
    # Here the best row has s = 2 and k is 4, so the limit is 11.
    errors = np.array([[11.05] * 4, [10.95] * 4, [10.7] * 4, [13, 9, 9, 9]])
    student.choose_degree.given([2, 4, 6, 8], errors, one_se=True).returns(4)


@pytest.mark.edge
def test_choose_degree_with_a_clear_winner_among_large_errors(student):
    errors = 1e7 * np.array([[9.0, 8.0], [4.0, 5.0], [4.5, 5.0]])
    student.choose_degree.given([2, 4, 6], errors).returns(4)
    student.choose_degree.given([2, 4, 6], errors, one_se=True).returns(4)


@pytest.mark.edge
def test_choose_degree_prefers_the_lower_in_a_tie(student):
    errors = np.array([[9, 7], [5, 5], [5, 5], [6, 6]])
    student.choose_degree.given([2, 4, 6, 8], errors).returns(4)
    student.choose_degree.given([2, 4, 6, 8], errors, one_se=True).returns(4)


@pytest.mark.edge
def test_choose_degree_looks_past_a_rise(student):
    errors = np.array([[0.010001, 0.010001], [0.03, 0.03], [0.02, 0.02], [0.008, 0.012]])
    student.choose_degree.given([1, 2, 3, 4], errors).returns(4)
    student.choose_degree.given([1, 2, 3, 4], errors, one_se=True).returns(1)


@pytest.mark.edge
def test_choose_degree_from_your_own_validation_curve(student):
    x = np.array([-2.0, 0.0, 1.0, -1.0, 0.5, 2.0])
    errors = student.validation_curve.own_result(weigh_by_nearness, x[:, None], x**2, [1, 2], k=2)
    student.choose_degree.given([1, 2], errors).returns(2)


@pytest.mark.edge
def test_validation_curve_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures, StandardScaler

    patients, progress = load_diabetes(return_X_y=True)
    body = 20 * patients[:, 2:4]

    def errors(degree):
        features = PolynomialFeatures(degree, include_bias=False)
        model = make_pipeline(features, StandardScaler(), LinearRegression())
        return -cross_val_score(model, body, progress, cv=3, scoring="neg_mean_squared_error")

    student.validation_curve.given(least_squares, body, progress, [1, 3], k=3).returns(
        np.array([errors(1), errors(3)])
    )
