"""The checks that you can run yourself: `pytest exercises/24_svm`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from grader.checks import require_close, require_numbers

ROOM = 1e-6  # A result may be this far off, so an epsilon in a denominator does no harm.


def linear(A, B):
    return np.inner(A, B) + 1


def quadratic(A, B):
    return linear(A, B) ** 2


def bell(A, B):
    if np.ndim(A) != 2 or np.ndim(B) != 2:
        raise ValueError("the kernel takes two tables of rows, and not single rows")
    return 1 / (1 + np.subtract.outer(np.sum(A, axis=1), np.sum(B, axis=1)) ** 2) + 1


# The lesson's two goats and two sheep.
X = np.array([[3.0, 0.0], [1.0, 1.0], [-1.0, -1.0], [0.0, -4.0]])
y = np.array([1, 1, -1, -1])
K = linear(X, X)
MIXED = np.array([1, -1, 1, -1])  # With these labels, no line parts the classes.
ALPHA = np.array([0.1, 0.3, 0.2, 0.05])


def test_margin_of_a_boundary_that_parts_the_classes(student):
    student.margin.given(X, y, np.array([3.0, 4.0]), 1.0).returns(6 / 5, atol=ROOM)
    student.margin.given(X[::2], y[::2], np.array([2.0, 1.0]), -1.0).returns(4 / 5**0.5, atol=ROOM)


@pytest.mark.edge
def test_margin_with_rows_on_the_wrong_side(student):
    # The scores are 10, 8, -6 and -15.
    student.margin.given(X, MIXED, np.array([3.0, 4.0]), 1.0).returns(-8 / 5, atol=ROOM)


@pytest.mark.edge
def test_margin_of_one_row_at_any_scale(student):
    for w in (-1e-4, -1e4):
        student.margin.given(np.array([[5000]]), y[3:], np.array([w]), 0.0).returns(5000, rtol=1e-3)


def test_hinge_loss_of_several_rows(student):
    # Beyond the margin, inside it, and twice on the wrong side: 0, 1/3, 3/2 and 3.
    scores = np.array([2.5, -2 / 3, -0.5, 2.0])
    student.hinge_loss.given(MIXED, scores).returns((1 / 3 + 3 / 2 + 3) / 4, atol=ROOM)


@pytest.mark.edge
def test_hinge_loss_of_one_row_far_from_the_boundary(student):
    student.hinge_loss.given(y[:1], np.array([5000.0])).returns(0, atol=ROOM)
    student.hinge_loss.given(y[3:], np.array([5000.0])).returns(5001, atol=ROOM)


def test_rbf_kernel_of_two_tables(student):
    squared_distances = np.array([[0, 5, 17, 25], [5, 0, 8, 26], [17, 8, 0, 10]])
    student.rbf_kernel.given(X[:3], X, 0.2).returns(np.exp(-0.2 * squared_distances), atol=ROOM)
    student.rbf_kernel.given(X[:2], X[2:], 0.1).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_rbf_kernel_of_one_row_of_whole_numbers(student):
    student.rbf_kernel.given(np.array([[1]]), np.array([[1], [2], [-1]]), np.log(2)).returns(
        [[1, 1 / 2, 1 / 16]], atol=ROOM
    )


@pytest.mark.edge
def test_rbf_kernel_of_a_table_with_itself_at_any_scale(student):
    for scale in (1 / 70, 7000):
        student.rbf_kernel.given(scale * X, scale * X, 0.1 / scale**2).matches_reference(atol=1e-4)


def test_coordinate_step_to_the_peak(student):
    student.coordinate_step.given(K, y, np.array([0.1, 0, 0, 0]), 1, 1.0).returns(0.2, atol=ROOM)
    for i in (1, 3):
        student.coordinate_step.given(K, MIXED, ALPHA, i, 2.0).matches_reference(atol=ROOM)


def test_coordinate_step_stops_at_zero(student):
    student.coordinate_step.given(K, y, ALPHA, 3, 1.0).returns(0, atol=ROOM)


def test_coordinate_step_stops_at_the_ceiling(student):
    student.coordinate_step.given(K, MIXED, ALPHA, 1, 0.35).returns(0.35, atol=ROOM)


@pytest.mark.edge
def test_coordinate_step_away_from_a_bound(student):
    student.coordinate_step.given(K, y, np.array([0, 0.6, 0, 0]), 1, 0.6).returns(1 / 3, atol=ROOM)


@pytest.mark.edge
def test_coordinate_step_at_any_scale(student):
    for scale in (2e-5, 1e6):
        student.coordinate_step.given(
            scale * K, MIXED, ALPHA / scale, 1, 2 / scale
        ).matches_reference(rtol=1e-3, atol=0)


def test_fit_makes_one_sweep_from_zero(student):
    student.fit.given(K, y, n_sweeps=1).returns([0.1, 0.2, 0.2, 0], atol=ROOM)


def test_fit_after_a_few_sweeps(student):
    student.fit.given(K, MIXED, C=0.9, n_sweeps=3).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_makes_every_sweep(student):
    # Two equal rows with opposite labels outbid each other for as long as C lets them.
    same, opposite = np.array([[2, 2], [2, 2]]), np.array([1, -1])
    student.fit.given(same, opposite, C=1000.0).returns([99.5, 100], rtol=1e-4)
    student.fit.given(same, opposite, C=1000.0, n_sweeps=130).returns([129.5, 130], rtol=1e-4)


@pytest.mark.edge
def test_fit_when_every_alpha_is_tiny(student):
    student.fit.given(1e5 * K, MIXED, C=9e-6, n_sweeps=3).matches_reference(atol=3e-8)


@pytest.mark.edge
def test_fit_on_your_own_kernel(student):
    own = student.rbf_kernel.own_result(X, X, 0.1)
    student.fit.given(own, MIXED, C=5.0, n_sweeps=2).matches_reference(atol=1e-4)


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn(student):
    from sklearn.svm import LinearSVC

    model = LinearSVC(loss="hinge", C=0.2, tol=1e-8, random_state=0).fit(X, MIXED)

    def gives_the_same_scores(alpha, K, y, C, n_sweeps):
        scores = K @ (y * require_numbers(alpha, (4,)))
        require_close(scores, model.decision_function(X), "the score", atol=1e-3)

    student.fit.given(K, MIXED, C=0.2, n_sweeps=40).satisfies(gives_the_same_scores)


def test_duality_gap_on_the_way(student):
    # After the first sweep the scores are 2.2, 1.2, -1 and -1.5, so no row has a hinge loss.
    student.duality_gap.given(K, y, np.array([0.1, 0.2, 0.2, 0]), 1.0).returns(0.16, atol=ROOM)
    student.duality_gap.given(K / 7, MIXED, ALPHA, 0.6).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_duality_gap_at_the_start_and_at_the_end(student):
    student.duality_gap.given(K, y, np.zeros(4), 3000.0).returns(12_000, atol=ROOM)
    student.duality_gap.given(K, y, np.array([0, 0.25, 0.25, 0]), 3.0).returns(0, atol=ROOM)


@pytest.mark.edge
def test_duality_gap_of_your_own_fit(student):
    alpha = student.fit.own_result(K, y, n_sweeps=1)
    student.duality_gap.given(K, y, alpha, 1.0).returns(0.16, atol=1e-4)


def test_support_vectors_are_the_rows_with_an_alpha(student):
    student.support_vectors.given(X, y, np.array([1.0, 0, 1 / 3, 1.0])).returns(
        (X[[0, 2, 3]], [1, -1 / 3, -1])
    )


@pytest.mark.edge
def test_support_vectors_with_tiny_and_huge_alphas(student):
    student.support_vectors.given(X, y, np.array([0, 3e-5, 0, 4000])).returns(
        (X[[1, 3]], [3e-5, -4000])
    )


@pytest.mark.edge
def test_support_vectors_when_there_is_only_one(student):
    student.support_vectors.given(X[:, :1], y, np.array([0, 0, 0.5, 0])).returns(([[-1]], [-0.5]))


@pytest.mark.edge
def test_support_vectors_of_your_own_fit(student):
    alpha = student.fit.own_result(K, y, n_sweeps=1)
    student.support_vectors.given(X, y, alpha).returns((X[:3], [0.1, 0.2, -0.2]), atol=1e-4)


def test_decision_function_with_any_kernel(student):
    # These two vectors stand for w = (0.5, 0.5) and b = 0.
    student.decision_function.given(X, X[1:3], np.array([0.25, -0.25]), linear).returns(
        [1.5, 1, -1, -2]
    )
    student.decision_function.given(X[:3], X[1:], ALPHA[1:] / -7, quadratic).matches_reference()


@pytest.mark.edge
def test_decision_function_for_one_row_or_one_vector(student):
    student.decision_function.given(X[:1], X[1:3], np.array([2.0, -1.0]), linear).returns([10])
    student.decision_function.given(X, X[:1], np.array([500.0]), linear).returns(500 * K[0])


@pytest.mark.edge
def test_decision_function_hands_tables_to_the_kernel(student):
    student.decision_function.given(X, X[1:], ALPHA[1:], bell).matches_reference()


@pytest.mark.edge
def test_decision_function_with_your_own_support_vectors(student):
    model = student.support_vectors.own_result(X, y, np.array([0, 0.25, 0.25, 0]))
    student.decision_function.given(X, model[0], model[1], linear).returns([1.5, 1, -1, -2])
