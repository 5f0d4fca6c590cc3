import numpy as np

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


def test_the_trap_and_the_things_to_try(lesson):
    tree = lesson("10_regression_tree")
    ours, wave = tree.reference, tree.figure
    huge = 1e9 + SOLD
    assert abs(ours.error_from_sums(5, huge.sum(), huge @ huge) - ours.node_error(huge)) > 20

    free, limited = (errors(ours, wave, max_depth=8, min_samples_leaf=k)[1] for k in (1, 8))
    assert limited < free
    assert list(ours.predict(ours.build_tree(WARMTH, SOLD), np.array([[31], [45]]))) == [14, 14]
