"""Tables are fixed patterns in random numbers, so that no seed brings a tie."""

import numpy as np
import pytest

from exercises.shared.trees import ATOL, library_regressor, nested_tree, node
from grader.checks import require_close
from solutions.shared.trees import distinct_features, features_ranked, squared_error_splitter

NO_ROWS = np.array([])

# No splits tie at any node down to depth 3, nor at any depth with min_samples_leaf 3 or 8.
RANKS = (
    [3, 0, 14, 1, 5, 13, 12, 15, 10, 4, 2, 8, 9, 7, 6, 11],
    [10, 7, 12, 14, 4, 3, 13, 6, 1, 8, 5, 0, 9, 2, 15, 11],
)
TARGETS = [8, 0, 7, 2, 8, 5, 2, 6, 7, 1, 2, 1, 6, 3, 1, 7]


def shifted(rng, values):
    """By whole numbers and a quarter, so that sums are exact and errors stay the same."""
    return np.array(values) + rng.integers(1, 6) + 0.25


def targets(rng, n):
    """In steps of 1/64, so that two are either equal or clearly not, and sums are exact."""
    return rng.choice(np.arange(130, 900), n, replace=False) / 64


def rows_and_targets(rng):
    return features_ranked(rng, *RANKS), shifted(rng, TARGETS)


def is_a_best_split(split, X, y):
    squared_error_splitter(X, y).require_best_split(split)


def is_a_full_tree(tree, X, y):
    squared_error_splitter(X, y).require_greedy_tree(
        tree,
        stops=lambda rows, depth: np.ptp(y[rows]) == 0,
        require_leaf=lambda leaf, rows: require_close(leaf, y[rows].mean(), "a leaf"),
    )


def error_of_each_sides_mean(*sides):
    return np.mean(np.concatenate([side - side.mean() for side in sides]) ** 2)


def slow_cut_errors(y):
    return [error_of_each_sides_mean(y[:cut], y[cut:]) for cut in range(1, len(y))]


def test_node_error_agrees_with_scikit_learn(student, rng):
    for y in (shifted(rng, [0, 3, 1]), targets(rng, 20)):
        impurity = library_regressor(np.zeros((len(y), 1)), y).tree_.impurity[0]
        student.node_error.given(y).returns(impurity, atol=ATOL)


@pytest.mark.edge
def test_node_error_of_one_row_or_none(student, rng):
    for y in (targets(rng, 1), NO_ROWS):
        student.node_error.given(y).returns(0.0, atol=ATOL)


@pytest.mark.edge
def test_node_error_of_whole_numbers(student, rng):
    y = rng.permutation([-9, -4, 0, 1, 3, 8, 11]) + rng.integers(5)
    student.node_error.given(y).agrees_with(np.var, atol=ATOL)


def test_split_error_weights_each_side_by_its_size(student, rng):
    for sides in [
        (shifted(rng, [0, 3]), shifted(rng, [2, 0, 1, 2])),
        (targets(rng, 11), 3 * targets(rng, 3)),
    ]:
        student.split_error.given(*sides).agrees_with(error_of_each_sides_mean, atol=ATOL)


@pytest.mark.edge
def test_split_error_with_an_empty_side(student, rng):
    y = targets(rng, 5)
    student.split_error.given(y, NO_ROWS).returns(y.var(), atol=ATOL)
    student.split_error.given(NO_ROWS, y).returns(y.var(), atol=ATOL)


def test_error_from_sums_of_one_node(student, rng):
    for y in (shifted(rng, [0, 3, 1]), -targets(rng, 9)):
        student.error_from_sums.given(len(y), y.sum(), y @ y).returns(y.var(), atol=ATOL)


@pytest.mark.edge
def test_error_from_sums_of_several_nodes(student, rng):
    groups = [np.array(y) + rng.integers(-4, 5) for y in ([2], [0, 3, 1], [-2, 5, 0, 0, 3])]
    sums = np.transpose([(len(y), y.sum(), y @ y) for y in groups])
    student.error_from_sums.given(*sums).returns([y.var() for y in groups], atol=ATOL)


def test_cut_errors_are_the_split_errors(student, rng):
    for y in (shifted(rng, [2, 0, 5, 1, 3, 3]), targets(rng, 40)):
        student.cut_errors.given(y).agrees_with(slow_cut_errors, atol=ATOL)


@pytest.mark.edge
def test_cut_errors_far_from_zero(student, rng):
    y = targets(rng, 12)
    student.cut_errors.given(1e9 + y).returns(slow_cut_errors(y), rtol=1e-4)


@pytest.mark.edge
def test_cut_errors_of_one_or_two_rows(student, rng):
    for n in (1, 2):
        student.cut_errors.given(targets(rng, n)).returns(np.zeros(n - 1), atol=ATOL)


@pytest.mark.edge
def test_cut_errors_of_whole_numbers(student, rng):
    y = rng.permutation([-9, -4, 0, 1, 3, 8, 11])
    student.cut_errors.given(y).agrees_with(slow_cut_errors, atol=ATOL)


def test_best_split_agrees_with_scikit_learn(student, rng):
    X, y = features_ranked(rng, *RANKS, range(16)), shifted(rng, TARGETS)
    stump = library_regressor(X, y, max_depth=1).tree_
    error = np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
    for shift in range(3):  # The best column takes each place in turn.
        expected = ((stump.feature[0] + shift) % 3, stump.threshold[0], error)
        student.best_split.given(np.roll(X, shift, axis=1), y).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_best_split_of_an_outlier_with_and_without_min_samples_leaf(student, rng):
    X = features_ranked(rng, rng.permutation(10))
    for end in (X.min(), X.max()):
        y = targets(rng, 10) + 500 * (X[:, 0] == end)
        student.best_split.given(X, y).matches_reference(atol=ATOL)
        student.best_split.given(X, 60 * y, min_samples_leaf=3).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_best_split_with_repeated_whole_numbers_and_a_constant_column(student, rng):
    X = np.transpose([[3] * 8, [-2, 1, 1, -2, 1, 7, 1, 1]]) + rng.integers(9)
    y = shifted(rng, [0, 1, 0, 1, 6, 7, 6, 8])
    student.best_split.given(X, y).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_best_split_that_improves_nothing(student, rng):
    X = features_ranked(rng, [0, 1, 1, 0, 1, 1])
    student.best_split.given(X, shifted(rng, [0, 0, 0, 4, 4, 4])).matches_reference(atol=ATOL)
    student.best_split.given(X, shifted(rng, [0] * 6)).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_best_split_when_splits_tie(student, rng):
    X = features_ranked(rng, [0, 1, 2, 3, 4, 5], [5, 4, 3, 2, 1, 0])
    student.best_split.given(X, shifted(rng, [0, 0, 3, 3, 0, 0])).satisfies(is_a_best_split)


@pytest.mark.edge
def test_best_split_when_none_is_allowed(student, rng):
    X, y = distinct_features(rng, 5, 2), targets(rng, 5)
    student.best_split.given(X[[0] * 5], y).returns(None)
    student.best_split.given(X[:1], y[:1]).returns(None)
    student.best_split.given(X, y, min_samples_leaf=3).returns(None)


@pytest.mark.edge
def test_best_split_tries_every_midpoint_of_a_long_column(student, rng):
    X = distinct_features(rng, 110, 1)
    y = shifted(rng, X[:, 0] >= np.sort(X[:, 0])[-2])
    student.best_split.given(X, y).matches_reference(atol=ATOL)


def test_build_tree_with_the_default_settings(student, rng):
    student.build_tree.given(*rows_and_targets(rng)).matches_reference(atol=ATOL)


def test_build_tree_down_to_single_rows(student, rng):
    X, y = features_ranked(rng, [4, 1, 6, 0, 3, 5, 2]), shifted(rng, [13, 1, 90, 0, 7, 33, 3])
    student.build_tree.given(X, y, max_depth=20).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_build_tree_with_min_samples_leaf_agrees_with_scikit_learn(student, rng):
    X, y = rows_and_targets(rng)
    for least in (8, 3):
        tree = nested_tree(library_regressor(X, y, max_depth=6, min_samples_leaf=least))
        student.build_tree.given(X, y, max_depth=6, min_samples_leaf=least).returns(tree, atol=ATOL)


@pytest.mark.edge
def test_build_tree_that_is_a_single_leaf(student, rng):
    X, y = features_ranked(rng, [1, 0]), shifted(rng, [0, 3])
    student.build_tree.given(X, y, max_depth=0).returns(y.mean())
    student.build_tree.given(X, y[[0, 0]]).returns(y[0])
    student.build_tree.given(X[[0, 0]], y).returns(y.mean())


@pytest.mark.edge
def test_build_tree_on_whole_numbers_when_the_first_split_improves_nothing(student, rng):
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 2) + rng.integers(-5, 5, 2)
    y = rng.integers(3, 9) * np.array([0, 1, 1, 0] * 2) + np.repeat([0, 1], 4)
    student.build_tree.given(X, y).satisfies(is_a_full_tree)


@pytest.mark.edge
def test_build_tree_parts_targets_that_are_close(student, rng):
    X, y = features_ranked(rng, [1, 0]), shifted(rng, [0, 1 / 128])
    student.build_tree.given(X, y).matches_reference(atol=ATOL)


def test_predict_agrees_with_scikit_learn(student, rng):
    X, y = rows_and_targets(rng)
    model, new_rows = library_regressor(X, y, max_depth=3), X + 0.001
    student.predict.given(nested_tree(model), new_rows).returns(model.predict(new_rows), atol=ATOL)


@pytest.mark.edge
def test_predict_whole_numbers_at_the_threshold(student, rng):
    (a, b), leaves = rng.integers(-5, 5, 2), np.array([0, *rng.uniform(0.1, 0.9, 2) - [0, 9]])
    tree = node(1, float(b), node(0, float(a), 0, leaves[1]), leaves[2])
    X = np.array([[a, b], [a + 1, b], [a, b + 1]])
    student.predict.given(tree, X).returns(leaves, atol=ATOL)


@pytest.mark.edge
def test_predict_with_a_single_leaf(student, rng):
    for value, n in [(0.0, 3), (targets(rng, 1)[0], 1)]:
        X = distinct_features(rng, n, 2)
        student.predict.given(value, X).returns(np.full(n, value), atol=ATOL)


@pytest.mark.edge
def test_predict_with_your_own_tree(student, rng):
    X, y = features_ranked(rng, [2, 0, 3, 1]), shifted(rng, [4, 0, 9, 0])
    student.predict.given(student.build_tree.own_result(X, y), X).returns(y, atol=ATOL)
