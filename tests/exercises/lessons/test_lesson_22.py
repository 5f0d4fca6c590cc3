import numpy as np
import pytest


def test_the_numbers_in_the_lesson(lesson):
    softmax = lesson("22_softmax")
    ours = softmax.reference
    ways = np.array(["walk", "bike", "bus"])
    kilometres, Y = np.arange(1.0, 7)[:, None], ours.one_hot(ways[[0, 1, 0, 2, 1, 2]], ways)
    P = ours.softmax(np.array([[0, 1, 2]]))
    W, b = ours.fit(kilometres, Y, learning_rate=0.3, n_iters=5000)
    (untrained,), (right, loss), bolder, boldest, (scrambled,), (moved,) = softmax.printed()

    assert bolder[0] == boldest[0] == scrambled == right
    assert boldest[1] > 1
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
        *(untrained, right, loss, bolder[1], moved),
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
