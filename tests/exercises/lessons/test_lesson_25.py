import numpy as np
import pytest
from sklearn.datasets import load_iris

from tests.support.lessons import with_every_right_answer


def test_the_numbers_in_the_lesson(lesson):
    mixtures = lesson("25_gaussian_mixtures")
    ours, iris = mixtures.reference, mixtures.figure
    minutes = np.array([[20], [30], [40]])
    guess = np.array([0.5, 0.5]), np.array([[20], [40]]), np.full((2, 1, 1), 100)
    shares, before = ours.e_step(minutes, *guess)
    weights, means, covs = ours.m_step(minutes, shares)
    *mixture, scores = ours.fit(iris["X"], *iris["start"](ours, 3), tol=iris["TOL"])

    assert np.exp(-(40**2) / 2) == 0
    assert (np.diff(scores) > 0).all()

    mixtures.quotes(
        *shares.ravel(),
        *shares.sum(axis=0),
        *means.ravel(),
        *covs.ravel(),
        before,
        ours.e_step(minutes, weights, means, covs)[1],
        len(scores),
        ours.e_step(iris["X"], *mixture)[1],
    )


@pytest.mark.parametrize("k", [1, 2, 3, 5])
def test_the_reference_equals_scikit_learn_from_the_same_start(lesson, k):
    mixtures = lesson("25_gaussian_mixtures")
    ours, iris = mixtures.reference, mixtures.figure
    X, start = iris["X"], iris["start"](ours, k)
    *mixture, scores = ours.fit(X, *start, tol=iris["TOL"])
    shares, score = ours.e_step(X, *mixture)
    model = iris["library"](*start)

    assert len(scores) == model.n_iter_
    for found, expected in zip(
        (*mixture, shares, score, ours.bic(X, *mixture)),
        (
            *(model.weights_, model.means_, model.covariances_),
            *(model.predict_proba(X), model.score(X), model.bic(X)),
        ),
        strict=True,
    ):
        assert found == pytest.approx(expected, abs=1e-9)


@with_every_right_answer("25_gaussian_mixtures")
def test_the_things_to_try(lesson, answer):
    tried = lesson("25_gaussian_mixtures", answer)
    (kmeans, mixture), bics, *spikes = tried.printed()
    assert kmeans < mixture
    assert np.argmin(bics) + 1 == 2
    assert np.hstack(spikes).round().tolist() == [4, 10, 14]
    per_bell = 1 + 4 + 10  # A weight, a mean and a covariance.
    tried.answers_quote(len(load_iris().data), per_bell, *np.hstack(spikes).round())
