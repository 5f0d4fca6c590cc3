import numpy as np
import pytest
from sklearn.datasets import load_wine, make_moons
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale

from exercises.shared.clusters import library_kmeans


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


def test_one_column_decides_the_wines_until_they_are_standardised(kmeans):
    wines, kinds = load_wine(return_X_y=True)
    raw, proline_alone, standardised = (
        kmeans.reference.fit(X, X[[0, 60, 130]])[1] for X in (wines, wines[:, -1:], scale(wines))
    )
    assert adjusted_rand_score(raw, proline_alone) > 0.95
    assert adjusted_rand_score(kinds, raw) < 0.5 < 0.8 < adjusted_rand_score(kinds, standardised)


def test_no_start_finds_the_moons(kmeans):
    X, moons = make_moons(random_state=0)
    for start in X.reshape(-1, 2, 2):
        assert adjusted_rand_score(moons, kmeans.reference.fit(X, start)[1]) < 0.5
