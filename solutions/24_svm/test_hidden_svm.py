import numpy as np
import pytest
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC

ROOM = 1e-6  # For an epsilon in a denominator.


def linear(A, B):
    return np.inner(A, B) + 1


def cubic(A, B):
    return linear(A, B) ** 3


def bell(A, B):
    return rbf_kernel(A, B, 0.3) + 1  # scikit-learn refuses single rows.


def labels(rng, n):
    return rng.permutation(np.resize([1, -1, -1], n))


def rows_at(rng, distances, d):
    """Rows at these signed distances from a boundary, whose w is longer than 1."""
    direction, offset = np.linalg.qr(rng.normal(size=(d, 1)))[0][:, 0], rng.uniform(0.5, 1)
    X, length = rng.normal(size=(len(distances), d)), rng.uniform(2, 3)
    X += np.outer(distances - X @ direction - offset, direction)
    return X, length * direction, length * offset


def problem(rng, n):
    """Rows that all pull on one another, but so little that the first sweep moves every alpha."""
    X = np.column_stack([np.diag(rng.uniform(1.5, 2, n)), rng.uniform(-0.5, 0.5, (n, 2))])
    return X, linear(X, X) * 0.4, labels(rng, n)


def peak_of_the_dual(K, y, alpha, i, C):
    """From the parabola through three of the dual's values."""

    def dual(value):
        trial = np.where(np.arange(len(y)) == i, value, alpha)
        return trial.sum() - trial @ (np.outer(y, y) * K) @ trial / 2

    return (dual(1) - dual(-1)) / (4 * dual(0) - 2 * dual(1) - 2 * dual(-1))


def test_margin_of_a_boundary_that_parts_the_classes(student, rng):
    for nearest in (0, -1):
        y, distances = np.array([1, -1, 1, -1, -1, 1, -1]), rng.uniform(1.5, 4, 7)
        distances[nearest] = rng.uniform(0.3, 1.2)
        X, w, b = rows_at(rng, y * distances, 4)
        student.margin.given(X, y, w, b).returns(distances[nearest], atol=ROOM)


@pytest.mark.edge
def test_margin_with_rows_on_the_wrong_side(student, rng):
    y, distances = labels(rng, 5), rng.permutation([-2, -1, 0.3, 1, 3]) * rng.uniform(1, 2)
    X, w, b = rows_at(rng, y * distances, 3)
    student.margin.given(X, y, w, b).returns(distances.min(), atol=ROOM)


@pytest.mark.edge
def test_margin_of_one_row_at_any_scale(student, rng):
    for w in (1e-4, 1e5):
        x = rng.integers(3000, 9000)
        student.margin.given(np.array([[x]]), np.array([1]), np.array([w]), 0.0).returns(
            x, rtol=1e-3
        )


def test_hinge_loss_of_several_rows(student, rng):
    for n in (7, 23):
        y, margins = labels(rng, n), np.resize([-1.7, 0.4, 2.5, -0.4], n) + rng.uniform(0, 0.3, n)
        student.hinge_loss.given(y, y * margins).agrees_with(hinge_loss, atol=ROOM)


@pytest.mark.edge
def test_hinge_loss_of_one_row_far_from_the_boundary(student, rng):
    far = rng.uniform(3000, 9000)
    student.hinge_loss.given(np.array([-1]), np.array([-far])).returns(0, atol=ROOM)
    student.hinge_loss.given(np.array([1]), np.array([-far])).returns(far + 1, atol=ROOM)


def test_rbf_kernel_of_two_tables(student, rng):
    for n, m in [(5, 7), (3, 3)]:
        A, B, gamma = rng.normal(size=(n, 4)), rng.normal(size=(m, 4)), rng.uniform(0.1, 0.3)
        student.rbf_kernel.given(A, B, gamma).agrees_with(rbf_kernel, atol=ROOM)


@pytest.mark.edge
def test_rbf_kernel_of_one_row_of_whole_numbers(student, rng):
    A, B = rng.integers(-1, 2, (1, 1)), rng.permutation([-2, 0, 1, 3])[:, None]
    student.rbf_kernel.given(A, B, rng.uniform(0.3, 0.6)).agrees_with(rbf_kernel, atol=ROOM)


@pytest.mark.edge
def test_rbf_kernel_of_a_table_with_itself_at_any_scale(student, rng):
    for scale in (1 / 70, 9000):
        A = scale * rng.normal(size=(6, 3))
        student.rbf_kernel.given(A, A, 0.1 / scale**2).agrees_with(rbf_kernel, atol=1e-4)


def test_coordinate_step_to_the_peak(student, rng):
    (_, K, _), y = problem(rng, 6), np.array([1, -1, 1, -1, 1, -1])
    for i in (0, 3, 5):
        alpha = rng.uniform(0.1, 0.3, 6)
        student.coordinate_step.given(K, y, alpha, i, 3.0).agrees_with(peak_of_the_dual, atol=ROOM)


def test_coordinate_step_stops_at_zero(student, rng):
    (_, K, _), y = problem(rng, 4), np.array([1, -1, -1, 1])
    student.coordinate_step.given(K, y, np.array([0.2, 0.1, 7, 0.3]), 1, 8.0).returns(0, atol=ROOM)


def test_coordinate_step_stops_at_the_ceiling(student, rng):
    (_, K, _), y, C = problem(rng, 4), np.array([1, -1, -1, 1]), rng.uniform(0.3, 0.45)
    student.coordinate_step.given(K, y, np.array([0.3, 0.2, 0, 0.3]), 1, C).returns(C, atol=ROOM)


@pytest.mark.edge
def test_coordinate_step_away_from_a_bound(student, rng):
    _, K, y = problem(rng, 3)
    for alpha in ([0.0, 0.0, 0.0], [0.0, 0.0, 4.0]):
        student.coordinate_step.given(K, y, np.array(alpha), 2, 4.0).returns(1 / K[2, 2], atol=ROOM)


@pytest.mark.edge
def test_coordinate_step_at_any_scale(student, rng):
    (_, K, y), alpha = problem(rng, 4), rng.uniform(0.05, 0.1, 4)
    for scale in (5e-5, 1e6):
        student.coordinate_step.given(scale * K, y, alpha / scale, 1, 3 / scale).matches_reference(
            rtol=1e-3, atol=0
        )


def test_fit_after_a_few_sweeps(student, rng):
    _, K, y = problem(rng, 9)
    for C, n_sweeps in [(rng.uniform(2, 3), 2), (rng.uniform(0.5, 0.6), 3)]:
        student.fit.given(K, y, C, n_sweeps).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_makes_every_sweep(student, rng):
    same, opposite = np.full((2, 2), rng.integers(2, 9)), np.array([-1, 1])
    student.fit.given(same, opposite, C=1000.0).matches_reference(rtol=1e-4)
    student.fit.given(same, opposite, C=1000.0, n_sweeps=140).matches_reference(rtol=1e-4)


@pytest.mark.edge
def test_fit_when_every_alpha_is_tiny(student, rng):
    _, K, y = problem(rng, 6)
    student.fit.given(2e5 * K, y, C=1e-5, n_sweeps=3).matches_reference(atol=3e-8)


@pytest.mark.edge
def test_fit_on_your_own_kernel(student, rng):
    X, _, y = problem(rng, 5)
    own = student.rbf_kernel.own_result(X, X, 0.2)
    student.fit.given(own, y, C=5.0, n_sweeps=2).matches_reference(atol=1e-4)


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn(student, rng):
    (X, _, y), C = problem(rng, 6), rng.uniform(0.25, 0.35)
    K, model = linear(X, X), LinearSVC(loss="hinge", C=C, tol=1e-8, random_state=0).fit(X, y)
    student.fit.given(K, y, C, 20).returns(
        y * np.linalg.solve(K, model.decision_function(X)), atol=1e-3
    )


def test_duality_gap_on_the_way(student, rng):
    for n in (4, 7):
        (_, K, y), alpha = problem(rng, n), rng.uniform(0.05, 0.2, n)
        alpha[:2] = 2, 0  # The first row is then beyond the margin.
        student.duality_gap.given(K, y, alpha, rng.uniform(2.2, 3)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_duality_gap_at_the_start_and_at_the_end(student, rng):
    (_, K, y), C = problem(rng, 3), rng.uniform(2, 3)
    student.duality_gap.given(K, y, np.zeros(3), 1000 * C).returns(3000 * C, atol=ROOM)
    student.duality_gap.given(K, y, y * np.linalg.solve(K, y), C).returns(0, atol=ROOM)


@pytest.mark.edge
def test_duality_gap_of_your_own_fit(student, rng):
    _, K, y = problem(rng, 5)
    alpha = student.fit.own_result(K, y, n_sweeps=1)
    student.duality_gap.given(K, y, alpha, 1.0).matches_reference(atol=1e-4)


def test_support_vectors_are_the_rows_with_an_alpha(student, rng):
    X, y = rng.normal(size=(8, 3)), np.array([-1, 1, 1, -1, 1, -1, -1, 1])
    alpha = np.array([1, 0, rng.uniform(0.5, 0.9), 0, 0, rng.uniform(0.1, 0.4), 0, 1])
    student.support_vectors.given(X, y, alpha).matches_reference()


@pytest.mark.edge
def test_support_vectors_with_tiny_and_huge_alphas(student, rng):
    alpha = rng.permutation([0, 0, rng.uniform(2e-5, 4e-5), rng.uniform(3000, 9000), 0.5])
    student.support_vectors.given(
        rng.normal(size=(5, 2)), labels(rng, 5), alpha
    ).matches_reference()


@pytest.mark.edge
def test_support_vectors_when_there_is_only_one(student, rng):
    X, alpha = rng.integers(-9, 9, (3, 1)), rng.permutation([0, 0, rng.uniform(0.2, 0.8)])
    student.support_vectors.given(X, labels(rng, 3), alpha).matches_reference()


@pytest.mark.edge
def test_support_vectors_of_your_own_fit(student, rng):
    X, y = np.array([[1.0], [-1.0], [6.0]]) * rng.uniform(1, 2, (3, 1)), np.array([1, -1, 1])
    alpha = student.fit.own_result(linear(X, X), y, n_sweeps=1)
    student.support_vectors.given(X, y, alpha).matches_reference(atol=1e-4)


def test_decision_function_with_any_kernel(student, rng):
    X, y, new = rng.normal(size=(6, 3)), labels(rng, 6), rng.normal(size=(7, 3))
    model = SVC(kernel="poly", degree=3, gamma=1, coef0=1).fit(X, y)
    student.decision_function.given(
        new, model.support_vectors_, model.dual_coef_[0], cubic
    ).returns(model.decision_function(new) - model.intercept_)
    student.decision_function.given(new[:4], X[:4], rng.normal(size=4), linear).matches_reference()


@pytest.mark.edge
def test_decision_function_for_one_row_or_one_vector(student, rng):
    for n, s in [(1, 3), (3, 1)]:
        X, vectors = rng.integers(1, 5, (n, 2)), rng.integers(1, 5, (s, 2))
        student.decision_function.given(
            X, vectors, rng.uniform(300, 900, s), linear
        ).matches_reference()


@pytest.mark.edge
def test_decision_function_hands_tables_to_the_kernel(student, rng):
    X, vectors = rng.normal(size=(2, 3)), rng.normal(size=(3, 3))
    student.decision_function.given(X, vectors, rng.normal(size=3), bell).matches_reference()


@pytest.mark.edge
def test_decision_function_with_your_own_support_vectors(student, rng):
    X, y = rng.normal(size=(5, 2)), labels(rng, 5)
    model = student.support_vectors.own_result(X, y, rng.permutation([0, 0, 0.3, 0.6, 1]))
    student.decision_function.given(X, model[0], model[1], linear).matches_reference()
