import numpy as np
import pytest

from exercises.shared.clusters import kmeans_on
from tests.support.lessons import with_every_right_answer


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


@with_every_right_answer("17_choosing_k")
def test_the_things_to_try(lesson, answer):
    tried = lesson("17_choosing_k", answer)
    at_random, plus_plus, iris, _ = tried.printed()
    assert at_random < plus_plus < 100
    assert iris[:2].tolist() == [2, 3]
    tried.answers_quote()
