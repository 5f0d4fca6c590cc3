import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler, scale

from exercises.shared.tolerances import ROOM, ROUGHLY
from solutions.shared.regression import away_from_zero, linear_model, linear_rows, whole_rows


def landscape(rng, d):
    """A function in which every coordinate's slope depends on the others, and its gradient."""
    waves, tilt = rng.uniform(0.5, 1, d), away_from_zero(rng, d)

    def f(w):
        return np.sin(waves @ w) + tilt @ w + np.dot(w, w) / 2

    def gradient(w):
        return np.cos(waves @ w) * waves + tilt + w

    return f, gradient


def library_standardize(X):
    scaler = StandardScaler().fit(X)
    return scaler.transform(X), scaler.mean_, scaler.scale_


def small_rows(rng, n, d):
    """Rows on which descent converges at any rate up to 1/d."""
    X, y = linear_rows(rng, n, d)
    return 0.8 * scale(X) + 0.3, y


def rows_with_a_clear_stop(rng, reference, n, tol, **settings):
    """Noisy rows on which descent settles after some steps, none of which is a close call."""
    while True:
        X, y = small_rows(rng, n, 2)
        *_, losses = reference.fit(X, y, tol=tol, **settings)
        if 5 < len(losses) < 300 and abs(abs(np.diff(losses)) / tol - 1).min() > 0.02:
            return X, y


def test_decaying_rates_follow_the_formula(student, rng):
    for n_steps in (3, 12):
        student.decaying_rates.given(*rng.uniform(2, 9, 2), n_steps).matches_reference()


@pytest.mark.edge
def test_decaying_rates_of_whole_numbers_for_one_step(student, rng):
    student.decaying_rates.given(
        rng.integers(2, 9), rng.integers(10**7, 10**8), 1
    ).matches_reference()


def test_numerical_gradient_is_close_to_the_true_gradient(student, rng):
    (f, gradient), w = landscape(rng, 3), rng.normal(size=3)
    student.numerical_gradient.given(f, w).returns(gradient(w), atol=1e-4)


@pytest.mark.edge
def test_numerical_gradient_looks_both_ways_by_the_given_h(student, rng):
    f, _ = landscape(rng, 2)
    w, h = rng.uniform(0.1, 0.4, 2) - [0, 300], rng.uniform(0.3, 0.7)
    student.numerical_gradient.given(f, w, h=h).matches_reference()


@pytest.mark.edge
def test_numerical_gradient_of_one_whole_number(student, rng):
    (f, gradient), w = landscape(rng, 1), rng.integers(2, 6, 1)
    student.numerical_gradient.given(f, w).returns(gradient(w), atol=1e-4)


def test_descend_at_a_constant_rate(student, rng):
    _, gradient = landscape(rng, 3)
    rates = np.full(5, rng.uniform(0.1, 0.3))
    student.descend.given(gradient, rng.normal(size=3), rates).matches_reference()


def test_descend_with_a_new_rate_for_each_step(student, rng):
    _, gradient = landscape(rng, 2)
    student.descend.given(
        gradient, rng.normal(size=2), rng.uniform(0.1, 0.5, 4)
    ).matches_reference()


@pytest.mark.edge
def test_descend_from_one_whole_number(student, rng):
    _, gradient = landscape(rng, 1)
    student.descend.given(gradient, rng.integers(2, 6, 1), np.full(2, 0.3)).matches_reference()


@pytest.mark.edge
def test_descend_with_no_rates_stays_at_the_start(student, rng):
    (_, gradient), start = landscape(rng, 2), rng.normal(size=2)
    student.descend.given(gradient, start, np.empty(0)).returns([start])


@pytest.mark.edge
def test_descend_takes_every_step_even_at_the_bottom(student, rng):
    bottom = rng.normal(size=2)
    student.descend.given(lambda w: w - bottom, bottom + 1, np.ones(4)).matches_reference()


@pytest.mark.edge
def test_descend_goes_on_however_far_it_overshoots(student, rng):
    start = rng.uniform(1, 2, 2)
    student.descend.given(lambda w: w, start, np.array([2001, 1001, 11.0])).matches_reference()


@pytest.mark.edge
def test_descend_with_your_own_decaying_rates(student, rng):
    (_, gradient), rates = landscape(rng, 2), student.decaying_rates.own_result(1, 4, 2)
    student.descend.given(gradient, rng.normal(size=2), rates).matches_reference(atol=ROOM)


def test_standardize_each_column(student, rng):
    X, _ = linear_rows(rng, 12, 3)
    student.standardize.given(X * [1, 10, 100]).agrees_with(library_standardize, atol=ROOM)


@pytest.mark.edge
def test_standardize_with_a_constant_column(student, rng):
    X, _ = linear_rows(rng, 8, 3)
    X[:, 1] = rng.integers(2, 9)  # Its mean is exact, so every test for "constant" agrees.
    student.standardize.given(X).agrees_with(library_standardize, atol=ROOM)


@pytest.mark.edge
def test_standardize_a_constant_column_whose_mean_is_rounded(student, rng):
    X = away_from_zero(rng, 6).reshape(3, 2).cumsum(axis=0)
    X[:, 1] = 0.1 * 2.0 ** rng.integers(4)  # Doubling 0.1 keeps its rounding error.
    student.standardize.given(X).agrees_with(library_standardize, atol=ROOM)


@pytest.mark.edge
def test_standardize_one_column_of_whole_numbers(student, rng):
    student.standardize.given(whole_rows(rng, 9, 1)[0]).agrees_with(library_standardize, atol=ROOM)


@pytest.mark.edge
def test_standardize_with_an_outlier_and_a_small_spread(student, rng):
    X = rng.permutation(np.eye(30, 2) * [1, rng.uniform(2e-3, 4e-3)])
    student.standardize.given(X).matches_reference(**ROUGHLY)


def test_mse_gradient_is_the_slope_of_the_loss(student, rng):
    (X, y), (w, b) = linear_rows(rng, 25, 3), linear_model(rng, 3)

    def loss(nudge):
        return mean_squared_error(y, X @ (w + nudge[:-1]) + b + nudge[-1])

    # The loss is a parabola along every axis, so even a nudge of 1 gives its exact slope.
    slopes = np.array([loss(nudge) - loss(-nudge) for nudge in np.eye(4)]) / 2
    student.mse_gradient.given(X, y, w, b).returns((slopes[:-1], slopes[-1]))


def test_mse_gradient_with_more_features_than_rows(student, rng):
    student.mse_gradient.given(*linear_rows(rng, 4, 6), *linear_model(rng, 6)).matches_reference()


@pytest.mark.edge
def test_mse_gradient_of_one_row_and_one_feature(student, rng):
    student.mse_gradient.given(*linear_rows(rng, 1, 1), *linear_model(rng, 1)).matches_reference()


@pytest.mark.edge
def test_mse_gradient_of_whole_numbers(student, rng):
    X, y = whole_rows(rng, 7, 2)
    student.mse_gradient.given(X, y, rng.integers(1, 4, 2), 2).matches_reference()


def test_fit_after_a_few_steps(student, rng):
    X, y = small_rows(rng, 20, 4)
    student.fit.given(X, y, learning_rate=rng.uniform(0.03, 0.08), max_iter=7).matches_reference()


@pytest.mark.edge
def test_fit_stops_when_the_loss_settles(student, rng, reference):
    settings = {"learning_rate": 0.05, "tol": rng.uniform(0.01, 0.03)}
    X, y = rows_with_a_clear_stop(rng, reference, 15, **settings)
    student.fit.given(X, y, **settings).matches_reference()
    # The loss is below tol one step before its change is.
    X, y = np.array([[1.0], [-1.0]]), rng.uniform(1, 1.1) * np.array([5, -1])
    student.fit.given(X, y, learning_rate=0.25, tol=1.5).matches_reference()


@pytest.mark.edge
def test_fit_with_the_default_settings(student, rng, reference):
    # So small a loss leaves `np.isclose` no relative slack: it stops where the docstring does.
    X, y = rows_with_a_clear_stop(rng, reference, 12, tol=1e-6 * 20**2)
    student.fit.given(X, y / 20).matches_reference()


@pytest.mark.edge
def test_fit_never_stops_early_when_tol_is_zero(student, rng, reference):
    X, y = linear_rows(rng, 30, 2)
    Z = scale(X)
    model = LinearRegression().fit(Z, y)
    *_, losses = reference.fit(Z, y, learning_rate=0.4, max_iter=100, tol=0)
    student.fit.given(Z, y, learning_rate=0.4, max_iter=100, tol=0).returns(
        (model.coef_, model.intercept_, losses), atol=1e-4
    )
    student.fit.given(Z[:5], np.zeros(5), max_iter=4, tol=0).returns(
        (np.zeros(2), 0.0, np.zeros(5))
    )


@pytest.mark.edge
def test_fit_goes_on_while_the_loss_rises(student, rng):
    student.fit.given(*small_rows(rng, 10, 1), learning_rate=5.0, max_iter=7).matches_reference()


@pytest.mark.edge
def test_fit_on_whole_numbers(student, rng):
    student.fit.given(*whole_rows(rng, 9, 2), learning_rate=0.02, max_iter=3).matches_reference()


@pytest.mark.edge
def test_fit_with_nothing_to_learn_stops_after_one_step(student, rng):
    X, y = rng.normal(size=(5, 2)), np.zeros(5)
    student.fit.given(X, y, max_iter=4).returns((np.zeros(2), 0.0, np.zeros(2)))


@pytest.mark.edge
def test_fit_on_your_own_standardized_table(student, rng):
    X, y = linear_rows(rng, 8, 2)
    Z = student.standardize.own_result(X)[0]
    student.fit.given(Z, y, max_iter=2).matches_reference(atol=ROOM)
