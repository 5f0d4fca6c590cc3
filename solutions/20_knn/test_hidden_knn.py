import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from exercises.shared.neighbours import are_nearest, predicts_one_of
from exercises.shared.tolerances import ROOM

OTHER_LABELS = (np.array([-7, -1, 12, 300]), np.array(["ash", "birch", "elm", "oak"]))


def fitted(student, X, y, **settings):
    model = student.KNN(**settings)
    model.fit(X, y)
    return model


def table(rng, n, d=3):
    """Columns whose spreads differ, and are far from 1."""
    return rng.normal(1, 1, (n, d)) * 20 * 2.0 ** np.arange(d)


def labels(rng, n):
    """Four classes, of which the last comes first."""
    return np.append(3, rng.permutation(np.arange(n - 1) % 4))


def villages(rng):
    """Four far-apart groups of three rows, and a place by each group's odd one out.

    Returns the rows, their labels, the places, and each place's majority and nearest label.
    """
    majority = rng.permutation(4)
    odd = np.roll(majority, 1)
    places = rng.normal(size=(4, 2)) + 500 * np.arange(4)[:, None]
    offsets = rng.choice([-1, 1], (4, 3, 2)) * rng.uniform(1, 1.5, (4, 3, 2)) * [[2], [20], [40]]
    X, y = (places[:, None] + offsets).reshape(12, 2), np.ravel([odd, majority, majority], "F")
    order = rng.permutation(12)
    return X[order], y[order], places, majority, odd


def test_pairwise_distances_along_a_straight_line(student, rng):
    for m, n, d in [(3, 5, 4), (3, 3, 3)]:
        A, B = rng.normal(size=(m, d)), rng.normal(size=(n, d))
        student.pairwise_distances.given(A, B).agrees_with(cdist, atol=ROOM)


@pytest.mark.edge
def test_pairwise_distances_of_other_orders(student, rng):
    A, B = rng.normal(size=(4, 3)), rng.normal(size=(5, 3))
    for p in (1, 3, rng.uniform(1.3, 1.7)):
        student.pairwise_distances.given(A, B, p=p).returns(
            cdist(A, B, "minkowski", p=p), atol=ROOM
        )


@pytest.mark.edge
def test_pairwise_distances_of_whole_numbers_one_row_or_one_feature(student, rng):
    for m, n, d in [(1, 8, 3), (4, 1, 1)]:
        A, B = rng.integers(-9, 10, (m, d)), rng.integers(-9, 10, (n, d))
        student.pairwise_distances.given(A, B).agrees_with(cdist, atol=ROOM)


@pytest.mark.edge
def test_pairwise_distances_to_the_same_rows_and_on_any_scale(student, rng):
    A, B = rng.normal(size=(16, 7)), rng.normal(size=(2, 7))
    student.pairwise_distances.given(A, A).agrees_with(cdist, atol=ROOM)
    for unit in (1e-6, 1e12):
        student.pairwise_distances.given(unit * A, unit * B).agrees_with(cdist, atol=unit * ROOM)


def test_vote_shares_that_are_uniform(student, rng):
    distances = rng.uniform(10, 90, (2, 7)) * [0, 1, 1, 1, 1, 1, 1]
    student.vote_shares.given(distances).returns(np.full((2, 7), 1 / 7), atol=ROOM)


def test_vote_shares_by_distance(student, rng):
    student.vote_shares.given(rng.uniform(10, 90, (3, 5)), "distance").matches_reference(atol=ROOM)


@pytest.mark.edge
def test_vote_shares_at_distance_zero(student, rng):
    is_apart = [[0, 1, 1, 1], [1, 1, 1, 1], [1, 0, 1, 0], [0, 0, 0, 0]]
    distances = rng.uniform(20, 90, (4, 4)) * is_apart
    student.vote_shares.given(distances, "distance").matches_reference(atol=1e-3)


@pytest.mark.edge
def test_vote_shares_of_whole_numbers_and_on_any_scale(student, rng):
    whole = rng.integers(10, 90, (3, 4))
    student.vote_shares.given(whole[:1], "distance").matches_reference(atol=ROOM)
    student.vote_shares.given(whole[:, :1], "uniform").returns(np.ones((3, 1)), atol=ROOM)
    scaled = np.outer([0.01, 1e4], [1, rng.uniform(2, 4)])
    student.vote_shares.given(scaled, "distance").matches_reference(atol=0.01)


def test_knn_fit_remembers_the_training_set(student, rng):
    X, y = table(rng, 9), labels(rng, 9)
    model = fitted(student, X, y)
    model.X_.equals(X)
    model.y_.equals(y)
    model.classes_.equals([0, 1, 2, 3])
    model.scale_.equals([1, 1, 1], atol=ROOM)


def test_knn_fit_with_standardising(student, rng):
    X = table(rng, 7, 5) / 100
    model = fitted(student, X, labels(rng, 7), standardise=True)
    model.scale_.equals(StandardScaler().fit(X).scale_, atol=ROOM)
    model.X_.equals(X)


@pytest.mark.edge
def test_knn_fit_with_constant_and_tiny_columns(student, rng):
    X = table(rng, 8, 4)
    X[:, 1], X[:, 2], X[:, 3] = rng.integers(2, 9), 1e-5 * rng.permutation(8), [0] * 7 + [9]
    model = fitted(student, X, labels(rng, 8), standardise=True)
    model.scale_.equals(StandardScaler().fit(X).scale_, rtol=0.01)


@pytest.mark.edge
def test_knn_fit_with_any_labels(student, rng):
    for names in OTHER_LABELS:
        y = names[labels(rng, 8)]
        model = fitted(student, table(rng, 8), y)
        model.classes_.equals(names)
        model.y_.equals(y)


@pytest.mark.edge
def test_knn_fit_forgets_earlier_data(student, rng):
    X = table(rng, 6)
    model = fitted(student, table(rng, 8), labels(rng, 8), standardise=True)
    model.fit(X, labels(rng, 6) % 2)
    fitted(student, table(rng, 7), labels(rng, 7))
    model.X_.equals(X)
    model.classes_.equals([0, 1])
    model.scale_.matches_reference(atol=ROOM)


@pytest.mark.edge
def test_knn_fit_returns_the_model(student, rng):
    student.KNN().fit.given(table(rng, 6), labels(rng, 6)).returns_self()


def test_knn_kneighbors_nearest_first(student, rng):
    X, y = table(rng, 14), labels(rng, 14)
    for k in (2, 6):
        fitted(student, X, y, k=k).kneighbors.given(table(rng, 4)).agrees_with(
            KNeighborsClassifier(k).fit(X, y).kneighbors, atol=ROOM
        )


@pytest.mark.edge
def test_knn_kneighbors_with_standardising(student, rng):
    model = fitted(student, table(rng, 10), labels(rng, 10), k=3, standardise=True)
    model.kneighbors.given(table(rng, 3)).matches_reference(atol=1e-4)


@pytest.mark.edge
def test_knn_kneighbors_of_another_order(student, rng):
    model = fitted(student, table(rng, 10), labels(rng, 10), k=3, p=1)
    model.kneighbors.given(table(rng, 2)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_knn_kneighbors_with_one_or_all_rows_on_any_scale(student, rng):
    for k, unit in [(1, 1e-6), (24, 1e12)]:
        model = fitted(student, unit * table(rng, 24, 2), labels(rng, 24), k=k)
        model.kneighbors.given(unit * table(rng, 1, 2)).matches_reference(atol=0)


@pytest.mark.edge
def test_knn_kneighbors_with_equal_distances(student, rng):
    gaps, place = rng.permutation([0, 0, 1, -1, 3, 3, -3, 8]), rng.integers(-9, 9)
    model = fitted(student, place + gaps[:, None], labels(rng, 8), k=5)
    model.kneighbors.given(np.array([[place]])).satisfies(are_nearest(abs(gaps), k=5))


def test_knn_predict_proba_counts_the_votes(student, rng):
    X, y = table(rng, 20), labels(rng, 20)
    fitted(student, X, y, k=7).predict_proba.given(table(rng, 6)).agrees_with(
        KNeighborsClassifier(7).fit(X, y).predict_proba, atol=ROOM
    )


@pytest.mark.edge
def test_knn_predict_proba_weighted_by_distance(student, rng):
    X, y, places, _, _ = villages(rng)
    model = fitted(student, X, y, k=3, weights="distance")
    model.predict_proba.given(np.vstack([places, X[0]])).matches_reference(atol=1e-3)


@pytest.mark.edge
def test_knn_predict_proba_with_any_labels(student, rng):
    for names in OTHER_LABELS:
        X, y = table(rng, 9), labels(rng, 9)
        model = fitted(student, X, names[y], k=1)
        model.predict_proba.given(X[y == 1][:1]).returns([[0, 1, 0, 0]], atol=ROOM)


@pytest.mark.edge
def test_knn_predict_proba_with_every_setting(student, rng):
    X, y = table(rng, 20, 4), labels(rng, 20)
    library = make_pipeline(StandardScaler(), KNeighborsClassifier(6, weights="distance", p=1))
    model = fitted(student, X, y, k=6, weights="distance", p=1, standardise=True)
    model.predict_proba.given(table(rng, 3, 4)).agrees_with(
        library.fit(X, y).predict_proba, atol=1e-3
    )


def test_knn_predict_follows_the_majority(student, rng):
    X, y, places, majority, _ = villages(rng)
    order = [0, 1, 2, 3, 1]
    fitted(student, X, y, k=3).predict.given(places[order]).returns(majority[order])


@pytest.mark.edge
def test_knn_predict_weighted_by_distance(student, rng):
    X, y, places, _, nearest = villages(rng)
    fitted(student, X, y, k=3, weights="distance").predict.given(places).returns(nearest)


@pytest.mark.edge
def test_knn_predict_with_any_labels(student, rng):
    X, y, places, majority, _ = villages(rng)
    for names in OTHER_LABELS:
        fitted(student, X, names[y], k=3).predict.given(places).returns(names[majority])


@pytest.mark.edge
def test_knn_predict_with_a_tied_vote(student, rng):
    X, y, places, majority, nearest = villages(rng)
    model = fitted(student, X, y, k=2)
    model.predict.given(places[:1]).satisfies(predicts_one_of(majority[0], nearest[0]))


def on_a_line(rng, owners):
    """Shuffled rows, each nearer to the one before it than to the next. "|" is a wide gap."""
    y = np.array([int(owner) for owner in owners.replace("|", "")])
    is_far = np.arange(len(y)) >= owners.index("|")
    steps = np.sort(rng.uniform(10, 11, len(y)))
    order = rng.permutation(len(y))
    return np.outer(steps.cumsum() + 900 * is_far, rng.uniform(1, 2, 2))[order], y[order]


def test_choose_k_by_leave_one_out(student, rng):
    # Two classes mingle and the third is far off, so no vote is tied. The best k is 3, then 1.
    for owners, ks in [("001001111|2222", [7, 3, 1]), ("0001100|2222", [1, 5])]:
        student.choose_k.given(*on_a_line(rng, owners), ks).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_choose_k_among_equal_scores(student, rng):
    X, y = on_a_line(rng, "0000|1111")
    student.choose_k.given(X, OTHER_LABELS[1][y], [3, 5, 1]).returns((5, [1, 1, 1]), atol=ROOM)


@pytest.mark.edge
def test_choose_k_with_standardising(student, rng):
    # The fifth row stretches the first column's scale, except while it is itself left out.
    X = np.array([[1, 10], [3, 31], [5, 14], [7, 27], [45, 11], [9, 34]]) * [100, 0.1]
    X, y = X * rng.uniform(0.99, 1.01, X.shape), np.array([1, 0, 1, 0, 1, 0])
    student.choose_k.given(X, y, [1, 3], standardise=True).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_choose_k_with_a_row_that_occurs_twice(student, rng):
    X, y = (
        np.cumsum(rng.uniform(1, 2, (5, 1)) * [[1], [0], [50], [1], [3]], axis=0),
        [1, 0, 0, 0, 0],
    )
    student.choose_k.given(X, np.array(y), [1]).returns((1, [3 / 5]), atol=ROOM)
