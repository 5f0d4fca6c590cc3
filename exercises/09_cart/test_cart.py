"""The checks that you can run yourself: `pytest exercises/09_cart`.

Grading makes the same checks on other data. Those marked `edge` cost only part of a task's points.
`node(feature, threshold, left, right)` is short for the dict with those four keys.
"""

import numpy as np
import pytest

from exercises.shared.trees import ATOL, column, is_one_of, library_classifier, nested_tree, node

# The lesson's six fruits: weight and softness, and whether each is ripe.
X = np.array([[100.0, 2.0], [160.0, 3.0], [180.0, 1.0], [120.0, 5.0], [140.0, 7.0], [90.0, 6.0]])
y = np.array([0, 0, 0, 1, 1, 0])
TREE = node(1, 4.0, 0, node(0, 105.0, 0, 1))

# Sixteen points with three labels, on which no two splits tie.
ACROSS = np.array([0, 13, 15, 11, 1, 6, 3, 8, 5, 12, 10, 7, 9, 4, 2, 14])
UP = np.array([5, 1, 6, 11, 7, 3, 8, 10, 0, 14, 4, 15, 12, 13, 2, 9])
POINTS = np.column_stack([ACROSS, UP]) / 3
LABELS = np.array([2, 5, 5, 9, 5, 2, 2, 9, 2, 2, 5, 5, 9, 5, 5, 9])

NO_LABELS = np.array([], dtype=int)


def test_gini_of_two_and_of_three_labels(student):
    student.gini.given(np.array([0, 1, 1, 1])).returns(1 - 1 / 16 - 9 / 16)
    student.gini.given(np.array([5, 2, 9, 2])).returns(1 - 1 / 16 - 4 / 16 - 1 / 16)


def test_gini_agrees_with_scikit_learn(student):
    impurity = library_classifier(POINTS[:9], LABELS[:9]).tree_.impurity[0]
    student.gini.given(LABELS[:9]).returns(impurity, atol=ATOL)


@pytest.mark.edge
def test_gini_of_one_label_or_no_rows(student):
    for labels in (np.array([4, 4, 4]), np.array([4]), NO_LABELS):
        student.gini.given(labels).returns(0.0, atol=ATOL)


@pytest.mark.edge
def test_gini_of_negative_labels(student):
    student.gini.given(np.array([-1, 1])).returns(0.5)


def test_split_gini_weights_each_side_by_its_size(student):
    small, large = np.array([0, 1]), np.array([0, 1, 1, 1])
    student.split_gini.given(small, large).returns(2.5 / 6, atol=ATOL)
    student.split_gini.given(np.array([2, 5, 9, 9]), np.array([7])).returns(2.5 / 5, atol=ATOL)


@pytest.mark.edge
def test_split_gini_with_an_empty_side(student):
    student.split_gini.given(NO_LABELS, np.array([0, 1])).returns(0.5)
    student.split_gini.given(np.array([0, 1]), NO_LABELS).returns(0.5)


@pytest.mark.edge
def test_split_gini_of_negative_labels(student):
    student.split_gini.given(np.array([-1, 1]), np.array([-1, -1])).returns(0.25)


def test_best_split_of_the_fruit(student):
    student.best_split.given(X, y).returns((1, 4.0, 2 / 9), atol=ATOL)


def test_best_split_agrees_with_scikit_learn(student):
    for points in (POINTS[:, [1, 0]], POINTS[:, [0, 1, 0]], POINTS[:, [0, 0, 1]]):
        stump = library_classifier(points, LABELS, max_depth=1).tree_
        weighted_gini = np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
        expected = stump.feature[0], stump.threshold[0], weighted_gini
        student.best_split.given(points, LABELS).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_best_split_next_to_the_least_or_greatest_value(student):
    line = column(2.0, 1.0, 4.0, 3.0)
    student.best_split.given(line, np.array([1, -1, 1, 1])).returns((0, 1.5, 0.0), atol=ATOL)
    student.best_split.given(line, np.array([1, 1, -1, 1])).returns((0, 3.5, 0.0), atol=ATOL)


@pytest.mark.edge
def test_best_split_with_repeated_whole_numbers_and_a_constant_column(student):
    table = np.array([[7, 2], [7, 1], [7, 1], [7, 2], [7, 2]])
    student.best_split.given(table, np.array([1, 0, 1, 1, 1])).returns((1, 1.5, 0.2))


@pytest.mark.edge
def test_best_split_that_improves_nothing(student):
    line = column(1.0, 1.0, 2.0, 2.0)
    student.best_split.given(line, np.array([0, 1, 0, 1])).returns((0, 1.5, 0.5))
    student.best_split.given(line, np.array([1, 1, 1, 1])).returns((0, 1.5, 0.0), atol=ATOL)


@pytest.mark.edge
def test_best_split_when_splits_tie(student):
    student.best_split.given(column(1.0, 2.0, 3.0), np.array([0, 1, 0])).satisfies(
        is_one_of((0, 1.5, 1 / 3), (0, 2.5, 1 / 3))
    )


@pytest.mark.edge
def test_best_split_when_no_column_has_two_values(student):
    student.best_split.given(np.ones((3, 2)), np.array([0, 1, 1])).returns(None)
    student.best_split.given(X[:1], y[:1]).returns(None)


@pytest.mark.edge
def test_best_split_tries_every_midpoint_of_a_long_column(student):
    line = np.arange(110.0)
    student.best_split.given(column(*line), 1 * (line > 107)).returns((0, 107.5, 0.0), atol=ATOL)


def test_build_tree_for_the_fruit(student):
    student.build_tree.given(X, y).returns(TREE)


def test_build_tree_until_the_leaves_are_pure(student):
    student.build_tree.given(POINTS, LABELS, max_depth=20).matches_reference(atol=ATOL)


def test_build_tree_two_levels_deep_agrees_with_scikit_learn(student):
    for points in (POINTS, -POINTS):
        expected = nested_tree(library_classifier(points, LABELS, max_depth=2))
        student.build_tree.given(points, LABELS, max_depth=2).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_build_tree_with_the_default_depth(student):
    # Seven stripes, each wider than the last. It would take six levels to part them all.
    stripes = np.repeat([6, 5, 4, 3, 2, 1, 0], [1, 2, 3, 4, 5, 6, 7])
    student.build_tree.given(column(*stripes), stripes % 2).matches_reference()


@pytest.mark.edge
def test_build_tree_with_min_samples_split(student):
    student.build_tree.given(X, y, min_samples_split=3).returns(TREE)
    student.build_tree.given(X, y, min_samples_split=4).returns(node(1, 4.0, 0, 1))
    student.build_tree.given(-X, y, min_samples_split=4).returns(node(1, -4.0, 1, 0))


@pytest.mark.edge
def test_build_tree_that_is_a_single_leaf(student):
    labels = np.array([4, -1, -1, -8])
    student.build_tree.given(X[:4], labels, max_depth=0).returns(-1)
    student.build_tree.given(X[:2], np.array([-3, -3])).returns(-3)
    student.build_tree.given(np.ones((4, 2)), labels).returns(-1)


@pytest.mark.edge
def test_build_tree_when_the_first_split_improves_nothing(student):
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])[[0, 0, 1, 2, 3, 3]]
    trees = [node(f, 0.5, node(1 - f, 0.5, 0, 1), node(1 - f, 0.5, 1, 0)) for f in (0, 1)]
    student.build_tree.given(corners, np.array([0, 0, 1, 1, 0, 0])).satisfies(is_one_of(*trees))


@pytest.mark.edge
def test_build_tree_splits_a_node_that_is_nearly_pure(student):
    line, labels = column(*[1.0] * 125, 2.0, 2.0, 2.0), np.array([4] * 127 + [7])
    student.build_tree.given(line, labels).returns(node(0, 1.5, 4, 4))


@pytest.mark.edge
def test_build_tree_parts_negative_labels_by_gini(student):
    labels = np.array([0, 1, -1, 0, -1, -1, 1, 1, -1])
    student.build_tree.given(column(*np.arange(9.0)), labels, max_depth=1).returns(
        node(0, 0.5, 0, -1)
    )


def test_predict_for_the_fruit(student):
    student.predict.given(TREE, X).returns(y)


def test_predict_agrees_with_scikit_learn(student):
    model, new_points = library_classifier(POINTS, LABELS), POINTS + 0.01
    student.predict.given(nested_tree(model), new_points).returns(model.predict(new_points))


@pytest.mark.edge
def test_predict_goes_left_at_the_threshold(student):
    student.predict.given(TREE, np.array([[150, 4], [105, 9]])).returns(np.array([0, 0]))


@pytest.mark.edge
def test_predict_with_a_single_leaf(student):
    student.predict.given(0, X[:2]).returns(np.array([0, 0]))
    student.predict.given(-3, X[:1]).returns(np.array([-3]))


@pytest.mark.edge
def test_predict_with_your_own_tree(student):
    student.predict.given(student.build_tree.own_result(X, y), X).returns(y)
