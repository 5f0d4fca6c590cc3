"""The checks that you can run yourself: `pytest exercises/20_knn`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.neighbours import are_nearest, predicts_one_of
from exercises.shared.tolerances import ROOM

A = np.array([[1.0, -2.0, 0.5], [0.0, 3.0, 2.0]])
B = np.array([[3.0, 1.0, -1.0], [1.0, 2.0, 3.5], [-2.0, 0.0, 0.0], [0.5, -1.0, 4.0]])

# The lesson's fruit, by weight and length. A lemon is labelled 1, and an apple 0.
FRUIT = np.array([[110.0, 9], [130, 10], [180, 9], [145, 7], [160, 6], [175, 7]])
IS_LEMON = np.array([1, 1, 1, 0, 0, 0])
NEW_FRUIT = np.array([[150.0, 9], [118, 6]])

# Houses along a street, and three places in it.
STREET = np.array([[0.0], [10], [30], [70], [100], [120], [190]])
PLACES = np.array([[8.0], [72], [170]])
COLOURS = np.array([2, 0, 2, 0, 1, 1, 1])
OTHER_LABELS = (np.array([-4, 7, 30]), np.array(["blue", "green", "red"]))


def fitted(student, X, y, **settings):
    model = student.KNN(**settings)
    model.fit(X, y)
    return model


def test_pairwise_distances_along_a_straight_line(student):
    student.pairwise_distances.given(A, B).matches_reference(atol=ROOM)
    student.pairwise_distances.given(A, B[:2]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_pairwise_distances_of_other_orders(student):
    student.pairwise_distances.given(A, B, p=1).returns(
        [[6.5, 7, 5.5, 5], [8, 3.5, 7, 6.5]], atol=ROOM
    )
    for p in (3, 1.5):
        student.pairwise_distances.given(A, B, p=p).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_pairwise_distances_of_whole_numbers_one_row_or_one_feature(student):
    student.pairwise_distances.given(np.array([[0, 0]]), np.array([[1, 1], [3, -4]])).returns(
        [[np.sqrt(2), 5]], atol=ROOM
    )
    student.pairwise_distances.given(np.array([[1], [5]]), np.array([[3]])).returns(
        [[2], [2]], atol=ROOM
    )


@pytest.mark.edge
def test_pairwise_distances_to_the_same_rows_and_on_any_scale(student):
    rows = np.sin(np.arange(40.0)).reshape(8, 5)
    student.pairwise_distances.given(rows, rows).matches_reference(atol=ROOM)
    for unit in (1e-6, 1e12):
        student.pairwise_distances.given(unit * A, unit * B).matches_reference(atol=unit * ROOM)


def test_vote_shares_that_are_uniform(student):
    distances = np.array([[10.0, 20.0, 40.0], [0.0, 50.0, 50.0]])
    student.vote_shares.given(distances).returns(np.full((2, 3), 1 / 3), atol=ROOM)


def test_vote_shares_by_distance(student):
    student.vote_shares.given(np.array([[10.0, 20, 40], [60, 20, 30]]), "distance").returns(
        [[4 / 7, 2 / 7, 1 / 7], [1 / 6, 3 / 6, 2 / 6]], atol=ROOM
    )


@pytest.mark.edge
def test_vote_shares_at_distance_zero(student):
    distances = np.array([[0.0, 20, 30], [10, 40, 40], [0, 50, 0]])
    student.vote_shares.given(distances, "distance").returns(
        [[1, 0, 0], [4 / 6, 1 / 6, 1 / 6], [1 / 2, 0, 1 / 2]], atol=1e-3
    )


@pytest.mark.edge
def test_vote_shares_of_whole_numbers_and_on_any_scale(student):
    student.vote_shares.given(np.array([[10, 30]]), "distance").returns([[0.75, 0.25]], atol=ROOM)
    student.vote_shares.given(np.array([[10], [30]]), "uniform").returns([[1], [1]], atol=ROOM)
    student.vote_shares.given(np.array([[0.01, 0.03], [1e4, 3e4]]), "distance").returns(
        [[0.75, 0.25], [0.75, 0.25]], atol=0.01
    )


def test_knn_fit_remembers_the_training_set(student):
    model = fitted(student, FRUIT, IS_LEMON)
    model.X_.equals(FRUIT)
    model.y_.equals(IS_LEMON)
    model.classes_.equals([0, 1])
    model.scale_.equals([1, 1], atol=ROOM)


def test_knn_fit_with_standardising(student):
    model = fitted(student, FRUIT, IS_LEMON, standardise=True)
    model.scale_.equals(np.sqrt([3650 / 6, 2]), atol=ROOM)
    model.X_.equals(FRUIT)


@pytest.mark.edge
def test_knn_fit_with_constant_and_tiny_columns(student):
    X = np.array([[7.0, 1.0, 0.00001], [7.0, 1.0, 0.00005], [7.0, 4.0, 0.00003]])
    model = fitted(student, X, IS_LEMON[1:4], k=1, standardise=True)
    model.scale_.equals([1, np.sqrt(2), np.sqrt(8 / 3) * 1e-5], rtol=0.01)


@pytest.mark.edge
def test_knn_fit_with_any_labels(student):
    for names in OTHER_LABELS:
        model = fitted(student, STREET, names[COLOURS])
        model.classes_.equals(names)
        model.y_.equals(names[COLOURS])


@pytest.mark.edge
def test_knn_fit_forgets_earlier_data(student):
    model = fitted(student, STREET, COLOURS, standardise=True)
    model.fit(FRUIT, IS_LEMON)
    fitted(student, STREET, COLOURS)  # Another model must not disturb this one.
    model.X_.equals(FRUIT)
    model.classes_.equals([0, 1])
    model.scale_.equals(np.sqrt([3650 / 6, 2]), atol=ROOM)


@pytest.mark.edge
def test_knn_fit_returns_the_model(student):
    student.KNN().fit.given(FRUIT, IS_LEMON).returns_self()


def test_knn_kneighbors_nearest_first(student):
    fitted(student, STREET, COLOURS, k=2).kneighbors.given(PLACES).returns(
        ([[2, 8], [2, 28], [20, 50]], [[1, 0], [3, 4], [6, 5]]), atol=ROOM
    )
    fitted(student, FRUIT, IS_LEMON, k=3).kneighbors.given(NEW_FRUIT).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_knn_kneighbors_with_standardising(student):
    model = fitted(student, FRUIT, IS_LEMON, k=3, standardise=True)
    model.kneighbors.given(NEW_FRUIT).matches_reference(atol=1e-4)


@pytest.mark.edge
def test_knn_kneighbors_of_another_order(student):
    fitted(student, FRUIT, IS_LEMON, k=2, p=1).kneighbors.given(NEW_FRUIT).returns(
        ([[7, 13], [11, 16]], [[3, 4], [0, 1]]), atol=ROOM
    )


@pytest.mark.edge
def test_knn_kneighbors_with_one_or_all_rows_on_any_scale(student):
    for k, unit in [(1, 1e-6), (7, 1e12)]:
        model = fitted(student, unit * STREET, COLOURS, k=k)
        model.kneighbors.given(unit * PLACES[:1]).matches_reference(atol=0)


@pytest.mark.edge
def test_knn_kneighbors_with_equal_distances(student):
    X = np.array([[5], [2], [9], [2], [0], [4]])
    model = fitted(student, X, IS_LEMON, k=3)
    model.kneighbors.given(np.array([[2]])).satisfies(are_nearest([3, 0, 7, 0, 2, 2], k=3))


def test_knn_predict_proba_counts_the_votes(student):
    fitted(student, STREET, COLOURS, k=3).predict_proba.given(PLACES[:2]).returns(
        np.array([[1, 0, 2], [1, 1, 1]]) / 3, atol=ROOM
    )


@pytest.mark.edge
def test_knn_predict_proba_weighted_by_distance(student):
    model = fitted(student, STREET, COLOURS, k=2, weights="distance")
    model.predict_proba.given(np.array([[8.0], [72], [30]])).returns(
        [[4 / 5, 0, 1 / 5], [14 / 15, 1 / 15, 0], [0, 0, 1]], atol=1e-3
    )


@pytest.mark.edge
def test_knn_predict_proba_with_any_labels(student):
    for names in OTHER_LABELS:
        model = fitted(student, STREET, names[COLOURS], k=1)
        model.predict_proba.given(PLACES[:1]).returns([[1, 0, 0]], atol=ROOM)


@pytest.mark.edge
def test_knn_predict_proba_with_every_setting(student):
    from sklearn.datasets import load_wine
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, y = load_wine(return_X_y=True)
    library = make_pipeline(StandardScaler(), KNeighborsClassifier(7, weights="distance", p=1))
    model = fitted(student, X[::4], y[::4], k=7, weights="distance", p=1, standardise=True)
    model.predict_proba.given(X[1::16]).agrees_with(
        library.fit(X[::4], y[::4]).predict_proba, atol=1e-3
    )


def test_knn_predict_follows_the_majority(student):
    places = np.array([[8.0], [170], [90], [12]])
    fitted(student, STREET, COLOURS, k=3).predict.given(places).returns([2, 1, 1, 2])


@pytest.mark.edge
def test_knn_predict_weighted_by_distance(student):
    model = fitted(student, STREET, COLOURS, k=3, weights="distance")
    model.predict.given(np.array([[9.0], [90], [28]])).returns([0, 1, 2])


@pytest.mark.edge
def test_knn_predict_with_any_labels(student):
    for names in OTHER_LABELS:
        model = fitted(student, STREET, names[COLOURS], k=3)
        model.predict.given(PLACES[::2]).returns(names[[2, 1]])


@pytest.mark.edge
def test_knn_predict_with_a_tied_vote(student):
    model = fitted(student, STREET, COLOURS, k=2)
    model.predict.given(PLACES[:1]).satisfies(predicts_one_of(0, 2))


# Two classes mingle at one end of this street, and a third lives far away.
LONG_STREET = np.array([0, 11, 23, 37, 52, 68, 85, 104, 124, 900, 910, 921, 933, 946])[:, None]
OWNERS = np.array([0, 0, 1, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2])


def test_choose_k_by_leave_one_out(student):
    student.choose_k.given(LONG_STREET, OWNERS, [7, 3, 1]).matches_reference(atol=ROOM)
    student.choose_k.given(FRUIT, IS_LEMON, [1, 5]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_choose_k_among_equal_scores(student):
    ends = np.repeat(["near", "far"], [9, 5])
    student.choose_k.given(LONG_STREET, ends, [1, 5, 3]).returns((5, [1, 1, 1]), atol=ROOM)


@pytest.mark.edge
def test_choose_k_with_standardising(student):
    X = np.array([[10.0, 1], [25, 3], [45, 1.5], [70, 2.6], [400, 1.1], [90, 3.3]])
    student.choose_k.given(X, np.array([0, 1, 0, 1, 0, 1]), [1, 3], True).matches_reference(
        atol=ROOM
    )


@pytest.mark.edge
def test_choose_k_with_a_row_that_occurs_twice(student):
    # Each of the first two rows is the other's nearest neighbour, so both are labelled wrongly.
    X = np.array([[0.0], [0.0], [50.0], [51.0]])
    student.choose_k.given(X, np.array([0, 1, 1, 1]), [1]).returns((1, [0.5]), atol=ROOM)
