from collections import Counter

import numpy as np
import pytest

from exercises.shared.trees import node
from solutions.shared.trees import gini_splitter
from tests.support.lessons import with_every_right_answer

FRUIT = np.array([[100, 160, 180, 120, 140, 90], [2, 3, 1, 5, 7, 6]]).T
RIPE = np.array([0, 0, 0, 1, 1, 0])


def accuracy_on_new_points(ours, moons, **limits):
    tree = ours.build_tree(moons["X"], moons["y"], **limits)
    return 100 * np.mean(ours.predict(tree, moons["X_new"]) == moons["y_new"])


def test_the_numbers_in_the_lesson(lesson):
    cart = lesson("09_cart")
    ours, moons = cart.reference, cart.figure
    thresholds = (1.5, 2.5, 4, 5.5, 6.5)
    softness = FRUIT[:, 1]

    assert ours.build_tree(FRUIT, RIPE) == node(1, 4, 0, node(0, 105, 0, 1))
    deepest = ours.build_tree(moons["X"], moons["y"], max(moons["DEPTHS"]))
    assert (ours.predict(deepest, moons["X"]) == moons["y"]).all()
    assert not gini_splitter(moons["X"], moons["y"]).has_ties(deepest)  # One picture for everyone.
    cart.quotes(
        ours.gini(RIPE),
        *(ours.split_gini(RIPE[softness <= t], RIPE[softness > t]) for t in thresholds),
        ours.best_split(FRUIT[:, :1], RIPE)[2],
        *(accuracy_on_new_points(ours, moons, max_depth=depth) for depth in moons["DEPTHS"]),
    )


@with_every_right_answer("09_cart")
def test_the_things_to_try(lesson, answer):
    tried = lesson("09_cart", answer)
    plain, bent, *roots, one, three, ten, with_difference = tried.printed()
    assert bent[[0, 2]] == pytest.approx(plain[[0, 2]])
    assert Counter(np.hstack(roots)) == {"proline": 6, "color_intensity": 4}
    assert np.hstack([one, three, ten]) == pytest.approx([0.75, 0.9, 0.9], abs=0.045)
    assert with_difference > 0.98
    tried.answers_quote(6, 4, len(roots))
