"""The checks that you can run yourself: `pytest exercises/16_kmeans`.

Grading makes the same checks on other data. Those marked `edge` cost only part of a task's points.
scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.clusters import ATOL, library_kmeans, renumbered
from grader.checks import require, require_numbers

X = np.array([[0.0, 0.0], [3.0, 4.0], [1.0, 2.0], [6.0, 1.0]])
centroids = np.array([[0.0, 1.0], [4.0, 2.0]])
labels = np.array([0, 1, 0, 1])

beach = np.array([[0.0], [2.0], [7.0], [15.0], [20.0]])  # The lesson's sunbathers,
vans = np.array([[0.0], [2.0]])  # and where its ice-cream vans start.


def blobs():
    from sklearn.datasets import make_blobs

    return make_blobs(30, centers=3, cluster_std=2.5, random_state=5)[0]


def test_squared_distances_from_every_row_to_every_centroid(student):
    expected = np.array([[1.0, 20.0], [18.0, 5.0], [2.0, 9.0], [36.0, 5.0]])
    student.squared_distances.given(X, centroids).returns(expected)
    student.squared_distances.given(X / 3, centroids / 3).returns(expected / 9, atol=ATOL)


@pytest.mark.edge
def test_squared_distances_for_one_row_centroid_or_feature(student):
    student.squared_distances.given(X[:1], centroids).returns([[1.0, 20.0]])
    student.squared_distances.given(X[:2], centroids[:1]).returns([[1.0], [18.0]])
    student.squared_distances.given(beach[1:4], vans).returns(
        [[4.0, 0.0], [49.0, 25.0], [225.0, 169.0]], atol=ATOL
    )


@pytest.mark.edge
def test_squared_distances_of_whole_numbers_in_square_tables(student):
    rows, centres = X[:2].astype(int), centroids.astype(int)
    student.squared_distances.given(rows, centres).returns([[1, 20], [18, 5]])


def test_assign_clusters_picks_the_nearest_centroid(student):
    student.assign_clusters.given(X, centroids).returns(labels)


def test_assign_clusters_agrees_with_scikit_learn(student):
    from sklearn.metrics import pairwise_distances_argmin

    rows = np.array([[0.0, 0.0], [0.5, 0.1], [0.1, 0.3], [0.4, 0.0], [0.0, -0.9]])
    centres = np.array([[0.3, 0.0], [0.2, 0.2], [0.0, -1.0]])
    student.assign_clusters.given(rows, centres).agrees_with(pairwise_distances_argmin)


@pytest.mark.edge
def test_assign_clusters_for_one_row_centroid_or_feature(student):
    student.assign_clusters.given(X[1:2], centroids).returns([1])
    student.assign_clusters.given(X, centroids[:1]).returns([0, 0, 0, 0])
    student.assign_clusters.given(beach, np.array([[16.0], [50.0], [1.0]])).returns([2, 2, 2, 0, 0])


@pytest.mark.edge
def test_assign_clusters_when_centroids_are_equally_near(student):
    def is_one_of_the_last_two(labels, X, centroids):
        require(require_numbers(labels, (1,))[0] in (1, 2), "centroids 1 and 2 are the nearest")

    far_away = np.array([[9000.0], [-3000.0], [3000.0]])
    student.assign_clusters.given(np.array([[0.0]]), far_away).satisfies(is_one_of_the_last_two)


@pytest.mark.edge
def test_assign_clusters_of_close_rows_that_lie_on_centroids(student):
    student.assign_clusters.given(X[[2, 0, 3]] / 1000, X / 1000).returns([2, 0, 3])


def test_update_centroids_gives_the_mean_of_each_cluster(student):
    student.update_centroids.given(X, labels, centroids).returns([[0.5, 1.0], [4.5, 2.5]])
    student.update_centroids.given(
        np.vstack([X, [3.0, 0.0]]), np.array([0, 1, 0, 1, 0]), centroids
    ).returns([[4 / 3, 2 / 3], [4.5, 2.5]], atol=ATOL)


@pytest.mark.edge
def test_update_centroids_leaves_empty_clusters_where_they_were(student):
    three = np.array([[0.0, 1.0], [4.0, 2.0], [9.0, 9.0]])
    student.update_centroids.given(X, np.array([1, 1, 1, 1]), three).returns(
        [[0.0, 1.0], [2.5, 1.75], [9.0, 9.0]]
    )


@pytest.mark.edge
def test_update_centroids_of_whole_numbers(student):
    rows, centres = X.astype(int), centroids.astype(int)
    student.update_centroids.given(rows, labels, centres).returns([[0.5, 1.0], [4.5, 2.5]])


@pytest.mark.edge
def test_update_centroids_with_a_cluster_of_one_row_or_one_feature(student):
    student.update_centroids.given(X[1:], labels[1:], centroids).returns([[1.0, 2.0], [4.5, 2.5]])
    student.update_centroids.given(beach, np.array([0, 0, 0, 1, 1]), vans).returns([[3.0], [17.5]])


@pytest.mark.edge
def test_update_centroids_moves_a_cluster_to_the_origin(student):
    rows = np.array([[0.0, 0.0], [3.0, 1.0], [-3.0, -1.0]])
    student.update_centroids.given(rows, np.array([0, 1, 1]), centroids).returns(
        np.zeros((2, 2)), atol=ATOL
    )


@pytest.mark.edge
def test_update_centroids_from_your_own_labels(student):
    own = student.assign_clusters.own_result(X, centroids)
    student.update_centroids.given(X, own, centroids).returns([[0.5, 1.0], [4.5, 2.5]])


def test_inertia_adds_up_the_squared_distances(student):
    student.inertia.given(X, labels, centroids).returns(1 + 5 + 2 + 5)


def test_inertia_agrees_with_scikit_learn(student):
    rows = np.vstack([X, [3.0, 0.0], [1.0, 1.0]]) / 3
    centres, found, inertia = library_kmeans(rows, rows[:2])
    student.inertia.given(rows, found.astype(int), centres).returns(inertia, atol=ATOL)


@pytest.mark.edge
def test_inertia_uses_the_labels_and_centroids_as_given(student):
    student.inertia.given(X, np.array([1, 0, 0, 1]), centroids).returns(20 + 18 + 2 + 5)


@pytest.mark.edge
def test_inertia_with_an_empty_cluster(student):
    three = np.array([[0.0, 1.0], [9.0, 9.0], [4.0, 2.0]])
    student.inertia.given(X, np.array([0, 2, 0, 2]), three).returns(1 + 5 + 2 + 5)


@pytest.mark.edge
def test_inertia_of_your_own_labels_and_centroids(student):
    own_labels = student.assign_clusters.own_result(X, centroids)
    student.inertia.given(X, own_labels, centroids).returns(1 + 5 + 2 + 5)
    own_centroids = student.update_centroids.own_result(X, labels, centroids)
    student.inertia.given(X, labels, own_centroids).returns(2 * 1.25 + 2 * 4.5)


def test_fit_runs_until_nothing_moves(student):
    expected = np.array([[3.0], [17.5]]), np.array([0, 0, 0, 1, 1])
    student.fit.given(beach, vans).returns(expected, up_to=renumbered)


def test_fit_agrees_with_scikit_learn(student):
    rows = blobs()
    student.fit.given(rows, rows[:4]).returns(
        library_kmeans(rows, rows[:4])[:2], atol=ATOL, up_to=renumbered
    )


@pytest.mark.edge
def test_fit_cut_short_by_max_iter_labels_the_centroids_that_it_returns(student):
    expected = np.array([[0.0], [11.0]]), np.array([0, 0, 1, 1, 1])
    student.fit.given(beach, vans, max_iter=1).returns(expected, up_to=renumbered)
    # The second update moves the vans to 1 and 14, and only then is 7 nearer to the first.
    expected = np.array([[1.0], [14.0]]), np.array([0, 0, 0, 1, 1])
    student.fit.given(beach, vans, max_iter=2).returns(expected, up_to=renumbered)


@pytest.mark.edge
def test_fit_goes_on_while_one_cluster_stays_empty(student):
    expected = np.array([[3.0], [17.5], [50.0]]), np.array([0, 0, 0, 1, 1])
    student.fit.given(beach, np.array([[0.0], [2.0], [50.0]])).returns(expected, up_to=renumbered)


@pytest.mark.edge
def test_fit_goes_on_while_the_moves_are_small(student):
    expected = np.array([[0.003], [0.0175]]), np.array([0, 0, 0, 1, 1])
    student.fit.given(beach / 1000, vans / 1000).returns(expected, atol=ATOL, up_to=renumbered)


@pytest.mark.edge
def test_fit_on_whole_numbers(student):
    expected = np.array([[3.0], [17.5]]), np.array([0, 0, 0, 1, 1])
    student.fit.given(beach.astype(int), vans.astype(int)).returns(expected, up_to=renumbered)


@pytest.mark.edge
def test_fit_with_one_cluster(student):
    student.fit.given(X, centroids[:1]).returns((np.array([[2.5, 1.75]]), np.array([0, 0, 0, 0])))
