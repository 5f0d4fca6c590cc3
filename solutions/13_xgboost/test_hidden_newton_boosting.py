import numpy as np
import pytest
from scipy.special import expit

from exercises.shared.boosting import CLOSE, has_a_tree_for_each_round, is_one_of
from exercises.shared.tolerances import ROUGHLY
from solutions.shared.boosting import derivatives, gain, targets, without_ties
from solutions.shared.trees import Splitter


def all_gains(X, g, h, l2, min_child_weight):
    def cost(left, right):
        is_allowed = np.minimum(left[:, 1], right[:, 1]) >= min_child_weight
        return np.where(is_allowed, -gain(left.T, right.T, l2), np.inf)

    splits = Splitter(X, np.column_stack([g, h]), cost).splits().tolist()
    return {(feature, threshold): -cost for feature, threshold, cost in splits}


def table(rng, n, d):
    """Values that repeat, are unevenly spaced, and are exact in single precision."""
    return rng.integers(-7, 8, (n, d)) ** 3 / 64


def node_rows(rng, n, d):
    X = table(rng, n, d)
    return X, *derivatives(rng, X)


def training_rows(rng, reference, **settings):
    def draw():
        X = table(rng, 40, 2)
        return X, targets(rng, X, settings.get("loss", "squared"))

    return without_ties(reference, all_gains, "fit", draw, **settings)


def tree_with(rng, gains):
    """`gains` is None for a leaf, or (gain, left, right)."""
    node = {"weight": rng.normal()}
    if gains is None:
        return node
    split = {"feature": rng.integers(3), "threshold": rng.normal(0, 0.4), "gain": gains[0]}
    return node | split | {"left": tree_with(rng, gains[1]), "right": tree_with(rng, gains[2])}


def stump(gain):
    return gain, None, None


def test_leaf_weight_of_either_sign(student, rng):
    H = rng.uniform(1.1, 1.4)
    student.leaf_weight.given(rng.uniform(1, 9), *rng.uniform(2, 5, 2)).matches_reference(**CLOSE)
    student.leaf_weight.given(-2.0, H, 3 - H).returns(2 / 3, **CLOSE)


@pytest.mark.edge
def test_leaf_weight_without_a_penalty(student, rng):
    residuals = rng.normal(size=7)
    student.leaf_weight.given(-residuals.sum(), 7, 0).returns(residuals.mean(), **CLOSE)


@pytest.mark.edge
def test_leaf_weight_of_a_small_hessian(student, rng):
    G, H = rng.uniform([1, 4e-5], [2, 8e-5])
    student.leaf_weight.given(G, H, 0.0).matches_reference(**ROUGHLY)


def check_gradients(student, rng, loss):
    """Against the slope and the curvature of the loss itself, by finite differences."""
    scores, step = rng.normal(0, 1.5, 9), 1e-3
    y = rng.normal(size=9) if loss == "squared" else rng.permutation(9) % 2
    near = scores + np.array([[-step], [0], [step]])
    below, at, above = (
        (y - near) ** 2 / 2 if loss == "squared" else -np.log(expit((2 * y - 1) * near))
    )
    expected = (above - below) / (2 * step), (above - 2 * at + below) / step**2
    student.gradients.given(y, scores, loss).returns(expected, **CLOSE)


def test_gradients_of_the_squared_loss(student, rng):
    check_gradients(student, rng, "squared")


def test_gradients_of_the_logistic_loss(student, rng):
    check_gradients(student, rng, "logistic")


@pytest.mark.edge
def test_gradients_of_large_scores(student, rng):
    y, scores = np.array([0, 1]), rng.uniform(9.5, 10, 2) * [1, -1]
    student.gradients.given(y, scores, "logistic").matches_reference(**CLOSE)
    student.gradients.given(y, 1e4 * scores, "squared").matches_reference(**CLOSE)


def test_split_gain_with_a_penalty(student, rng):
    G_left, H_left, G_right, H_right, l2 = rng.uniform([3, 1, -2, 4, 2], [6, 3, -1, 6, 2.5])
    student.split_gain.given(G_left, H_left, G_right, H_right, l2).matches_reference(**CLOSE)
    student.split_gain.given(1.0, 3 - l2, -1.0, 3 - l2, l2).returns(2 / 3, **CLOSE)


@pytest.mark.edge
def test_split_gain_without_a_penalty(student, rng):
    g = rng.normal(size=9)
    fall = 9 * g.var() - 4 * g[:4].var() - 5 * g[4:].var()
    student.split_gain.given(g[:4].sum(), 4, g[4:].sum(), 5, 0).returns(fall, **CLOSE)


@pytest.mark.edge
def test_split_gain_is_negative_for_two_sides_alike(student, rng):
    G, H = rng.uniform(2, 5, 2)
    student.split_gain.given(G, H, G, H, 1.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_split_gain_with_a_small_hessian_on_one_side(student, rng):
    G, H = rng.uniform([1, 4e-5], [2, 8e-5])
    student.split_gain.given(G, H, -1.0, 2.0, 0.0).matches_reference(**ROUGHLY)


def test_best_split_among_several_features(student, rng):
    for feature in (0, 2):
        X = rng.choice(300, (20, 3), replace=False) / 100 - 5 / 3  # Thirds show any rounding.
        g = np.where(X[:, feature] < np.median(X[:, feature]), 3, -2) + rng.normal(0, 0.3, 20)
        h = rng.uniform(0.3, 1.5, 20)
        student.best_split.given(X, g, h, rng.uniform(1, 3), 0.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_best_split_never_parts_equal_values(student, rng):
    X, g = np.repeat([[1], [2], [5]], 6, axis=0), np.repeat([4, -3], 9) + rng.normal(0, 0.1, 18)
    student.best_split.given(X, g, np.ones(18), 1.0, 0.0).matches_reference(**CLOSE)
    # Sorting may put two equal values either way round, and one of these then tempts.
    for pair in ([4, -3], [-3, 4]):
        X, g = np.array([[1], [2], [2], [5]]), np.array([rng.uniform(5, 6), *pair, -3])
        student.best_split.given(X, g, np.ones(4), 1.0, 0.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_best_split_gives_each_side_at_least_min_child_weight(student, rng):
    # The outlier would rather be alone, but it takes three rows to reach the limit exactly.
    X, g = np.sort(rng.normal(size=(10, 1)), axis=0), np.append(50, rng.normal(size=9))
    for side in (X, -X):
        student.best_split.given(side, g, np.full(10, 0.25), 0.5, 0.75).matches_reference(**CLOSE)


@pytest.mark.edge
def test_best_split_can_cut_off_one_row_for_a_small_gain(student, rng):
    X, g = np.sort(rng.normal(size=(5, 1)), axis=0), np.array([0.004, 0, 0, 0, 0])
    for side in (X, -X):
        student.best_split.given(side, g, np.ones(5), 1.0, 1.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_best_split_takes_either_side_of_a_tie(student, rng):
    X, g = np.tile(rng.permutation([[0], [4]]), 2), np.array([3.0, -3.0])
    student.best_split.given(X, g, np.ones(2), 2.0, 0.0).satisfies(is_one_of((0, 2, 6), (1, 2, 6)))


@pytest.mark.edge
def test_best_split_is_none_when_nothing_is_allowed_or_gained(student, rng):
    X, g, h = node_rows(rng, 8, 2)
    student.best_split.given(X, g, h, 1.0, h.sum()).returns(None)
    student.best_split.given(np.ones((8, 2)), g, h, 1.0, 0.0).returns(None)
    student.best_split.given(X[:1], g[:1], h[:1], 1.0, 0.0).returns(None)
    student.best_split.given(X, 2 * h, h, 1.0, 0.0).returns(None)
    student.best_split.given(X, 1e-5 * g, h, 0.0, 0.0).returns(None)


@pytest.mark.edge
def test_best_split_tries_every_midpoint_of_a_long_column(student, rng):
    X = rng.permutation(110)[:, None] / 4
    g = np.where(X[:, 0] > 26.8, rng.uniform(3, 4), -1)
    student.best_split.given(X, g, np.ones(110), 1.0, 1.0).matches_reference(**CLOSE)


def check_tree(student, rng, reference, n, **settings):
    rows = without_ties(reference, all_gains, "grow_tree", lambda: node_rows(rng, n, 3), **settings)
    student.grow_tree.given(*rows, *settings.values()).matches_reference(**CLOSE)


def test_grow_tree_stops_at_max_depth(student, rng, reference):
    for depth in (1, 3):
        check_tree(student, rng, reference, 40, max_depth=depth, l2=0.4, min_child_weight=0.0)


def test_grow_tree_parts_the_rows_by_the_feature_that_won(student, rng):
    X = np.column_stack([np.arange(12) % 2, np.sort(rng.uniform(0, 1, 12))])
    g = np.repeat([3, -2], 6) + rng.uniform(-0.3, 0.3, 12)
    student.grow_tree.given(X, g, np.ones(12), 1, 1.0, 1.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_stops_where_no_split_is_allowed(student, rng, reference):
    check_tree(student, rng, reference, 40, max_depth=9, l2=0.0, min_child_weight=5.5)


@pytest.mark.edge
def test_grow_tree_of_depth_zero_or_of_very_few_rows(student, rng):
    X, g, h = rng.normal(size=(2, 1)), np.array([3.0, -2.0]), rng.uniform(0.3, 1.5, 2)
    student.grow_tree.given(X, g, h, 0, 2.0, 0.0).matches_reference(**CLOSE)
    student.grow_tree.given(X, g, h, 3, 2.0, 0.0).matches_reference(**CLOSE)
    student.grow_tree.given(X[:1], g[:1], h[:1], 3, 2.0, 0.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_splits_for_a_small_gain(student, rng):
    X, g = rng.normal(size=(2, 1)), np.array([0.002, -0.002])
    student.grow_tree.given(X, g, np.ones(2), 1, 0.0, 1.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_takes_no_gain_below_min_gain(student, rng):
    X, g = rng.normal(size=(2, 1)), np.array([2e-4, -2e-4])
    student.grow_tree.given(X, g, np.ones(2), 1, 0.0, 1.0).returns({"weight": 0.0}, **CLOSE)


def test_prune_removes_weak_splits_and_keeps_strong_ones(student, rng):
    for gains in [(9.0, stump(1.0), stump(5.0)), (9.0, stump(5.0), stump(2.0))]:
        student.prune.given(tree_with(rng, gains), rng.uniform(3, 4)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_prune_keeps_a_weak_split_above_a_strong_one(student, rng):
    deep = (1.0, (2.0, stump(8.0), None), (2.0, stump(1.0), stump(7.0)))
    for gains in [(1.0, stump(8.0), stump(7.0)), deep]:
        student.prune.given(tree_with(rng, gains), 3.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_prune_works_its_way_up_to_the_root(student, rng):
    gains = (1.0, (2.0, stump(1.5), None), stump(2.5))
    student.prune.given(tree_with(rng, gains), 3.0).matches_reference(**CLOSE)
    student.prune.given(tree_with(rng, None), 3.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_prune_keeps_a_gain_equal_to_gamma(student, rng):
    student.prune.given(tree_with(rng, stump(3.0)), 3.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_prune_takes_your_own_tree(student, rng):
    g = rng.uniform(1, 1.2) * np.array([-5, 1, 2])  # A strong split above a weak one.
    tree = student.grow_tree.own_result(np.arange(3.0)[:, None], g, np.ones(3), 2, 0.0, 1.0)
    student.prune.given(tree, 2.0).matches_reference(**CLOSE)


def test_predict_adds_up_trees_of_different_shapes(student, rng):
    shapes = [(1.0, stump(1.0), (1.0, None, stump(1.0))), stump(1.0), (1.0, stump(1.0), None)]
    trees = [tree_with(rng, gains) for gains in shapes]
    student.predict.given(trees, rng.normal(size=(25, 3)), 0.3).matches_reference(**CLOSE)


@pytest.mark.edge
def test_predict_sends_whole_numbers_on_the_threshold_right(student, rng):
    tree = tree_with(rng, stump(1.0)) | {"threshold": 2.0}
    student.predict.given([tree], np.repeat([[1], [2], [3]], 3, axis=1), 0.5).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_predict_with_a_lone_leaf_or_no_tree(student, rng):
    for trees in ([tree_with(rng, None)], []):
        student.predict.given(trees, rng.normal(size=(4, 3)), 0.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_predict_takes_your_own_trees(student, rng):
    g = rng.uniform(1, 1.2) * np.array([-5, 1, 2])
    tree = student.grow_tree.own_result(np.arange(3.0)[:, None], g, np.ones(3), 2, 0.0, 1.0)
    trees = [student.prune.own_result(tree, 2.0)]
    student.predict.given(trees, np.array([[0.2], [1.7]]), 0.5).matches_reference(**CLOSE)


def test_fit_with_the_squared_loss(student, rng, reference):
    settings = {"n_rounds": 3, "learning_rate": 0.4, "max_depth": 2, "l2": 2.0}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


def test_fit_keeps_to_min_child_weight(student, rng, reference):
    settings = {"n_rounds": 2, "l2": 0.0, "min_child_weight": 7}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student, rng, reference):
    settings = {"loss": "logistic", "n_rounds": 3, "max_depth": 2, "min_child_weight": 0.0}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_fit_prunes_each_tree_before_it_is_used(student, rng, reference):
    X, y = training_rows(rng, reference, n_rounds=1)
    first = reference.fit(X, y, n_rounds=1)[0][0]
    while below := [first[side] for side in ("left", "right") if "gain" in first[side]]:
        first = below[0]
    gamma = 1.1 * first["gain"]  # Enough to remove at least this split.
    student.fit.given(X, y, n_rounds=1, gamma=gamma).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_on_whole_numbers(student, rng):
    X, y = rng.permutation(4)[:, None], rng.integers(1, 4, 4)
    student.fit.given(X, y + 20 * (X[:, 0] > 1), n_rounds=2, max_depth=1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student, rng):
    student.fit.given(rng.normal(size=(2, 1)), np.zeros(2), n_rounds=7).satisfies(
        has_a_tree_for_each_round
    )


@pytest.mark.edge
def test_fit_weighs_a_child_by_h_and_not_by_its_rows(student, rng):
    X = np.sort(rng.normal(size=(9, 1)), axis=0)  # Only four rows or more weigh enough.
    y = np.array([0, 0, 1, 1, 1, 1, 1, 1, 1])
    student.fit.given(X, y, "logistic", 1, max_depth=1, min_child_weight=0.9).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_fit_keeps_a_weak_split_above_a_strong_one(student, rng):
    X, y = (
        np.array([[0, 0], [0, 1], [1, 0], [1, 1]]),
        rng.uniform(1, 1.2) * np.array([-9, 8, 10, -8]),
    )
    student.fit.given(X, y, n_rounds=1, gamma=5.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_can_cut_off_the_last_row(student, rng):
    X = np.sort(rng.normal(size=(4, 1)), axis=0)
    student.fit.given(X, np.array([0.0, 0.0, 0.0, 9.0]), n_rounds=1).matches_reference(**CLOSE)
