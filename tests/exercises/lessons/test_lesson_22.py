import numpy as np
import pytest

from tests.support.lessons import with_every_right_answer


def test_the_numbers_in_the_lesson(lesson):
    softmax = lesson("22_softmax")
    ours, digits = softmax.reference, softmax.figure
    ways = np.array(["walk", "bike", "bus"])
    kilometres, Y = np.arange(1.0, 7)[:, None], ours.one_hot(ways[[0, 1, 0, 2, 1, 2]], ways)
    P = ours.softmax(np.array([[0, 1, 2]]))
    W, b = ours.fit(kilometres, Y, learning_rate=0.3, n_iters=5000)
    P_test = digits["library"].predict_proba(digits["X_test"])  # The next test shows it is ours.

    with np.errstate(over="ignore"):
        assert np.exp([710, -746]).tolist() == [np.inf, 0]
    softmax.quotes(
        *np.exp([1, 2]),
        *P[0],
        *(ours.cross_entropy(ours.one_hot(ways[[way]], ways), P) for way in (2, 0)),
        *ours.gradient(kilometres, Y, 0 * W, 0 * b)[0][0],
        *ours.fit(kilometres, Y, n_iters=1)[0][0],
        *W[0].round(5),
        *b,
        *ours.predict_proba(np.array([[7.0]]), W, b)[0],
        *(0.01, 0.001),  # The penalty and the agreement, which the next test holds the figure to.
        np.sum(P_test.argmax(axis=1) == digits["y_test"]),
        ours.cross_entropy(ours.one_hot(digits["y_test"], digits["DIGITS"]), P_test),
    )


def test_on_the_digits_the_reference_equals_scikit_learn(lesson):
    softmax = lesson("22_softmax")
    ours, digits = softmax.reference, softmax.figure
    library, X_test, classes = digits["library"], digits["X_test"], digits["DIGITS"]
    settings = digits["LEARNING_RATE"], digits["STEPS"], digits["L2"]
    W, b = ours.fit(digits["X"], ours.one_hot(digits["y"], classes), *settings)

    assert (*settings, len(X_test)) == (4, 200, 0.01, 597)
    assert library.coef_ == pytest.approx(W.T, abs=0.001)
    assert library.intercept_ == pytest.approx(b, abs=0.001)
    assert (ours.predict(X_test, W, b, classes) == library.predict(X_test)).all()


@with_every_right_answer("22_softmax")
def test_the_things_to_try(lesson, answer):
    tried = lesson("22_softmax", answer)
    untrained, (right, _), bolder, boldest, (scrambled,), _ = tried.printed()
    assert untrained == pytest.approx(np.log(10))
    assert bolder[0] == boldest[0] == scrambled == right
    assert boldest[1] > 1
    tried.answers_quote(10)
