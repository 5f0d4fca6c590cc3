import numpy as np
import pytest
from sklearn.datasets import load_wine

from exercises.shared.clusters import library_kmeans
from tests.support.lessons import with_every_right_answer


@pytest.fixture
def kmeans(lesson):
    return lesson("16_kmeans")


def test_the_numbers_in_the_lesson(kmeans):
    ours, figure = kmeans.reference, kmeans.figure

    def summary(X, start, max_iter):
        centroids, labels = ours.fit(X, start, max_iter)
        return *centroids.ravel(), ours.inertia(X, labels, centroids)

    beach = np.array([[0], [2], [7], [15], [20]])
    corners = np.array([[0, 0], [0, 2], [4, 0], [4, 2]])
    assert summary(beach, beach[:2], 4) == summary(beach, beach[:2], 3)
    kmeans.quotes(
        *(number for updates in range(4) for number in summary(beach, beach[:2], updates)),
        summary(corners, np.array([[0, 1], [4, 1]]), 300)[-1],
        summary(corners, np.array([[2, 0], [2, 2]]), 300)[-1],
        summary(figure["X"], figure["start"], figure["UPDATES"])[-1],
        library_kmeans(figure["X"], figure["start"])[2],
        np.log2(figure["COLOURS"]),
    )


@with_every_right_answer("16_kmeans")
def test_the_things_to_try(lesson, answer):
    tried = lesson("16_kmeans", answer)
    raw, proline, standardised, (n_ends, _, _), (_, found, true) = tried.printed()
    assert raw == proline < standardised
    assert n_ends == 20
    assert found < true
    tried.answers_quote(len(load_wine().data))
