import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from grader.checks import require, require_numbers

ROOM = 1e-5  # For probabilities that are clipped, or have an epsilon added.


def labelled_rows(rng, n, d):
    """Two overlapping classes of unequal size, so that the best intercept is not zero."""
    y = rng.permutation(np.arange(n) % 3 == 0).astype(int)
    return rng.normal(size=(n, d)) + np.outer(y, rng.uniform(0.3, 0.8, d)), y


def parameters(rng, d):
    return rng.normal(size=d), rng.choice([-1, 1]) * rng.uniform(0.5, 1)


def library_model(w, b):
    model = LogisticRegression()
    model.coef_, model.intercept_, model.classes_ = w[None, :], np.array([b]), np.array([0, 1])
    return model


def test_sigmoid_of_a_vector(student, rng):
    student.sigmoid.given(rng.uniform(-8, 8, 20)).agrees_with(expit, atol=ROOM)


def test_sigmoid_of_a_number(student, rng):
    student.sigmoid.given(rng.uniform(-3, -1)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_sigmoid_of_whole_numbers_in_three_dimensions(student, rng):
    student.sigmoid.given(rng.integers(-5, 6, (2, 3, 4))).agrees_with(expit, atol=ROOM)


@pytest.mark.edge
def test_sigmoid_far_from_zero(student):
    student.sigmoid.given(
        np.array([-1e6, -800.0, -30.0, -10.5, 10.5, 30.0, 800.0, 1e6])
    ).agrees_with(expit, atol=ROOM)


def test_predict_proba_for_each_row(student, rng):
    (X, _), (w, b) = labelled_rows(rng, 12, 4), parameters(rng, 4)
    student.predict_proba.given(X, w, b).returns(
        library_model(w, b).predict_proba(X)[:, 1], atol=ROOM
    )


@pytest.mark.edge
def test_predict_proba_for_one_row_or_one_feature(student, rng):
    for n, d in [(1, 3), (5, 1)]:
        student.predict_proba.given(rng.normal(size=(n, d)), *parameters(rng, d)).matches_reference(
            atol=ROOM
        )


@pytest.mark.edge
def test_predict_proba_far_from_the_boundary(student, rng):
    X = rng.permutation([[-40.0], [-10.0], [10.0], [40.0]])
    student.predict_proba.given(X, np.ones(1), 0.0).returns(expit(X[:, 0]), atol=ROOM)


def hard_to_round(rng, n):
    """Labels and probabilities whose loss, rounded to four places, is off by more than ROOM."""
    while True:
        (_, y), p = labelled_rows(rng, n, 1), rng.uniform(0.15, 0.85, n)
        if abs((loss := log_loss(y, p)) - round(loss, 4)) > 3 * ROOM:
            return y, p


def test_log_loss_of_several_rows(student, rng):
    for n in (7, 30):
        student.log_loss.given(*hard_to_round(rng, n)).agrees_with(log_loss, atol=ROOM)


@pytest.mark.edge
def test_log_loss_of_confident_mistakes(student, rng):
    gap = rng.uniform(2e-5, 4e-5)
    student.log_loss.given(np.array([1, 0]), np.array([gap, 1 - gap])).matches_reference(rtol=1e-2)
    student.log_loss.given(np.array([1]), np.array([gap])).matches_reference(rtol=1e-2)


@pytest.mark.edge
def test_log_loss_is_finite_at_zero_and_one(student):
    def is_finite_and_fair(loss, y, p):
        low, high = (-1e-5, 1e-5) if (y == p).all() else (15, np.inf)  # -ln(1e-7) is 16.1.
        require(low < require_numbers(loss, ()) < high, f"the loss should be in ({low}, {high})")

    y = np.array([0, 1, 1, 0])
    student.log_loss.given(y, 1.0 * y).satisfies(is_finite_and_fair)
    student.log_loss.given(y, 1.0 - y).satisfies(is_finite_and_fair)


def test_gradient_without_a_penalty(student, rng):
    (X, y), (w, b) = labelled_rows(rng, 25, 3), parameters(rng, 3)

    def loss(nudge):
        return log_loss(y, expit(X @ (w + nudge[:-1]) + b + nudge[-1]))

    slopes = np.array([loss(nudge) - loss(-nudge) for nudge in 1e-5 * np.eye(4)]) / 2e-5
    student.gradient.given(X, y, w, b).returns((slopes[:-1], slopes[-1]), atol=ROOM)


def test_gradient_with_more_features_than_rows(student, rng):
    student.gradient.given(*labelled_rows(rng, 4, 6), *parameters(rng, 6)).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_gradient_with_a_penalty(student, rng):
    (X, y), (w, b) = labelled_rows(rng, 15, 4), parameters(rng, 4)
    student.gradient.given(X, y, w, b, l2=rng.uniform(0.2, 0.8)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gradient_of_one_row_and_one_feature(student, rng):
    student.gradient.given(*labelled_rows(rng, 1, 1), *parameters(rng, 1)).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_gradient_of_a_confident_mistake_on_a_large_row(student, rng):
    X = rng.uniform(1000, 1100, (1, 1))
    student.gradient.given(X, np.array([1]), np.array([-0.008]), 0.0).matches_reference(rtol=ROOM)


def test_fit_after_a_few_steps(student, rng):
    X, y = labelled_rows(rng, 20, 4)
    student.fit.given(X, y, learning_rate=rng.uniform(0.3, 0.7), n_iters=7).matches_reference(
        atol=ROOM
    )


def test_fit_with_the_default_settings(student, rng):
    student.fit.given(*labelled_rows(rng, 12, 2)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_with_a_penalty(student, rng):
    (X, y), l2 = labelled_rows(rng, 30, 3), rng.uniform(0.2, 0.4)
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    model.fit(X, y, sample_weight=np.full(30, 1 / (30 * l2)))
    student.fit.given(X, y, learning_rate=1.0, n_iters=90, l2=l2).returns(
        (model.coef_[0], model.intercept_[0]), atol=1e-3
    )


@pytest.mark.edge
def test_fit_on_whole_numbers(student, rng):
    X, y = rng.integers(-3, 4, (9, 2)), labelled_rows(rng, 9, 2)[1]
    student.fit.given(X, y, n_iters=3).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_fit_takes_every_step_however_small_or_large(student, rng):
    y, size = np.array([1, 0]), rng.uniform(1, 1.5)
    tiny, large = size * np.array([[1e-6], [-1e-6]]), size * np.array([[3.0], [2.0]])
    student.fit.given(tiny, y, learning_rate=1.0, n_iters=20).matches_reference(atol=2e-6)
    student.fit.given(large, y, learning_rate=40.0, n_iters=3).matches_reference(atol=0.01)


def rows_across_the_boundary(rng):
    """Rows whose scores are evenly spread, so that every threshold has some on each side."""
    w, b = parameters(rng, 3)
    X, scores = rng.normal(size=(30, 3)), rng.permutation(np.linspace(-3, 3, 30))
    return X + np.outer(scores - X @ w - b, w) / (w @ w), w, b


def test_predict_labels_each_row(student, rng):
    X, w, b = rows_across_the_boundary(rng)
    student.predict.given(X, w, b).returns(library_model(w, b).predict(X))


@pytest.mark.edge
def test_predict_with_other_thresholds(student, rng):
    for threshold in (0.2, 0.9):
        student.predict.given(
            *rows_across_the_boundary(rng), threshold=threshold
        ).matches_reference()


@pytest.mark.edge
def test_predict_for_one_row_of_one_feature(student, rng):
    student.predict.given(rng.normal(size=(1, 1)), *parameters(rng, 1)).matches_reference()


@pytest.mark.edge
def test_predict_with_your_own_fit(student, rng):
    y = rng.permutation([0, 0, 0, 1, 1, 1])
    X = (2 * y[:, None] - 1) * rng.uniform(1, 2, (6, 2))  # The classes are far apart.
    model = student.fit.own_result(X, y, n_iters=2)
    student.predict.given(X, model[0], model[1]).returns(y)
