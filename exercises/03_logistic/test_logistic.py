"""The checks that you can run yourself: `pytest exercises/03_logistic`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from grader.checks import require, require_numbers

ROOM = 1e-5  # A result may be this far off, so clipping a probability does no harm.

LN3 = np.log(3)  # sigmoid(ln 3) = 3/4 and sigmoid(-ln 3) = 1/4, which keeps the sums easy.

X = np.array([[1.0, 0.0], [0.0, 2.0], [1.0, 1.0]])
y = np.array([1, 1, 0])
w = np.array([LN3, -LN3])  # With b = 0, the three probabilities are 3/4, 1/10 and 1/2.


def test_sigmoid_of_a_number(student):
    student.sigmoid.given(0).returns(0.5, atol=ROOM)
    student.sigmoid.given(LN3).returns(0.75, atol=ROOM)


def test_sigmoid_of_a_vector(student):
    student.sigmoid.given(np.log([1 / 3, 1, 2, 9])).returns(
        [1 / 4, 1 / 2, 2 / 3, 9 / 10], atol=ROOM
    )


@pytest.mark.edge
def test_sigmoid_of_whole_numbers_in_three_dimensions(student):
    student.sigmoid.given(np.array([[[-2, 0, 1]], [[3, -1, 5]]])).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_sigmoid_far_from_zero(student):
    student.sigmoid.given(np.array([-1000.0, -40.0, 40.0, 1000.0])).returns([0, 0, 1, 1], atol=ROOM)
    student.sigmoid.given(np.log([1 / 39_999, 39_999])).returns([0.000025, 0.999975], atol=ROOM)


def test_predict_proba_for_each_row(student):
    student.predict_proba.given(X, w, 0.0).returns([3 / 4, 1 / 10, 1 / 2], atol=ROOM)
    student.predict_proba.given(X, w, np.log(2)).returns([6 / 7, 2 / 11, 2 / 3], atol=ROOM)


@pytest.mark.edge
def test_predict_proba_for_one_row_or_one_feature(student):
    student.predict_proba.given(X[:1], w, LN3).returns([9 / 10], atol=ROOM)
    student.predict_proba.given(X[:, :1], w[:1], LN3).returns([9 / 10, 3 / 4, 9 / 10], atol=ROOM)


@pytest.mark.edge
def test_predict_proba_far_from_the_boundary(student):
    rows = np.array([[-30.0], [-9.0], [9.0], [30.0]])
    student.predict_proba.given(rows, w[:1], 0.0).returns(
        [0, 1 / (1 + 3**9), 1 / (1 + 3**-9), 1], atol=ROOM
    )


def test_log_loss_of_several_rows(student):
    expected = (np.log(2) + np.log(4)) / 2
    student.log_loss.given(np.array([1, 0]), np.array([0.5, 0.75])).returns(expected, atol=ROOM)
    student.log_loss.given(y, np.array([0.8, 0.4, 0.3])).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_log_loss_of_confident_mistakes(student):
    p = np.array([1 / 40_000, 1 - 1 / 40_000])
    student.log_loss.given(np.array([1, 0]), p).returns(np.log(40_000), rtol=1e-2)
    student.log_loss.given(np.array([0]), p[1:]).returns(np.log(40_000), rtol=1e-2)


@pytest.mark.edge
def test_log_loss_is_finite_at_zero_and_one(student):
    def is_almost_zero(loss, y, p):
        require(abs(require_numbers(loss, ())) < 1e-5, "perfect predictions should cost about 0")

    def is_large_and_finite(loss, y, p):
        require(15 < require_numbers(loss, ()) < np.inf, "the loss should be -ln(the distance)")

    student.log_loss.given(y, np.array([1.0, 1.0, 0.0])).satisfies(is_almost_zero)
    student.log_loss.given(y, np.array([0.0, 0.0, 1.0])).satisfies(is_large_and_finite)


def test_gradient_without_a_penalty(student):
    # The errors p - y are -0.25, -0.9 and 0.5.
    student.gradient.given(X, y, w, 0.0).returns((np.array([0.25, -1.3]) / 3, -0.65 / 3), atol=ROOM)


def test_gradient_with_more_features_than_rows(student):
    student.gradient.given(X.T, y[1:], np.array([0.5, -1.0, 0.2]), 0.7).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gradient_with_a_penalty(student):
    # With b = ln 3, the errors are -0.1, -0.75 and 0.75. The penalty leaves b alone.
    dw = np.array([0.65, -0.75]) / 3 + 0.4 * w
    student.gradient.given(X, y, w, LN3, l2=0.4).returns((dw, -0.1 / 3), atol=ROOM)


@pytest.mark.edge
def test_gradient_of_one_row_and_one_feature(student):
    student.gradient.given(np.array([[2.0]]), y[:1], w[:1], -LN3).returns(
        ([-0.5], -0.25), atol=ROOM
    )


@pytest.mark.edge
def test_gradient_of_a_confident_mistake_on_a_large_row(student):
    student.gradient.given(np.array([[2000.0]]), y[:1], np.zeros(1), -np.log(3999)).returns(
        ([-1999.5], -0.99975), rtol=ROOM
    )


def test_fit_takes_one_step_from_zero(student):
    # At zero every probability is 1/2, so dw is (0, -1/6) and db is -1/6.
    student.fit.given(X, y, learning_rate=0.6, n_iters=1).returns(([0.0, 0.1], 0.1), atol=ROOM)


def test_fit_after_a_few_steps(student):
    student.fit.given(X, y, learning_rate=0.6, n_iters=5).matches_reference(atol=ROOM)


def test_fit_with_the_default_settings(student):
    student.fit.given(
        np.array([[-1.0], [0.5], [1.0], [2.0]]), np.array([0, 1, 0, 1])
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_with_a_penalty(student):
    student.fit.given(X, y, learning_rate=1.0, n_iters=60, l2=0.3).matches_reference(atol=1e-3)


@pytest.mark.edge
def test_fit_on_whole_numbers(student):
    student.fit.given(X.astype(int), y, n_iters=3).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_takes_every_step_however_small_or_large(student):
    tiny, large = np.array([[1e-6], [-1e-6]]), np.array([[3.0], [2.0]])
    student.fit.given(tiny, y[1:], learning_rate=1.0, n_iters=20).returns(([1e-5], 0), atol=2e-6)
    # w overshoots, from 0 to 10 to -30 to 30.
    student.fit.given(large, y[1:], learning_rate=40.0, n_iters=3).returns(([30], 0), atol=0.01)


def test_predict_labels_each_row(student):
    # The probabilities are 0.80, 0.13 and 0.57, and then 0.69, 0.08 and 0.43.
    student.predict.given(X, w, 0.3).returns(np.array([1, 0, 1]))
    student.predict.given(X, w, -0.3).returns(np.array([1, 0, 0]))


@pytest.mark.edge
def test_predict_with_other_thresholds(student):
    student.predict.given(X, w, 0.3, threshold=0.6).returns(np.array([1, 0, 0]))
    student.predict.given(X, w, 0.3, threshold=0.1).returns(np.array([1, 1, 1]))


@pytest.mark.edge
def test_predict_for_one_row_of_one_feature(student):
    student.predict.given(X[:1, :1], w[:1], 0.0).returns([1])


@pytest.mark.edge
def test_predict_with_your_own_fit(student):
    rows, labels = np.array([[-2.0], [1.0], [-1.0], [3.0]]), np.array([0, 1, 0, 1])
    model = student.fit.own_result(rows, labels, n_iters=2)
    student.predict.given(rows, model[0], model[1]).returns(labels)


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_iris(student):
    from sklearn.datasets import load_iris
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import scale

    flowers, species = load_iris(return_X_y=True)
    petals, is_virginica = scale(flowers[50:, 2:]), species[50:] - 1

    # scikit-learn weighs the rows against a fixed penalty: each by 1 / (n · l2).
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    model.fit(petals, is_virginica, sample_weight=np.full(100, 1 / (100 * 0.1)))
    student.fit.given(petals, is_virginica, learning_rate=1.0, n_iters=150, l2=0.1).returns(
        (model.coef_[0], model.intercept_[0]), atol=1e-3
    )
