import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from exercises.shared.tolerances import ROOM
from grader.checks import require, require_numbers

NAMES = np.array(["oak", "ash", "willow", "elm", "birch"])  # Not in alphabetical order.


def labels(rng, n, k):
    """Every class has a row, and the first has more, so that the best intercepts are not zero."""
    return rng.permutation(np.arange(n) % (k + 1) % k)


def labelled_rows(rng, n, d, k):
    Y = np.eye(k)[labels(rng, n, k)]
    return rng.normal(size=(n, d)) + Y @ rng.uniform(-0.7, 0.7, (k, d)), Y


def parameters(rng, d, k):
    return rng.normal(size=(d, k)) / 2, rng.permutation(np.linspace(-1, 1.5, k))


def softmax_of_rows(Z):
    return softmax(Z, axis=1)


def mean_surprise(Y, P):
    return -np.log(P[Y == 1]).mean()


def test_softmax_of_each_row(student, rng):
    for shape in [(6, 12), (2, 2)]:
        student.softmax.given(rng.uniform(-3, 3, shape)).agrees_with(softmax_of_rows, atol=ROOM)


@pytest.mark.edge
def test_softmax_of_one_row_of_whole_numbers(student, rng):
    Z = rng.permutation([-6, -1, 0, 2, 3, 3])[None]
    student.softmax.given(Z).agrees_with(softmax_of_rows, atol=ROOM)


@pytest.mark.edge
def test_softmax_far_from_zero(student, rng):
    Z = rng.normal(size=(4, 3)) + np.array([[900], [-900], [1e6], [-1e6]])
    student.softmax.given(Z).agrees_with(softmax_of_rows, atol=ROOM)


@pytest.mark.edge
def test_softmax_of_scores_far_apart(student, rng):
    Z = rng.normal(size=(2, 4)) + np.array([[4000, -5000, 4000, 0], [-50, 0, -800, 0]])
    student.softmax.given(Z).agrees_with(softmax_of_rows, atol=ROOM)


def test_predict_proba_for_each_row(student, rng):
    student.predict_proba.given(rng.normal(size=(9, 3)), *parameters(rng, 3, 5)).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_predict_proba_for_one_row_or_one_feature(student, rng):
    for X, k in [(rng.normal(size=(1, 3)), 2), (rng.integers(1, 4, (4, 1)), 4)]:
        student.predict_proba.given(X, *parameters(rng, X.shape[1], k)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_predict_proba_of_large_scores(student, rng):
    X, (W, b) = np.array([[1.0, 2.0], [-2.0, -1.0], [0.5, 0.5]]), parameters(rng, 2, 4)
    student.predict_proba.given(X, W + 3000, b).matches_reference(atol=ROOM)


def test_one_hot_of_numbered_classes(student, rng):
    y = labels(rng, 15, 12)
    student.one_hot.given(y, np.arange(12)).returns(np.eye(12)[y])


def test_one_hot_of_named_classes(student, rng):
    for classes in (NAMES, np.array([40, -3])):
        y = labels(rng, 8, len(classes))
        student.one_hot.given(classes[y], classes).returns(np.eye(len(classes))[y])


@pytest.mark.edge
def test_one_hot_when_a_class_has_no_rows(student, rng):
    student.one_hot.given(rng.integers(1, 4, 1), np.arange(5)).matches_reference()


def hard_to_round(rng, n, k):
    """Labels and probabilities whose loss, rounded to four places, is off by more than ROOM."""
    while True:
        Y, P = np.eye(k)[labels(rng, n, k)], softmax_of_rows(rng.uniform(-1, 1, (n, k)))
        if abs((loss := mean_surprise(Y, P)) - round(loss, 4)) > 3 * ROOM:
            return Y, P


def test_cross_entropy_of_several_rows(student, rng):
    for n, k in [(11, 4), (3, 5)]:
        student.cross_entropy.given(*hard_to_round(rng, n, k)).agrees_with(mean_surprise, atol=ROOM)


@pytest.mark.edge
def test_cross_entropy_of_one_confident_mistake(student, rng):
    gap = rng.uniform(2e-5, 4e-5)
    student.cross_entropy.given(np.array([[1, 0]]), np.array([[gap, 1 - gap]])).returns(
        -np.log(gap), rtol=1e-2
    )


@pytest.mark.edge
def test_cross_entropy_is_finite_at_zero(student, rng):
    def is_large_and_finite(loss, Y, P):
        require(10 < require_numbers(loss, ()) < np.inf, "the loss should be large but finite")

    Y = np.eye(4)[labels(rng, 5, 4)]
    student.cross_entropy.given(Y, Y).returns(0, atol=ROOM)
    student.cross_entropy.given(Y, np.roll(Y, 1, axis=1)).satisfies(is_large_and_finite)


def test_gradient_without_a_penalty(student, rng):
    (X, Y), (W, b) = labelled_rows(rng, 14, 3, 4), parameters(rng, 3, 4)

    def loss(nudge):
        return mean_surprise(Y, softmax_of_rows(X @ (W + nudge[:-1]) + b + nudge[-1]))

    nudges = 1e-5 * np.eye(16).reshape(16, 4, 4)
    slopes = np.reshape([loss(nudge) - loss(-nudge) for nudge in nudges], (4, 4)) / 2e-5
    student.gradient.given(X, Y, W, b).returns((slopes[:-1], slopes[-1]), atol=ROOM)


def test_gradient_away_from_zero(student, rng):
    student.gradient.given(*labelled_rows(rng, 4, 6, 3), *parameters(rng, 6, 3)).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_gradient_with_a_penalty(student, rng):
    (X, Y), (W, b) = labelled_rows(rng, 9, 4, 5), parameters(rng, 4, 5)
    student.gradient.given(X, Y, W, b, l2=rng.uniform(0.2, 0.8)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gradient_of_one_row_of_whole_numbers(student, rng):
    X, Y = rng.integers(1, 4, (1, 1)), np.array([[0, 1]])
    student.gradient.given(X, Y, *parameters(rng, 1, 2)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gradient_of_large_features(student, rng):
    (X, Y), (W, b) = labelled_rows(rng, 5, 2, 3), parameters(rng, 2, 3)
    for truth in (Y, np.roll(Y, 1, axis=1)):  # The model may happen to be right about one.
        student.gradient.given(4000 * X, truth, W, b).matches_reference(atol=0.01)


def test_fit_after_a_few_steps(student, rng):
    X, Y = labelled_rows(rng, 41, 3, 5)
    student.fit.given(X, Y, learning_rate=rng.uniform(0.3, 0.7), n_iters=6).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_fit_on_whole_numbers_with_the_default_settings(student, rng):
    X, Y = rng.permutation([-2, -1, 1, 3])[:, None], np.eye(3, dtype=int)[[0, 1, 1, 0]]
    student.fit.given(X, Y).matches_reference(atol=1e-4)


@pytest.mark.edge
def test_fit_on_tiny_and_huge_features(student, rng):
    X, Y = rng.uniform(1, 2, (2, 3)) * [[1], [-1]], np.eye(2)
    student.fit.given(X / 20_000, Y, 1.0, 25).matches_reference(atol=ROOM)
    student.fit.given(X * 3000, Y, 1.0, 1).matches_reference(atol=0.01)


@pytest.mark.edge
def test_fit_goes_on_when_the_loss_rises(student, rng):
    # At this rate the weights settle into a swing between two values, whatever the rounding.
    X, Y = -np.ones((7, 1)), np.eye(2)[rng.permutation(7) % 2]
    for n_iters in (34, 35):
        student.fit.given(X, Y, 2.9, n_iters).matches_reference(atol=1e-3)


@pytest.mark.edge
def test_fit_on_your_own_one_hot(student, rng):
    table = student.one_hot.own_result(NAMES[labels(rng, 7, 5)], NAMES)
    student.fit.given(rng.normal(size=(7, 2)), table, n_iters=2).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_with_a_penalty_agrees_with_scikit_learn(student, rng):
    (X, Y), l2 = labelled_rows(rng, 12, 2, 3), rng.uniform(0.3, 0.5)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    model = LogisticRegression(tol=1e-10)
    model.fit(X, Y.argmax(axis=1), sample_weight=np.full(12, 1 / (12 * l2)))
    student.fit.given(X, Y, learning_rate=1.0, n_iters=70, l2=l2).returns(
        (model.coef_.T, model.intercept_), atol=1e-3
    )


def rows_won_by(rng, winners, k):
    """A model, and rows whose winners lead by less than the intercepts differ."""
    W, b = np.linalg.qr(rng.normal(size=(k + 1, k)))[0], 2 * parameters(rng, 1, k)[1]
    scores = rng.uniform(0, 0.2, (len(winners), k)) + 0.5 * np.eye(k)[winners]
    return (scores - b) @ W.T, W, b


def test_predict_labels_each_row(student, rng):
    y = labels(rng, 13, 4)
    student.predict.given(*rows_won_by(rng, y, 4), np.arange(4)).returns(y)


def test_predict_with_named_classes(student, rng):
    y = labels(rng, 9, 5)
    student.predict.given(*rows_won_by(rng, y, 5), NAMES).returns(NAMES[y])


@pytest.mark.edge
def test_predict_for_one_row_with_large_negative_scores(student, rng):
    X, W, b = rows_won_by(rng, [1], 2)
    student.predict.given(X, W, b - 3000, np.array([40, -3])).returns([-3])


@pytest.mark.edge
def test_predict_with_your_own_fit(student, rng):
    y = rng.permutation(8) % 4
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])[y] * rng.uniform(1.5, 2, (8, 2))
    model = student.fit.own_result(X, np.eye(4)[y], n_iters=2)
    student.predict.given(X, model[0], model[1], NAMES[:4]).returns(NAMES[y])
