"""The checks that you can run yourself: `pytest exercises/25_gaussian_mixtures`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

CLOSE = {"rtol": 1e-5, "atol": 1e-5}  # Room for an epsilon in a logarithm or a denominator.
ROUGHLY = {"rtol": 1e-3, "atol": 1e-3}  # Many rounds, or a narrow bell, magnify an epsilon.
PEAK = -np.log(2 * np.pi) / 2  # The log density at the top of a bell of variance 1.

X = np.array([[0.0, 1.0], [2.0, 0.5], [-1.0, -2.0], [3.0, 3.0], [1.0, -1.0], [4.0, 1.0], [-2, 1]])
WEIGHTS = np.array([0.2, 0.5, 0.3])
MEANS = np.array([[0.0, -1.0], [2.0, 1.0], [-1.0, 2.0]])
COVS = np.array([[[2.0, 1.0], [1.0, 3.0]], [[4.0, -1.0], [-1.0, 1.0]], [[3.0, 0.0], [0.0, 2.0]]])
MIXTURE = WEIGHTS, MEANS, COVS
SHARES = (
    np.array([[6, 3, 1], [1, 7, 2], [8, 1, 1], [0, 9, 1], [5, 5, 0], [1, 6, 3], [2, 1, 7]]) / 10
)

# Whole numbers, with one feature and one component.
LINE, BELL = np.array([[1], [2], [4]]), (np.array([1]), np.array([[1]]), np.array([[[2]]]))
# Two overlapping groups of 25 and 15 rows, which take many rounds to tell apart.
CLOUD = np.random.RandomState(1).normal(0, 2, (40, 2)) + np.repeat([[0, 0], [5, 2]], [25, 15], 0)
START = np.array([0.4, 0.6]), MEANS[:2], COVS[:2]


def test_log_gaussian_of_round_bells(student):
    # The squared distances from the mean are 0, 1 and 25.
    rows = np.array([[1.0, 1.0], [2.0, 1.0], [4.0, 5.0]])
    student.log_gaussian.given(rows, np.ones(2), np.eye(2)).returns(
        2 * PEAK - np.array([0, 1, 25]) / 2, **CLOSE
    )


def test_log_gaussian_of_a_tilted_bell(student):
    student.log_gaussian.given(X, MEANS[0], COVS[0]).matches_reference(**CLOSE)
    cov = np.array([[2.0, 1.0, 0.0], [1.0, 3.0, -1.0], [0.0, -1.0, 2.0]])
    student.log_gaussian.given(SHARES[:4], np.array([1.0, 0.0, 2.0]), cov).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_log_gaussian_of_one_row_or_one_feature(student):
    student.log_gaussian.given(X[:1], MEANS[1], COVS[1]).matches_reference(**CLOSE)
    student.log_gaussian.given(LINE, np.array([1]), np.array([[2]])).matches_reference(**CLOSE)


@pytest.mark.edge
def test_log_gaussian_far_away_and_at_any_scale(student):
    student.log_gaussian.given(500 * X[:2], MEANS[0], COVS[0]).matches_reference(**CLOSE)
    student.log_gaussian.given(X[:2] / 20, np.zeros(2), COVS[0] / 200).matches_reference(**ROUGHLY)
    # This determinant is 1e360.
    student.log_gaussian.given(np.zeros((1, 30)), np.zeros(30), 1e12 * np.eye(30)).returns(
        [30 * (PEAK - np.log(1e6))], **CLOSE
    )


def test_log_joint_of_every_row_and_component(student):
    student.log_joint.given(X[:4], *MIXTURE).matches_reference(**CLOSE)


@pytest.mark.edge
def test_log_joint_of_one_row_or_one_component(student):
    student.log_joint.given(X[:1], *MIXTURE).matches_reference(**CLOSE)
    student.log_joint.given(LINE, *BELL).matches_reference(**CLOSE)


@pytest.mark.edge
def test_log_joint_of_far_rows_and_rare_components(student):
    student.log_joint.given(500 * X[:2], *MIXTURE).matches_reference(**CLOSE)
    student.log_joint.given(X[:2], np.array([1e-4, 1 - 1e-4]), *START[1:]).matches_reference(
        **ROUGHLY
    )


def test_log_sum_exp_of_each_row(student):
    student.log_sum_exp.given(np.log([[1, 2, 4], [0.5, 0.1, 0.3]])).returns(
        np.log([7, 0.9]), **CLOSE
    )


@pytest.mark.edge
def test_log_sum_exp_of_huge_and_tiny_numbers(student):
    logs = np.array([[1000.0, 1000.0], [-1000.0, -1000.0], [-2000.0, 3.0]])
    student.log_sum_exp.given(logs).returns([1000 + np.log(2), -1000 + np.log(2), 3], **CLOSE)


@pytest.mark.edge
def test_log_sum_exp_of_one_row_or_one_column(student):
    student.log_sum_exp.given(np.array([[0, 0, 0]])).returns([np.log(3)], **CLOSE)
    student.log_sum_exp.given(LINE).returns([1, 2, 4], **CLOSE)


def test_e_step_halfway_between_two_equal_bells(student):
    # The row says nothing about where it came from, so the weights decide.
    mixture = np.array([0.1, 0.9]), np.array([[0.0], [4.0]]), np.ones((2, 1, 1))
    student.e_step.given(np.array([[2.0]]), *mixture).returns(([[0.1, 0.9]], PEAK - 2), **CLOSE)


def test_e_step_shares_out_each_row(student):
    student.e_step.given(X, *MIXTURE).matches_reference(**CLOSE)


@pytest.mark.edge
def test_e_step_far_from_every_component(student):
    student.e_step.given(np.array([[0.0, 1.0], [60.0, 80.0]]), *MIXTURE).matches_reference(**CLOSE)


@pytest.mark.edge
def test_e_step_of_one_row_or_one_component(student):
    student.e_step.given(X[:1], *MIXTURE).matches_reference(**CLOSE)
    student.e_step.given(LINE, *BELL).matches_reference(**CLOSE)


def test_m_step_on_paper(student):
    # The first component has one and a half rows: all of the 0, and half of the 6.
    rows, shares = np.array([[0.0], [6.0]]), np.array([[1.0, 0.0], [0.5, 0.5]])
    student.m_step.given(rows, shares, reg=0).returns(
        ([0.75, 0.25], [[2], [6]], [[[8]], [[0]]]), **CLOSE
    )


def test_m_step_of_shared_rows(student):
    student.m_step.given(X, SHARES).matches_reference(**CLOSE)


@pytest.mark.edge
def test_m_step_adds_reg_to_the_diagonal(student):
    student.m_step.given(X, SHARES, reg=0.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_m_step_of_whole_numbers_or_one_row(student):
    student.m_step.given(LINE, np.ones((3, 1), dtype=int)).returns(
        ([1], [[7 / 3]], [[[14 / 9]]]), **CLOSE
    )
    student.m_step.given(X[1:2], SHARES[1:2], reg=1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_m_step_of_a_rare_component_and_at_any_scale(student):
    rare = SHARES[:, 0] / 50
    student.m_step.given(1e4 * X, np.column_stack([rare, 1 - rare])).matches_reference(**CLOSE)
    student.m_step.given(X / 200, SHARES, reg=0).matches_reference(rtol=1e-3, atol=2e-6)


@pytest.mark.edge
def test_m_step_with_your_own_e_step(student):
    shares = student.e_step.own_result(X, *MIXTURE)[0]
    student.m_step.given(X, shares).matches_reference(**ROUGHLY)


def test_fit_for_one_round(student):
    student.fit.given(CLOUD, *START, max_iter=1).matches_reference(**CLOSE)


def test_fit_for_several_rounds(student):
    student.fit.given(CLOUD, *MIXTURE, max_iter=4, tol=0).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_fit_stops_when_the_score_settles(student):
    student.fit.given(CLOUD, *START, tol=0.006).matches_reference(**ROUGHLY)
    student.fit.given(CLOUD, *START, tol=50).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_fit_goes_on_when_reg_lowers_the_score(student):
    best = np.array([1.0]), CLOUD.mean(axis=0)[None], np.cov(CLOUD.T)[None]
    student.fit.given(CLOUD, *best, reg=20).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_fit_of_whole_numbers(student):
    student.fit.given(LINE, *BELL).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_fit_on_iris(student):
    from sklearn.datasets import load_iris

    petals = 10 * load_iris().data[:, 2:]  # In millimetres.
    start = np.array([0.5, 0.5]), petals[[0, 100]], np.array([100 * np.eye(2)] * 2)
    student.fit.given(petals, *start, max_iter=3).matches_reference(**ROUGHLY)


def test_bic_of_a_mixture(student):
    student.bic.given(X, *MIXTURE).matches_reference(**CLOSE)
    student.bic.given(
        np.hstack([X, X**2 / 9]), START[0], np.eye(4)[:2], np.array([np.eye(4)] * 2)
    ).matches_reference(**CLOSE)


@pytest.mark.edge
def test_bic_of_one_component_or_far_rows(student):
    student.bic.given(LINE, *BELL).matches_reference(**CLOSE)
    student.bic.given(100 * X, *MIXTURE).matches_reference(**CLOSE)


@pytest.mark.edge
def test_bic_with_your_own_fit(student):
    mixture = student.fit.own_result(CLOUD, *START, max_iter=1)
    student.bic.given(CLOUD, mixture[0], mixture[1], mixture[2]).matches_reference(**ROUGHLY)
