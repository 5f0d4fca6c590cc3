"""The checks that you can run yourself: `pytest exercises/22_softmax`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tolerances import ROOM
from grader.checks import require, require_numbers

# Four rows, two features and three classes. With these logarithms, e^score is a whole number.
X = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0]])
Y = np.array([[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]])
W, b = np.log([[1, 2, 3], [4, 1, 1]]), np.log([1, 2, 3])
P = np.array([[1, 4, 9], [4, 2, 3], [4, 4, 9], [1, 2, 3]]) / np.array([[14], [9], [17], [6]])
WAYS = np.array(["walk", "bike", "bus"])


def test_softmax_of_each_row(student):
    student.softmax.given(np.log([[1, 2], [6, 1]])).returns(
        [[1 / 3, 2 / 3], [6 / 7, 1 / 7]], atol=ROOM
    )
    student.softmax.given(np.log([[1, 2, 4], [3, 3, 5]])).returns(
        [[1 / 7, 2 / 7, 4 / 7], [3 / 11, 3 / 11, 5 / 11]], atol=ROOM
    )


@pytest.mark.edge
def test_softmax_of_one_row_of_whole_numbers(student):
    student.softmax.given(np.array([[2, -1, 0, 2, -7]])).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_softmax_far_from_zero(student):
    # Adding the same number to a whole row changes nothing.
    Z = np.log([1, 3]) + np.array([[1000], [-1000], [1e6]])
    student.softmax.given(Z).returns([[0.25, 0.75]] * 3, atol=ROOM)


@pytest.mark.edge
def test_softmax_of_scores_far_apart(student):
    Z = np.array([[-3000.0, 2000.0, 2000.0], [0.0, -900.0, -40.0]])
    student.softmax.given(Z).returns([[0, 0.5, 0.5], [1, 0, 0]], atol=ROOM)


def test_predict_proba_for_each_row(student):
    student.predict_proba.given(X, W, b).returns(P, atol=ROOM)


@pytest.mark.edge
def test_predict_proba_for_one_row_or_one_feature(student):
    student.predict_proba.given(X[:1], W[:, :2], b[:2]).returns([[1 / 5, 4 / 5]], atol=ROOM)
    student.predict_proba.given(np.array([[1], [0]]), W[:1], b).returns(P[[0, 3]], atol=ROOM)


@pytest.mark.edge
def test_predict_proba_of_large_scores(student):
    student.predict_proba.given(X, W + 2000, b).returns(P, atol=ROOM)


def test_one_hot_of_numbered_classes(student):
    student.one_hot.given(np.array([2, 0, 1, 2]), np.array([0, 1, 2])).returns(Y)


def test_one_hot_of_named_classes(student):
    student.one_hot.given(np.array(["bus", "walk", "bike", "bus"]), WAYS).returns(Y)
    student.one_hot.given(np.array([-1, 7, -1]), np.array([7, -1])).returns(
        [[0, 1], [1, 0], [0, 1]]
    )


@pytest.mark.edge
def test_one_hot_when_a_class_has_no_rows(student):
    student.one_hot.given(np.array([1]), np.array([0, 1, 2, 3])).returns([[0, 1, 0, 0]])


def test_cross_entropy_of_several_rows(student):
    expected = -np.log([9 / 14, 4 / 9, 4 / 17, 3 / 6]).mean()
    student.cross_entropy.given(Y, P).returns(expected, atol=ROOM)
    student.cross_entropy.given(Y[:2], P[:2]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_cross_entropy_of_one_confident_mistake(student):
    sure = np.array([[1 - 1 / 40_000, 1 / 40_000]])
    student.cross_entropy.given(np.array([[0, 1]]), sure).returns(np.log(40_000), rtol=1e-2)


@pytest.mark.edge
def test_cross_entropy_is_finite_at_zero(student):
    def is_large_and_finite(loss, Y, P):
        require(10 < require_numbers(loss, ()) < np.inf, "the loss should be large but finite")

    student.cross_entropy.given(Y, Y).returns(0, atol=ROOM)
    student.cross_entropy.given(Y, np.roll(Y, 1, axis=1)).satisfies(is_large_and_finite)


def test_gradient_without_a_penalty(student):
    # At zero, every probability is 1/3.
    dW, db = np.array([[2, -1, -1], [-1, -1, 2]]) / 12, np.array([1, 1, -2]) / 12
    student.gradient.given(X, Y, 0 * W, 0 * b).returns((dW, db), atol=ROOM)


def test_gradient_away_from_zero(student):
    student.gradient.given(X, Y, W, b).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gradient_with_a_penalty(student):
    student.gradient.given(X, Y, W, b, l2=0.4).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gradient_of_one_row_of_whole_numbers(student):
    # The two probabilities are 1/5 and 4/5.
    student.gradient.given(np.array([[1]]), np.array([[1, 0]]), W[:1, :2], b[:2]).returns(
        ([[-0.8, 0.8]], [-0.8, 0.8]), atol=ROOM
    )


@pytest.mark.edge
def test_gradient_of_large_features(student):
    student.gradient.given(5000 * X, Y, W, b).matches_reference(atol=0.01)


def test_fit_takes_one_step_from_zero(student):
    student.fit.given(X, Y, learning_rate=1.2, n_iters=1).returns(
        ([[-0.2, 0.1, 0.1], [0.1, 0.1, -0.2]], [-0.1, -0.1, 0.2]), atol=ROOM
    )


def test_fit_after_a_few_steps(student):
    student.fit.given(X, Y, learning_rate=0.7, n_iters=5).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_on_whole_numbers_with_the_default_settings(student):
    rows, table = np.array([[-1], [2], [1]]), np.array([[1, 0, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0]])
    student.fit.given(rows, table).matches_reference(atol=1e-4)


@pytest.mark.edge
def test_fit_on_tiny_and_huge_features(student):
    # With tiny features the loss hardly moves, but the weights do.
    student.fit.given(X[:3] / 5000, Y[:3], 1.0, 30).matches_reference(atol=ROOM)
    student.fit.given(X * 5000, Y, 1.0, 1).matches_reference(atol=0.01)


@pytest.mark.edge
def test_fit_goes_on_when_the_loss_rises(student):
    # This rate is too high, so the weights swing to and fro for ever.
    rows, table = np.ones((5, 1)), np.eye(2)[[0, 0, 0, 1, 1]]
    for n_iters in (30, 31):
        student.fit.given(rows, table, 3.0, n_iters).matches_reference(atol=1e-3)


@pytest.mark.edge
def test_fit_on_your_own_one_hot(student):
    table = student.one_hot.own_result(np.array(["bus", "walk", "bike", "bus"]), WAYS)
    student.fit.given(X, table, n_iters=2).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_with_a_penalty_agrees_with_scikit_learn(student):
    from sklearn.linear_model import LogisticRegression

    # scikit-learn weighs the rows against a fixed penalty: each by 1 / (n · l2).
    model = LogisticRegression(solver="newton-cg", tol=1e-8)
    model.fit(X, Y.argmax(axis=1), sample_weight=np.full(4, 1 / (4 * 0.3)))
    student.fit.given(X, Y, learning_rate=1.0, n_iters=80, l2=0.3).returns(
        (model.coef_.T, model.intercept_), atol=1e-3
    )


def test_predict_labels_each_row(student):
    student.predict.given(X, W, b, np.array([0, 1, 2])).returns([2, 0, 2, 2])


def test_predict_with_named_classes(student):
    student.predict.given(X, W, b, WAYS).returns(["bus", "walk", "bus", "bus"])


@pytest.mark.edge
def test_predict_for_one_row_with_large_negative_scores(student):
    student.predict.given(X[:1], W[:, :2], b[:2] - 2000, np.array([7, -1])).returns([-1])


@pytest.mark.edge
def test_predict_with_your_own_fit(student):
    rows = np.array([[2.0, 0.0], [-1.0, 2.0], [-1.0, -2.0]])
    model = student.fit.own_result(rows, np.eye(3), n_iters=2)
    student.predict.given(rows, model[0], model[1], WAYS).returns(WAYS)
