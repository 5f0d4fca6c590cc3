"""The checks that you can run yourself: `pytest exercises/17_choosing_k`.

Grading makes the same checks on other data. Those marked `edge` cost only part of a task's points.
scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.clusters import ATOL, kmeans_on, renumbered
from exercises.shared.tolerances import ROUGHLY

beach = np.array([[0.0], [2.0], [7.0], [15.0], [20.0]])  # The lesson's sunbathers.
corners = np.array([[0.0, 0.0], [3.0, 0.0], [0.0, 4.0], [3.0, 4.0]])

# From these starts, k-means on the beach ends with inertias of 14.5 and 26.
lucky, stuck = beach[[0, 2, 3]], beach[[1, 3, 4]]


def some_flowers(step):
    from sklearn.datasets import load_iris

    flowers, species = load_iris(return_X_y=True)
    return flowers[::step], species[::step]


def test_random_start_takes_rows_in_the_given_order(student):
    student.random_start.given(corners, 3, np.array([2, 0, 3, 1])).returns([[0, 4], [0, 0], [3, 4]])
    student.random_start.given(beach / 7, 2, np.array([3, 0, 4, 1, 2])).returns(
        beach[[3, 0]] / 7, atol=ATOL
    )


@pytest.mark.edge
def test_random_start_skips_only_rows_that_are_equal_in_every_feature(student):
    X = np.array([[1, 2], [1, 2], [1, 5], [1, 2], [2, 1], [7, 8]])
    student.random_start.given(X, 3, np.arange(6)).returns([[1, 2], [1, 5], [2, 1]])


@pytest.mark.edge
def test_random_start_of_one_row_or_of_all(student):
    order = np.array([3, 0, 4, 1, 2])
    student.random_start.given(beach, 1, order).returns([[15.0]])
    student.random_start.given(beach, 5, order).returns(beach[order])


@pytest.mark.edge
def test_random_start_takes_close_rows_and_a_row_of_zeros(student):
    X = np.array([[3.0], [0.0001], [0.0], [8.0]])
    student.random_start.given(X, 2, np.array([1, 2, 0, 3])).returns([[0.0001], [0.0]], atol=ATOL)


def test_weighted_choice_among_probabilities(student):
    for u, position in [(0.75, 2), (0.15, 1), (0.95, 4)]:
        student.weighted_choice.given(np.array([0.1, 0.2, 0.5, 0.1, 0.1]), u).returns(position)


@pytest.mark.edge
def test_weighted_choice_among_weights_that_do_not_add_up_to_one(student):
    student.weighted_choice.given(np.array([49, 25, 0, 64, 169]), 0.4).returns(3)
    student.weighted_choice.given(np.array([49, 25, 0, 64, 169]), 0.1).returns(0)


@pytest.mark.edge
def test_weighted_choice_never_lands_on_a_weight_of_zero(student):
    for u, position in [(0.0, 1), (0.5, 3), (0.999, 3)]:
        student.weighted_choice.given(np.array([0.0, 0.5, 0.0, 0.5, 0.0]), u).returns(position)


def test_seeding_probabilities_follow_the_squared_distance_to_the_nearest(student):
    expected = np.array([49, 25, 0, 0, 25]) / 99
    student.seeding_probabilities.given(beach, beach[2:4]).returns(expected, atol=ATOL)
    X, expected = np.array([[0.0, 0.0], [1.0, 2.0], [7.0, 2.0], [8.0, 1.0]]), np.array([0, 5, 2, 0])
    student.seeding_probabilities.given(X, X[[0, 3]]).returns(expected / 7, atol=ATOL)


@pytest.mark.edge
def test_seeding_probabilities_of_whole_numbers_with_one_centroid(student):
    X, expected = corners.astype(int), np.array([0, 9, 16, 25]) / 50
    student.seeding_probabilities.given(X, X[:1]).returns(expected, atol=ATOL)
    student.seeding_probabilities.given(1000 * X, X[:1]).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_seeding_probabilities_after_your_own_random_start(student):
    start = student.random_start.own_result(corners, 1, np.arange(4))
    expected = np.array([0, 9, 16, 25]) / 50
    student.seeding_probabilities.given(corners, start).returns(expected, atol=ATOL)


def test_plus_plus_start_keeps_away_from_all_earlier_centroids(student):
    # With 7 and 15 chosen, the running totals are 49, 74, 74, 74 and 99.
    student.plus_plus_start.given(beach, np.array([0.5, 0.4, 0.8])).returns([[7.0], [15.0], [20.0]])


def test_plus_plus_start_agrees_with_scikit_learn(student):
    from sklearn.cluster import kmeans_plusplus

    X = some_flowers(step=7)[0] / 3
    start, _ = kmeans_plusplus(X, 6, random_state=0, n_local_trials=1)
    uniforms = np.random.RandomState(0).random_sample(6)  # The numbers that it has just drawn.
    student.plus_plus_start.given(X, uniforms).returns(start, atol=ATOL)


@pytest.mark.edge
def test_plus_plus_start_of_one_centroid(student):
    student.plus_plus_start.given(beach, np.array([0.15])).returns([[0.0]])
    student.plus_plus_start.given(beach, np.array([0.95])).returns([[20.0]])


@pytest.mark.edge
def test_plus_plus_start_among_repeated_whole_numbers(student):
    X = np.array([[1, 2], [5, 5], [1, 2], [9, 0], [5, 5]])
    student.plus_plus_start.given(X, np.array([0.5, 0.9, 0.3])).returns([[1, 2], [5, 5], [9, 0]])


def pretend(start):
    """Stands in for k-means. It moves nothing, and its inertia is the start's total."""
    return start, np.array([0, 0]), start.sum()


def test_best_run_has_the_least_inertia(student):
    starts = [np.array([[value]]) / 3 for value in (5.0, 2.0, 9.0, 4.0)]
    student.best_run.given(starts, pretend).returns(pretend(starts[1]), atol=ATOL)


@pytest.mark.edge
def test_best_run_may_be_the_first_the_last_or_the_only_one(student):
    expected = np.array([[1.0], [7.0], [17.5]]), np.array([0, 0, 1, 2, 2]), 14.5
    for starts in ([lucky, stuck], [stuck, lucky], [lucky]):
        student.best_run.given(starts, kmeans_on(beach)).returns(expected)


@pytest.mark.edge
def test_best_run_when_two_are_equally_good(student):
    expected = np.array([[1.0], [7.0], [17.5]]), np.array([0, 0, 1, 2, 2]), 14.5
    student.best_run.given([lucky, stuck, lucky[::-1]], kmeans_on(beach)).returns(
        expected, up_to=renumbered
    )


@pytest.mark.edge
def test_best_run_among_huge_or_tiny_inertias(student):
    for worse, better in [(5e7, 4e7), (4e-5, 0.0)]:
        starts = [np.array([[worse]]), np.array([[better]])]
        student.best_run.given(starts, pretend).returns(pretend(starts[1]), atol=ATOL)


def test_elbow_lies_farthest_below_the_line(student):
    # The line is 70, 60, 50, 40, 30, 20, 10 and 0.
    inertias = np.array([70.0, 45.0, 29.0, 15.0, 9.0, 5.0, 2.0, 0.0])
    student.elbow.given(np.arange(5, 13), inertias).returns(8)
    student.elbow.given(np.arange(1, 6), np.array([290.8, 38.5, 14.5, 2.0, 0.0])).returns(2)


@pytest.mark.edge
def test_elbow_with_unequal_steps_of_k(student):
    # The line is 90, 80, 70 and 0.
    student.elbow.given(np.array([1, 2, 3, 10]), np.array([90.0, 40.0, 20.0, 0.0])).returns(3)


@pytest.mark.edge
def test_elbow_ignores_points_above_the_line(student):
    # The line is 90, 60, 30 and 0.
    student.elbow.given(np.arange(3, 7), np.array([90.0, 85.0, 20.0, 0.0])).returns(5)


@pytest.mark.edge
def test_elbow_of_a_curve_that_rises_again(student):
    # An unlucky start can do this. The line is 90, 80, 70 and 60.
    student.elbow.given(np.arange(1, 5), np.array([90.0, 30.0, 10.0, 60.0])).returns(3)


@pytest.mark.edge
def test_elbow_when_the_last_step_is_a_large_one(student):
    # The line is 100, 75, 50, 25 and 0.
    student.elbow.given(np.arange(2, 7), np.array([100.0, 62.0, 40.0, 30.0, 0.0])).returns(3)


@pytest.mark.edge
def test_elbow_of_three_points_with_a_slight_bend(student):
    student.elbow.given(np.arange(1, 4), np.array([0.03, 0.0199, 0.01])).returns(2)


def test_silhouette_samples_of_two_clusters(student):
    # Every corner has a = 3 and b = (4 + 5) / 2.
    expected = np.full(4, 1 / 3)
    student.silhouette_samples.given(corners, np.array([0, 0, 1, 1])).returns(expected, atol=ATOL)


def test_silhouette_samples_are_negative_for_rows_in_the_wrong_cluster(student):
    # Now a = 5 and b = (3 + 4) / 2.
    student.silhouette_samples.given(corners, np.array([0, 1, 1, 0])).returns(np.full(4, -0.3))


def test_silhouette_samples_agree_with_scikit_learn(student):
    from sklearn.metrics import silhouette_samples

    flowers, species = some_flowers(step=15)
    student.silhouette_samples.given(flowers, species).agrees_with(silhouette_samples, atol=ATOL)


@pytest.mark.edge
def test_silhouette_samples_of_a_row_alone_in_its_cluster(student):
    expected = np.array([5 / 7, 3 / 5, 0, 3 / 8, 8 / 13])
    student.silhouette_samples.given(beach, np.array([0, 0, 1, 2, 2])).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_silhouette_samples_with_any_integers_as_labels(student):
    labels = np.array([9, 9, -1, -1, -1])
    student.silhouette_samples.given(beach, labels).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_silhouette_samples_of_whole_numbers_with_repeated_rows(student):
    X, labels = np.array([[0, 0], [0, 0], [1, 1], [5, 4], [6, 6]]), np.array([0, 0, 0, 1, 1])
    student.silhouette_samples.given(X, labels).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_silhouette_samples_of_close_clusters_and_one_of_equal_rows(student):
    X, labels = np.array([[0.0], [0.0], [0.04], [0.05]]), np.array([0, 0, 1, 1])
    student.silhouette_samples.given(X, labels).returns([1, 1, 0.75, 0.8], **ROUGHLY)


@pytest.mark.edge
def test_silhouette_samples_of_your_own_best_run(student):
    run = student.best_run.own_result([beach[[0, 4]]], kmeans_on(beach))
    student.silhouette_samples.given(beach, run[1]).matches_reference(atol=ATOL)


def test_choose_k_on_the_beach(student):
    # From the first row of uniforms, k-means gets stuck for k = 3. The second row does better.
    uniforms = np.array([[0.9, 0.1, 0.9], [0.1, 0.9, 0.5]])
    student.choose_k.given(beach, np.array([2, 3]), uniforms, kmeans_on(beach)).matches_reference(
        atol=ATOL
    )


def test_choose_k_has_the_highest_mean_silhouette(student):
    X = np.array([[0.0], [1.0], [2.5], [10.0], [12.0], [21.0], [21.5], [30.0], [33.0]])
    uniforms = np.random.default_rng(2).random((3, 7)).round(2)
    student.choose_k.given(X, np.array([2, 4, 6]), uniforms, kmeans_on(X)).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_choose_k_with_one_start_for_each_k(student):
    uniforms = np.array([[0.1, 0.9, 0.5, 0.3]])
    for ks in ([3], [4, 2, 3]):
        student.choose_k.given(beach, np.array(ks), uniforms, kmeans_on(beach)).matches_reference(
            atol=ATOL
        )
