import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.linear_model import ElasticNet, Lasso, enet_path
from sklearn.metrics import mean_squared_error

from solutions.shared.regression import away_from_zero, linear_model, linear_rows, whole_rows

SOLVER_ERROR = 1e-5
SIGNS = np.array([1, -1, 1, -1])


def sparse_rows(rng, n=40):
    """Five related columns. Two raise y, two lower it, and one has nothing to add."""
    X, _ = linear_rows(rng, n, 5)
    X += rng.normal(0, 0.5, (n, 1))
    return X, X[:, :4] @ (SIGNS * rng.uniform(2, 4, 4)) + rng.normal(5, 0.3, n)


def library_fit(X, y, alpha, l1_ratio=1.0, positive=False):
    model = ElasticNet(alpha, l1_ratio=l1_ratio, positive=positive, tol=1e-12).fit(X, y)
    return model.coef_, model.intercept_


def library_alpha_max(X, y):
    return enet_path(X - X.mean(axis=0), y - y.mean(), l1_ratio=1, eps=1)[0][0]


def least_point(c, s, alpha, l1_ratio=1.0):
    """Found by search, with no formula."""

    def cost(v):
        return s / 2 * v**2 - c * v + alpha * (l1_ratio * abs(v) + (1 - l1_ratio) / 2 * v**2)

    return minimize_scalar(cost, tol=1e-10).x


def test_soft_threshold_on_both_sides_and_in_between(student, rng):
    t = rng.uniform(2, 3)
    for z in t * np.array([3, -2, 0.6, -0.6]) * rng.uniform(0.8, 1.2):
        student.soft_threshold.given(float(z), t).returns(z - np.clip(z, -t, t))


@pytest.mark.edge
def test_soft_threshold_at_the_threshold_or_with_none(student):
    for z, t, expected in [(3, 3, 0), (-3, 3, 0), (0, 0, 0), (-0.25, 0, -0.25)]:
        student.soft_threshold.given(z, t).returns(expected)


def test_objective_of_the_lasso(student, rng):
    (X, y), w, b = linear_rows(rng, 9, 4), SIGNS * rng.uniform(1, 3, 4), away_from_zero(rng)
    alpha = rng.uniform(2, 4)
    expected = mean_squared_error(y, X @ w + b) / 2 + alpha * np.linalg.norm(w, 1)
    student.objective.given(X, y, w, b, alpha).returns(expected)


@pytest.mark.edge
def test_objective_of_the_elastic_net(student, rng):
    for l1_ratio in (rng.uniform(0.1, 0.4), 0):
        student.objective.given(
            *whole_rows(rng, 6, 3), *linear_model(rng, 3), rng.uniform(2, 4), l1_ratio=l1_ratio
        ).matches_reference()


def test_pull_leaves_out_the_columns_own_weight(student, rng):
    (X, y), (w, _) = linear_rows(rng, 10, 4), linear_model(rng, 4)
    for j in (0, 2, 3):
        others = np.arange(4) != j
        student.pull.given(X, y, w, j).returns(np.mean(X[:, j] * (y - X[:, others] @ w[others])))


@pytest.mark.edge
def test_pull_of_the_only_column_of_whole_numbers(student, rng):
    student.pull.given(*whole_rows(rng, 5, 1), np.array([3]), 0).matches_reference()


def test_lasso_update_finds_the_least_point(student, rng):
    for size in (4, -3, 0.7):
        alpha, s = rng.uniform(0.3, 0.8), rng.uniform(1.5, 3)
        student.lasso_update.given(size * alpha, s, alpha).agrees_with(least_point, atol=1e-6)


@pytest.mark.edge
def test_lasso_update_when_weights_must_be_positive(student, rng):
    for size in (1.5, -3, 0.7):
        alpha, s = rng.uniform(0.3, 0.8), rng.uniform(1.5, 3)
        student.lasso_update.given(size * alpha, s, alpha, positive=True).matches_reference()


@pytest.mark.edge
def test_lasso_update_for_a_column_of_zeros_or_no_penalty(student, rng):
    student.lasso_update.given(0.0, 0.0, rng.uniform(0.3, 0.8)).returns(0)
    student.lasso_update.given(-3, 1, 0).returns(-3)


def test_elastic_net_update_finds_the_least_point(student, rng):
    for size in (4, -0.8, 0.05):
        alpha, s, l1_ratio = rng.uniform(2, 3), rng.uniform(1.5, 3), rng.uniform(0.1, 0.4)
        student.elastic_net_update.given(size * alpha, s, alpha, l1_ratio).agrees_with(
            least_point, atol=1e-6
        )


@pytest.mark.edge
def test_elastic_net_update_when_weights_must_be_positive(student, rng):
    for c in SIGNS[:2] * rng.uniform(3, 5):
        student.elastic_net_update.given(c, 2.0, 1.5, 0.7, positive=True).matches_reference()


@pytest.mark.edge
def test_elastic_net_update_with_one_penalty_only_or_a_column_of_zeros(student, rng):
    for c, s, l1_ratio in [(-4.0, 2.0, 0), (4.0, 2.0, 1), (0.0, 0.0, 1)]:
        student.elastic_net_update.given(c, s, rng.uniform(1, 2), l1_ratio).matches_reference()


def test_sweep_uses_each_new_weight_at_once(student, rng):
    for n in (12, 4):
        (X, y), (w, _) = sparse_rows(rng, n), linear_model(rng, 5)
        student.sweep.given(X, y, w, rng.uniform(0.1, 0.3)).matches_reference()


@pytest.mark.edge
def test_sweep_of_the_elastic_net_with_positive_weights(student, rng):
    (X, _), alpha = sparse_rows(rng), rng.uniform(0.3, 0.6)
    for y in (3 * X[:, 0], -3 * X[:, 0]):
        student.sweep.given(
            X, y, np.full(5, 0.1), alpha, l1_ratio=0.3, positive=True
        ).matches_reference()


@pytest.mark.edge
def test_sweep_of_whole_numbers_with_a_column_of_zeros(student, rng):
    X, y = whole_rows(rng, 8, 3)
    student.sweep.given(
        np.insert(X, 1, 0, axis=1), y, rng.integers(1, 4, 4), rng.uniform(0.1, 0.3)
    ).matches_reference()


def test_fit_agrees_with_scikit_learns_lasso(student, rng):
    student.fit.given(*sparse_rows(rng), rng.uniform(0.2, 0.5)).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_agrees_with_scikit_learns_elastic_net(student, rng):
    student.fit.given(*sparse_rows(rng), 0.6, l1_ratio=rng.uniform(0.1, 0.4)).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_with_positive_weights_agrees_with_scikit_learn(student, rng):
    student.fit.given(*sparse_rows(rng), 0.1, positive=True).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_makes_max_iter_sweeps_from_zeros_or_from_w_start(student, rng):
    (X, y), (w, _) = sparse_rows(rng), linear_model(rng, 5)
    student.fit.given(X, y, 0.1, max_iter=2).matches_reference()
    student.fit.given(X, y, 0.1, w_start=w, max_iter=1).matches_reference()


@pytest.mark.edge
def test_fit_stops_once_every_weight_moves_by_less_than_tol(student, rng, reference):
    X, y = sparse_rows(rng)
    first, second = (reference.fit(X, y, 0.1, max_iter=sweeps)[0] for sweeps in (1, 2))
    largest_move = abs(second - first).max()
    # Just over and just under the second sweep's largest move, which -y turns the other way.
    for sign, margin in [(1, 1.001), (1, 0.999), (-1, 0.999)]:
        student.fit.given(X, sign * y, 0.1, tol=margin * largest_move).matches_reference()


@pytest.mark.edge
def test_fit_of_whole_numbers_with_a_constant_column(student, rng):
    X, y = whole_rows(rng, 16, 2)
    student.fit.given(np.insert(X, 1, 4, axis=1), y, rng.uniform(0.1, 0.3)).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


def test_alpha_max_agrees_with_scikit_learn(student, rng):
    X, y = sparse_rows(rng, 15)
    largest = library_alpha_max(X, y)
    student.alpha_max.given(X, y).returns(largest)
    student.alpha_max.given(X, -2 * y).returns(2 * largest)


@pytest.mark.edge
def test_alpha_max_of_one_column_of_whole_numbers(student, rng):
    student.alpha_max.given(*whole_rows(rng, 7, 1)).matches_reference()


def test_lasso_path_agrees_with_scikit_learn(student, rng):
    X, y = sparse_rows(rng)
    alphas = library_alpha_max(X, y) * np.array([1.2, 0.6, 0.2])
    weights = [Lasso(alpha, tol=1e-12).fit(X, y).coef_ for alpha in alphas]
    student.lasso_path.given(X, y, alphas).returns(np.array(weights), atol=SOLVER_ERROR)


@pytest.mark.edge
def test_lasso_path_starts_each_fit_from_the_one_before(student, rng):
    alphas = np.array([0.5, 0.1, 0.9, 0.3])
    student.lasso_path.given(*sparse_rows(rng), alphas, max_iter=1).matches_reference()
