import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.support.lessons import with_every_right_answer

FRUIT = np.array([[110, 9], [130, 10], [180, 9], [145, 7], [160, 6], [175, 7]])
NAMES, NEW = np.repeat(["lemon", "apple"], 3), np.array([[150, 9]])


def test_the_numbers_in_the_lesson(lesson):
    knn = lesson("20_knn")
    ours, wine = knn.reference, knn.figure
    raw, plain, weighted = (
        ours.KNN(3, weights, standardise=standardise).fit(FRUIT, NAMES)
        for weights, standardise in [("uniform", False), ("uniform", True), ("distance", True)]
    )
    scale = plain.scale_

    assert [*raw.predict(NEW), *plain.predict(NEW)] == ["apple", "lemon"]
    knn.quotes(
        *ours.pairwise_distances(NEW, FRUIT)[0],
        *scale,
        *ours.pairwise_distances(NEW / scale, FRUIT / scale)[0],
        *ours.vote_shares(plain.kneighbors(NEW)[0], "distance")[0],
        *(model.predict_proba(NEW)[0, 1] for model in (plain, weighted)),
        *wine["wines"].shape,
        *(max(ours.choose_k(wine["wines"], wine["y"], wine["KS"], s)[1]) for s in (False, True)),
    )


@pytest.mark.parametrize("standardise", [False, True])
def test_the_reference_equals_scikit_learn_with_the_lessons_settings(lesson, standardise):
    ours, rng = lesson("20_knn").reference, np.random.default_rng(0)
    rows, y = rng.normal(size=(30, 3)) * [1, 5, 25], rng.choice(["a", "b", "c"], 20)
    X = rows[:20]

    def library(k, **settings):
        scalers = [StandardScaler()] * standardise
        return make_pipeline(*scalers, KNeighborsClassifier(k, **settings))

    for k, weights, p in [(4, "uniform", 2), (5, "distance", 1), (20, "distance", 3)]:
        model = ours.KNN(k, weights, p, standardise).fit(X, y)
        theirs = library(k, weights=weights, p=p).fit(X, y)
        np.testing.assert_allclose(model.predict_proba(rows), theirs.predict_proba(rows))
        np.testing.assert_equal(model.predict(rows), theirs.predict(rows))
    expected = cross_val_score(library(4), X, y, cv=LeaveOneOut()).mean()
    assert ours.choose_k(X, y, [4], standardise)[1] == pytest.approx([expected])


@with_every_right_answer("20_knn")
def test_the_things_to_try(lesson, answer):
    tried = lesson("20_knn", answer)
    _, weighted, *with_noise, raw, standardised = np.hstack(tried.printed())
    assert weighted == 1
    assert (np.diff(with_noise) < 0).all()
    assert standardised < raw
    tried.answers_quote(0)  # From a wine to itself.
