import numpy as np
import pytest
from sklearn.cluster import kmeans_plusplus
from sklearn.metrics import pairwise_distances_argmin_min, silhouette_samples, silhouette_score

from exercises.shared.clusters import ATOL, kmeans_on, renumbered
from exercises.shared.tolerances import ROUGHLY
from solutions.shared.blobs import blobs


def test_random_start_takes_rows_in_the_given_order(student, rng):
    for n, k in [(20, 6), (9, 3)]:
        X, order = rng.normal(size=(n, 3)), rng.permutation(n)
        student.random_start.given(X, k, order).returns(X[order[:k]], atol=ATOL)


@pytest.mark.edge
def test_random_start_skips_only_rows_that_are_equal_in_every_feature(student, rng):
    a, b, c = rng.permutation(50)[:3]
    visited = np.array([[a, b], [a, b], [a, c], [a, b], [b, a], [a, c], [c, c], [b, b]])
    order = rng.permutation(8)
    student.random_start.given(visited[np.argsort(order)], 4, order).returns(
        visited[[0, 2, 4, 6]], atol=ATOL
    )


@pytest.mark.edge
def test_random_start_of_one_row_or_of_all(student, rng):
    for k in (1, 5):
        student.random_start.given(
            rng.normal(size=(5, 2)), k, rng.permutation(5)
        ).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_random_start_takes_close_rows_and_a_row_of_zeros(student, rng):
    X = np.array([[0.0], [rng.uniform(1e-4, 2e-4)], [5.0], [7.0]])
    student.random_start.given(X, 2, np.arange(4)).returns(X[:2], atol=ATOL)


def aim_at(rng, weights, position):
    """A u well inside the stretch that belongs to this position."""
    return (weights[:position].sum() + rng.uniform(0.1, 0.9) * weights[position]) / weights.sum()


def test_weighted_choice_among_probabilities(student, rng):
    for position in rng.permutation(np.arange(1, 29))[:4]:
        weights = rng.dirichlet(np.full(30, 0.9)) * 0.9 + 0.1 / 30
        student.weighted_choice.given(weights, aim_at(rng, weights, position)).returns(position)


@pytest.mark.edge
def test_weighted_choice_among_weights_that_do_not_add_up_to_one(student, rng):
    weights = rng.integers(2, 20, 7)
    for position in (0, 3, 6):
        student.weighted_choice.given(weights, aim_at(rng, weights, position)).returns(position)


@pytest.mark.edge
def test_weighted_choice_never_lands_on_a_weight_of_zero(student):
    weights = np.array([0, 0, 2, 0, 0, 4, 2, 0]) / 8  # Eighths add up without rounding.
    for u, position in [(0.0, 2), (0.25, 5), (0.999, 6)]:
        student.weighted_choice.given(weights, u).returns(position)


def test_seeding_probabilities_follow_the_squared_distance_to_the_nearest(student, rng):
    X, _ = blobs(rng, [6, 5, 7], d=4)
    squares = pairwise_distances_argmin_min(X, X[:3])[1] ** 2
    student.seeding_probabilities.given(X, X[:3]).returns(squares / squares.sum(), atol=ATOL)


@pytest.mark.edge
def test_seeding_probabilities_of_whole_numbers_with_one_centroid(student, rng):
    X = 200 * rng.permutation(30)[:12].reshape(6, 2)
    student.seeding_probabilities.given(X, X[2:3]).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_seeding_probabilities_after_your_own_random_start(student, rng):
    X = rng.normal(size=(6, 2))
    start = student.random_start.own_result(X, 1, rng.permutation(6))
    student.seeding_probabilities.given(X, start).matches_reference(atol=ATOL)


def test_plus_plus_start_agrees_with_scikit_learn(student, rng):
    for k in (6, 4, 5):
        (X, _), seed = blobs(rng, [12, 8, 10, 10], d=3), rng.integers(2**31)
        uniforms = np.random.RandomState(seed).random_sample(k)
        start, _ = kmeans_plusplus(X, k, random_state=seed, n_local_trials=1)
        student.plus_plus_start.given(X, uniforms).returns(start, atol=ATOL)


@pytest.mark.edge
def test_plus_plus_start_of_one_centroid(student, rng):
    X = rng.normal(size=(10, 2))
    student.plus_plus_start.given(X, np.array([0.03])).returns(X[:1], atol=ATOL)
    student.plus_plus_start.given(X, np.array([0.97])).returns(X[-1:], atol=ATOL)


@pytest.mark.edge
def test_plus_plus_start_among_repeated_whole_numbers(student, rng):
    X = np.tile(rng.permutation(30)[:8].reshape(4, 2), (3, 1))
    student.plus_plus_start.given(X, rng.random(4)).matches_reference(atol=ATOL)


def starts_from_best_to_worst(rng):
    """Four starts that lead to clearly different inertias, and the function that runs them."""
    while True:
        X = rng.normal(size=(30, 2))
        run_kmeans = kmeans_on(X)
        starts = sorted(X[:16].reshape(4, 4, 2), key=lambda start: run_kmeans(start)[2])
        if np.diff([run_kmeans(start)[2] for start in starts]).min() > 0.01:
            return starts, run_kmeans


def test_best_run_has_the_least_inertia(student, rng):
    (best, second, third, worst), run_kmeans = starts_from_best_to_worst(rng)
    student.best_run.given([third, best, worst, second], run_kmeans).returns(
        run_kmeans(best), up_to=renumbered, atol=ATOL
    )


@pytest.mark.edge
def test_best_run_may_be_the_first_the_last_or_the_only_one(student, rng):
    (best, second, *_), run_kmeans = starts_from_best_to_worst(rng)
    for starts in ([best, second], [second, best], [best]):
        student.best_run.given(starts, run_kmeans).returns(
            run_kmeans(best), up_to=renumbered, atol=ATOL
        )


@pytest.mark.edge
def test_best_run_when_two_are_equally_good(student, rng):
    (best, second, *_), run_kmeans = starts_from_best_to_worst(rng)
    student.best_run.given([best, second, best[::-1]], run_kmeans).returns(
        run_kmeans(best), up_to=renumbered, atol=ATOL
    )


@pytest.mark.edge
def test_best_run_among_huge_or_tiny_inertias(student, rng):
    def pretend(start):
        return start, np.array([0, 0]), start.sum()

    for worse, better in rng.uniform(1, 2) * np.array([[3e7, 2e7], [4e-5, 0]]):
        starts = [np.array([[worse]]), np.array([[better]])]
        student.best_run.given(starts, pretend).returns(pretend(starts[1]), atol=ATOL)


def check_elbow(student, rng, ks):
    """On a falling curve with one clear winner, found here as the tip of the largest triangle."""
    while True:
        inertias = rng.uniform(100, 900) / ks ** rng.uniform(0.6, 1.1) + rng.uniform(0, 50)
        points = np.column_stack([ks - ks[0], inertias - inertias[0]])
        areas = np.linalg.det([[point, points[-1]] for point in points])
        if areas.max() > 1.001 * np.sort(areas)[-2]:
            return student.elbow.given(ks, inertias).returns(ks[areas.argmax()])


def test_elbow_lies_farthest_below_the_line(student, rng):
    for first, last in [(1, 9), (2, 16), (5, 40)]:
        check_elbow(student, rng, np.arange(first, last + rng.integers(3)))


@pytest.mark.edge
def test_elbow_with_unequal_steps_of_k(student, rng):
    check_elbow(student, rng, np.array([1, 2, 3, 4, 5, 6, 8, 12, 20, 40, 100]))


@pytest.mark.edge
def test_elbow_ignores_points_above_the_line(student, rng):
    inertias = np.array([100, 99, 98, 97, 15, 10]) * rng.uniform(1, 9)
    student.elbow.given(np.arange(2, 8), inertias).returns(6)


@pytest.mark.edge
def test_elbow_of_a_curve_that_rises_again(student, rng):
    inertias = np.array([100, 45, 28, 15, 75]) * rng.uniform(1, 9)
    student.elbow.given(np.arange(2, 7), inertias).returns(5)


@pytest.mark.edge
def test_elbow_when_the_last_step_is_a_large_one(student, rng):
    inertias = np.array([110, 70, 50, 40, 10]) * rng.uniform(1, 9)
    student.elbow.given(np.arange(3, 8), inertias).returns(4)


@pytest.mark.edge
def test_elbow_of_three_points_with_a_slight_bend(student, rng):
    inertias = np.array([3, 1.99, 1]) * rng.uniform(0.01, 0.02)
    student.elbow.given(np.arange(2, 5), inertias).returns(3)


def check_silhouettes(student, X, labels):
    student.silhouette_samples.given(X, labels).agrees_with(silhouette_samples, atol=ATOL)


def test_silhouette_samples_agree_with_scikit_learn(student, rng):
    check_silhouettes(student, *blobs(rng, [5, 9, 2, 6], d=3))


def test_silhouette_samples_are_negative_for_rows_in_the_wrong_cluster(student, rng):
    X, labels = blobs(rng, [7, 6], d=2, spread=0)
    X[labels == 1] += 6
    labels[0] = 1 - labels[0]
    check_silhouettes(student, X, labels)


@pytest.mark.edge
def test_silhouette_samples_of_a_row_alone_in_its_cluster(student, rng):
    check_silhouettes(student, *blobs(rng, [4, 1, 3], d=2))


@pytest.mark.edge
def test_silhouette_samples_with_any_integers_as_labels(student, rng):
    X, labels = blobs(rng, [4, 3, 3], d=1)
    check_silhouettes(student, X, np.array([7, -1, 30])[labels])


@pytest.mark.edge
def test_silhouette_samples_of_whole_numbers_with_repeated_rows(student, rng):
    X = rng.permutation(30)[:12].reshape(6, 2)
    check_silhouettes(student, np.tile(X, (2, 1)), np.arange(12) % 3)


@pytest.mark.edge
def test_silhouette_samples_of_close_clusters_and_one_of_equal_rows(student, rng):
    X = np.array([[0], [0], [3], [4], [9], [11]]) * rng.uniform(0.01, 0.02)
    student.silhouette_samples.given(X, np.arange(6) // 2).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_silhouette_samples_of_your_own_best_run(student, rng):
    X = rng.random((6, 2)) + 5 * (np.arange(6) % 2)[:, None]
    run = student.best_run.own_result([X[:2]], kmeans_on(X))
    expected = silhouette_samples(X, np.arange(6) % 2)
    student.silhouette_samples.given(X, run[1]).returns(expected, atol=ATOL)


def test_choose_k_has_the_highest_mean_silhouette(student, rng, reference):
    ks = np.array([2, 4, 7])
    while True:  # Until the middle k wins, and for the largest k so does the middle start.
        (X, _), uniforms = blobs(rng, [7, 8, 6, 7], d=3, spread=6), rng.random((3, 8))
        run_kmeans = kmeans_on(X)
        runs = [[run_kmeans(reference.plus_plus_start(X, u[:k])) for u in uniforms] for k in ks]
        _, labels, inertias = zip(
            *(min(each, key=lambda run: run[2]) for each in runs), strict=True
        )
        first, middle, last = (inertia for _, _, inertia in runs[-1])
        if middle < min(first, last) - 0.01:
            scores = np.array([silhouette_score(X, each) for each in labels])
            if scores[1] > max(scores[0], scores[2]) + 0.01:
                break
    student.choose_k.given(X, ks, uniforms, run_kmeans).returns(
        (4, np.array(inertias), scores), atol=ATOL
    )


@pytest.mark.edge
def test_choose_k_with_one_start_for_each_k(student, rng):
    X, _ = blobs(rng, [6, 5, 7], d=2)
    for ks in ([3], [5, 2, 3]):
        student.choose_k.given(X, np.array(ks), rng.random((1, 5)), kmeans_on(X)).matches_reference(
            atol=ATOL
        )
