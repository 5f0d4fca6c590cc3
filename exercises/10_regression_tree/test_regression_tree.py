"""The checks that you can run yourself: `pytest exercises/10_regression_tree`.

Grading makes the same checks on other data. Those marked `edge` cost only part of a task's points.
`node(feature, threshold, left, right)` is short for the dict with those four keys.
"""

import numpy as np
import pytest

from exercises.shared.trees import ATOL, column, is_one_of, library_regressor, nested_tree, node

# The lesson's five days: the temperature, and the ice creams sold.
X = column(22.0, 10.0, 30.0, 14.0, 26.0)
y = np.array([8.0, 1.0, 14.0, 3.0, 9.0])
IN_ORDER = np.array([1.0, 3.0, 8.0, 9.0, 14.0])
CUT_ERRORS = np.array([61, 2 + 62 / 3, 26 + 12.5, 44.75]) / 5
TREE = node(0, 18.0, node(0, 12.0, 1.0, 3.0), node(0, 28.0, 8.5, 14.0))

# Twelve points, on which no two splits tie.
ACROSS = np.array([3, 6, 7, 8, 2, 1, 4, 11, 0, 5, 9, 10])
UP = np.array([0, 8, 11, 2, 9, 4, 5, 7, 1, 6, 10, 3])
POINTS = np.column_stack([ACROSS, UP]) / 3
TARGETS = np.array([2.0, 9.0, 7.0, 6.0, 0.0, 3.0, 5.0, 4.0, 2.0, 5.0, 4.0, 0.0])


def test_node_error_of_the_five_days(student):
    student.node_error.given(y).returns((1 + 36 + 49 + 16 + 4) / 5)  # The mean is 7.


def test_node_error_agrees_with_scikit_learn(student):
    impurity = library_regressor(POINTS[1:4], TARGETS[1:4]).tree_.impurity[0]
    student.node_error.given(TARGETS[1:4]).returns(impurity, atol=ATOL)


@pytest.mark.edge
def test_node_error_of_one_row_or_none(student):
    student.node_error.given(np.array([5.0])).returns(0.0, atol=ATOL)
    student.node_error.given(np.array([])).returns(0.0, atol=ATOL)


@pytest.mark.edge
def test_node_error_of_whole_numbers(student):
    student.node_error.given(np.array([-1, 2])).returns(2.25)


def test_split_error_weights_each_side_by_its_size(student):
    student.split_error.given(np.array([1.0, 3.0]), np.array([4.0, 7.0, 10.0])).returns(20 / 5)
    student.split_error.given(np.array([1.0, 3.0]), np.array([8.0])).returns(2 / 3, atol=ATOL)


@pytest.mark.edge
def test_split_error_with_an_empty_side(student):
    student.split_error.given(np.array([]), np.array([1.0, 5.0])).returns(4.0)
    student.split_error.given(np.array([1.0, 5.0]), np.array([])).returns(4.0)


def test_error_from_sums_of_one_node(student):
    student.error_from_sums.given(5, 35.0, 351.0).returns(21.2)
    student.error_from_sums.given(3, -6.0, 14.0).returns(2 / 3, atol=ATOL)


@pytest.mark.edge
def test_error_from_sums_of_several_nodes(student):
    counts, totals, squares = np.array([1, 2, 4]), np.array([3, 4, 2]), np.array([9, 10, 2])
    expected = np.array([0.0, 1.0, 0.25])
    student.error_from_sums.given(counts, totals, squares).returns(expected, atol=ATOL)


def test_cut_errors_are_the_split_errors(student):
    student.cut_errors.given(IN_ORDER).returns(CUT_ERRORS, atol=ATOL)
    student.cut_errors.given(np.array([4.0, 0.0, 2.0])).returns(np.array([2, 8]) / 3, atol=ATOL)


@pytest.mark.edge
def test_cut_errors_far_from_zero(student):
    student.cut_errors.given(1e9 + IN_ORDER).returns(CUT_ERRORS, rtol=1e-4)


@pytest.mark.edge
def test_cut_errors_of_one_or_two_rows(student):
    student.cut_errors.given(np.array([5.0])).returns(np.array([]))
    student.cut_errors.given(np.array([5.0, 2.0])).returns(np.array([0.0]), atol=ATOL)


@pytest.mark.edge
def test_cut_errors_of_whole_numbers(student):
    student.cut_errors.given(np.array([1, 0, 3])).returns(np.array([4.5, 0.5]) / 3, atol=ATOL)


def test_best_split_of_the_five_days(student):
    student.best_split.given(X, y).returns((0, 18.0, CUT_ERRORS[1]), atol=ATOL)


def test_best_split_agrees_with_scikit_learn(student):
    for points in (POINTS, POINTS[:, [1, 0, 1]], POINTS[:, [1, 1, 0]]):
        stump = library_regressor(points, TARGETS, max_depth=1).tree_
        error = np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
        expected = stump.feature[0], stump.threshold[0], error
        student.best_split.given(points, TARGETS).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_best_split_of_an_outlier_with_and_without_min_samples_leaf(student):
    line, outlier = column(1.0, 2.0, 3.0, 4.0), np.array([0.0, 0.0, 0.0, 8.0])
    for sign in (1, -1):
        student.best_split.given(sign * line, outlier).returns((0, sign * 3.5, 0.0), atol=ATOL)
        student.best_split.given(sign * line, outlier, min_samples_leaf=2).returns(
            (0, sign * 2.5, 8.0)
        )
    student.best_split.given(line, 2500 * outlier, min_samples_leaf=2).returns((0, 2.5, 5e7))


@pytest.mark.edge
def test_best_split_with_repeated_whole_numbers_and_a_constant_column(student):
    table = np.array([[7, 1], [7, 1], [7, 2], [7, 2]])
    student.best_split.given(table, np.array([0.0, 6.0, 6.0, 6.0])).returns((1, 1.5, 4.5))


@pytest.mark.edge
def test_best_split_that_improves_nothing(student):
    line = column(1.0, 1.0, 2.0, 2.0)
    student.best_split.given(line, np.array([0.0, 2.0, 0.0, 2.0])).returns((0, 1.5, 1.0))
    student.best_split.given(line, np.full(4, 2.0)).returns((0, 1.5, 0.0), atol=ATOL)


@pytest.mark.edge
def test_best_split_when_splits_tie(student):
    student.best_split.given(column(1.0, 2.0, 3.0), np.array([0.0, 3.0, 0.0])).satisfies(
        is_one_of((0, 1.5, 1.5), (0, 2.5, 1.5))
    )


@pytest.mark.edge
def test_best_split_when_none_is_allowed(student):
    student.best_split.given(np.ones((5, 2)), y).returns(None)
    student.best_split.given(X[:1], y[:1]).returns(None)
    student.best_split.given(X, y, min_samples_leaf=3).returns(None)


@pytest.mark.edge
def test_best_split_tries_every_midpoint_of_a_long_column(student):
    line = np.arange(110.0)
    student.best_split.given(column(*line), 1.0 * (line > 107)).returns((0, 107.5, 0.0), atol=ATOL)


def test_build_tree_for_the_five_days(student):
    student.build_tree.given(X, y, max_depth=2).returns(TREE)


def test_build_tree_with_the_default_settings(student):
    student.build_tree.given(POINTS, TARGETS).matches_reference(atol=ATOL)


def test_build_tree_down_to_single_rows(student):
    tree = node(0, 28.0, node(0, 24.0, node(0, 18.0, node(0, 12.0, 0, 1), 5), 20), 80)
    student.build_tree.given(X, np.array([5.0, 0.0, 80.0, 1.0, 20.0]), max_depth=20).returns(tree)


@pytest.mark.edge
def test_build_tree_with_min_samples_leaf_agrees_with_scikit_learn(student):
    for least in (5, 2):
        tree = nested_tree(library_regressor(POINTS, TARGETS, max_depth=3, min_samples_leaf=least))
        student.build_tree.given(POINTS, TARGETS, min_samples_leaf=least).returns(tree, atol=ATOL)


@pytest.mark.edge
def test_build_tree_that_is_a_single_leaf(student):
    student.build_tree.given(X, y, max_depth=0).returns(7.0)
    student.build_tree.given(X[:2], np.array([5.0, 5.0])).returns(5.0)
    student.build_tree.given(np.ones((5, 2)), y).returns(7.0)


@pytest.mark.edge
def test_build_tree_on_whole_numbers_when_the_first_split_improves_nothing(student):
    table, targets = column(1, 1, 2, 2), np.array([0, 3, 1, 2])
    student.build_tree.given(table, targets).returns(node(0, 1.5, 1.5, 1.5))


@pytest.mark.edge
def test_build_tree_parts_targets_that_are_close(student):
    student.build_tree.given(column(1.0, 2.0), np.array([5.0, 5.008])).returns(
        node(0, 1.5, 5.0, 5.008), atol=ATOL
    )


def test_predict_for_the_five_days(student):
    student.predict.given(TREE, X).returns(np.array([8.5, 1.0, 14.0, 3.0, 8.5]))


def test_predict_agrees_with_scikit_learn(student):
    model, new_points = library_regressor(POINTS, TARGETS, max_depth=3), POINTS + 0.01
    expected = model.predict(new_points)
    student.predict.given(nested_tree(model), new_points).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_predict_whole_numbers_at_the_threshold(student):
    tree = node(0, 18.0, node(0, 12.0, 1, 3.5), -8.5)
    student.predict.given(tree, column(12, 18, 28)).returns(np.array([1.0, 3.5, -8.5]))


@pytest.mark.edge
def test_predict_with_a_single_leaf(student):
    student.predict.given(0.0, X[:2]).returns(np.array([0.0, 0.0]))
    student.predict.given(0.5, X[:1]).returns(np.array([0.5]))


@pytest.mark.edge
def test_predict_with_your_own_tree(student):
    student.predict.given(student.build_tree.own_result(X, y), X).returns(y, atol=ATOL)
