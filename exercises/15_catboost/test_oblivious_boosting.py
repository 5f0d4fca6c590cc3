"""The checks that you can run yourself: `pytest exercises/15_catboost`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.boosting import (
    CLOSE,
    ends_with_scores,
    has_a_tree_for_each_round,
    histogram_booster_scores,
    holds_integers,
    is_one_of,
    listed_splits,
)
from exercises.shared.tolerances import ROUGHLY

# The lesson's six parcels.
shops = np.array(["A", "B", "A", "A", "B", "C"])
returned = np.array([1, 0, 1, 0, 0, 1])

# The lesson's four flats. While every score is 0, g is -y and h is 1.
X = np.array([[1.0, 0.0], [3.0, 0.0], [1.0, 1.0], [3.0, 1.0]])
y = np.array([-6.0, 2.0, -2.0, 10.0])
g, h = -y, np.ones(4)
BORDERS = [np.array([2.0]), np.array([0.5])]
TREE = ([(0, 2.0), (1, 0.5)], np.array([-3.0, 1.0, -1.0, 5.0]))


def test_smoothed_mean_with_a_heavy_and_a_light_prior(student):
    student.smoothed_mean.given(2.0, 2, 0.25, 8.0).returns(0.4, **CLOSE)
    student.smoothed_mean.given(1.25, 4, 0.5, 0.5).returns(1 / 3, **CLOSE)


@pytest.mark.edge
def test_smoothed_mean_of_no_targets_is_the_prior(student):
    student.smoothed_mean.given(0, 0, 0.25, 2.0).returns(0.25, **CLOSE)
    student.smoothed_mean.given(0, 0, -3.0, 0.5).returns(-3.0, **CLOSE)


@pytest.mark.edge
def test_smoothed_mean_of_one_target(student):
    student.smoothed_mean.given(7.0, 1, 1.0, 2.0).returns(3.0, **CLOSE)


def test_target_statistics_of_seen_categories(student):
    queries = np.array(["C", "A", "B", "A"])
    student.target_statistics.given(shops, 1.0 * returned, queries, 0.5).returns(
        [0.75, 0.625, 1 / 6, 0.625], **CLOSE
    )
    prices = np.array([4.0, 1.0, 2.0, 6.0, 3.0, 5.0])
    student.target_statistics.given(shops, prices, queries, 4.0, 2.0).returns(
        [13 / 3, 4, 3, 4], **CLOSE
    )


@pytest.mark.edge
def test_target_statistics_give_unseen_categories_the_prior(student):
    queries = np.array(["Z", "B", "Aa"])
    student.target_statistics.given(shops, returned, queries, 0.2, 2.0).returns(
        [0.2, 0.1, 0.2], **CLOSE
    )


@pytest.mark.edge
def test_target_statistics_of_numbered_categories(student):
    numbers, labels = np.array([-1, 700, -1]), np.array([1, 0, 1])
    student.target_statistics.given(numbers, labels, np.array([700, -1]), 0.4).returns(
        [0.2, 0.8], **CLOSE
    )


@pytest.mark.edge
def test_target_statistics_of_rare_categories_with_a_prior_of_zero(student):
    profits = np.array([3e4, -5e4, 6e4])
    student.target_statistics.given(shops[:3], profits, shops[:2], 0.0).returns(
        [3e4, -2.5e4], **CLOSE
    )


def test_ordered_statistics_of_the_six_parcels(student):
    student.ordered_statistics.given(shops, 1.0 * returned, np.arange(6), 0.5).returns(
        [0.5, 0.5, 0.75, 5 / 6, 0.25, 0.5], **CLOSE
    )


def test_ordered_statistics_in_a_shuffled_order(student):
    # Shop A's parcels now come in the order 3, 0, 2, and shop B's in the order 4, 1.
    prices, order = np.array([4.0, 1.0, 2.0, 6.0, 3.0, 5.0]), np.array([3, 4, 0, 5, 2, 1])
    student.ordered_statistics.given(shops, prices, order, 2.0, 3.0).returns(
        [3, 2.25, 3.2, 2, 2, 2], **CLOSE
    )


@pytest.mark.edge
def test_ordered_statistics_of_numbered_categories_and_whole_targets(student):
    numbers, labels = np.array([-1, 700, -1]), np.array([1, 0, 1])
    student.ordered_statistics.given(numbers, labels, np.arange(3), 0.4).returns(
        [0.4, 0.4, 0.7], **CLOSE
    )


@pytest.mark.edge
def test_ordered_statistics_learn_nothing_from_a_column_of_ids(student):
    ids = np.array([2, 0, 3, 1])
    student.ordered_statistics.given(ids, y, np.arange(4), 0.3).returns(np.full(4, 0.3), **CLOSE)


@pytest.mark.edge
def test_ordered_statistics_of_large_targets_with_a_prior_of_zero(student):
    profits = np.array([-3e4, 5e4, 7e4])
    student.ordered_statistics.given(shops[:3], profits, np.arange(3), 0.0).returns(
        [0, 0, -1.5e4], **CLOSE
    )


@pytest.mark.edge
def test_ordered_statistics_with_a_light_prior(student):
    student.ordered_statistics.given(shops[:3], returned[:3], np.arange(3), 0.4, 0.5).returns(
        [0.4, 0.4, 0.8], **CLOSE
    )


def test_leaf_index_of_two_and_four_levels(student):
    student.leaf_index.given(X, TREE[0]).returns([0, 1, 2, 3])
    student.leaf_index.given(X, [(1, 0.5), (0, 9.0), (0, 2.0), (1, -1.0)]).returns([8, 12, 9, 13])


@pytest.mark.edge
def test_leaf_index_counts_the_border_as_a_no(student):
    student.leaf_index.given(X, [(0, 1.0)]).returns([0, 1, 0, 1])


@pytest.mark.edge
def test_leaf_index_with_no_splits(student):
    student.leaf_index.given(X, []).returns([0, 0, 0, 0])


@pytest.mark.edge
def test_leaf_index_returns_integers(student):
    student.leaf_index.given(X[:1], TREE[0]).satisfies(holds_integers)


def test_leaf_values_with_a_penalty(student):
    leaves = np.array([1, 0, 1, 0])
    student.leaf_values.given(leaves, g, h / 2, 2, 5.0).returns([2, -4 / 3], **CLOSE)


@pytest.mark.edge
def test_leaf_values_of_empty_leaves_between_and_at_the_end(student):
    leaves = np.array([2, 0, 2, 0])
    student.leaf_values.given(leaves, g, h, 4, 2.0).returns([3, 0, -2, 0], **CLOSE)


@pytest.mark.edge
def test_leaf_values_of_one_row_with_a_small_hessian(student):
    student.leaf_values.given(
        np.array([0]), np.array([-2.1]), np.array([0.00005]), 2, 0.001
    ).returns([2000, 0], **ROUGHLY)


@pytest.mark.edge
def test_leaf_values_take_your_own_leaves(student):
    leaves = student.leaf_index.own_result(X, TREE[0])
    student.leaf_values.given(leaves, g, h, 4, 1.0).returns(TREE[1], **CLOSE)


def test_best_split_at_the_top_level(student):
    student.best_split.given(X, g, [], BORDERS, 1.0).returns((0, 2.0))
    student.best_split.given(X[:, ::-1], g, [], BORDERS[::-1], 1.0).returns((1, 2.0))


def test_best_split_serves_all_the_leaves_above_it(student):
    student.best_split.given(X, g, [(0, 2.0)], BORDERS, 1.0).returns((1, 0.5))


def test_best_split_divides_each_sum_by_its_rows(student):
    rows, gradients = np.arange(8.0)[:, None], np.repeat([6.0, 1.0], [2, 6])
    student.best_split.given(rows, gradients, [], [np.array([1.5, 6.5])], 1.0).returns((0, 1.5))


def test_best_split_weighs_leaves_by_their_rows_and_the_penalty(student):
    # A small penalty lets the outlier have a leaf to itself. A large one prefers a crowd.
    rows, gradients = np.arange(12.0)[:, None], np.repeat([6.0, 1.0, -1.0], [1, 5, 6])
    borders = [np.array([0.5, 5.5, 8.5])]
    for l2, border in [(0.1, 0.5), (1.1, 5.5), (8.0, 5.5)]:
        student.best_split.given(rows, gradients, [], borders, l2).returns((0, border))


@pytest.mark.edge
def test_best_split_may_repeat_a_question_and_skip_a_feature(student):
    # The border 2.5 would only part two rows that are alike.
    rows, gradients = np.array([[9.0, 1.0], [9.0, 2.0], [9.0, 3.0]]), np.array([4.0, -2.0, -2.0])
    borders = [np.array([]), np.array([1.5, 2.5])]
    student.best_split.given(rows, gradients, [(1, 1.5)], borders, 1.0).returns((1, 1.5))


@pytest.mark.edge
def test_best_split_counts_the_border_as_a_no(student):
    rows, gradients = np.array([[1], [2], [3]]), np.array([4.0, -2.0, -2.0])
    student.best_split.given(rows, gradients, [], [np.array([1.0, 2.0])], 1.0).returns((0, 1.0))


@pytest.mark.edge
def test_best_split_takes_either_side_of_a_tie(student):
    student.best_split.given(X[:, :1], g, [], [np.array([1.5, 2.5])], 1.0).satisfies(
        is_one_of((0, 1.5), (0, 2.5))
    )


@pytest.mark.edge
def test_best_split_with_a_border_that_no_row_is_above(student):
    borders = [np.array([2.0, 9.0])]
    student.best_split.given(X[:, :1], X[:, 0] + 3, [], borders, 0.1).returns((0, 2.0))
    # Four rows that are alike do best in one leaf.
    student.best_split.given(X[:, :1], np.full(4, 0.1), [], borders, 1.0).returns((0, 9.0))


def test_grow_tree_level_by_level(student):
    student.grow_tree.given(X, g, h, BORDERS, 2, 1.0).returns(TREE, **CLOSE)
    student.grow_tree.given(X, g, h / 2, BORDERS, 1, 5.0).returns(
        ([(0, 2.0)], [-4 / 3, 2]), **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_keeps_its_empty_leaves(student):
    rows, borders = np.eye(4, 3), [np.array([0.5])] * 3  # No row answers yes twice.
    gradients = np.array([-30.0, 18.0, 12.0, -3.0])
    student.grow_tree.given(rows, gradients, h / 2, borders, 3, 0.1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_goes_on_when_no_question_helps(student):
    student.grow_tree.given(X[:, :1], g, h, BORDERS[:1], 2, 2.0).returns(
        ([(0, 2.0), (0, 2.0)], [-2, 0, 0, 3]), **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_of_depth_zero(student):
    student.grow_tree.given(X, g, h, BORDERS, 0, 4.0).returns(
        ([], [0.5]), up_to=listed_splits, **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_with_values_on_the_borders_and_a_heavy_penalty(student):
    rows, gradients = np.arange(5.0)[:, None], np.array([6.0, 3.0, 3.0, -2.0, 6.0])
    student.grow_tree.given(rows, gradients, np.ones(5), [np.array([0.0, 2.0])], 1, 4.0).returns(
        ([(0, 2.0)], [-12 / 7, -4 / 6]), **CLOSE
    )


def test_predict_with_one_tree(student):
    student.predict.given([TREE], X[::-1], 1.0).returns([5, -1, 1, -3], **CLOSE)


def test_predict_adds_up_trees_of_different_depths(student):
    trees = [TREE, ([(1, 0.5)], np.array([1.0, 5 / 3]))]
    student.predict.given(trees, X, 0.5).returns([-1, 1, 1 / 3, 10 / 3], **CLOSE)


@pytest.mark.edge
def test_predict_with_a_lone_leaf_or_no_tree(student):
    student.predict.given([([], np.array([3.0]))], X[:2], 0.5).returns([1.5, 1.5], **CLOSE)
    student.predict.given([], X[:2], 0.5).returns([0, 0], **CLOSE)


@pytest.mark.edge
def test_predict_with_a_value_on_a_border(student):
    trees = [([(0, 2.0)], np.array([-1.0, 3.0]))]
    student.predict.given(trees, np.array([[2.0], [2.5]]), 1.0).returns([-1, 3], **CLOSE)


@pytest.mark.edge
def test_predict_takes_your_own_tree(student):
    tree = student.grow_tree.own_result(X, g, h, BORDERS, 2, 1.0)
    student.predict.given([tree], X, 1.0).returns([-3, 1, -1, 5], **CLOSE)


def test_fit_one_round(student):
    student.fit.given(X, y, BORDERS, n_rounds=1, depth=2, l2=1.0).returns(
        ([TREE], [-0.9, 0.3, -0.3, 1.5]), **CLOSE
    )


def test_fit_with_the_squared_loss(student):
    settings = {"n_rounds": 3, "learning_rate": 0.5, "depth": 1, "l2": 1.0}
    student.fit.given(X, y, BORDERS, **settings).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student):
    rows, labels = X[[0, 0, 1, 1, 1, 2, 3]], np.array([0, 0, 1, 1, 1, 1, 1])
    settings = {"n_rounds": 3, "learning_rate": 0.5, "depth": 1, "l2": 1.0}
    student.fit.given(rows, labels, BORDERS, "logistic", **settings).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_on_whole_numbers(student):
    rows, rents = X.astype(int), y.astype(int)
    student.fit.given(rows, rents, BORDERS, n_rounds=2, depth=1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student):
    student.fit.given(X, np.zeros(4), BORDERS, n_rounds=7, depth=1).satisfies(
        has_a_tree_for_each_round
    )


@pytest.mark.edge
def test_fit_with_values_on_a_border_and_empty_leaves(student):
    student.fit.given(X[:, :1], y, [np.array([1.0])], n_rounds=2, depth=2).matches_reference(
        **CLOSE
    )
    student.fit.given(X[:, :1], y, [np.array([3.0])], n_rounds=1, depth=1).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_target_statistics_agree_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.preprocessing import TargetEncoder

    patients, progress = load_diabetes(return_X_y=True, scaled=False)
    ages, queries = patients[:100, 0].astype(int), np.arange(20, 80, 5)

    encoder = TargetEncoder(smooth=5.0, target_type="continuous").fit(ages[:, None], progress[:100])
    student.target_statistics.given(
        ages, progress[:100], queries, progress[:100].mean(), 5.0
    ).returns(encoder.transform(queries[:, None])[:, 0], **CLOSE)


@pytest.mark.edge
def test_target_statistics_with_a_light_prior(student):
    student.target_statistics.given(shops, returned, np.array(["C", "Z"]), 0.4, 0.5).returns(
        [0.8, 0.4], **CLOSE
    )


def test_fit_agrees_with_scikit_learn_on_iris(student):
    from sklearn.datasets import load_iris

    flowers, _ = load_iris(return_X_y=True)
    sepals, petal_length = flowers[:, :2], flowers[:, 2] - flowers[:, 2].mean()
    borders = [np.unique(column)[:-1] for column in sepals.T]

    # With a single level, every tree is oblivious.
    theirs = {"max_iter": 6, "max_depth": 1, "l2_regularization": 3.0, "min_samples_leaf": 1}
    scores = histogram_booster_scores(sepals, petal_length, "squared", learning_rate=0.3, **theirs)
    student.fit.given(sepals, petal_length, borders, n_rounds=6, depth=1).satisfies(
        ends_with_scores(scores)
    )
