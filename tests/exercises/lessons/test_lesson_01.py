import doctest

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from exercises.shared.tables import load_table

NEW_ROW = np.array([[11, 14, 8, 10, 5, 10, 8, 1]])


def test_the_numbers_in_the_lesson(lesson):
    linear = lesson("01_linear")
    ours, figure = linear.reference, linear.figure
    x, y = figure["temperatures"][:, 0], figure["heights"]
    slope, intercept = ours.fit_line(x, y)
    patients, progress = figure["patients"], figure["progress"]
    fitted = ours.predict(patients, *ours.least_squares(patients, progress))

    linear.quotes(
        *x,
        *y,
        x @ y,
        x @ x,
        ours.slope_through_origin(x, y),
        slope,
        intercept,
        ours.r2_score(y, slope * x + intercept),
        slope * 2 + intercept,
        len(patients),
        ours.r2_score(progress, fitted),
        *ours.predict(NEW_ROW, *ours.least_squares(*load_table("health"), fit_intercept=False)),
    )


def test_the_numpy_session_is_true(lesson):
    session = lesson("01_linear").text.partition("```pycon")[2].partition("```")[0]
    examples = doctest.DocTestParser().get_doctest(session, {}, "lesson", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


def test_with_an_intercept_different_models_fit_the_health_table_perfectly(lesson):
    ours, (X, y) = lesson("01_linear").reference, load_table("health")
    w, b = ours.least_squares(X, y, fit_intercept=False)
    library = LinearRegression().fit(X, y)
    assert ours.predict(X, w, b) == pytest.approx(y)
    assert library.predict(X) == pytest.approx(y)
    assert abs(library.predict(NEW_ROW) - ours.predict(NEW_ROW, w, b)) > 10


def test_one_mistyped_height_drags_the_line(lesson):
    ours, (X, y) = lesson("01_linear").reference, load_table("plants")
    mistyped = np.append(38, y[1:])
    assert ours.fit_line(X[:, 0], mistyped)[0] > 5 * ours.fit_line(X[:, 0], y)[0]
