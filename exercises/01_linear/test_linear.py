"""The checks that you can run yourself: `pytest exercises/01_linear`.

Read each one as a sentence: the student's function, given these arguments, returns this.
scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tables import load_table
from exercises.shared.tolerances import ROOM, ROUGHLY

X = np.array([[1.0, 0.0], [0.0, 1.0], [2.0, 1.0], [3.0, 4.0]])
y = np.array([7.0, 2.0, 6.0, -1.0])  # Exactly 2 · (first column) - 3 · (second column) + 5.


def test_mean_squared_error_of_whole_numbers(student):
    # The gaps are 1, -3 and 0.
    student.mean_squared_error.given(np.array([3, 5, 4]), np.array([2, 8, 4])).returns(10 / 3)


def test_mean_squared_error_of_decimals(student):
    student.mean_squared_error.given(np.array([1.0, 2.0]), np.array([1.5, 3.5])).returns(1.25)


@pytest.mark.edge
def test_mean_squared_error_of_one_prediction(student):
    student.mean_squared_error.given(np.array([2.0]), np.array([3.5])).returns(2.25)


def test_r2_score_of_good_predictions(student):
    # The model's squared gaps add up to 5, and those of guessing the mean, 3, add up to 14.
    truth = np.array([1.0, 2.0, 6.0])
    student.r2_score.given(truth, np.array([2.0, 2.0, 4.0])).returns(1 - 5 / 14, atol=ROOM)
    student.r2_score.given(y, np.array([6.0, 2.5, 4.0, -2.0])).returns(1 - 6.25 / 41, atol=ROOM)


@pytest.mark.edge
def test_r2_score_of_predictions_worse_than_the_mean(student):
    student.r2_score.given(np.array([1.0, 3.0]), np.array([4.0, 2.0])).returns(-4.0, atol=ROOM)
    student.r2_score.given(np.array([1.0, 3.0]), np.array([41.0, 3.0])).returns(-799.0, atol=ROOM)


@pytest.mark.edge
def test_r2_score_of_perfect_predictions_and_of_guessing_the_mean(student):
    truth = np.array([1, 2, 4, 7])
    student.r2_score.given(truth, truth).returns(1.0, atol=ROOM)
    student.r2_score.given(truth, np.full(4, 3.5)).returns(0.0, atol=ROOM)


@pytest.mark.edge
def test_r2_score_of_two_small_values(student):
    truth = np.array([0.01, 0.03])
    student.r2_score.given(truth, np.array([0.02, 0.03])).returns(0.5, **ROUGHLY)


def test_slope_through_origin_of_decimals(student):
    x, heights = np.array([0.5, -1.0, 2.0]), np.array([2.0, -1.0, 2.5])
    student.slope_through_origin.given(x, heights).returns(7 / 5.25, atol=ROOM)


def test_slope_through_origin_of_the_plants(student):
    temperatures, heights = load_table("plants")
    student.slope_through_origin.given(temperatures[:, 0], heights).returns(
        55.75 / 70.03, atol=ROOM
    )


@pytest.mark.edge
def test_slope_through_origin_of_one_point(student):
    student.slope_through_origin.given(np.array([2.0]), np.array([-3.0])).returns(-1.5, atol=ROOM)


@pytest.mark.edge
def test_slope_through_origin_of_whole_numbers_with_a_zero(student):
    x, heights = np.array([0, 1, 2]), np.array([4, 2, 3])
    student.slope_through_origin.given(x, heights).returns(8 / 5, atol=ROOM)


@pytest.mark.edge
def test_slope_through_origin_of_a_steep_fall_over_small_values(student):
    x, heights = np.array([0.003, 0.006]), np.array([-60.0, -120.0])
    student.slope_through_origin.given(x, heights).returns(-20_000, **ROUGHLY)


def test_fit_line_to_decimals(student):
    # The means are 2 and 4. Subtract them, and x is (-1, -1, 2) and y is (-3, 0.5, 2.5).
    x = np.array([1.0, 1.0, 4.0])
    student.fit_line.given(x, np.array([1.0, 4.5, 6.5])).returns((1.25, 1.5), atol=ROOM)
    student.fit_line.given(X[:, 1], y).returns((-17 / 9, 19 / 3), atol=ROOM)


@pytest.mark.edge
def test_fit_line_through_two_points(student):
    student.fit_line.given(np.array([1.0, 5.0]), np.array([3.5, 1.5])).returns(
        (-0.5, 4.0), atol=ROOM
    )


@pytest.mark.edge
def test_fit_line_to_whole_numbers(student):
    x, heights = np.array([1, 2, 3, 4]), np.array([1, 5, 6, 7])
    student.fit_line.given(x, heights).returns((1.9, 0.0), atol=ROOM)


@pytest.mark.edge
def test_fit_line_that_is_flat(student):
    student.fit_line.given(np.array([1.0, 2.0, 4.0]), np.full(3, 2.5)).returns(
        (0.0, 2.5), atol=ROOM
    )


@pytest.mark.edge
def test_fit_line_of_a_steep_fall_over_small_values(student):
    x, heights = np.array([0.0, 0.01, 0.02]), np.array([50_000.0, 49_800.0, 49_600.0])
    student.fit_line.given(x, heights).returns((-20_000, 50_000), **ROUGHLY)


def test_least_squares_with_an_intercept(student):
    student.least_squares.given(X, y).returns((np.array([2.0, -3.0]), 5.0), atol=ROOM)
    student.least_squares.given(X, np.array([1.0, 2.0, 4.0, 3.0]) / 3).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_least_squares_without_an_intercept(student):
    # XᵀX is [[14, 14], [14, 18]] and Xᵀy is (16, 4).
    student.least_squares.given(X, y, fit_intercept=False).returns(
        (np.array([29 / 7, -3.0]), 0.0), atol=ROOM
    )


@pytest.mark.edge
def test_least_squares_with_just_enough_rows(student):
    student.least_squares.given(X[:3], y[:3]).returns((np.array([2.0, -3.0]), 5.0), atol=ROOM)


@pytest.mark.edge
def test_least_squares_with_one_feature(student):
    student.least_squares.given(X[:, :1], y, fit_intercept=True).returns(
        (np.array([-1.0]), 5.0), atol=ROOM
    )


@pytest.mark.edge
def test_least_squares_on_whole_numbers(student):
    student.least_squares.given(X.astype(int), np.array([1, 2, 4, 4])).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_least_squares_with_columns_in_very_different_units(student):
    student.least_squares.given(X * [1000, 0.02], y).returns(([0.002, -150], 5), **ROUGHLY)


def test_predict_for_each_row(student):
    student.predict.given(X, np.array([2.0, -3.0]), 5.0).returns(y)
    student.predict.given(X, np.array([1.0, 2.0]) / 3, -1.0).returns(np.array([-2, -1, 1, 8]) / 3)


@pytest.mark.edge
def test_predict_for_one_row_or_one_feature(student):
    student.predict.given(np.array([[4.0, 2.0]]), np.array([0.5, -2.0]), 0.25).returns([-1.75])
    student.predict.given(np.array([[4.0], [2.0]]), np.array([0.5]), 0.25).returns([2.25, 1.25])


@pytest.mark.edge
def test_predict_for_a_square_table_of_whole_numbers(student):
    student.predict.given(np.array([[1, 2], [3, 4]]), np.array([0.5, 1.0]), 0.25).returns(
        [2.75, 5.75]
    )
    student.predict.given(np.array([[-90_000]]), np.array([0.5]), 0.25).returns([-44_999.75])


@pytest.mark.edge
def test_predict_with_your_own_least_squares(student):
    model = student.least_squares.own_result(X, y)
    student.predict.given(X, model[0], model[1]).returns(y, atol=ROOM)


@pytest.mark.edge
def test_least_squares_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import LinearRegression

    patients, progress = load_diabetes(return_X_y=True, scaled=False)
    model = LinearRegression().fit(patients, progress)
    student.least_squares.given(patients, progress).returns(
        (model.coef_, model.intercept_), rtol=1e-5
    )
