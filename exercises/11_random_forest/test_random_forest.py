"""The checks that you can run yourself: `pytest exercises/11_random_forest`.

Grading makes the same checks on other data. Those marked `edge` cost only part of a task's points.
`node(feature, threshold, left, right)` is short for the dict with those four keys.
"""

import numpy as np
import pytest

from exercises.shared.trees import (
    ATOL,
    draws_behind,
    is_fit_to_index,
    is_one_of,
    library_split,
    nested_tree,
    node,
)

X = np.array([[1.0, 40.0, 100.0], [2.0, 10.0, 200.0], [3.0, 30.0, 400.0], [4.0, 20.0, 300.0]])
y = np.array([1.0, 2.0, 4.0, 8.0])

# Draws that put feature 0, 1 or 2 first.
PICK_0, PICK_1, PICK_2 = np.array([[0.1, 0.5, 0.9], [0.9, 0.1, 0.5], [0.5, 0.9, 0.1]])
TREE = node(0, 2.5, node(1, 25.0, 2.0, 1.0), node(2, 350.0, 8.0, 4.0))

# The lesson's forest: three samples of the four rows, and what each tree says for each row.
SAMPLES = np.array([[0, 0, 1, 3], [2, 3, 3, 1], [3, 0, 0, 3]])
PREDICTIONS = np.array([[1.0, 2.0, 2.0, 8.0], [2.0, 2.0, 4.0, 8.0], [1.0, 1.0, 8.0, 8.0]])

# Four more samples, which leave every row out at least once.
COVERING = np.array([[0, 0, 1, 1], [2, 3, 3, 1], [3, 0, 0, 3], [1, 1, 1, 1]])
OPINIONS = np.array([[1, 2, 2, 7], [3, 2, 4, 8], [1, 1, 8, 8], [2, 2, 3, 4]]) / 7


def halve_the_widest(X, y):
    """Stands in for `best_split`. It is not clever, but you can follow it on paper."""
    widths = np.ptp(X, axis=0)
    if np.ptp(y) == 0 or widths.max() == 0:
        return None
    return widths.argmax(), np.min(X, axis=0)[widths.argmax()] + widths.max() / 2


def mean_shortfall(y, predicted):
    return np.mean(np.subtract(y, predicted))


def test_bootstrap_rounds_down_and_keeps_repeats(student):
    student.bootstrap.given(np.array([0.7, 0.99, 0.8, 0.3])).returns(np.array([2, 3, 3, 1]))


def test_bootstrap_gives_integers(student):
    student.bootstrap.given(np.array([0.1, 0.6])).satisfies(is_fit_to_index)


@pytest.mark.edge
def test_bootstrap_reaches_the_first_and_last_rows(student):
    student.bootstrap.given(np.array([0.0, 0.999999])).returns(np.array([0, 1]))
    student.bootstrap.given(np.array([0.6])).returns(np.array([0]))


def test_feature_subset_has_the_smallest_draws(student):
    draws = np.array([0.7, 0.4, 0.9, 0.8, 0.2, 0.6])
    student.feature_subset.given(draws, 2).returns(np.array([1, 4]), up_to=sorted)
    student.feature_subset.given(draws, 4).returns(np.array([0, 1, 4, 5]), up_to=sorted)


@pytest.mark.edge
def test_feature_subset_of_one_feature_or_all(student):
    student.feature_subset.given(PICK_1, 1).returns(np.array([1]))
    student.feature_subset.given(PICK_1, 3).returns(np.array([0, 1, 2]), up_to=sorted)


def test_random_split_is_the_best_of_its_subset(student):
    student.random_split.given(X, y, PICK_0, 2, halve_the_widest).returns((1, 25.0))
    student.random_split.given(X, y, PICK_2, 1, halve_the_widest).returns((2, 250.0))
    student.random_split.given(X / 3, y, PICK_0, 1, halve_the_widest).returns((0, 5 / 6), atol=ATOL)


@pytest.mark.edge
def test_random_split_when_the_subset_has_no_split(student):
    table = np.array([[1.0, 5.0, 3.0], [2.0, 5.0, 4.0]])
    student.random_split.given(table, y[:2], PICK_1, 1, halve_the_widest).returns(None)


def test_grow_tree_picks_fresh_features_at_every_split(student):
    draws = np.array([PICK_0, PICK_1, PICK_2])
    student.grow_tree.given(X, y, draws, 1, halve_the_widest).returns(TREE)
    draws = np.array([PICK_0, PICK_1, PICK_0, PICK_0, PICK_2, PICK_0, PICK_0])
    student.grow_tree.given(X, y, draws, 1, halve_the_widest).returns(TREE)


def test_grow_tree_has_means_as_leaves(student):
    table, draws = np.array([[1.0], [2.0], [3.0], [9.0]]), np.array([[0.5]])
    tree = node(0, 5.0, 7 / 3, 8.0)
    student.grow_tree.given(table, y, draws, 1, halve_the_widest).returns(tree, atol=ATOL)


@pytest.mark.edge
def test_grow_tree_stops_where_there_is_no_split(student):
    targets, draws = np.array([0, 0, 1, 1]), np.array([PICK_0, PICK_1, PICK_2])
    student.grow_tree.given(X, targets, draws, 1, halve_the_widest).returns(node(0, 2.5, 0, 1))


@pytest.mark.edge
def test_grow_tree_sends_a_row_at_the_threshold_left(student):
    draws, tree = np.array([PICK_0]), node(0, 2.0, 1.5, 4.0)
    student.grow_tree.given(X[:3], y[:3], draws, 1, halve_the_widest).returns(tree)


@pytest.mark.edge
def test_grow_tree_without_draws(student):
    student.grow_tree.given(X, y, np.empty((0, 3)), 1, halve_the_widest).returns(3.75)


@pytest.mark.edge
def test_grow_tree_parts_two_rows_with_close_targets(student):
    targets, tree = np.array([5.0, 5.008]), node(0, 1.5, 5.0, 5.008)
    student.grow_tree.given(X[:2], targets, np.array([PICK_0]), 1, halve_the_widest).returns(
        tree, atol=ATOL
    )


@pytest.mark.edge
def test_grow_tree_looks_no_further_than_its_subset(student):
    table = np.array([[1.0, 5.0, 3.0], [2.0, 5.0, 4.0]])
    student.grow_tree.given(table, y[:2], np.array([PICK_1]), 1, halve_the_widest).returns(1.5)


def test_fit_forest_gives_each_tree_its_own_rows_and_features(student):
    row_draws = np.array([[0.1, 0.2, 0.3, 0.8], [0.7, 0.9, 0.8, 0.3]])  # The first two SAMPLES.
    feature_draws = np.array([[PICK_0], [PICK_1]])
    student.fit_forest.given(X, y, row_draws, feature_draws, 1, halve_the_widest).returns(
        [node(0, 2.5, 4 / 3, 8.0), node(1, 20.0, 6.0, 4.0)], atol=ATOL
    )


@pytest.mark.edge
def test_fit_forest_with_every_feature_agrees_with_scikit_learn(student):
    from sklearn.datasets import load_diabetes
    from sklearn.ensemble import RandomForestRegressor

    patients, progress = load_diabetes(return_X_y=True, scaled=False)
    patients = patients[:, :4]  # Age, sex, BMI and blood pressure.

    # scikit-learn tells us its samples but not its subsets, so let every split see every feature.
    model = RandomForestRegressor(3, max_depth=2, max_features=4, random_state=0)
    row_draws = draws_behind(model.fit(patients, progress))
    feature_draws = np.random.default_rng(0).random((3, 3, 4))
    student.fit_forest.given(
        patients, progress, row_draws, feature_draws, 4, library_split
    ).returns([nested_tree(tree) for tree in model.estimators_], atol=ATOL)


@pytest.mark.edge
def test_fit_forest_with_a_row_at_the_threshold_or_no_split(student):
    row_draws, feature_draws = (
        np.array([[0.1, 0.5, 0.9], [0.9, 0.9, 0.9]]),
        np.array([[PICK_0]] * 2),
    )
    student.fit_forest.given(X[:3], y[:3], row_draws, feature_draws, 1, halve_the_widest).returns(
        [node(0, 2.0, 1.5, 4.0), 4.0]
    )


def test_tree_predictions_has_a_row_for_each_tree(student):
    forest, expected = [TREE, node(1, 15.0, 1 / 3, 0.5)], np.array([y, [0.5, 1 / 3, 0.5, 0.5]])
    student.tree_predictions.given(forest, X).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_tree_predictions_at_the_threshold_and_of_a_single_leaf(student):
    forest, table = [0.0, node(0, 2, 0.5, 1.5)], np.array([[2], [3]])
    student.tree_predictions.given(forest, table).returns(np.array([[0.0, 0.0], [0.5, 1.5]]))


@pytest.mark.edge
def test_tree_predictions_of_your_own_forest(student):
    row_draws, feature_draws = np.array([[0.1, 0.3, 0.6, 0.9]]), np.array([[PICK_0]])
    forest = student.fit_forest.own_result(X, y, row_draws, feature_draws, 1, halve_the_widest)
    student.tree_predictions.given(forest, X).returns(np.array([[1.5, 1.5, 6.0, 6.0]]))


def test_average_is_the_mean_over_the_trees(student):
    student.average.given(PREDICTIONS).returns(np.array([4, 5, 14, 24]) / 3, atol=ATOL)


@pytest.mark.edge
def test_average_of_one_tree_or_of_whole_numbers(student):
    student.average.given(np.array([[3, -1]])).returns(np.array([3.0, -1.0]))
    student.average.given(np.array([[3, 1], [4, 1]])).returns(np.array([3.5, 1.0]))


@pytest.mark.edge
def test_average_of_your_own_tree_predictions(student):
    predictions = student.tree_predictions.own_result([TREE, 2.0], X)
    student.average.given(predictions).returns(np.array([1.5, 2.0, 3.0, 5.0]))


def test_vote_gives_the_most_frequent_label(student):
    labels = np.array([[2, 2, 5], [7, 9, 5], [7, 9, 5], [9, 5, 2], [14, 14, 9]])
    student.vote.given(labels).returns(np.array([7, 9, 5]))


@pytest.mark.edge
def test_vote_with_ties_and_negative_labels(student):
    student.vote.given(np.array([[-1, 3], [4, 3]])).satisfies(is_one_of([-1, 3], [4, 3]))


def test_out_of_bag_predictions_ask_the_trees_that_left_a_row_out(student):
    expected = np.array([(3 + 2) / 2, 1, (2 + 8 + 3) / 3, (7 + 4) / 2]) / 7
    student.out_of_bag_predictions.given(OPINIONS, COVERING).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_out_of_bag_predictions_of_rows_that_every_tree_saw(student):
    expected = np.array([2.0, 1.0, 5.0, np.nan])
    student.out_of_bag_predictions.given(PREDICTIONS.astype(int), SAMPLES).returns(expected)
    expected = np.array([np.nan, 0.0, -2.0])
    student.out_of_bag_predictions.given(
        np.array([[1, 0, -2]]), np.zeros((1, 3), dtype=int)
    ).returns(expected)


@pytest.mark.edge
def test_out_of_bag_predictions_from_your_own_tree_predictions(student):
    predictions = student.tree_predictions.own_result([TREE, 2.0, 3.0, 5.0], X)
    student.out_of_bag_predictions.given(predictions, COVERING).returns([3.5, 3.0, 4.0, 6.5])


def test_out_of_bag_score_is_by_the_given_measure(student):
    student.out_of_bag_score.given(y, OPINIONS, COVERING, mean_shortfall).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_out_of_bag_score_leaves_out_rows_that_every_tree_saw(student):
    # The out-of-bag predictions are 0, -1, 3 and NaN.
    student.out_of_bag_score.given(y, PREDICTIONS - 2, SAMPLES, mean_shortfall).returns(
        (1 + 3 + 1) / 3, atol=ATOL
    )


@pytest.mark.edge
def test_out_of_bag_score_of_one_remaining_row(student):
    student.out_of_bag_score.given(
        y[:2], np.array([[3.0, 7.0]]), np.array([[0, 0]]), mean_shortfall
    ).returns(-5.0)


def test_permutation_importance_of_a_used_and_two_unused_features(student):
    # The stump says 1, 1, 6, 6: an error of 9/4. The two shuffles give 99/4 and 29/4.
    permutations = np.array([[3, 2, 1, 0], [1, 2, 0, 3]])
    student.permutation_importance.given([node(0, 2.5, 1.0, 6.0)], X, y, permutations).returns(
        np.array([(99 / 4 + 29 / 4) / 2 - 9 / 4, 0.0, 0.0]), atol=ATOL
    )


def test_permutation_importance_of_several_trees(student):
    forest = [TREE, node(2, 150.0, 0.0, 5.0), 3.0]
    permutations = np.array([[1, 2, 3, 0], [2, 0, 1, 3]])
    student.permutation_importance.given(forest, X, y, permutations).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_permutation_importance_of_a_harmful_and_an_unused_feature(student):
    table, targets, swap = np.array([[1, 5], [3, 6]]), np.array([2.0, 0.0]), np.array([[1, 0]])
    student.permutation_importance.given([node(0, 2.0, 0.0, 2.0)], table, targets, swap).returns(
        np.array([-4.0, 0.0]), atol=ATOL
    )


@pytest.mark.edge
def test_permutation_importance_at_the_threshold_and_with_a_single_leaf(student):
    forest, swap = [node(0, 2.0, 0.0, 4.0), 2.0], np.array([[0, 2, 1, 3]])
    student.permutation_importance.given(forest, X, y, swap).returns([2.0, 0.0, 0.0], atol=ATOL)
