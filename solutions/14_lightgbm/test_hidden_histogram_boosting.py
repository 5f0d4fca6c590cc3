import numpy as np
import pytest

from exercises.shared.boosting import (
    CLOSE,
    has_a_tree_for_each_round,
    holds_integers,
    is_one_of,
    listed_splits,
    unordered,
)
from exercises.shared.tolerances import ROUGHLY
from solutions.shared.boosting import derivatives, gain, targets, without_ties

N_BINS = 4


def all_gains(totals, l2, min_rows):
    gains = {}
    for feature, cut in np.ndindex(totals.shape[:2]):
        left, right = totals[feature, : cut + 1].sum(axis=0), totals[feature, cut + 1 :].sum(axis=0)
        if min(left[2], right[2]) >= min_rows:
            gains[feature, cut] = gain(left[:2], right[:2], l2)
    return gains


def leaf_rows(rng, n, d, n_bins=N_BINS):
    """(bins, g, h), with every bin in use."""
    bins = np.column_stack([rng.permutation(n) % n_bins for _ in range(d)])
    return bins, *derivatives(rng, bins)


def one_feature(G, counts):
    return np.column_stack([G, np.divide(counts, 4), counts])[None]


def training_rows(rng, reference, **settings):
    def draw():
        bins = rng.integers(N_BINS, size=(80, 2))
        return bins, targets(rng, bins, settings.get("loss", "squared")), N_BINS

    return without_ties(reference, all_gains, "fit", draw, **settings)


def tree_rows(rng, reference, *settings):
    def draw():
        return *leaf_rows(rng, 72, 3), N_BINS, *settings

    return without_ties(reference, all_gains, "grow_tree", draw)


def sparse_bins(rng, rows_in_use):
    """A column for each set of rows, in a table of 12 shuffled rows. Rare ones get high bins."""
    in_use = np.column_stack([np.isin(np.arange(12), list(rows)) for rows in rows_in_use])
    return rng.permutation(in_use * (25 // np.maximum(in_use.sum(axis=0), 1) ** 2))


def test_to_bins_with_different_edges_for_each_feature(student, rng):
    X, edges = rng.normal(size=(15, 3)), [np.sort(rng.normal(0, 0.7, k)) for k in (4, 2, 6)]
    X[:2] = [[-9], [9]]  # Beyond all the edges.
    expected = np.column_stack([np.digitize(X[:, j], edges[j]) for j in range(3)])
    student.to_bins.given(X, edges).returns(expected)


@pytest.mark.edge
def test_to_bins_puts_a_value_on_an_edge_in_the_lower_bin(student, rng):
    X = rng.permutation(6)[:, None]
    student.to_bins.given(X, [np.array([1.0, 2.0, 4.0])]).matches_reference()


@pytest.mark.edge
def test_to_bins_of_a_feature_with_no_edges(student, rng):
    student.to_bins.given(rng.normal(size=(5, 2)), [np.array([]), np.zeros(1)]).matches_reference()


@pytest.mark.edge
def test_to_bins_returns_integers(student, rng):
    student.to_bins.given(rng.normal(size=(3, 1)), [np.zeros(1)]).satisfies(holds_integers)


@pytest.mark.edge
def test_to_bins_with_more_bins_than_a_byte_can_number(student, rng):
    edges = np.sort(rng.uniform(0, 1, 300))
    student.to_bins.given(np.array([[2.0], [-1.0]]), [edges]).returns([[300], [0]])


def test_bin_edges_at_the_quantiles_of_many_values(student, rng):
    for n, max_bins in [(40, 5), (23, 8)]:
        student.bin_edges.given(rng.exponential(size=n), max_bins).matches_reference(**CLOSE)


def test_bin_edges_between_a_few_values(student, rng):
    x = rng.permutation(np.repeat(rng.choice(99, 4, replace=False) / 100 + 1 / 3, [1, 9, 2, 3]))
    student.bin_edges.given(x, 7).matches_reference(**CLOSE)


@pytest.mark.edge
def test_bin_edges_with_as_many_values_as_bins_or_only_one(student, rng):
    student.bin_edges.given(rng.permutation(10) % 5 * 3, 5).matches_reference(**CLOSE)
    student.bin_edges.given(np.full(6, rng.normal()), 4).matches_reference(**CLOSE)


@pytest.mark.edge
def test_bin_edges_do_not_repeat_when_one_value_is_common(student, rng):
    x = rng.permutation(np.append(np.zeros(20), rng.uniform(1, 5, 12)))
    student.bin_edges.given(x, 8).matches_reference(**CLOSE)
    student.bin_edges.given(6 - x, 8).matches_reference(**CLOSE)


def test_histogram_of_several_features(student, rng):
    bins, g, _ = leaf_rows(rng, 22, 2, 5)
    student.histogram.given(bins, g, np.full(22, 1 / 3), 5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_histogram_with_empty_bins_between_and_at_the_end(student, rng):
    bins, g, h = leaf_rows(rng, 7, 4, 3)
    student.histogram.given(2 * bins, g, h, 7).matches_reference(**CLOSE)


@pytest.mark.edge
def test_histogram_takes_your_own_bins(student, rng):
    bins = student.to_bins.own_result(rng.normal(size=(4, 1)), [np.array([-0.5, 0.5])])
    student.histogram.given(bins, rng.normal(size=4), np.ones(4), 3).matches_reference(**CLOSE)


def check_children(student, rng, reference, n_left, hide_larger):
    (bins, g, h), goes_left = leaf_rows(rng, 15, 2), rng.permutation(15) < n_left
    parent, left, right = (
        reference.histogram(bins[rows], g[rows], h[rows], N_BINS + 1)
        for rows in (slice(None), goes_left, ~goes_left)
    )
    if hide_larger:
        g, h = np.where(goes_left == (n_left > 7), np.nan, [g, h])
    student.child_histograms.given(parent, bins, g, h, goes_left).returns((left, right), **CLOSE)


def test_child_histograms_whichever_child_is_smaller(student, rng, reference):
    for n_left in (4, 10):
        check_children(student, rng, reference, n_left, hide_larger=False)


def test_child_histograms_never_use_the_rows_of_the_larger_child(student, rng, reference):
    for n_left in (1, 7, 8):
        check_children(student, rng, reference, n_left, hide_larger=True)


@pytest.mark.edge
def test_child_histograms_take_your_own_histogram(student, rng):
    rows, goes_left = leaf_rows(rng, 5, 1), rng.permutation(5) < 2
    parent = student.histogram.own_result(*rows, N_BINS)
    student.child_histograms.given(parent, *rows, goes_left).matches_reference(**CLOSE)


def test_best_split_among_several_features(student, rng, reference):
    for feature, cut in [(0, 3), (2, 1)]:
        bins, g, h = leaf_rows(rng, 30, 3, 6)
        totals = reference.histogram(bins, g + np.where(bins[:, feature] > cut, 9, -7), h, 6)
        student.best_split.given(totals, rng.uniform(1, 3), 1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_best_split_gives_each_side_at_least_min_rows(student, rng):
    # The first bin would rather be alone, but it takes two bins to reach the limit exactly.
    totals = one_feature(np.append(50, rng.normal(size=4)), [1, 2, 3, 2, 4])
    for side in (totals, totals[:, ::-1]):
        student.best_split.given(side, 0.5, 3).matches_reference(**CLOSE)


@pytest.mark.edge
def test_best_split_with_empty_bins_a_small_gain_and_no_penalty(student, rng):
    G = rng.choice([0.002, 0.0025])
    totals, best = one_feature([0, G, 0, -G, 0], [0, 6, 0, 6, 0]), G**2 * 4 / 3
    student.best_split.given(totals, 0.0, 1).satisfies(is_one_of((0, 1, best), (0, 2, best)))


@pytest.mark.edge
def test_best_split_can_cut_off_the_first_or_the_last_bin(student, rng):
    totals = one_feature(np.append(rng.uniform(8, 9), rng.uniform(-1, 0, 2)), [1, 3, 2])
    for side in (totals, totals[:, ::-1]):
        student.best_split.given(side, 0.5, 1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_best_split_is_none_when_nothing_is_allowed_or_gained(student, rng):
    counts = rng.integers(2, 5, 4)
    student.best_split.given(one_feature(rng.normal(size=4), counts), 1.0, 9).returns(None)
    student.best_split.given(one_feature([3.0], [5]), 1.0, 1).returns(None)
    student.best_split.given(one_feature(2 * counts, counts), 1.0, 1).returns(None)
    student.best_split.given(one_feature(1e-5 * rng.normal(size=4), counts), 0.0, 1).returns(None)


@pytest.mark.edge
def test_best_split_with_a_small_hessian_on_one_side(student, rng):
    totals = np.array([[[1, rng.uniform(4e-5, 8e-5), 1], [-2, 1, 3]]])
    student.best_split.given(totals, 0.0, 1).matches_reference(**ROUGHLY)


@pytest.mark.edge
def test_best_split_takes_your_own_histogram(student, rng):
    g = rng.uniform(1, 2, 2) * [1, -1]
    totals = student.histogram.own_result(np.array([[0], [1]]), g, np.ones(2), 2)
    student.best_split.given(totals, 1.0, 1).matches_reference(**CLOSE)


def test_grow_tree_splits_the_leaf_that_gains_most(student, rng, reference):
    for max_leaves in (2, 7):
        student.grow_tree.given(*tree_rows(rng, reference, max_leaves, 0.5, 4)).matches_reference(
            **CLOSE
        )
    g = rng.uniform(1, 2) * np.array([9, 5, -7, -8])  # The larger gain has the lower cut.
    student.grow_tree.given(np.arange(4)[:, None], g, np.ones(4), 4, 3, 0.0, 1).matches_reference(
        **CLOSE
    )


def test_grow_tree_goes_deep_where_the_gain_is(student, rng):
    g = rng.uniform(1, 2) * 5.0 ** np.arange(6)
    for bins in (np.arange(6)[:, None], np.arange(6)[::-1, None]):
        student.grow_tree.given(bins, g, np.ones(6), 6, 5, 0.0, 1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_stops_when_no_leaf_can_split(student, rng, reference):
    student.grow_tree.given(*tree_rows(rng, reference, 30, 0.0, 12)).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_takes_either_of_two_leaves_that_tie(student, rng):
    bins, size = np.arange(4)[:, None], rng.integers(2, 9)
    g, root = size * np.array([9.0, 7.0, -7.0, -9.0]), (0, 0, 1)
    first = [root, (0, 0, 0)], size * np.array([-9, 8, -7])
    second = [root, (1, 0, 2)], size * np.array([-8, 7, 9])
    student.grow_tree.given(bins, g, np.ones(4), 4, 3, 0.0, 1).satisfies(is_one_of(first, second))


@pytest.mark.edge
def test_grow_tree_with_a_single_leaf(student, rng):
    for max_leaves, min_rows in [(1, 1), (4, 7)]:
        rows = leaf_rows(rng, 12, 2)
        student.grow_tree.given(*rows, N_BINS, max_leaves, 2.0, min_rows).matches_reference(
            up_to=listed_splits, **CLOSE
        )


@pytest.mark.edge
def test_grow_tree_splits_for_a_small_gain(student, rng):
    bins, g = rng.permutation(2)[:, None], np.array([0.002, -0.002])
    student.grow_tree.given(bins, g, np.ones(2), 2, 2, 0.0, 1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_grow_tree_splits_only_for_a_gain_above_min_gain(student, rng):
    bins = rng.permutation(2)[:, None]
    for g, l2 in [([2e-4, -2e-4], 0.0), ([3.0, 3.1], 1.0), ([1.0, 8.0], 1.0)]:
        student.grow_tree.given(bins, np.array(g), np.ones(2), 2, 2, l2, 1).matches_reference(
            up_to=listed_splits, **CLOSE
        )


def test_predict_adds_up_trees_of_different_shapes(student, rng):
    shapes = [[(0, 1, 1), (0, 0, 2), (1, 2, 0), (2, 2, 1)], [(0, 2, 2)], [(0, 0, 0), (1, 0, 2)]]
    trees = [(splits, rng.normal(size=len(splits) + 1)) for splits in shapes]
    student.predict.given(trees, leaf_rows(rng, 40, 3)[0], 0.3).matches_reference(**CLOSE)


@pytest.mark.edge
def test_predict_with_a_lone_leaf_or_no_tree(student, rng):
    for trees in ([([], rng.normal(size=1))], []):
        student.predict.given(trees, leaf_rows(rng, 5, 2)[0], 0.5).matches_reference(**CLOSE)


@pytest.mark.edge
def test_predict_takes_your_own_tree(student, rng):
    bins, g = np.arange(3)[:, None], rng.uniform(1, 2) * np.array([-5, 1, 2])
    tree = student.grow_tree.own_result(bins, g, np.ones(3), 3, 3, 0.0, 1)
    student.predict.given([tree], bins, 0.5).returns(-g / 2, **CLOSE)


def test_fit_with_the_squared_loss(student, rng, reference):
    settings = {"n_rounds": 3, "learning_rate": 0.4, "max_leaves": 4, "l2": 2.0}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


def test_fit_keeps_to_min_rows(student, rng, reference):
    settings = {"n_rounds": 1, "max_leaves": 6, "min_rows": 19}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student, rng, reference):
    settings = {"loss": "logistic", "n_rounds": 2, "learning_rate": 0.5, "max_leaves": 4, "l2": 0.5}
    student.fit.given(*training_rows(rng, reference, **settings), **settings).matches_reference(
        **CLOSE
    )


@pytest.mark.edge
def test_fit_on_whole_numbers(student, rng):
    bins, y = np.array([[0], [1], [0], [1]]), rng.integers(1, 4, 4) + np.array([0, 10, 0, 10])
    student.fit.given(bins, y, 2, n_rounds=2).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student, rng):
    student.fit.given(rng.permutation(2)[:, None], np.zeros(2), 2, n_rounds=7).satisfies(
        has_a_tree_for_each_round
    )


@pytest.mark.edge
def test_fit_counts_rows_for_min_rows_and_sums_h_for_the_gain(student, rng):
    order = rng.permutation(10)
    bins, y = np.repeat(range(4), [2, 3, 3, 2])[order, None], 1 * ~np.isin(order, [0, 2])
    student.fit.given(bins, y, 4, "logistic", 1, 0.5, 2, l2=2.0, min_rows=2).matches_reference(
        **CLOSE
    )


def sampling_rows(rng, n):
    """(g, h), where the largest gradients have both signs."""
    sizes = np.sort(rng.uniform(0.1, 3, n))
    return rng.permutation(sizes * (-1) ** np.arange(n)), rng.uniform(0.1, 2, n)


def test_goss_keeps_the_largest_gradients_and_weights_the_others(student, rng):
    for n, n_top, n_other in [(30, 7, 5), (17, 4, 9)]:
        g, h = sampling_rows(rng, n)
        order = np.roll(np.argsort(abs(g)), 2)  # It starts with two rows that are kept anyway.
        order[2:] = rng.permutation(order[2:])
        student.goss.given(g, h, n_top, n_other, order).matches_reference(**CLOSE)


@pytest.mark.edge
def test_goss_with_no_top_rows_or_with_every_row(student, rng):
    for n_top, n_other in [(0, 3), (5, 3)]:
        g, h = sampling_rows(rng, 8)
        student.goss.given(g, h, n_top, n_other, rng.permutation(8)).matches_reference(**CLOSE)


def check_bundles(student, bins, max_conflicts):
    student.find_bundles.given(bins, max_conflicts).matches_reference(up_to=unordered)


def test_find_bundles_takes_the_most_used_feature_first(student, rng):
    bins = sparse_bins(rng, [{11}, {5, 6}, {0, 9, 10}, {0, 1, 2, 3, 4}, {6, 7, 8, 9}])
    check_bundles(student, bins, 0)
    check_bundles(student, rng.permutation(bins, axis=1), 0)


def test_find_bundles_allows_max_conflicts_in_all(student, rng):
    bins = sparse_bins(rng, [{0, 1, 2, 3, 4}, {4, 5, 6, 7}, {7, 8, 9}, {0, 10}])
    for max_conflicts in (1, 2):
        check_bundles(student, rng.permutation(bins, axis=1), max_conflicts)


@pytest.mark.edge
def test_find_bundles_counts_a_crowded_row_once(student, rng):
    check_bundles(student, sparse_bins(rng, [{0, 1, 2, 3}, {0, 4, 5}, {0, 6}, {1}]), 1)


@pytest.mark.edge
def test_find_bundles_takes_the_lower_feature_first_in_a_tie(student, rng):
    check_bundles(student, sparse_bins(rng, [{0, 1}, {1, 2}, {3, 4}, {4, 5}, {0, 2}, set()]), 0)


def test_merge_bundle_of_exclusive_features(student, rng):
    # No column reaches its last bin, so the offsets must come from the sizes.
    bins = np.eye(4, 3, dtype=int)[rng.permutation(16) % 4] * rng.integers(1, 3, (16, 3))
    student.merge_bundle.given(bins, rng.integers(4, 8, 3).tolist()).matches_reference()


@pytest.mark.edge
def test_merge_bundle_lets_the_last_column_win_a_conflict(student, rng):
    bins = rng.permutation([[2, 1, 0], [1, 0, 2], [2, 3, 1], [0, 3, 0]])
    student.merge_bundle.given(bins, [3, 4, 3]).matches_reference()


@pytest.mark.edge
def test_merge_bundle_returns_integers(student, rng):
    student.merge_bundle.given(rng.permutation(3)[:, None], [3]).satisfies(holds_integers)


@pytest.mark.edge
def test_merge_bundle_with_more_bins_than_a_byte_can_number(student, rng):
    size = int(rng.integers(200, 250))
    student.merge_bundle.given(np.array([[7, 0], [0, 150]]), [size, 200]).returns([7, size + 149])
