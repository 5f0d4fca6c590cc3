import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.linear_model import ElasticNet, Lasso, enet_path
from sklearn.metrics import mean_squared_error

from exercises.shared.tolerances import ROOM, ROUGHLY
from solutions.shared.regression import (
    away_from_zero,
    hard_to_round,
    linear_model,
    linear_rows,
    whole_rows,
)

SOLVER_ERROR = 1e-3  # `np.allclose`, as the rule for stopping, ends a few sweeps sooner.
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
    z, t = hard_to_round(np.subtract, lambda: (rng.uniform(6, 9), rng.uniform(2, 3)))
    for each in (z, -0.7 * z, 0.6 * t, -0.6 * t):
        student.soft_threshold.given(each, t).returns(each - np.clip(each, -t, t))


@pytest.mark.edge
def test_soft_threshold_at_the_threshold_or_with_none(student):
    for z, t, expected in [(3, 3, 0), (-3, 3, 0), (0, 0, 0), (-0.25, 0, -0.25)]:
        student.soft_threshold.given(z, t).returns(expected)


def library_objective(X, y, w, b, alpha):
    return mean_squared_error(y, X @ w + b) / 2 + alpha * np.linalg.norm(w, 1)


def test_objective_of_the_lasso(student, rng):
    def draw():
        (X, y), w = linear_rows(rng, 9, 4), SIGNS * rng.uniform(0.2, 0.7, 4)
        return X, y / 4, w, away_from_zero(rng), rng.uniform(2, 4)

    student.objective.given(*hard_to_round(library_objective, draw)).agrees_with(library_objective)


@pytest.mark.edge
def test_objective_of_the_elastic_net(student, rng):
    for l1_ratio in (rng.uniform(0.1, 0.4), 0):
        student.objective.given(
            *whole_rows(rng, 6, 3), *linear_model(rng, 3), rng.uniform(2, 4), l1_ratio=l1_ratio
        ).matches_reference()


def pull_without(X, y, w, j):
    return np.mean(X[:, j] * (y - np.delete(X, j, axis=1) @ np.delete(w, j)))


def test_pull_leaves_out_the_columns_own_weight(student, rng):
    X, y, w, _ = hard_to_round(
        pull_without, lambda: (*linear_rows(rng, 10, 4), away_from_zero(rng, 4), 0)
    )
    for j in (0, 2, 3):
        student.pull.given(X, y, w, j).agrees_with(pull_without)


@pytest.mark.edge
def test_pull_of_the_only_column_of_whole_numbers(student, rng):
    student.pull.given(*whole_rows(rng, 5, 1), np.array([3]), 0).matches_reference()


def test_lasso_update_for_strong_and_weak_pulls(student, rng):
    c, s, alpha = hard_to_round(least_point, lambda: rng.uniform([2, 1.5, 0.3], [4, 3, 0.8]))
    for each in (c, -0.7 * c, 0.7 * alpha):
        student.lasso_update.given(each, s, alpha).agrees_with(least_point, atol=ROOM)


@pytest.mark.edge
def test_lasso_update_when_weights_must_be_positive(student, rng):
    for size in (1.5, -3, 0.7):
        alpha, s = rng.uniform(0.3, 0.8), rng.uniform(1.5, 3)
        student.lasso_update.given(size * alpha, s, alpha, positive=True).matches_reference(
            atol=ROOM
        )


@pytest.mark.edge
def test_lasso_update_for_a_column_of_zeros_or_no_penalty(student, rng):
    student.lasso_update.given(0.0, 0.0, rng.uniform(0.3, 0.8)).returns(0)
    student.lasso_update.given(-3, 1, 0).returns(-3, atol=ROOM)


@pytest.mark.edge
def test_lasso_update_for_a_column_of_small_values(student, rng):
    c, s = rng.uniform([2, 4e-5], [4, 8e-5])
    student.lasso_update.given(c, s, 0.5).matches_reference(**ROUGHLY)


def test_elastic_net_update_shares_alpha_between_two_penalties(student, rng):
    c, s, alpha, l1_ratio = hard_to_round(
        least_point, lambda: rng.uniform([8, 1.5, 2, 0.1], [12, 3, 3, 0.4])
    )
    for each in (c, -0.8 * alpha, 0.05 * alpha):
        student.elastic_net_update.given(each, s, alpha, l1_ratio).agrees_with(
            least_point, atol=ROOM
        )


@pytest.mark.edge
def test_elastic_net_update_when_weights_must_be_positive(student, rng):
    for c in SIGNS[:2] * rng.uniform(3, 5):
        student.elastic_net_update.given(c, 2.0, 1.5, 0.7, positive=True).matches_reference(
            atol=ROOM
        )


@pytest.mark.edge
def test_elastic_net_update_with_one_penalty_or_a_column_of_zeros(student, rng):
    for c, s, l1_ratio in [(-4.0, 2.0, 0), (4.0, 2.0, 1), (0.0, 0.0, 1)]:
        student.elastic_net_update.given(c, s, rng.uniform(1, 2), l1_ratio).matches_reference(
            atol=ROOM
        )


@pytest.mark.edge
def test_elastic_net_update_for_a_column_of_small_values(student, rng):
    c, s = rng.uniform([2, 4e-5], [4, 8e-5])
    student.elastic_net_update.given(c, s, 0.5, 1.0).matches_reference(**ROUGHLY)


def test_sweep_uses_each_new_weight_at_once(student, rng):
    for n in (12, 4):
        (X, y), (w, _) = sparse_rows(rng, n), linear_model(rng, 5)
        student.sweep.given(X, y, w, rng.uniform(0.1, 0.3)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_sweep_of_the_elastic_net_with_positive_weights(student, rng):
    (X, _), alpha = sparse_rows(rng), rng.uniform(0.3, 0.6)
    for y in (3 * X[:, 0], -3 * X[:, 0]):
        student.sweep.given(
            X, y, np.full(5, 0.1), alpha, l1_ratio=0.3, positive=True
        ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_sweep_of_whole_numbers_with_a_column_of_zeros(student, rng):
    X, y = whole_rows(rng, 8, 3)
    student.sweep.given(
        np.insert(X, 1, 0, axis=1), y, rng.integers(1, 4, 4), rng.uniform(0.1, 0.3)
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_sweep_from_zero_on_a_column_of_small_values(student, rng):
    X, y = np.array([[0.006], [-0.008]]), rng.uniform(100, 200) * np.array([1, -1])
    student.sweep.given(X, y, np.zeros(1), 0.1).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_sweep_sets_weak_weights_of_either_sign_to_zero(student, rng):
    y = np.array([0.3, -0.4, 5.0]) * rng.uniform(1, 2, 3)
    student.sweep.given(np.eye(3), y, rng.uniform(1, 2, 3), 0.5).matches_reference(atol=ROOM)


def test_fit_of_the_lasso(student, rng):
    student.fit.given(*sparse_rows(rng), rng.uniform(0.2, 0.5)).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_of_the_elastic_net(student, rng):
    student.fit.given(*sparse_rows(rng), 0.6, l1_ratio=rng.uniform(0.1, 0.4)).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_when_weights_must_be_positive(student, rng):
    student.fit.given(*sparse_rows(rng), 0.1, positive=True).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_makes_max_iter_sweeps_from_zeros_or_from_w_start(student, rng):
    (X, y), (w, _) = sparse_rows(rng), linear_model(rng, 5)
    student.fit.given(X, y, 0.1, max_iter=2).matches_reference(atol=ROOM)
    student.fit.given(X, y, 0.1, w_start=w, max_iter=1).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_goes_on_from_your_own_sweep(student, rng):
    X, y = linear_rows(rng, 8, 2)
    w = student.sweep.own_result(X, y, np.zeros(2), 0.1)
    student.fit.given(X, y, 0.1, w_start=w, max_iter=1).matches_reference(atol=ROOM)


def rows_with_clear_moves(rng, reference):
    """Rows, and the second sweep's largest move, which no other measure of a sweep is close to."""
    while True:
        X, y = sparse_rows(rng)
        path = [reference.fit(X, y, 0.1, max_iter=sweeps)[0] for sweeps in (1, 2, 3)]
        second, third = np.diff(path, axis=0)
        largest = abs(second).max()
        is_clear = np.linalg.norm(second) > 1.1 * largest and np.ptp(second) < 1.9 * largest
        if is_clear and abs(second[-1]) < 0.9 * largest and 0.01 < abs(third).max() < 0.8 * largest:
            return X, y, largest


@pytest.mark.edge
def test_fit_stops_once_every_weight_moves_by_less_than_tol(student, rng, reference):
    X, y, largest_move = rows_with_clear_moves(rng, reference)
    # Just over and just under that move, which -y turns the other way.
    for sign, margin in [(1, 1.03), (1, 0.97), (-1, 0.97)]:
        student.fit.given(X, sign * y, 0.1, tol=margin * largest_move).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_of_whole_numbers_with_a_constant_column(student, rng):
    X, y = whole_rows(rng, 16, 2)
    student.fit.given(np.insert(X, 1, 4, axis=1), y, rng.uniform(0.1, 0.3)).agrees_with(
        library_fit, atol=SOLVER_ERROR
    )


@pytest.mark.edge
def test_fit_keeps_small_weights(student, rng):
    X, y = np.array([[1.0], [3.0]]), rng.uniform(1, 1.5) * np.array([2e-4, 3e-4])
    student.fit.given(X, y, 1e-5).matches_reference(**ROUGHLY)


def test_alpha_max_is_the_strongest_pull_of_either_sign(student, rng):
    X, y = hard_to_round(library_alpha_max, lambda: sparse_rows(rng, 15))
    largest = library_alpha_max(X, y)
    student.alpha_max.given(X, y).returns(largest, atol=ROOM)
    student.alpha_max.given(X, -2 * y).returns(2 * largest, atol=ROOM)


@pytest.mark.edge
def test_alpha_max_of_one_column_of_whole_numbers(student, rng):
    student.alpha_max.given(*whole_rows(rng, 7, 1)).matches_reference(atol=ROOM)


def test_lasso_path_has_a_row_for_each_alpha(student, rng):
    X, y = sparse_rows(rng)
    alphas = library_alpha_max(X, y) * np.array([1.2, 0.6, 0.2])
    weights = [Lasso(alpha, tol=1e-12).fit(X, y).coef_ for alpha in alphas]
    student.lasso_path.given(X, y, alphas).returns(np.array(weights), atol=SOLVER_ERROR)


@pytest.mark.edge
def test_lasso_path_starts_each_fit_from_the_one_before(student, rng):
    alphas = np.array([0.5, 0.1, 0.9, 0.3])
    student.lasso_path.given(*sparse_rows(rng), alphas, max_iter=1).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_lasso_path_of_whole_numbers_with_a_constant_column(student, rng):
    X, y = whole_rows(rng, 16, 2)
    student.lasso_path.given(np.insert(X, 1, 4, axis=1), y, np.array([0.3, 0.1])).matches_reference(
        atol=SOLVER_ERROR
    )
