from fractions import Fraction
from math import ceil

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from exercises.shared.tolerances import ROOM, ROUGHLY
from exercises.shared.validation import sorted_columns
from solutions.shared.regression import away_from_zero, hard_to_round, linear_rows, whole_rows

ALPHA = 3.0


def ridge(X_train, y_train, X_test):
    """Ridge regression for centred columns. Unlike plain least squares, it notices any scaling."""
    Z, mean = np.asarray(X_train), np.mean(y_train)
    w = np.linalg.solve(Z.T @ Z + ALPHA * np.eye(Z.shape[1]), Z.T @ (y_train - mean))
    return X_test @ w + mean


def add_up(X_train, y_train, X_test):
    """Unlike a real learner, it notices a column that is constant in training."""
    return np.mean(y_train) + np.sum(X_test, axis=1)


def rows_with_a_rare_flag(rng):
    """The second column is 0 in all but the first row."""
    X = np.column_stack([rng.uniform(2, 3, 6).cumsum(), np.arange(6) == 0])
    return X, rng.uniform(-1, 1, 6)


def library_features(X, degree):
    return PolynomialFeatures(degree, include_bias=False).fit_transform(X)


def library_folds(n, k):
    return list(KFold(k).split(np.arange(n)))


def library_scaling(X_train, X_test):
    scaler = StandardScaler().fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test)


def library_model():
    return make_pipeline(StandardScaler(), Ridge(ALPHA))


def library_errors(learner, X, y, k=5):
    return -cross_val_score(library_model(), X, y, cv=k, scoring="neg_mean_squared_error")


def library_curve(learner, X, y, degrees, k=5):
    return np.array([library_errors(learner, library_features(X, each), y, k) for each in degrees])


def expect_the_librarys_split(student, rng, n, d, *test_fraction):
    (X, y), seed = linear_rows(rng, n, d), rng.integers(2**31)
    order = np.random.RandomState(seed).permutation(n)  # The shuffle that the library will draw.
    (test_size,) = test_fraction or (0.25,)
    exact = Fraction(str(test_size)) * n
    assert np.ceil(test_size * n) == ceil(exact), "the docstring rules this case out"
    parts = train_test_split(X, y, test_size=test_size, random_state=seed)
    student.train_test_split.given(X, y, order, *test_fraction).returns(tuple(parts))


def test_train_test_split_that_comes_out_even(student, rng):
    expect_the_librarys_split(student, rng, 20, 3)
    expect_the_librarys_split(student, rng, 16, 2, 0.625)


@pytest.mark.edge
def test_train_test_split_rounds_the_test_set_up(student, rng):
    expect_the_librarys_split(student, rng, 11, 1, 0.3)
    expect_the_librarys_split(student, rng, 9, 2, 0.02)


def test_k_fold_into_equal_folds(student, rng):
    for k in (4, rng.integers(5, 9)):
        student.k_fold.given(k * rng.integers(3, 8), k).agrees_with(library_folds)


@pytest.mark.edge
def test_k_fold_gives_the_spare_rows_to_the_first_folds(student, rng):
    for k, spare in [(2, 1), (5, rng.integers(2, 4))]:
        student.k_fold.given(k * rng.integers(3, 8) + spare, k).agrees_with(library_folds)


@pytest.mark.edge
def test_k_fold_with_one_row_in_each_fold(student, rng):
    n = rng.integers(4, 9)
    student.k_fold.given(n, n).agrees_with(library_folds)


def expect_the_librarys_features(student, X, degree):
    student.polynomial_features.given(X, degree).agrees_with(library_features, up_to=sorted_columns)


def test_polynomial_features_of_one_feature(student, rng):
    expect_the_librarys_features(student, rng.normal(0, 2, (7, 1)), 5)


@pytest.mark.edge
def test_polynomial_features_of_two_features(student, rng):
    expect_the_librarys_features(student, rng.normal(0, 2, (6, 2)), 2)


@pytest.mark.edge
def test_polynomial_features_of_three_features(student, rng):
    expect_the_librarys_features(student, rng.normal(0, 2, (5, 3)), 4)


@pytest.mark.edge
def test_polynomial_features_of_degree_one_and_of_a_single_row(student, rng):
    expect_the_librarys_features(student, rng.normal(0, 2, (4, 3)), 1)
    expect_the_librarys_features(student, rng.integers(2, 6, (1, 2)), 3)


def test_scale_by_train_ignores_the_test_rows(student, rng):
    X = linear_rows(rng, 17, 3)[0] * [1, 10, 100]
    student.scale_by_train.given(X[:12], X[12:]).agrees_with(library_scaling, atol=ROOM)


@pytest.mark.edge
def test_scale_by_train_with_a_column_that_is_constant_in_training(student, rng):
    X, _ = linear_rows(rng, 11, 3)
    X[:8, 1] = rng.integers(2, 9)  # Its mean is exact, so every test for "constant" agrees.
    student.scale_by_train.given(X[:8], X[8:]).agrees_with(library_scaling, atol=ROOM)


@pytest.mark.edge
def test_scale_by_train_with_a_constant_column_whose_mean_is_rounded(student, rng):
    X = away_from_zero(rng, 10).reshape(5, 2).cumsum(axis=0)
    X[:3, 1] = 0.1 * 2.0 ** rng.integers(4)  # Doubling 0.1 keeps its rounding error.
    student.scale_by_train.given(X[:3], X[3:]).agrees_with(library_scaling, atol=ROOM)


@pytest.mark.edge
def test_scale_by_train_of_whole_numbers_with_one_test_row(student, rng):
    X, _ = whole_rows(rng, 7, 2)
    student.scale_by_train.given(X, rng.integers(6, 9, (1, 2))).agrees_with(
        library_scaling, atol=ROOM
    )


@pytest.mark.edge
def test_scale_by_train_with_a_small_spread_and_a_far_test_row(student, rng):
    X = rng.uniform(4e-4, 8e-4) * np.array([[1], [-1], [500]])
    student.scale_by_train.given(X[:2], X[2:]).returns(([[1], [-1]], [[500]]), **ROUGHLY)


def library_holdout(X, y):
    return mean_squared_error(y[:5], library_model().fit(X[5:], y[5:]).predict(X[:5]))


def test_holdout_error_of_several_test_rows(student, rng):
    for shape in [(14, 1), (20, 3)]:
        X, y = hard_to_round(library_holdout, lambda shape=shape: linear_rows(rng, *shape))
        student.holdout_error.given(ridge, X[5:], X[:5], y[5:], y[:5]).returns(
            library_holdout(X, y), atol=ROOM
        )


@pytest.mark.edge
def test_holdout_error_of_whole_numbers_with_one_test_row(student, rng):
    X, y = whole_rows(rng, 9, 2)
    student.holdout_error.given(ridge, X[1:], X[:1], y[1:], y[:1]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_holdout_error_of_your_own_split(student, rng):
    parts = student.train_test_split.own_result(*linear_rows(rng, 8, 1), rng.permutation(8))
    student.holdout_error.given(ridge, parts[0], parts[1], parts[2], parts[3]).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_holdout_error_with_a_column_that_is_constant_in_training(student, rng):
    X, y = rows_with_a_rare_flag(rng)
    student.holdout_error.given(add_up, X[2:], X[:2], y[2:], y[:2]).matches_reference(atol=ROOM)


def test_cross_val_errors_of_equal_folds(student, rng):
    X, y = hard_to_round(
        lambda X, y: library_errors(ridge, X, y, 3)[0], lambda: linear_rows(rng, 18, 3)
    )
    student.cross_val_errors.given(ridge, X, y, k=3).agrees_with(library_errors, atol=ROOM)


@pytest.mark.edge
def test_cross_val_errors_with_five_unequal_folds_by_default(student, rng):
    student.cross_val_errors.given(ridge, *linear_rows(rng, 17, 1)).agrees_with(
        library_errors, atol=ROOM
    )


@pytest.mark.edge
def test_cross_val_errors_with_one_row_in_each_fold(student, rng):
    # Two training rows that nearly agree would magnify a harmless epsilon in the scale.
    X, y = rng.uniform(2, 3, (3, 2)).cumsum(axis=0), rng.uniform(-1, 1, 3)
    student.cross_val_errors.given(ridge, X, y, k=3).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_cross_val_errors_with_a_column_that_is_constant_in_training(student, rng):
    student.cross_val_errors.given(add_up, *rows_with_a_rare_flag(rng), k=2).matches_reference(
        atol=ROOM
    )


def test_validation_curve_has_a_row_for_each_degree(student, rng):
    X, y = hard_to_round(
        lambda X, y: library_errors(ridge, X, y, 2)[0], lambda: linear_rows(rng, 16, 1)
    )
    student.validation_curve.given(ridge, X, y, [1, 4, 2], k=2).agrees_with(
        library_curve, atol=ROOM
    )


@pytest.mark.edge
def test_validation_curve_of_two_features_with_five_folds_by_default(student, rng):
    student.validation_curve.given(ridge, *linear_rows(rng, 22, 2), [3]).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_validation_curve_with_a_column_that_is_constant_in_training(student, rng):
    student.validation_curve.given(add_up, *rows_with_a_rare_flag(rng), [1], k=2).matches_reference(
        atol=ROOM
    )


def curve(rng, gaps):
    """Degrees, and errors whose means lie these many standard errors above the best row's.

    The other rows are skewed and spread more widely, so only their means put them in this order.
    """
    degrees = sorted(rng.choice(np.arange(4, 40), len(gaps), replace=False).tolist())
    unit = rng.uniform(0.1, 1)
    swing = np.array([3, -1, -1, -1])  # Its mean is 0 and its standard error is 1.
    rows = [20 + gap + rng.permutation(swing) * (3 if gap else 1) for gap in gaps]
    return degrees, unit * np.array(rows)


def test_choose_degree_with_the_lowest_mean(student, rng):
    for gaps in ([5, 0.5, 0, 2, 7], [0, 1, 3], [9, 6, 4, 2, 0.3, 0]):
        degrees, errors = curve(rng, gaps)
        student.choose_degree.given(degrees, errors).returns(degrees[gaps.index(0)])


@pytest.mark.edge
def test_choose_degree_within_one_standard_error(student, rng):
    degrees, errors = curve(rng, [6, 2.5, 1.5, 1.05, 0.95, 0.7, 0.3, 0, 0.2, 2])
    student.choose_degree.given(degrees, errors, one_se=True).returns(degrees[4])


@pytest.mark.edge
def test_choose_degree_with_a_clear_winner_among_large_errors(student, rng):
    degrees, errors = curve(rng, [7, 4, 0, 0.5, 5])
    for one_se in (False, True):
        student.choose_degree.given(degrees, 1e7 * errors, one_se=one_se).returns(degrees[2])


@pytest.mark.edge
def test_choose_degree_prefers_the_lower_in_a_tie(student, rng):
    degrees, _ = curve(rng, range(4))
    errors = np.outer([3, 1, 1, 2], np.full(4, rng.integers(1, 9)))
    for one_se in (False, True):
        student.choose_degree.given(degrees, errors, one_se=one_se).returns(degrees[1])


@pytest.mark.edge
def test_choose_degree_looks_past_a_rise(student, rng):
    degrees, errors = curve(rng, [0.002, 5, 3, 0])
    student.choose_degree.given(degrees, errors / errors.mean() / 100).returns(degrees[3])
    student.choose_degree.given(degrees, errors, one_se=True).returns(degrees[0])


@pytest.mark.edge
def test_choose_degree_from_your_own_validation_curve(student, rng):
    x = rng.uniform(0.9, 1.1, 8) * np.tile([-3, -1, 1, 3], 2)
    errors = student.validation_curve.own_result(ridge, x[:, None], x**2, [1, 2], k=2)
    student.choose_degree.given([1, 2], errors).returns(2)
