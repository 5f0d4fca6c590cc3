"""The checks that you can run yourself: `pytest exercises/14_lightgbm`.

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
    unordered,
)
from exercises.shared.tolerances import ROUGHLY

# The lesson's eight days. While every score is 0, g is -y and h is 1.
temperatures = np.array([3.0, 5.0, 9.0, 12.0, 16.0, 19.0, 24.0, 35.0])
bins = np.array([[0], [0], [1], [1], [2], [2], [3], [3]])
y = np.array([-6.0, -4.0, -5.0, -3.0, 1.0, 3.0, 6.0, 8.0])
g, h = -y, np.ones(8)
TOTALS = np.array([[[10.0, 2, 2], [8.0, 2, 2], [-4.0, 2, 2], [-14.0, 2, 2]]])
TREE = ([(0, 0, 1), (1, 0, 2)], np.array([-4.5, 2.0, 7.0]))


def test_to_bins_with_different_edges_for_each_feature(student):
    X = np.array([[0.5, 30.0], [2.5, 10.0], [9.0, 25.0]])
    edges = [np.array([0.0, 1.0, 2.0, 3.0]), np.array([20.0, 27.0])]
    student.to_bins.given(X, edges).returns([[1, 2], [3, 0], [4, 1]])


@pytest.mark.edge
def test_to_bins_puts_a_value_on_an_edge_in_the_lower_bin(student):
    student.to_bins.given(np.array([[1], [2]]), [np.array([1.0, 2.0])]).returns([[0], [1]])


@pytest.mark.edge
def test_to_bins_of_a_feature_with_no_edges(student):
    student.to_bins.given(np.array([[5.0, 5.0]]), [np.array([]), np.ones(1)]).returns([[0, 1]])


@pytest.mark.edge
def test_to_bins_returns_integers(student):
    student.to_bins.given(np.array([[0.5], [1.5]]), [np.ones(1)]).satisfies(holds_integers)


@pytest.mark.edge
def test_to_bins_with_more_bins_than_a_byte_can_number(student):
    student.to_bins.given(np.array([[0.5], [279.5]]), [np.arange(290.0)]).returns([[1], [280]])


def test_bin_edges_at_the_quantiles_of_many_values(student):
    student.bin_edges.given(temperatures, 4).returns([8, 14, 20.25], **CLOSE)
    student.bin_edges.given(np.array([1.0, 0.0, 9.0, 0.5, 0.1]), 3).returns(
        [7 / 30, 5 / 6], **CLOSE
    )


def test_bin_edges_between_a_few_values(student):
    x = np.array([7.0, 1.0, 1.0, 2.0, 1.0])
    student.bin_edges.given(x, 4).returns([1.5, 4.5], **CLOSE)


@pytest.mark.edge
def test_bin_edges_with_as_many_values_as_bins_or_only_one(student):
    student.bin_edges.given(np.array([0, 1, 1, 6]), 3).returns([0.5, 3.5], **CLOSE)
    student.bin_edges.given(np.full(3, 7.0), 4).returns([])


@pytest.mark.edge
def test_bin_edges_do_not_repeat_when_one_value_is_common(student):
    x = np.array([0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 4.0])
    student.bin_edges.given(x, 4).returns([0, 2], **CLOSE)
    student.bin_edges.given(9 - x, 4).returns([7, 9], **CLOSE)


def test_histogram_of_the_eight_days(student):
    student.histogram.given(bins, g, h, 4).returns(TOTALS, **CLOSE)


def test_histogram_of_several_features(student):
    rows = np.array([[0, 1], [1, 0], [1, 1]]), np.array([1 / 3, -1.0, 4.0]), np.full(3, 0.25)
    first, second = [[1 / 3, 0.25, 1], [3, 0.5, 2]], [[-1, 0.25, 1], [13 / 3, 0.5, 2]]
    student.histogram.given(*rows, 2).returns([first, second], **CLOSE)


@pytest.mark.edge
def test_histogram_with_empty_bins_between_and_at_the_end(student):
    rows = np.array([[0], [2]]), np.array([3.0, -1.0]), np.array([0.5, 0.25])
    student.histogram.given(*rows, 4).returns(
        [[[3, 0.5, 1], [0, 0, 0], [-1, 0.25, 1], [0, 0, 0]]], **CLOSE
    )


@pytest.mark.edge
def test_histogram_takes_your_own_bins(student):
    own = student.to_bins.own_result(temperatures[:, None], [np.array([8.0, 14.0, 20.25])])
    student.histogram.given(own, g, h, 4).returns(TOTALS, **CLOSE)


def test_child_histograms_whichever_child_is_smaller(student):
    rows = np.array([[0], [1], [0]]), np.array([1 / 3, -4.0, 2.0]), np.full(3, 0.5)
    small = np.array([[[1 / 3, 0.5, 1], [0, 0, 0], [0, 0, 0]]])
    large = np.array([[[2, 0.5, 1], [-4, 0.5, 1], [0, 0, 0]]])
    parent, first = small + large, np.array([True, False, False])
    student.child_histograms.given(parent, *rows, first).returns((small, large), **CLOSE)
    student.child_histograms.given(parent, *rows, ~first).returns((large, small), **CLOSE)


def test_child_histograms_never_use_the_rows_of_the_larger_child(student):
    hot = TOTALS * [[0], [0], [0], [1]]
    rest, is_hot = TOTALS - hot, bins[:, 0] == 3
    rows = bins, np.where(is_hot, g, np.nan), np.where(is_hot, h, np.nan)
    student.child_histograms.given(TOTALS, *rows, is_hot).returns((hot, rest), **CLOSE)
    student.child_histograms.given(TOTALS, *rows, ~is_hot).returns((rest, hot), **CLOSE)


@pytest.mark.edge
def test_child_histograms_take_your_own_histogram(student):
    parent, cold = student.histogram.own_result(bins, g, h, 4), TOTALS * [[1], [0], [0], [0]]
    student.child_histograms.given(parent, bins, g, h, bins[:, 0] == 0).returns(
        (cold, TOTALS - cold), **CLOSE
    )


def test_best_split_of_the_eight_days(student):
    student.best_split.given(TOTALS, 2.0, 1).returns((0, 1, 54 + 54 - 0), **CLOSE)


def test_best_split_among_several_features(student):
    even = [[2.0, 1, 2], [2.0, 1, 2], [2.0, 1, 2], [2.0, 1, 2]]
    uneven = [[5.0, 1, 2], [7.0, 1, 2], [-1.0, 1, 2], [-3.0, 1, 2]]
    best = 144 / 3 + 16 / 3 - 64 / 5
    student.best_split.given(np.array([even, uneven]), 1.0, 1).returns((1, 1, best), **CLOSE)
    student.best_split.given(np.array([uneven, even]), 1.0, 1).returns((0, 1, best), **CLOSE)


@pytest.mark.edge
def test_best_split_gives_each_side_at_least_min_rows(student):
    # The first bin would rather be alone, but it has only one row.
    totals = np.array([[[6.0, 0.5, 1], [0.0, 0.5, 1], [0.0, 1.0, 2]]])
    student.best_split.given(totals, 1.0, 2).returns((0, 1, 6.0), **CLOSE)
    student.best_split.given(totals[:, ::-1], 1.0, 2).returns((0, 0, 6.0), **CLOSE)


@pytest.mark.edge
def test_best_split_with_empty_bins_a_small_gain_and_no_penalty(student):
    totals = np.array([[[0, 0, 0], [0.003, 3, 3], [0, 0, 0], [-0.003, 3, 3], [0, 0, 0]]])
    student.best_split.given(totals, 0.0, 1).satisfies(is_one_of((0, 1, 6e-6), (0, 2, 6e-6)))


@pytest.mark.edge
def test_best_split_can_cut_off_the_first_or_the_last_bin(student):
    totals = np.array([[[6.0, 1, 1], [0.0, 1, 1], [0.0, 1, 1]]])
    student.best_split.given(totals, 1.0, 1).returns((0, 0, 9.0), **CLOSE)
    student.best_split.given(totals[:, ::-1], 1.0, 1).returns((0, 1, 9.0), **CLOSE)


@pytest.mark.edge
def test_best_split_is_none_when_nothing_is_allowed_or_gained(student):
    student.best_split.given(TOTALS, 1.0, 5).returns(None)
    student.best_split.given(TOTALS[:, :1], 1.0, 1).returns(None)
    student.best_split.given(np.full((1, 3, 3), 2.0), 1.0, 1).returns(None)
    student.best_split.given(TOTALS * [1e-5, 1, 1], 0.0, 1).returns(None)  # Below MIN_GAIN.


@pytest.mark.edge
def test_best_split_with_a_small_hessian_on_one_side(student):
    totals = np.array([[[1.0, 0.00005, 1], [-1.0, 1, 2]]])
    student.best_split.given(totals, 0.0, 1).returns((0, 0, 20_001), **ROUGHLY)


@pytest.mark.edge
def test_best_split_takes_your_own_histogram(student):
    totals = student.histogram.own_result(bins, g, h, 4)
    student.best_split.given(totals, 2.0, 1).returns((0, 1, 108.0), **CLOSE)


def test_grow_tree_with_two_leaves_and_a_penalty(student):
    student.grow_tree.given(bins, g / 3, h / 2, 4, 2, 7.0, 1).returns(
        ([(0, 0, 1)], [-2 / 3, 2 / 3]), **CLOSE
    )


def test_grow_tree_splits_the_leaf_that_gains_most(student):
    student.grow_tree.given(bins, g, h, 4, 3, 0.0, 1).returns(TREE, **CLOSE)


def test_grow_tree_goes_deep_where_the_gain_is(student):
    rows, gradients = np.arange(5)[:, None], np.array([1.0, 2.0, 16.0, 64.0, 256.0])
    student.grow_tree.given(rows, gradients, np.ones(5), 5, 4, 0.0, 1).returns(
        ([(0, 0, 3), (0, 0, 2), (0, 0, 1)], [-1.5, -256, -64, -16]), **CLOSE
    )
    rows, gradients = np.arange(6)[:, None], np.array([-41.0, -40.0, 1.0, 4.0, 16.0, 17.5])
    student.grow_tree.given(rows, gradients, np.ones(6), 6, 5, 0.0, 1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_stops_when_no_leaf_can_split(student):
    splits = [(0, 0, 1), (1, 0, 2), (0, 0, 0)]
    student.grow_tree.given(bins, g, h, 4, 9, 0.0, 1).returns((splits, [-5, 2, 7, -4]), **CLOSE)
    student.grow_tree.given(bins, g, h, 4, 9, 0.0, 3).returns((splits[:1], [-4.5, 4.5]), **CLOSE)
    student.grow_tree.given(bins, g, h, 4, 9, 2.0, 1).returns((splits[:1], [-3, 3]), **CLOSE)


@pytest.mark.edge
def test_grow_tree_takes_either_of_two_leaves_that_tie(student):
    rows, gradients = bins[::2], np.array([5.0, 3.0, -3.0, -5.0])
    student.grow_tree.given(rows, gradients, np.ones(4), 4, 3, 0.0, 1).satisfies(
        is_one_of(([(0, 0, 1), (0, 0, 0)], [-5, 4, -3]), ([(0, 0, 1), (1, 0, 2)], [-4, 3, 5]))
    )


@pytest.mark.edge
def test_grow_tree_with_a_single_leaf(student):
    for max_leaves, min_rows in [(1, 1), (4, 3)]:
        student.grow_tree.given(bins[:4], g[:4], h[:4], 4, max_leaves, 2.0, min_rows).returns(
            ([], [-3.0]), up_to=listed_splits, **CLOSE
        )


@pytest.mark.edge
def test_grow_tree_splits_for_a_small_gain(student):
    student.grow_tree.given(bins[1:3], np.array([-0.002, 0.002]), h[:2], 2, 2, 0.0, 1).returns(
        ([(0, 0, 0)], [0.002, -0.002]), **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_splits_only_for_a_gain_above_min_gain(student):
    for gradients, l2, weight in [([-3e-4, 3e-4], 0.0, 0.0), ([4.0, 5.0], 1.0, -3.0)]:
        student.grow_tree.given(bins[1:3], np.array(gradients), h[:2], 2, 2, l2, 1).returns(
            ([], [weight]), up_to=listed_splits, **CLOSE
        )
    student.grow_tree.given(bins[1:3], np.array([1.0, 9.0]), h[:2], 2, 2, 1.0, 1).returns(
        ([(0, 0, 0)], [-0.5, -4.5]), **CLOSE
    )


def test_predict_with_one_tree(student):
    student.predict.given([TREE], bins[::2], 1.0).returns([-4.5, -4.5, 2, 7], **CLOSE)


def test_predict_adds_up_trees_of_different_shapes(student):
    first = ([(0, 0, 0), (0, 1, 0)], np.array([10.0, 20.0, 30.0]))
    second = ([(0, 1, 0)], np.array([-28 / 3, 2.0]))
    rows = np.array([[0, 0], [0, 1], [1, 1]])
    student.predict.given([first, second], rows, 0.5).returns([1 / 3, 16, 11], **CLOSE)


@pytest.mark.edge
def test_predict_with_a_lone_leaf_or_no_tree(student):
    student.predict.given([([], np.array([3.0]))], bins[:2], 0.5).returns([1.5, 1.5], **CLOSE)
    student.predict.given([], bins[:2], 0.5).returns([0, 0], **CLOSE)


@pytest.mark.edge
def test_predict_takes_your_own_tree(student):
    tree = student.grow_tree.own_result(bins, g, h, 4, 3, 0.0, 1)
    student.predict.given([tree], bins[::2], 1.0).returns([-4.5, -4.5, 2, 7], **CLOSE)


def test_fit_one_round(student):
    scores = np.repeat([-0.45, -0.45, 0.2, 0.7], 2)
    student.fit.given(bins, y, 4, n_rounds=1, max_leaves=3).returns(([TREE], scores), **CLOSE)


def test_fit_with_the_squared_loss(student):
    settings = {"n_rounds": 3, "learning_rate": 0.5, "max_leaves": 2, "l2": 1.0}
    student.fit.given(bins, y + 1, 4, **settings).matches_reference(**CLOSE)


def test_fit_keeps_to_min_rows(student):
    student.fit.given(bins, y, 4, n_rounds=1, min_rows=3).returns(
        ([([(0, 0, 1)], [-4.5, 4.5])], np.repeat([-0.45, 0.45], 4)), **CLOSE
    )


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student):
    labels = np.array([0, 0, 1, 1, 1, 0, 1, 1])
    settings = {"n_rounds": 2, "learning_rate": 0.5, "max_leaves": 2, "l2": 0.5}
    student.fit.given(bins, labels, 4, "logistic", **settings).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_on_whole_numbers(student):
    student.fit.given(bins, y.astype(int), 4, n_rounds=2, max_leaves=2).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student):
    student.fit.given(bins, np.zeros(8), 4, n_rounds=7).satisfies(has_a_tree_for_each_round)


@pytest.mark.edge
def test_fit_counts_rows_for_min_rows_and_sums_h_for_the_gain(student):
    rows, labels = (
        np.repeat([0, 1, 2, 3], [3, 2, 3, 2])[:, None],
        np.array([1, 1, 1, 1, 1, 0, 1, 1, 1, 0]),
    )
    student.fit.given(rows, labels, 4, "logistic", 1, 0.5, 2, l2=2.0, min_rows=2).matches_reference(
        **CLOSE
    )


def test_goss_keeps_the_largest_gradients_and_weights_the_others(student):
    # Rows 1 and 4 are on top. Rows 5 and 0 stand in for the other five, so they count 2.5 times.
    gradients = np.array([2 / 15, -7.0, 0.5, -2.0, 9.0, 3.0, 1.0])
    hessians, order = np.array([1.0, 0.1, 1, 2, 1, 2, 1]), np.array([5, 4, 0, 6, 3, 1, 2])
    student.goss.given(gradients, hessians, 2, 2, order).returns(
        ([0, 1, 4, 5], [1 / 3, -7, 9, 7.5], [2.5, 0.1, 1, 5]), **CLOSE
    )


@pytest.mark.edge
def test_goss_with_no_top_rows_or_with_every_row(student):
    rows, order = (np.array([1.0, 2.0, 3.0]), np.ones(3)), np.array([1, 2, 0])
    student.goss.given(*rows, 0, 1, order).returns(([1], [6], [3]), **CLOSE)
    student.goss.given(*rows, 2, 1, order).returns(([0, 1, 2], *rows), **CLOSE)


def columns(*features):
    """A table of bins, written down feature by feature."""
    return np.array(features).T


def test_find_bundles_takes_the_most_used_feature_first(student):
    table = columns([0, 0, 0, 0, 5], [0, 0, 0, 3, 1], [1, 1, 1, 0, 0])
    student.find_bundles.given(table, 0).returns([[1, 2], [0]], up_to=unordered)
    table = columns([0, 0, 0, 0, 0, 0, 1], [1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1, 0])
    student.find_bundles.given(table, 0).returns([[0, 1], [2]], up_to=unordered)


def test_find_bundles_allows_max_conflicts_in_all(student):
    table = columns([1, 2, 1, 1, 0, 0], [0, 0, 0, 3, 1, 1], [2, 0, 0, 0, 0, 0])
    student.find_bundles.given(table, 1).returns([[0, 1], [2]], up_to=unordered)
    student.find_bundles.given(table, 2).returns([[0, 1, 2]], up_to=unordered)


@pytest.mark.edge
def test_find_bundles_counts_a_crowded_row_once(student):
    table = columns([1, 1, 1, 0], [2, 0, 0, 1], [3, 0, 0, 0])
    student.find_bundles.given(table, 1).returns([[0, 1, 2]], up_to=unordered)


@pytest.mark.edge
def test_find_bundles_takes_the_lower_feature_first_in_a_tie(student):
    # Features 0 and 1 are used equally and conflict. The others join whichever went first.
    table = columns([1, 2, 0], [3, 1, 0], [0, 0, 1], [0, 0, 0])
    student.find_bundles.given(table, 0).returns([[0, 2, 3], [1]], up_to=unordered)


def test_merge_bundle_of_exclusive_features(student):
    rows = np.array([[0, 0, 0], [2, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 2]])
    student.merge_bundle.given(rows, [5, 3, 4]).returns([0, 2, 5, 7, 8])


@pytest.mark.edge
def test_merge_bundle_lets_the_last_column_win_a_conflict(student):
    student.merge_bundle.given(np.array([[2, 1], [1, 0]]), [3, 2]).returns([3, 1])


@pytest.mark.edge
def test_merge_bundle_returns_integers(student):
    student.merge_bundle.given(np.array([[2], [0]]), [3]).satisfies(holds_integers)


@pytest.mark.edge
def test_merge_bundle_with_more_bins_than_a_byte_can_number(student):
    student.merge_bundle.given(np.array([[0, 100], [3, 0]]), [201, 120]).returns([300, 3])


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_iris(student):
    from sklearn.datasets import load_iris

    flowers, species = load_iris(return_X_y=True)
    sepals, is_virginica = (3 * flowers[50:, :2]).astype(int), species[50:] - 1

    common = {"loss": "logistic", "learning_rate": 0.3}
    theirs = {"max_iter": 5, "max_leaf_nodes": 4, "l2_regularization": 1.0, "min_samples_leaf": 9}
    scores = histogram_booster_scores(sepals, is_virginica, **common, **theirs)
    student.fit.given(
        sepals, is_virginica, 24, **common, n_rounds=5, max_leaves=4, l2=1.0, min_rows=9
    ).satisfies(ends_with_scores(scores))
