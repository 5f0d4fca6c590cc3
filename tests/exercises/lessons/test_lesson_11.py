import numpy as np
import pytest

from exercises.shared.trees import library_split


def test_the_numbers_in_the_lesson(lesson):
    forests = lesson("11_random_forest")
    ours, moons = forests.reference, forests.figure
    X, y, percent_wrong = moons["X"], moons["y"], moons["percent_wrong"]
    tree = ours.grow_tree(X, y, moons["feature_draws"][0], 2, library_split)
    forest = ours.fit_forest(X, y, moons["row_draws"], moons["feature_draws"], 1, library_split)
    samples = np.array([ours.bootstrap(draws) for draws in moons["row_draws"]])
    seen = ours.tree_predictions(forest, X)
    out_of_bag = ours.out_of_bag_score(y, seen, samples, percent_wrong)

    assert percent_wrong(y, ours.average(seen)) < out_of_bag / 5  # The second thing to try.
    forests.quotes(
        np.mean([70, 85, 110, 120, 125]),
        1 / np.e,
        len(y),
        out_of_bag,
        *(
            percent_wrong(moons["y_new"], ours.average(ours.tree_predictions(each, moons["X_new"])))
            for each in ([tree], forest)
        ),
    )


def test_the_things_to_try(lesson):
    forests = lesson("11_random_forest")
    ours, moons, rng = forests.reference, forests.figure, np.random.default_rng(0)
    different = len(set(ours.bootstrap(rng.random(10_000))))
    assert different / 10_000 == pytest.approx(1 - 1 / np.e, abs=0.01)

    seen, new = (
        (np.column_stack([X, rng.normal(size=len(y))]), y)
        for X, y in [(moons["X"], moons["y"]), (moons["X_new"], moons["y_new"])]
    )
    draws = moons["row_draws"][:15], rng.random((15, 255, 3))
    forest = ours.fit_forest(*seen, *draws, 1, library_split)
    on_seen, on_new = (
        ours.permutation_importance(forest, X, y, np.array([rng.permutation(len(y))]))[-1]
        for X, y in (seen, new)
    )
    assert on_seen > 3 * abs(on_new)
