import numpy as np
import pytest

from exercises.shared.boosting import (
    CLOSE,
    has_a_tree_for_each_round,
    holds_integers,
    is_one_of,
    listed_splits,
)
from exercises.shared.tolerances import ROUGHLY
from solutions.shared.boosting import derivatives, targets, without_ties

TOWNS = np.array(["Oslo", "Lima", "Pune", "Kobe"])
BORDERS = [np.array([0.5, 1.5, 2.5])] * 3


def all_qualities(X, g, splits, borders, l2):
    qualities = {}
    for question in [(j, border) for j, own in enumerate(borders) for border in own]:
        features, limits = zip(*splits, question, strict=True)
        leaves = np.packbits(X[:, features] > limits, axis=1)[:, 0]
        members = leaves == np.unique(leaves)[:, None]
        qualities[question] = np.sum((members @ g) ** 2 / (members.sum(axis=1) + l2))
    return qualities


def labelled_towns(rng, n):
    """Categories of unequal size, and targets of 0 or 1."""
    return TOWNS[rng.permutation(np.arange(n) % 7 % 4)], rng.permutation(n) % 3 // 2


def table(rng, n):
    return np.column_stack([rng.permutation(n) % 4 for _ in BORDERS]).astype(float)


def training_rows(rng, reference, **settings):
    def draw():
        X = table(rng, 48)
        return X, targets(rng, X, settings.get("loss", "squared")), BORDERS

    return without_ties(reference, all_qualities, "fit", draw, **settings)


def random_splits(rng, depth):
    return [(level % 3, rng.normal(0, 0.4)) for level in range(2, 2 + depth)]


def test_smoothed_mean_with_a_heavy_and_a_light_prior(student, rng):
    total, prior = rng.uniform(5, 9), rng.uniform(0.2, 0.8)
    student.smoothed_mean.given(total, 4, prior, rng.uniform(2, 6)).matches_reference(**CLOSE)
    student.smoothed_mean.given(3 - prior / 2, 4, prior, 0.5).returns(2 / 3, **CLOSE)


@pytest.mark.edge
def test_smoothed_mean_of_no_targets_is_the_prior(student, rng):
    prior = rng.uniform(2, 3)
    student.smoothed_mean.given(0, 0, prior, 3.0).returns(prior, **CLOSE)
    student.smoothed_mean.given(0, 0, -prior, 0.25).returns(-prior, **CLOSE)


@pytest.mark.edge
def test_smoothed_mean_of_one_target(student, rng):
    student.smoothed_mean.given(rng.uniform(2, 9), 1, 0.5, 2.0).matches_reference(**CLOSE)


def test_target_statistics_of_seen_categories(student, rng):
    (towns, y), prior, weight = labelled_towns(rng, 25), rng.uniform(2, 3), rng.uniform(2, 4)
    y, queries = y + rng.normal(size=25), TOWNS[rng.permutation(9) % 4]
    oslo = towns == "Oslo"  # Its statistic is to be a third, which shows any rounding.
    y[oslo] += ((oslo.sum() + weight) / 3 - weight * prior - y[oslo].sum()) / oslo.sum()
    student.target_statistics.given(towns, y, queries, prior, weight).matches_reference(**CLOSE)


@pytest.mark.edge
def test_target_statistics_give_unseen_categories_the_prior(student, rng):
    queries = np.array(["Accra", "Lima", "Nuuk", "Zug"])
    student.target_statistics.given(*labelled_towns(rng, 12), queries, 0.7).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_target_statistics_of_numbered_categories(student, rng):
    numbers, y = np.array([-4, 0, 9000])[rng.permutation(11) % 3], labelled_towns(rng, 11)[1]
    student.target_statistics.given(numbers, y, numbers[:5], 0.2, 0.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_target_statistics_of_rare_categories_with_a_prior_of_zero(student, rng):
    towns, y = TOWNS[[2, 0, 2]], rng.uniform(1e4, 9e4, 3) * [1, -1, 1]
    student.target_statistics.given(towns, y, towns[:2], 0.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_target_statistics_with_a_light_prior(student, rng):
    towns, y = labelled_towns(rng, 3)
    student.target_statistics.given(towns, y, TOWNS, rng.uniform(0.2, 0.8), 0.25).matches_reference(
        **CLOSE
    )


def test_ordered_statistics_in_a_shuffled_order(student, rng):
    towns, y = labelled_towns(rng, 30)
    y, prior, weight = y + rng.normal(size=30), rng.uniform(0.2, 0.8), rng.uniform(2, 4)
    student.ordered_statistics.given(
        towns, y, rng.permutation(30), prior, weight
    ).matches_reference(**CLOSE)


@pytest.mark.edge
def test_ordered_statistics_of_numbered_categories_and_whole_targets(student, rng):
    numbers, y = np.array([-4, 0, 9000])[rng.permutation(14) % 3], labelled_towns(rng, 14)[1]
    student.ordered_statistics.given(numbers, y, np.arange(14), 0.3).matches_reference(**CLOSE)


@pytest.mark.edge
def test_ordered_statistics_learn_nothing_from_a_column_of_ids(student, rng):
    ids, y, order = rng.permutation(8), rng.normal(size=8), rng.permutation(8)
    student.ordered_statistics.given(ids, y, order, 0.6, 2.0).returns(np.full(8, 0.6), **CLOSE)


@pytest.mark.edge
def test_ordered_statistics_of_large_targets_with_a_prior_of_zero(student, rng):
    y = rng.uniform(1e4, 9e4, 3) * [-1, 3, 1]
    student.ordered_statistics.given(TOWNS[[1, 1, 1]], y, np.arange(3), 0.0).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_ordered_statistics_with_a_light_prior(student, rng):
    student.ordered_statistics.given(
        *labelled_towns(rng, 6), rng.permutation(6), rng.uniform(0.2, 0.8), 0.25
    ).matches_reference(**CLOSE)


def test_leaf_index_of_two_and_four_levels(student, rng):
    for depth in (2, 4):
        X = rng.normal(size=(30, 3))
        student.leaf_index.given(X, random_splits(rng, depth)).matches_reference()


@pytest.mark.edge
def test_leaf_index_counts_the_border_as_a_no(student, rng):
    student.leaf_index.given(table(rng, 8), [(1, 2.0), (0, 1.0)]).matches_reference()


@pytest.mark.edge
def test_leaf_index_with_no_splits(student, rng):
    student.leaf_index.given(table(rng, 5), []).returns(np.zeros(5))


@pytest.mark.edge
def test_leaf_index_returns_integers(student, rng):
    student.leaf_index.given(table(rng, 1), [(2, 1.5)]).satisfies(holds_integers)


def test_leaf_values_with_a_penalty(student, rng):
    leaves, (g, h) = rng.permutation(14) % 4, derivatives(rng, table(rng, 14))
    l2 = rng.uniform(2, 4)
    g[leaves == 0] = (h[leaves == 0].sum() + l2) / 12  # A value of a third shows any rounding.
    student.leaf_values.given(leaves, g, h, 4, l2).matches_reference(**CLOSE)


@pytest.mark.edge
def test_leaf_values_of_empty_leaves_between_and_at_the_end(student, rng):
    leaves, (g, h) = rng.permutation(7) % 3 * 2, derivatives(rng, table(rng, 7))
    student.leaf_values.given(leaves, g, h, 8, 0.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_leaf_values_of_one_row_with_a_small_hessian(student, rng):
    g, h = rng.uniform([[1], [4e-5]], [[2], [8e-5]])
    student.leaf_values.given(np.array([1]), g, h, 2, 0.001).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_leaf_values_take_your_own_leaves(student, rng):
    X = table(rng, 8)
    leaves = student.leaf_index.own_result(X, [(1, 1.5)])
    student.leaf_values.given(leaves, *derivatives(rng, X), 2, 1.0).matches_reference(**CLOSE)


def test_best_split_at_the_top_level(student, rng):
    for feature, border in [(0, 2.5), (2, 0.5)]:
        X = table(rng, 24)
        g = np.where(X[:, feature] > border, 3, -2) + rng.normal(0, 0.3, 24)
        student.best_split.given(X, g, [], BORDERS, 1.0).matches_reference()
    for _ in range(3):  # On mere noise, each way of judging has a winner of its own.
        X, g = table(rng, 24), rng.normal(0.5, 1, 24)
        student.best_split.given(X, g, [], BORDERS, 4.0).matches_reference()


def test_best_split_serves_all_the_leaves_above_it(student, rng):
    # The second question matters in opposite ways on the two sides of the first.
    X = rng.permutation(np.argwhere(np.ones((4, 4, 4)))).astype(float)
    g = 3 * np.sign(X[:, 0] - 1.5) * np.sign(X[:, 1] - 2.5) + X[:, 2] + rng.normal(0, 0.1, 64)
    for splits in ([(0, 1.5)], [(2, 1.5), (1, 2.5)]):
        student.best_split.given(X, g, splits, BORDERS, 2.0).matches_reference()


def test_best_split_weighs_leaves_by_their_rows_and_the_penalty(student, rng):
    # A small penalty lets the outlier have a leaf to itself. A large one prefers a crowd.
    X, g = np.arange(12.0)[:, None], rng.uniform(1, 2) * np.repeat([6, 1, -1], [1, 5, 6])
    for l2 in (0.1, 1.1, 8.0):
        borders = [np.array([0.5, 5.5, 8.5])]
        student.best_split.given(X, g, [], borders, l2).matches_reference()
    g = rng.uniform(1, 2) * np.repeat([6, 2], [2, 10])  # A large sum is not a large mean.
    student.best_split.given(X, g, [], [np.array([1.5, 10.5])], 1.0).returns((0, 1.5))


@pytest.mark.edge
def test_best_split_may_repeat_a_question_and_skip_a_feature(student, rng):
    X = table(rng, 16)
    g, borders = np.where(X[:, 1] > 1.5, 3.0, -2.0), [np.array([]), BORDERS[1], np.array([])]
    student.best_split.given(X, g, [(1, 1.5)], borders, 2.0).returns((1, 1.5))


@pytest.mark.edge
def test_best_split_counts_the_border_as_a_no(student, rng):
    X = table(rng, 12)[:, :1].astype(int)
    g, borders = np.where(X[:, 0] > 1, 3.0, -2.0), [np.array([1.0, 2.0])]
    student.best_split.given(X, g, [], borders, 1.0).returns((0, 1.0))


@pytest.mark.edge
def test_best_split_takes_either_side_of_a_tie(student, rng):
    X, g = np.array([[0.0], [3.0]]), rng.uniform(1, 2) * np.array([1, -2])
    student.best_split.given(X, g, [], [np.array([1.0, 2.0])], 1.0).satisfies(
        is_one_of((0, 1), (0, 2))
    )


@pytest.mark.edge
def test_best_split_with_a_border_that_no_row_is_above(student, rng):
    X, borders = table(rng, 16)[:, :1], [np.array([1.5, 7.5])]
    student.best_split.given(X, 5 + X[:, 0], [], borders, 0.1).returns((0, 1.5))
    student.best_split.given(X, np.full(16, rng.uniform(0.05, 0.1)), [], borders, 1.0).returns(
        (0, 7.5)
    )


def test_grow_tree_level_by_level(student, rng, reference):
    def draw():
        X = table(rng, 48)
        return X, *derivatives(rng, X), BORDERS

    for depth in (1, 3):
        rows = without_ties(reference, all_qualities, "grow_tree", draw, depth=depth, l2=0.7)
        student.grow_tree.given(*rows, depth, 0.7).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_keeps_its_empty_leaves(student, rng):
    # No row answers yes twice.
    X, g = np.eye(4, 3), rng.uniform(1, 2) * np.array([-9, 6, 3, -1])
    borders = [np.array([0.5])] * 3
    student.grow_tree.given(X, g, rng.uniform(0.3, 1, 4), borders, 3, 0.1).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_goes_on_when_no_question_helps(student, rng):
    X = table(rng, 8)[:, :1]
    student.grow_tree.given(X, *derivatives(rng, X), [np.array([1.5])], 2, 1.0).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_of_depth_zero(student, rng):
    X = table(rng, 8)
    student.grow_tree.given(X, *derivatives(rng, X), BORDERS, 0, 2.0).matches_reference(
        up_to=listed_splits, **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_with_values_on_the_borders_and_a_heavy_penalty(student, rng):
    X, g = np.arange(5.0)[:, None], rng.uniform(1, 2) * np.array([8, -3, 3, 8, 2])
    student.grow_tree.given(X, g, np.ones(5), [np.array([0.0, 2.0])], 1, 4.0).matches_reference(
        **CLOSE
    )


def test_predict_adds_up_trees_of_different_depths(student, rng):
    trees = [(random_splits(rng, depth), rng.normal(size=2**depth)) for depth in (3, 1, 2)]
    student.predict.given(trees, rng.normal(size=(20, 3)), 0.3).matches_reference(**CLOSE)


@pytest.mark.edge
def test_predict_with_a_lone_leaf_or_no_tree(student, rng):
    for trees in ([([], rng.normal(size=1))], []):
        student.predict.given(trees, table(rng, 5), 0.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_predict_with_a_value_on_a_border(student, rng):
    X = rng.normal(size=(6, 3))
    trees = [([(0, X[0, 0]), (2, X[1, 2])], rng.permutation(4) + 1.0)]
    student.predict.given(trees, X, 0.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_predict_takes_your_own_tree(student, rng):
    X = table(rng, 4)[:, :1]
    tree = student.grow_tree.own_result(X, *derivatives(rng, X), [np.array([1.5])], 1, 1.0)
    student.predict.given([tree], X, 0.5).matches_reference(**CLOSE)


def test_fit_with_the_squared_loss(student, rng, reference):
    settings = {"n_rounds": 3, "learning_rate": 0.4, "depth": 2, "l2": 1.5}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student, rng, reference):
    settings = {"loss": "logistic", "n_rounds": 3, "learning_rate": 0.6, "depth": 2, "l2": 0.8}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_fit_on_whole_numbers(student, rng):
    X, y = np.array([[0], [1], [0], [1]]), rng.integers(1, 4, 4) + np.array([0, 10, 0, 10])
    student.fit.given(X, y, [np.array([0.5])], n_rounds=2, depth=1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student, rng):
    student.fit.given(
        rng.normal(size=(2, 1)), np.zeros(2), [np.zeros(1)], n_rounds=7, depth=1
    ).satisfies(has_a_tree_for_each_round)


@pytest.mark.edge
def test_fit_with_values_on_a_border_and_empty_leaves(student, rng):
    X, y = rng.permutation(3)[:, None], rng.uniform(1, 9, 3)
    student.fit.given(X, y, [np.array([1.0])], n_rounds=2, depth=2).matches_reference(**CLOSE)
    student.fit.given(X, y, [np.array([2.0])], n_rounds=1, depth=1).matches_reference(**CLOSE)
    X, y = np.arange(5.0)[:, None], rng.uniform(1, 2) * np.array([8, -3, 3, 8, 2])
    student.fit.given(X, y, [np.array([0.0, 2.0])], n_rounds=1, depth=1, l2=4.0).matches_reference(
        **CLOSE
    )
