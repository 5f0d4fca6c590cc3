import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise_distances_argmin

from exercises.shared.clusters import ATOL, library_kmeans, renumbered
from grader.checks import require, require_numbers
from solutions.shared.blobs import blobs


def library_distances(X, centroids):
    return cdist(X, centroids, "sqeuclidean")


def rows_and_centroids(rng, n, k, d):
    return rng.normal(size=(n, d)), rng.normal(size=(k, d))


def whole_numbers(rng, n, k, d):
    return rng.integers(-99, 100, (n, d)), rng.integers(-99, 100, (k, d))


def two_pairs(rng):
    """(X, centroids, labels), where each centroid lies on one row of its pair."""
    X = np.array([[9, 1], [0, 0], [0, 2], [6, 1]]) + rng.integers(-9, 9, 2) / 4
    return X, X[[1, 0]], np.array([1, 0, 0, 1])


def test_squared_distances_from_every_row_to_every_centroid(student, rng):
    for shape in [(9, 4, 3), (6, 3, 2)]:
        student.squared_distances.given(*rows_and_centroids(rng, *shape)).agrees_with(
            library_distances, atol=ATOL
        )


@pytest.mark.edge
def test_squared_distances_for_one_row_centroid_or_feature(student, rng):
    for shape in [(1, 3, 2), (4, 1, 2), (4, 3, 1)]:
        student.squared_distances.given(*rows_and_centroids(rng, *shape)).matches_reference(
            atol=ATOL
        )


@pytest.mark.edge
def test_squared_distances_of_whole_numbers_in_square_tables(student, rng):
    student.squared_distances.given(*whole_numbers(rng, 3, 3, 3)).matches_reference(atol=ATOL)


def test_assign_clusters_agrees_with_scikit_learn(student, rng):
    X = rng.normal(size=(150, 5))
    student.assign_clusters.given(X, X[:12] + 0.1).agrees_with(pairwise_distances_argmin)


@pytest.mark.edge
def test_assign_clusters_for_one_row_centroid_or_feature(student, rng):
    for shape in [(1, 3, 2), (4, 1, 2), (6, 3, 1)]:
        student.assign_clusters.given(*rows_and_centroids(rng, *shape)).matches_reference()


@pytest.mark.edge
def test_assign_clusters_when_centroids_are_equally_near(student, rng):
    def are_nearest(labels, X, centroids):
        distances = library_distances(X, centroids)
        chosen = require_numbers(labels, (len(X),))[:, None] == np.arange(len(centroids))
        nearest = distances == distances.min(axis=1, keepdims=True)
        require((chosen & nearest).any(axis=1).all(), "each row should get a nearest centroid")

    grid = np.indices((3, 3)).reshape(2, -1).T * 1000.0
    corners = rng.permutation(grid[[0, 2, 6, 8]]) * 3 - 2000
    student.assign_clusters.given(rng.permutation(grid), corners).satisfies(are_nearest)


@pytest.mark.edge
def test_assign_clusters_of_close_rows_that_lie_on_centroids(student, rng):
    centroids = rng.permutation(4)[:, None] / 1000
    student.assign_clusters.given(centroids[::-1], centroids).returns([3, 2, 1, 0])


def test_update_centroids_gives_the_mean_of_each_cluster(student, rng):
    X, labels = blobs(rng, [3, 8, 5, 6], d=3)
    means = np.array([np.average(X, axis=0, weights=labels == j) for j in range(4)])
    student.update_centroids.given(X, labels, rng.normal(size=(4, 3))).returns(means, atol=ATOL)


@pytest.mark.edge
def test_update_centroids_leaves_empty_clusters_where_they_were(student, rng):
    X, labels = blobs(rng, [0, 4, 0, 3, 0], d=2)

    def with_any_row_alike(centroids):
        """So that all who move an empty cluster to some row are known for one mistake."""
        is_a_row = library_distances(centroids, X).min(axis=1, keepdims=True) == 0
        return np.where(is_a_row, 99.0, centroids)

    student.update_centroids.given(X, labels, rng.normal(size=(5, 2))).matches_reference(
        up_to=with_any_row_alike, atol=ATOL
    )


@pytest.mark.edge
def test_update_centroids_of_whole_numbers(student, rng):
    X, centroids = whole_numbers(rng, 21, 3, 4)
    X[:, 0] = 7 * X[:, 0] + (np.arange(21) < 3)  # Means that are no whole numbers.
    student.update_centroids.given(X, np.arange(21) % 3, centroids).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_update_centroids_with_a_cluster_of_one_row_or_one_feature(student, rng):
    for d in (1, 3):
        X, labels = blobs(rng, [4, 1], d)
        student.update_centroids.given(X, labels, rng.normal(size=(2, d))).matches_reference(
            atol=ATOL
        )


@pytest.mark.edge
def test_update_centroids_moves_a_cluster_to_the_origin(student, rng):
    X, labels = np.array([[0.0, 0.0], [2.0, -1.0], [-2.0, 1.0]]), np.array([1, 0, 0])
    student.update_centroids.given(X, labels, rng.uniform(1, 2, (2, 2))).returns(
        np.zeros((2, 2)), atol=ATOL
    )


@pytest.mark.edge
def test_update_centroids_from_your_own_labels(student, rng):
    X, centroids, labels = two_pairs(rng)
    own = student.assign_clusters.own_result(X, centroids)
    means = [X[labels == j].mean(axis=0) for j in (0, 1)]
    student.update_centroids.given(X, own, centroids).returns(means, atol=ATOL)


def test_inertia_agrees_with_scikit_learn(student, rng):
    X, _ = blobs(rng, [8, 12, 10], d=4)
    centroids, labels, inertia = library_kmeans(X, X[:3])
    student.inertia.given(X, labels.astype(int), centroids).returns(inertia, atol=ATOL)
    scale = (2 / 3 / inertia) ** 0.5  # For an inertia that cannot be rounded unseen.
    student.inertia.given(scale * X, labels.astype(int), scale * centroids).returns(
        2 / 3, atol=ATOL
    )


@pytest.mark.edge
def test_inertia_uses_the_labels_and_centroids_as_given(student, rng):
    X, labels = blobs(rng, [15, 10, 15], d=2, spread=0)
    student.inertia.given(X, labels, X[:3]).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_inertia_with_an_empty_cluster(student, rng):
    X, labels = blobs(rng, [3, 0, 4], d=2)
    student.inertia.given(X, labels, X[[labels.argmin(), 0, labels.argmax()]]).matches_reference(
        atol=ATOL
    )


def slow_start(reference, draw):
    """Draw until a run needs over 5 updates, and meets no empty cluster, near tie or tiny move."""
    while True:
        X, start = draw()
        centroids, visited = start, []
        while not visited or not np.array_equal(centroids, visited[-1]):
            visited.append(centroids)
            labels = reference.assign_clusters(X, centroids)
            centroids = reference.update_centroids(X, labels, centroids)
        moves = abs(np.diff(visited, axis=0)).max(axis=(1, 2))
        if len(moves) > 5 and moves.min() > 0.02 and all(is_clear_cut(X, c) for c in visited):
            return X, start


def is_clear_cut(X, centroids):
    distances = library_distances(X, centroids)
    nearest, second = np.sort(distances, axis=1).T[:2]
    all_have_rows = len(set(distances.argmin(axis=1))) == len(centroids)
    return all_have_rows and (second > 1.0001 * nearest).all()


def overlapping_blobs(rng, reference, d):
    def draw():
        X, _ = blobs(rng, [20, 25, 15], d, spread=1)
        return X, X[:4]

    return slow_start(reference, draw)


@pytest.mark.edge
def test_inertia_of_your_own_labels_and_centroids(student, rng):
    X, centroids, labels = two_pairs(rng)
    own_labels = student.assign_clusters.own_result(X, centroids)
    student.inertia.given(X, own_labels, centroids).returns(4 + 9, atol=ATOL)
    own_centroids = student.update_centroids.own_result(X, labels, centroids)
    student.inertia.given(X, labels, own_centroids).returns(2 + 4.5, atol=ATOL)


def test_fit_agrees_with_scikit_learn(student, rng, reference):
    for d in (2, 3):
        X, start = overlapping_blobs(rng, reference, d)
        student.fit.given(X, start).returns(
            library_kmeans(X, start)[:2], up_to=renumbered, atol=ATOL
        )


@pytest.mark.edge
def test_fit_cut_short_by_max_iter_labels_the_centroids_that_it_returns(student, rng, reference):
    X, start = overlapping_blobs(rng, reference, d=2)
    for max_iter in (1, 3):
        student.fit.given(X, start, max_iter=max_iter).returns(
            library_kmeans(X, start, max_iter)[:2], up_to=renumbered, atol=ATOL
        )


@pytest.mark.edge
def test_fit_goes_on_while_one_cluster_stays_empty(student, rng, reference):
    X, start = overlapping_blobs(rng, reference, d=2)
    start = np.insert(start, 1, rng.uniform(50, 60, 2), axis=0)
    student.fit.given(X, start).matches_reference(up_to=renumbered, atol=ATOL)


@pytest.mark.edge
def test_fit_goes_on_while_the_moves_are_small(student, rng):
    # Each of the three updates moves a centroid by more than 0.002, and none by as much as 0.01.
    X = np.array([[0], [3], [8], [15], [21]]) / 1000 + rng.uniform(0.1, 0.2)
    student.fit.given(X, X[:2]).matches_reference(up_to=renumbered, atol=ATOL)


@pytest.mark.edge
def test_fit_on_whole_numbers(student, rng, reference):
    X, start = slow_start(reference, lambda: whole_numbers(rng, 50, 3, 2))
    student.fit.given(X, start).matches_reference(up_to=renumbered, atol=ATOL)


@pytest.mark.edge
def test_fit_with_one_cluster(student, rng):
    X, start = rows_and_centroids(rng, 7, 1, 3)
    student.fit.given(X, start).returns((X.mean(axis=0, keepdims=True), np.zeros(7)), atol=ATOL)
