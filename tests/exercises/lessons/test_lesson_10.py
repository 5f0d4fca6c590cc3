import numpy as np
import pytest

from tests.support.lessons import with_every_right_answer

WARMTH = np.array([[10.0], [14.0], [22.0], [26.0], [30.0]])
SOLD = np.array([1.0, 3.0, 8.0, 9.0, 14.0])


def errors(ours, wave, **limits):
    """On the training points, and on new ones."""
    tree = ours.build_tree(wave["X"], wave["y"], **limits)
    pairs = [(wave["X"], wave["y"]), (wave["X_new"], wave["y_new"])]
    return [np.mean((ours.predict(tree, X) - y) ** 2) for X, y in pairs]


def test_the_numbers_in_the_lesson(lesson):
    tree = lesson("10_regression_tree")
    ours, wave = tree.reference, tree.figure
    sides = [SOLD, *(side for cut in range(1, 5) for side in np.split(SOLD, [cut]))]
    stump = ours.build_tree(WARMTH, SOLD, max_depth=1)
    coarse, good, deep = (errors(ours, wave, max_depth=depth) for depth in wave["DEPTHS"])

    assert good[1] < deep[1] and good[1] < coarse[1]
    tree.quotes(
        *(number for y in sides for number in (y.sum(), y @ y, ours.node_error(y))),
        *ours.cut_errors(SOLD),
        stump["threshold"],
        stump["left"],
        stump["right"],
        coarse[1],
        good[1],
        *deep,
    )


def test_the_trap_of_huge_targets(lesson):
    ours, huge = lesson("10_regression_tree").reference, 1e9 + SOLD
    assert abs(ours.error_from_sums(5, huge.sum(), huge @ huge) - ours.node_error(huge)) > 20


@with_every_right_answer("10_regression_tree")
def test_the_things_to_try(lesson, answer):
    tried = lesson("10_regression_tree", answer)
    _, (on_seen, on_new), _, heatwave, _ = tried.printed()
    assert on_seen == pytest.approx(1) and on_new < -0.1  # Ties move it a little.
    assert heatwave.tolist() == [14, 14, 14]
    tried.answers_quote()
