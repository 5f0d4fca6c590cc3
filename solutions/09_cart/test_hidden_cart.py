"""Tables are fixed patterns in random numbers, so that no seed brings a tie."""

import numpy as np
import pytest

from exercises.shared.trees import ATOL, library_classifier, nested_tree, node
from solutions.shared.trees import (
    distinct_features,
    features_ranked,
    gini_splitter,
    require_most_frequent,
)

NO_LABELS = np.array([], dtype=int)

# No splits tie at any node. At depth 2 there are four leaves, each with a clear majority.
RANKS = (
    [14, 6, 18, 8, 12, 17, 19, 2, 16, 3, 1, 5, 13, 10, 9, 0, 7, 4, 11, 15],
    [5, 9, 12, 11, 2, 0, 7, 18, 13, 15, 16, 1, 4, 3, 6, 10, 19, 8, 17, 14],
)
CLASSES = [1, 0, 2, 1, 1, 1, 1, 1, 2, 1, 1, 0, 1, 1, 0, 2, 1, 2, 2, 2]


def labels(rng, classes):
    """A label for each class number, in the same order, but not 0, 1, 2… or next to each other."""
    return np.sort(2 * rng.choice(20, 6, replace=False) + 3)[classes]


def mixture(rng, *counts):
    return rng.permutation(labels(rng, np.repeat(range(len(counts)), counts)))


def labelled_rows(rng):
    return features_ranked(rng, *RANKS), labels(rng, CLASSES)


def library_gini(y):
    return library_classifier(np.zeros((len(y), 1)), y).tree_.impurity[0]


def is_a_best_split(split, X, y):
    gini_splitter(X, y).require_best_split(split)


def is_a_full_tree(tree, X, y):
    gini_splitter(X, y).require_greedy_tree(
        tree,
        stops=lambda rows, depth: np.ptp(y[rows]) == 0,
        require_leaf=lambda leaf, rows: require_most_frequent(leaf, y[rows]),
    )


def test_gini_agrees_with_scikit_learn(student, rng):
    for counts in [(7, 2), (3, 9, 5), (2, 6, 1, 4, 7, 3)]:
        student.gini.given(mixture(rng, *counts)).agrees_with(library_gini, atol=ATOL)


@pytest.mark.edge
def test_gini_of_one_label_or_no_rows(student, rng):
    for y in (mixture(rng, 5), mixture(rng, 1), NO_LABELS):
        student.gini.given(y).returns(0.0, atol=ATOL)


@pytest.mark.edge
def test_gini_of_negative_labels(student, rng):
    student.gini.given(-mixture(rng, 3, 4, 6)).matches_reference(atol=ATOL)


def test_split_gini_weights_each_side_by_its_size(student, rng):
    small, large = mixture(rng, 1, 3), mixture(rng, 5, 8, 4)
    expected = np.average([library_gini(small), library_gini(large)], weights=[4, 17])
    student.split_gini.given(small, large).returns(expected, atol=ATOL)
    student.split_gini.given(large, small).returns(expected, atol=ATOL)
    student.split_gini.given(mixture(rng, 5), mixture(rng, 2, 2)).returns(2 / 9, atol=ATOL)


@pytest.mark.edge
def test_split_gini_with_an_empty_side(student, rng):
    y = mixture(rng, 2, 5)
    student.split_gini.given(y, NO_LABELS).matches_reference(atol=ATOL)
    student.split_gini.given(NO_LABELS, y).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_split_gini_of_negative_labels(student, rng):
    student.split_gini.given(-mixture(rng, 2, 3), -mixture(rng, 1, 6)).matches_reference(atol=ATOL)


def test_best_split_agrees_with_scikit_learn(student, rng):
    X, y = features_ranked(rng, *RANKS, range(20)), labels(rng, CLASSES)
    stump = library_classifier(X, y, max_depth=1).tree_
    weighted_gini = np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
    for shift in range(3):  # The best column takes each place in turn.
        expected = ((stump.feature[0] + shift) % 3, stump.threshold[0], weighted_gini)
        student.best_split.given(np.roll(X, shift, axis=1), y).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_best_split_next_to_the_least_or_greatest_value(student, rng):
    X = features_ranked(rng, [3, 0, 5, 1, 6, 2, 4])
    for odd_one in (X.min(), X.max()):
        y = np.where(X[:, 0] == odd_one, -4, 2)
        student.best_split.given(X, y).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_best_split_with_repeated_whole_numbers_and_a_constant_column(student, rng):
    X = np.transpose([[3] * 8, [-2, 1, 1, -2, 1, 7, 1, 1]]) + rng.integers(9)
    y = labels(rng, [0, 0, 0, 0, 1, 1, 1, 1])
    student.best_split.given(X, y).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_best_split_that_improves_nothing(student, rng):
    X = features_ranked(rng, [0, 1, 1, 0, 1, 1])
    for classes in ([0, 0, 0, 1, 1, 1], [0] * 6):
        student.best_split.given(X, labels(rng, classes)).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_best_split_when_splits_tie(student, rng):
    X = features_ranked(rng, [0, 1, 2, 3, 4, 5], [5, 4, 3, 2, 1, 0])
    student.best_split.given(X, labels(rng, [0, 0, 1, 1, 0, 0])).satisfies(is_a_best_split)


@pytest.mark.edge
def test_best_split_when_no_column_has_two_values(student, rng):
    row = distinct_features(rng, 1, 3)
    student.best_split.given(np.repeat(row, 4, axis=0), mixture(rng, 1, 3)).returns(None)
    student.best_split.given(row, mixture(rng, 1)).returns(None)


@pytest.mark.edge
def test_best_split_tries_every_midpoint_of_a_long_column(student, rng):
    X = distinct_features(rng, 110, 1)
    y = labels(rng, 1 * (X[:, 0] >= np.sort(X[:, 0])[-2]))
    student.best_split.given(X, y).matches_reference(atol=ATOL)


def test_build_tree_until_the_leaves_are_pure(student, rng):
    student.build_tree.given(*labelled_rows(rng), max_depth=20).matches_reference(atol=ATOL)


def test_build_tree_two_levels_deep_agrees_with_scikit_learn(student, rng):
    X, y = labelled_rows(rng)
    for sign in (1, -1):  # In the mirror, left and right change places.
        expected = nested_tree(library_classifier(sign * X, y, max_depth=2))
        student.build_tree.given(sign * X, y, max_depth=2).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_build_tree_with_the_default_depth(student, rng):
    # Stripes that grow ever wider. Each best split peels off the widest, so the tree is deep.
    ranks = np.repeat(range(7), [1, 2, 3, 4, 5, 6, 7])
    student.build_tree.given(features_ranked(rng, ranks), labels(rng, ranks % 2)).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_build_tree_with_min_samples_split(student, rng):
    X = features_ranked(rng, range(8))
    y = labels(rng, [1, 0, 0, 0, 2, 2, 2, 3])  # The root makes two mixed halves.
    for smallest in (4, 5):
        student.build_tree.given(X, y, min_samples_split=smallest).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_build_tree_that_is_a_single_leaf(student, rng):
    X, y = distinct_features(rng, 6, 2), -labels(rng, [0, 1, 2, 1, 1, 3])
    student.build_tree.given(X, y, max_depth=0).returns(y[1])
    student.build_tree.given(X, np.full(6, y[0])).returns(y[0])
    student.build_tree.given(X[[0] * 6], y).returns(y[1])


@pytest.mark.edge
def test_build_tree_when_the_first_split_improves_nothing(student, rng):
    grid = np.indices((3, 3)).reshape(2, -1).T
    y = labels(rng, 1 * (grid[:, 0] == grid[:, 1]))
    student.build_tree.given(grid + rng.integers(-5, 5, 2), y).satisfies(is_a_full_tree)


@pytest.mark.edge
def test_build_tree_splits_a_node_that_is_nearly_pure(student, rng):
    X, y = features_ranked(rng, [0] * 3 + [1] * 117), labels(rng, [1] + [0] * 119)
    student.build_tree.given(X, y).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_build_tree_parts_negative_labels_by_gini(student, rng):
    X, y = features_ranked(rng, range(9)), -labels(rng, [0, 2, 0, 0, 2, 1, 0, 0, 1])
    student.build_tree.given(X, y, max_depth=1).matches_reference(atol=ATOL)


def test_predict_agrees_with_scikit_learn(student, rng):
    X, y = labelled_rows(rng)
    model, new_rows = library_classifier(X, y), X + 0.001
    student.predict.given(nested_tree(model), new_rows).returns(model.predict(new_rows))


@pytest.mark.edge
def test_predict_goes_left_at_the_threshold(student, rng):
    a, b = rng.integers(-5, 5, 2)
    tree = node(1, float(b), node(0, float(a), 0, -2), 6)
    X = np.array([[a, b], [a + 1, b], [a, b + 1]])
    student.predict.given(tree, X).returns(np.array([0, -2, 6]))


@pytest.mark.edge
def test_predict_with_a_single_leaf(student, rng):
    for label, n in [(0, 3), (-7, 1)]:
        student.predict.given(label, distinct_features(rng, n, 2)).returns(np.full(n, label))


@pytest.mark.edge
def test_predict_with_your_own_tree(student, rng):
    X, y = features_ranked(rng, [2, 0, 3, 1]), labels(rng, [1, 0, 2, 0])
    student.predict.given(student.build_tree.own_result(X, y), X).returns(y)
