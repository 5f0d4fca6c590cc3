import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import multivariate_normal

CLOSE = {"rtol": 1e-5, "atol": 1e-5}  # Room for an epsilon in a logarithm or a denominator.
ROUGHLY = {"rtol": 1e-3, "atol": 1e-3}  # Many rounds, or a narrow bell, magnify an epsilon.


def tilted(rng, d):
    """A covariance of correlated features, with a variance of 1.5 or more in every direction."""
    slope = rng.choice([-1, 1], d) * rng.uniform(0.8, 1.2, d)
    return np.diag(rng.uniform(1.5, 2.5, d)) + np.outer(slope, slope)


def mixture(rng, k, d):
    """Overlapping components of unequal weight."""
    sizes = rng.permutation(np.arange(k) + rng.uniform(1, 1.3, k))
    covs = np.array([tilted(rng, d) for _ in range(k)])
    return sizes / sizes.sum(), rng.uniform(-1.5, 1.5, (k, d)), covs


def rows(rng, n, d):
    return rng.uniform(-2, 2, (n, d))


def whole_line(rng):
    """(X, weights, means, covs) in whole numbers, with one feature and one component."""
    X = rng.integers(-3, 3) + np.array([[0], [1], [4], [2]])
    return X, np.array([1]), X[1:2], np.array([[[3]]])


def shares(rng, n, k):
    drawn = rng.uniform(0.05, 1, (n, k)) ** 2 * np.arange(1, k + 1)
    return drawn / drawn.sum(axis=1, keepdims=True)


def cloud(rng, d):
    """Two overlapping groups, wider than any component of `mixture`."""
    return rng.normal(0, 2.5, (45, d)) + np.repeat([[-2], [3]], [28, 17], axis=0)


def slow_start(rng, reference, k, d, rounds):
    """(X, weights, means, covs), and the rises in score. No component dwindles or settles."""
    while True:
        problem = cloud(rng, d), *mixture(rng, k, d)
        weights, _, covs, scores = reference.fit(*problem, max_iter=rounds, tol=0)
        rises = np.diff(scores)
        if weights.min() > 0.15 and np.linalg.eigvalsh(covs).min() > 1 and rises.min() > 1e-3:
            return problem, rises


def library_log_gaussian(X, mean, cov):
    return multivariate_normal(mean, cov).logpdf(X)


def test_log_gaussian_of_a_tilted_bell(student, rng):
    for n, d in [(25, 2), (6, 4)]:
        student.log_gaussian.given(
            rows(rng, n, d), rng.uniform(0.5, 1, d), tilted(rng, d)
        ).agrees_with(library_log_gaussian, **CLOSE)


@pytest.mark.edge
def test_log_gaussian_of_one_row_or_one_feature(student, rng):
    X, _, means, covs = whole_line(rng)
    student.log_gaussian.given(X, means[0], covs[0]).matches_reference(**CLOSE)
    student.log_gaussian.given(rows(rng, 1, 3), np.ones(3), tilted(rng, 3)).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_log_gaussian_far_away_and_at_any_scale(student, rng):
    X, mean, cov = rows(rng, 4, 2), rng.uniform(-1, 1, 2), tilted(rng, 2)
    student.log_gaussian.given(X + 600, mean, cov).matches_reference(**CLOSE)
    student.log_gaussian.given(X / 20, mean / 20, cov / 200).matches_reference(**ROUGHLY)
    student.log_gaussian.given(
        1e6 * rows(rng, 2, 28), np.zeros(28), 1e12 * tilted(rng, 28)
    ).matches_reference(**CLOSE)


def test_log_joint_of_every_row_and_component(student, rng):
    for n, k, d in [(12, 3, 2), (5, 4, 3)]:
        student.log_joint.given(rows(rng, n, d), *mixture(rng, k, d)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_log_joint_of_one_row_or_one_component(student, rng):
    student.log_joint.given(rows(rng, 1, 3), *mixture(rng, 2, 3)).matches_reference(**CLOSE)
    student.log_joint.given(*whole_line(rng)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_log_joint_of_far_rows_and_rare_components(student, rng):
    X, (weights, means, covs) = rows(rng, 3, 2), mixture(rng, 2, 2)
    student.log_joint.given(X - 600, weights, means, covs).matches_reference(**CLOSE)
    student.log_joint.given(X, np.array([1 - 1e-4, 1e-4]), means, covs).matches_reference(**ROUGHLY)


def test_log_sum_exp_of_each_row(student, rng):
    student.log_sum_exp.given(rng.uniform(-3, 1, (15, 4))).agrees_with(
        lambda logs: logsumexp(logs, axis=1), **CLOSE
    )


@pytest.mark.edge
def test_log_sum_exp_of_huge_and_tiny_numbers(student, rng):
    levels = np.array([[-900] * 3, [1100] * 3, [0, -3000, 0], [-5000] * 3])
    student.log_sum_exp.given(levels + rng.uniform(-1, 1, (4, 3))).matches_reference(**CLOSE)


@pytest.mark.edge
def test_log_sum_exp_of_one_row_or_one_column(student, rng):
    student.log_sum_exp.given(rng.integers(-2, 2, (1, 5))).matches_reference(**CLOSE)
    student.log_sum_exp.given(rng.integers(-4, 4, (3, 1))).matches_reference(**CLOSE)


def test_e_step_shares_out_each_row(student, rng):
    for n, k, d in [(9, 3, 2), (5, 4, 3)]:
        student.e_step.given(rows(rng, n, d), *mixture(rng, k, d)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_e_step_far_from_every_component(student, rng):
    weights, means, covs = mixture(rng, 2, 2)
    X = rows(rng, 3, 2) + np.array([[0], [100], [0]])
    covs[1] = 2 * covs[0]  # So that the far row is never near a tie, where errors are magnified.
    student.e_step.given(X, weights, means, covs).matches_reference(**CLOSE)


@pytest.mark.edge
def test_e_step_of_one_row_or_one_component(student, rng):
    student.e_step.given(rows(rng, 1, 2), *mixture(rng, 3, 2)).matches_reference(**CLOSE)
    student.e_step.given(*whole_line(rng)).matches_reference(**CLOSE)


def test_m_step_of_shared_rows(student, rng):
    for n, k, d in [(11, 3, 2), (8, 2, 4)]:
        student.m_step.given(rows(rng, n, d) + 1, shares(rng, n, k)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_m_step_adds_reg_to_the_diagonal(student, rng):
    student.m_step.given(
        rows(rng, 12, 3), shares(rng, 12, 2), reg=rng.uniform(0.2, 0.6)
    ).matches_reference(**CLOSE)


@pytest.mark.edge
def test_m_step_of_whole_numbers_or_one_row(student, rng):
    student.m_step.given(whole_line(rng)[0], np.ones((4, 1), dtype=int)).matches_reference(**CLOSE)
    student.m_step.given(rows(rng, 1, 3), np.array([[0.3, 0.7]]), reg=2).matches_reference(**CLOSE)


@pytest.mark.edge
def test_m_step_of_a_rare_component_and_at_any_scale(student, rng):
    X, rare = rows(rng, 8, 2), rng.uniform(0.002, 0.01, 8)
    student.m_step.given(1e4 * X, np.column_stack([1 - rare, rare])).matches_reference(**CLOSE)
    student.m_step.given(X / 200, shares(rng, 8, 2), reg=0).matches_reference(rtol=1e-3, atol=2e-6)


@pytest.mark.edge
def test_m_step_with_your_own_e_step(student, rng):
    X = rows(rng, 9, 2)
    own = student.e_step.own_result(X, *mixture(rng, 2, 2))[0]
    student.m_step.given(X, own).matches_reference(**ROUGHLY)


def test_fit_for_one_round(student, rng):
    student.fit.given(1.5 * rows(rng, 20, 3), *mixture(rng, 2, 3), max_iter=1).matches_reference(
        **CLOSE
    )


def test_fit_for_several_rounds(student, rng, reference):
    problem, _ = slow_start(rng, reference, k=3, d=2, rounds=5)
    student.fit.given(*problem, max_iter=5, tol=0).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_fit_stops_when_the_score_settles(student, rng, reference):
    while True:
        problem, rises = slow_start(rng, reference, k=2, d=2, rounds=5)
        # The fifth round is clearly the first to rise by less than tol, but not by half as much.
        tol = 1.1 * rises[-1]
        if rises[:-1].min() > 1.1 * tol and rises[-2] < 2 * tol:
            break
    student.fit.given(*problem, tol=tol).matches_reference(**ROUGHLY)
    student.fit.given(*problem, tol=80).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_fit_goes_on_when_reg_lowers_the_score(student, rng):
    X = cloud(rng, 3)
    best = np.array([1.0]), X.mean(axis=0)[None], np.cov(X.T)[None]
    student.fit.given(X, *best, reg=rng.uniform(20, 30)).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_fit_of_whole_numbers(student, rng):
    student.fit.given(*whole_line(rng)).matches_reference(**ROUGHLY)


def test_bic_of_a_mixture(student, rng):
    for n, k, d in [(11, 3, 2), (6, 2, 4)]:
        student.bic.given(rows(rng, n, d), *mixture(rng, k, d)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_bic_of_one_component_or_far_rows(student, rng):
    student.bic.given(*whole_line(rng)).matches_reference(**CLOSE)
    student.bic.given(rows(rng, 5, 2) + 200, *mixture(rng, 2, 2)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_bic_with_your_own_fit(student, rng):
    X = 1.5 * rows(rng, 20, 2)
    own = student.fit.own_result(X, *mixture(rng, 2, 2), max_iter=1)
    student.bic.given(X, own[0], own[1], own[2]).matches_reference(**ROUGHLY)
