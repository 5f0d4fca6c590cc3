import numpy as np
import pytest
from sklearn.datasets import load_iris

from exercises.shared.clusters import kmeans_on


@pytest.fixture
def choosing(lesson):
    return lesson("17_choosing_k")


def search(choosing, X):
    figure = choosing.figure
    return choosing.reference.choose_k(X, figure["KS"], figure["uniforms"], kmeans_on(X))


def test_the_numbers_in_the_lesson(choosing):
    ours, figure = choosing.reference, choosing.figure
    beach, ks = np.array([[0], [2], [7], [15], [20]]), np.arange(1, 6)
    run_kmeans, uniforms = kmeans_on(beach), np.random.default_rng(0).random((8, 5))
    runs = [
        ours.best_run([ours.plus_plus_start(beach, row[:k]) for row in uniforms], run_kmeans)
        for k in ks
    ]
    inertias = np.array([inertia for _, _, inertia in runs])
    line = np.linspace(inertias[0], inertias[-1], 5)
    totals = np.cumsum((beach - 7) ** 2)
    two, three = (ours.silhouette_samples(beach, labels) for _, labels, _ in runs[1:3])
    k, cloud_inertias, cloud_scores = search(choosing, figure["X"])

    assert ours.elbow(ks, inertias) == 2
    assert k == ours.elbow(figure["KS"], cloud_inertias) == 5
    first_start = ours.plus_plus_start(figure["X"], figure["uniforms"][0, :k])
    assert len(set(figure["clouds"][np.isin(figure["X"], first_start).all(axis=1)])) == k - 1
    choosing.quotes(
        run_kmeans(beach[[1, 3, 4]])[2],
        np.prod(np.arange(1, 5) / 5),
        *totals,
        0.4 * totals[-1],
        2**10,
        *inertias,
        *line,
        *line - inertias,
        two[2],
        two.mean(),
        three.mean(),
        cloud_scores.max(),
    )


def test_random_starts_get_stuck_more_often(choosing):
    ours, X, rng = choosing.reference, choosing.figure["X"], np.random.default_rng(0)
    starts = [ours.random_start(X, 5, rng.permutation(len(X))) for _ in range(100)]
    starts += [ours.plus_plus_start(X, rng.random(5)) for _ in range(100)]
    inertias = np.array([inertia for _, _, inertia in map(kmeans_on(X), starts)])
    at_random, plus_plus = (inertias > 1.5 * inertias.min()).reshape(2, -1).sum(axis=1)
    assert at_random > 1.5 * plus_plus


def test_the_silhouette_sees_two_kinds_of_iris(choosing):
    assert search(choosing, load_iris().data)[0] == 2


def test_even_points_have_low_and_flat_silhouettes(choosing):
    _, _, scores = search(choosing, np.random.default_rng(0).random((200, 2)))
    assert 0.3 < scores.min() < scores.max() < 0.5
