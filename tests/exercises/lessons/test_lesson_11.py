import numpy as np
import pytest

from exercises.shared.trees import library_split
from tests.support.lessons import with_every_right_answer


def test_the_numbers_in_the_lesson(lesson):
    forests = lesson("11_random_forest")
    ours, moons = forests.reference, forests.figure
    X, y, percent_wrong = moons["X"], moons["y"], moons["percent_wrong"]
    tree = ours.grow_tree(X, y, moons["feature_draws"][0], 2, library_split)
    forest = ours.fit_forest(X, y, moons["row_draws"], moons["feature_draws"], 1, library_split)
    samples = np.array([ours.bootstrap(draws) for draws in moons["row_draws"]])
    seen = ours.tree_predictions(forest, X)
    out_of_bag = ours.out_of_bag_score(y, seen, samples, percent_wrong)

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


@with_every_right_answer("11_random_forest")
def test_the_things_to_try(lesson, answer):
    tried = lesson("11_random_forest", answer)
    (seen, out_of_bag), (new,), three, ten, (alone,), (with_copy,) = tried.printed()
    assert out_of_bag < new < seen
    assert (ten < three).all()
    assert with_copy / alone == pytest.approx(1 / 3, abs=0.06)  # Ties move it a little.
    tried.answers_quote()
