import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score

from exercises.shared.tolerances import ROOM, ROUGHLY
from solutions.shared.regression import (
    away_from_zero,
    hard_to_round,
    linear_model,
    linear_rows,
    whole_rows,
)


def truth_and_guess(rng, n):
    """Predictions that are near the truth, but biased."""
    y = rng.normal(away_from_zero(rng), 3, n)
    return y, y + rng.normal(away_from_zero(rng) / 2, 0.8, n)


def good_guess(rng, n):
    """Predictions whose R² is well above 0."""
    while r2_score(*(pair := truth_and_guess(rng, n))) < 0.3:
        pass
    return pair


def points(rows):
    X, y = rows
    return X[:, 0], y


def library_fit(X, y, fit_intercept=True):
    model = LinearRegression(fit_intercept=fit_intercept).fit(X, y)
    return model.coef_, model.intercept_


def library_slope(x, y):
    return library_fit(x[:, None], y, fit_intercept=False)[0][0]


def library_line(x, y):
    (slope,), intercept = library_fit(x[:, None], y)
    return slope, intercept


def library_intercept(x, y):
    return library_line(x, y)[1]


def well_conditioned(rng, n):
    """A square matrix that even the textbook inverse solves to many digits."""
    rotation, _ = np.linalg.qr(rng.normal(size=(n, n)))
    return rng.uniform(1, 3, (n, 1)) * rotation


def test_mean_squared_error_of_decimals(student, rng):
    for y, y_pred in [
        hard_to_round(mean_squared_error, lambda: truth_and_guess(rng, 7)),
        truth_and_guess(rng, 30),
    ]:
        student.mean_squared_error.given(y, y_pred).agrees_with(mean_squared_error)


@pytest.mark.edge
def test_mean_squared_error_of_one_prediction(student, rng):
    student.mean_squared_error.given(*truth_and_guess(rng, 1)).matches_reference()


def test_mean_squared_error_of_whole_numbers(student, rng):
    student.mean_squared_error.given(*points(whole_rows(rng, 11, 1))).matches_reference()


def test_r2_score_of_good_predictions(student, rng):
    for n in (12, 30):
        y, y_pred = hard_to_round(r2_score, lambda n=n: good_guess(rng, n))
        student.r2_score.given(y, y_pred).agrees_with(r2_score, atol=ROOM)


@pytest.mark.edge
def test_r2_score_of_predictions_worse_than_the_mean(student, rng):
    y, _ = truth_and_guess(rng, 9)
    student.r2_score.given(y, 200 - y).agrees_with(r2_score, atol=ROOM)


@pytest.mark.edge
def test_r2_score_of_perfect_predictions_and_of_guessing_the_mean(student, rng):
    _, y = whole_rows(rng, 8, 1)
    student.r2_score.given(y, y).returns(1.0, atol=ROOM)
    student.r2_score.given(y, np.full(8, y.mean())).returns(0.0, atol=ROOM)


@pytest.mark.edge
def test_r2_score_of_two_small_values(student, rng):
    y = np.array([0.01, -0.01]) * rng.uniform(1, 1.2)
    student.r2_score.given(y, y / 2).returns(0.75, **ROUGHLY)


def test_slope_through_origin_of_decimals(student, rng):
    for n in (6, 25):
        x, y = hard_to_round(library_slope, lambda n=n: points(linear_rows(rng, n, 1)))
        student.slope_through_origin.given(x, y).agrees_with(library_slope, atol=ROOM)


@pytest.mark.edge
def test_slope_through_origin_of_one_point(student, rng):
    student.slope_through_origin.given(
        away_from_zero(rng, 1), away_from_zero(rng, 1)
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_slope_through_origin_of_whole_numbers_with_a_zero(student, rng):
    x, y = points(whole_rows(rng, 9, 1))
    student.slope_through_origin.given(np.append(x, 0), np.append(y, 4)).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_slope_through_origin_of_a_steep_fall_over_small_values(student, rng):
    x, slope = np.array([0.004, -0.006]), -rng.uniform(1e4, 9e4)
    student.slope_through_origin.given(x, slope * x).returns(slope, **ROUGHLY)


def test_fit_line_to_decimals(student, rng):
    for n in (6, 25):
        x, y = hard_to_round(library_intercept, lambda n=n: points(linear_rows(rng, n, 1)))
        student.fit_line.given(x, y).agrees_with(library_line, atol=ROOM)


@pytest.mark.edge
def test_fit_line_through_two_points(student, rng):
    x = rng.uniform(1, 3, 2).cumsum()
    student.fit_line.given(x, rng.normal(size=2)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_line_to_whole_numbers(student, rng):
    x, y = points(whole_rows(rng, 11, 1))
    x[0] += x.sum() % 11 == 0  # A mean that is no whole number.
    student.fit_line.given(x, y).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_line_that_is_flat(student, rng):
    height = away_from_zero(rng)
    student.fit_line.given(rng.normal(2, 2, 8), np.full(8, height)).returns(
        (0.0, height), atol=ROOM
    )


@pytest.mark.edge
def test_fit_line_of_a_steep_fall_over_small_values(student, rng):
    x, line = np.array([0.01, -0.01, 0]), rng.uniform(1e4, 9e4, 2) * [-1, 1]
    student.fit_line.given(x, line[0] * x + line[1]).returns(tuple(line), **ROUGHLY)


def test_least_squares_with_an_intercept(student, rng):
    for n, d in [(15, 2), (30, 5)]:
        student.least_squares.given(*linear_rows(rng, n, d)).agrees_with(library_fit, atol=ROOM)


@pytest.mark.edge
def test_least_squares_without_an_intercept(student, rng):
    X, y = linear_rows(rng, 20, 3)
    student.least_squares.given(X, y, fit_intercept=False).agrees_with(library_fit, atol=ROOM)


@pytest.mark.edge
def test_least_squares_with_just_enough_rows(student, rng):
    X, (w, b) = np.vstack([np.zeros(3), well_conditioned(rng, 3)]), linear_model(rng, 3)
    student.least_squares.given(X, X @ w + b).returns((w, b), atol=ROOM)


@pytest.mark.edge
def test_least_squares_with_one_feature(student, rng):
    student.least_squares.given(*linear_rows(rng, 10, 1), fit_intercept=True).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_least_squares_on_whole_numbers(student, rng):
    student.least_squares.given(*whole_rows(rng, 12, 3)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_least_squares_with_columns_in_very_different_units(student, rng):
    X, units = np.vstack([np.eye(2), -np.eye(2)]), np.array([1000, 0.01])
    w, b = linear_model(rng, 2)
    student.least_squares.given(X * units, X @ w + b).returns((w / units, b), **ROUGHLY)


def test_predict_for_each_row(student, rng):
    model = LinearRegression().fit(*linear_rows(rng, 20, 4))
    X, _ = linear_rows(rng, 9, 4)
    student.predict.given(X, model.coef_, model.intercept_).returns(model.predict(X))


@pytest.mark.edge
def test_predict_for_one_row_or_one_feature(student, rng):
    for n, d in [(1, 3), (5, 1)]:
        student.predict.given(rng.normal(size=(n, d)), *linear_model(rng, d)).matches_reference()


@pytest.mark.edge
def test_predict_for_a_square_table_of_whole_numbers(student, rng):
    student.predict.given(
        rng.integers(-90_000, 90_000, (4, 4)), *linear_model(rng, 4)
    ).matches_reference()


@pytest.mark.edge
def test_predict_with_your_own_least_squares(student, rng):
    X, y = linear_rows(rng, 8, 2)
    model = student.least_squares.own_result(X, y)
    student.predict.given(X, model[0], model[1]).matches_reference(atol=ROOM)
