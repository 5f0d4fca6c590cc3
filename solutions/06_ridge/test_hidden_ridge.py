import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error

from exercises.shared.tolerances import ROOM, ROUGHLY
from solutions.shared.regression import hard_to_round, linear_model, linear_rows, whole_rows


def collinear_rows(rng, n, d):
    """The last column is nearly a mixture of the first two."""
    X, y = linear_rows(rng, n, d)
    X[:, -1] = X[:, :2] @ rng.uniform(0.5, 1, 2) + rng.normal(2, 0.4, n)
    return X, y


def library_weights(X, y, alpha):
    return Ridge(alpha, fit_intercept=False).fit(X, y).coef_


def library_fit(X, y, alpha=1.0):
    model = Ridge(alpha).fit(X, y)
    return model.coef_, model.intercept_


def library_vif(X):
    def r2(j):
        others = X[:, np.arange(X.shape[1]) != j]
        return LinearRegression().fit(others, X[:, j]).score(others, X[:, j])

    return np.array([1 / (1 - r2(j)) for j in range(X.shape[1])])


def library_loss(X, y, w, b, alpha):
    return len(y) * mean_squared_error(y, X @ w + b) + alpha * np.linalg.norm(w) ** 2


def small_problem(rng, n, d):
    (X, y), (w, b) = linear_rows(rng, n, d), linear_model(rng, d)
    return X, y / 8, w / 8, b / 8, rng.uniform(2, 5)


def test_ridge_loss_penalises_w_but_not_b(student, rng):
    for shape in [(12, 3), (4, 6)]:
        arguments = hard_to_round(library_loss, lambda shape=shape: small_problem(rng, *shape))
        student.ridge_loss.given(*arguments).agrees_with(library_loss)


@pytest.mark.edge
def test_ridge_loss_of_whole_numbers_with_no_penalty(student, rng):
    student.ridge_loss.given(*whole_rows(rng, 5, 1), *linear_model(rng, 1), 0).matches_reference()


def test_ridge_weights_with_a_penalty(student, rng):
    for n, d in [(15, 4), (8, 3)]:
        student.ridge_weights.given(*collinear_rows(rng, n, d), rng.uniform(2, 5)).agrees_with(
            library_weights, atol=ROOM
        )


@pytest.mark.edge
def test_ridge_weights_with_more_features_than_rows(student, rng):
    student.ridge_weights.given(*linear_rows(rng, 3, 6), rng.uniform(0.1, 0.9)).agrees_with(
        library_weights, atol=ROOM
    )


@pytest.mark.edge
def test_ridge_weights_of_whole_numbers_with_a_small_penalty_or_none(student, rng):
    for d, alpha in [(3, rng.uniform(0.1, 0.9)), (1, 0)]:
        student.ridge_weights.given(*whole_rows(rng, 8, d), alpha).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_ridge_weights_of_small_values(student, rng):
    X, w = np.array([[0.005], [-0.007]]), rng.uniform(1e4, 9e4, 1)
    student.ridge_weights.given(X, X @ w, 0.0).returns(w, **ROUGHLY)


def test_fit_shrinks_the_weights_and_leaves_the_intercept_free(student, rng):
    for n, d in [(20, 4), (9, 3)]:
        student.fit.given(*collinear_rows(rng, n, d), alpha=rng.uniform(2, 5)).agrees_with(
            library_fit, atol=ROOM
        )


@pytest.mark.edge
def test_fit_of_whole_numbers_with_the_default_penalty_or_none(student, rng):
    X, y = whole_rows(rng, 9, 2)
    student.fit.given(X, y).agrees_with(library_fit, atol=ROOM)
    student.fit.given(X, y, alpha=0).agrees_with(library_fit, atol=ROOM)


@pytest.mark.edge
def test_fit_with_a_repeated_column_and_a_constant_one(student, rng):
    X, y = linear_rows(rng, 10, 2)
    X = np.column_stack([X, X[:, 0], np.full(10, 3.0)])
    student.fit.given(X, y, alpha=rng.uniform(0.1, 0.9)).agrees_with(library_fit, atol=ROOM)


@pytest.mark.edge
def test_fit_with_a_huge_penalty_predicts_the_mean(student, rng):
    X, y = linear_rows(rng, 10, 1)
    student.fit.given(X, y + 50, alpha=1e6).agrees_with(library_fit, atol=ROOM)


def test_vif_of_a_column_that_is_nearly_a_mixture_of_others(student, rng):
    (X,) = hard_to_round(lambda X: library_vif(X)[0], lambda: collinear_rows(rng, 25, 4)[:1])
    student.vif.given(X).agrees_with(library_vif, atol=ROOM)


@pytest.mark.edge
def test_vif_has_no_ceiling(student, rng):
    column = rng.uniform(600, 700) * np.array([1, 1, -1, -1])
    twins = np.column_stack([column, column + np.array([1, -1, 1, -1])])
    student.vif.given(twins).matches_reference(rtol=0.5)  # An epsilon matters this close to 1.


@pytest.mark.edge
def test_vif_of_two_columns(student, rng):
    X, _ = collinear_rows(rng, 12, 3)
    student.vif.given(X[:, 1:]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_vif_of_whole_numbers_in_different_units(student, rng):
    student.vif.given(whole_rows(rng, 15, 3)[0] * [1, 100, 10]).matches_reference(atol=ROOM)


def test_ridge_path_has_a_row_for_each_alpha(student, rng):
    (X, y), alphas = collinear_rows(rng, 15, 3), np.geomspace(0.1, 100, 4) * rng.uniform(1, 2)
    weights, intercepts = zip(*(library_fit(X, y, alpha) for alpha in alphas), strict=True)
    student.ridge_path.given(X, y, alphas).returns(
        (np.array(weights), np.array(intercepts)), atol=ROOM
    )


@pytest.mark.edge
def test_ridge_path_keeps_the_order_of_whole_alphas(student, rng):
    student.ridge_path.given(*whole_rows(rng, 9, 4), np.array([5, 0, 20, 5])).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_ridge_path_for_one_alpha_and_one_feature(student, rng):
    student.ridge_path.given(*linear_rows(rng, 6, 1), rng.uniform(1, 3, 1)).matches_reference(
        atol=ROOM
    )


def noisy_split(rng, reference, alphas, n_val):
    """Training and validation rows on which one alpha clearly wins, and it is no extreme."""
    while True:
        X, y = linear_rows(rng, 10 + n_val, 5, noise=3)
        split = X[:10], y[:10] / 8, X[10:], y[10:] / 8
        best, errors = reference.choose_alpha(*split, alphas)
        if alphas.min() < best < alphas.max() and np.sort(errors)[1] > 1.001 * errors.min():
            return split


def test_choose_alpha_by_the_validation_rows(student, rng, reference):
    alphas = np.geomspace(0.01, 100, 5) * rng.uniform(1.1, 1.9)
    X, y, X_val, y_val = noisy_split(rng, reference, alphas, n_val=14)
    errors = [mean_squared_error(y_val, Ridge(each).fit(X, y).predict(X_val)) for each in alphas]
    student.choose_alpha.given(X, y, X_val, y_val, alphas).returns(
        (alphas[np.argmin(errors)], np.array(errors)), atol=ROOM
    )


@pytest.mark.edge
def test_choose_alpha_among_unsorted_alphas_with_large_errors(student, rng, reference):
    # As many alphas as validation rows, so that a wrong axis raises no error.
    alphas = np.array([3.0, 300.0, 0.03, 30.0])
    X, y, X_val, y_val = noisy_split(rng, reference, alphas, n_val=4)
    unit = np.sqrt(5e7 / reference.choose_alpha(X, y, X_val, y_val, alphas)[1].min())
    student.choose_alpha.given(X, unit * y, X_val, unit * y_val, alphas).matches_reference()


@pytest.mark.edge
def test_choose_alpha_finds_a_small_late_gain(student, rng):
    X, alphas = np.array([[1.0], [-1.0]]), rng.uniform(1, 1.2) * np.array([0.006, 5, 0.002])
    student.choose_alpha.given(X, X[:, 0], X, X[:, 0], alphas).matches_reference(atol=ROOM)
