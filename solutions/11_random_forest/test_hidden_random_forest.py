import itertools

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import mean_squared_error

from exercises.shared.trees import ATOL, draws_behind, is_fit_to_index, nested_tree, node
from grader.checks import require_numbers
from solutions.shared.trees import (
    distinct_features,
    draw_until,
    features_ranked,
    require_most_frequent,
    squared_error_splitter,
    wavy_rows,
)

# A forest that leaves some row without a score is drawn again.
pytestmark = pytest.mark.filterwarnings("ignore:Some inputs do not have OOB scores")


def least_error_split(X, y, min_samples_leaf=1):
    """A base learner whose choice does not depend on the order of the rows or the columns."""
    X, y = np.asarray(X), np.asarray(y)
    best = squared_error_splitter(X, y, min_samples_leaf).best_splits()
    if np.ptp(y) == 0 or len(best) == 0:
        return None
    column, threshold, _ = min(best, key=lambda split: (split[1], X[:, int(split[0])].min()))
    return int(column), threshold


def balanced_split(X, y):
    """With a third of the rows on each side, trees are full and every draw matters."""
    return least_error_split(X, y, len(y) // 3)


def split_at_the_median(X, y):
    return 0, np.median(X)


def explained_share(y, predicted):
    return 1 - np.mean(np.subtract(y, predicted) ** 2) / np.var(y)


def accuracy(y, probabilities):
    """An even vote counts as 0, as in scikit-learn, however it was rounded."""
    return np.mean(np.greater(probabilities, 0.5 + 1e-9) == y)


def draws_that_pick(rng, subsets, d):
    """For each subset, which is along the last axis, d draws that are smallest there."""
    draws = rng.uniform(0.5, 1, (*subsets.shape[:-1], d))
    np.put_along_axis(draws, subsets, rng.uniform(0, 0.5, subsets.shape), axis=-1)
    return draws


def library_forest(rng, X, y, n_trees, kind=RandomForestRegressor, **settings):
    return kind(n_trees, random_state=rng.integers(2**31), **settings).fit(X, y)


def each_tree(model, X):
    return np.array([tree.predict(X) for tree in model.estimators_])


def scored_forest(rng, kind=RandomForestRegressor):
    """(y, predictions, samples, model), where some tree left out each row."""
    X, y = wavy_rows(rng, 15, 3)
    if kind is RandomForestClassifier:
        y = (y > np.median(y)).astype(int)

    def draw():
        model = library_forest(rng, X, y, 12, kind, oob_score=True)
        return y, each_tree(model, X), np.array(model.estimators_samples_), model

    def is_fair(y, predictions, samples, model):
        is_covered = all((samples != row).all(axis=1).any() for row in range(len(y)))
        # An accuracy in thirds cannot be rounded unseen.
        return is_covered and round(15 * model.oob_score_, 6) % 3 != 0

    return draw_until(draw, is_fair)


def test_bootstrap_rounds_down_and_keeps_repeats(student, rng):
    for n in (12, 50):
        rows = rng.integers(0, n, n)
        student.bootstrap.given((rows + rng.uniform(0.01, 0.99, n)) / n).returns(rows)


def test_bootstrap_gives_integers(student, rng):
    student.bootstrap.given(rng.random(5)).satisfies(is_fit_to_index)


@pytest.mark.edge
def test_bootstrap_reaches_the_first_and_last_rows(student):
    student.bootstrap.given(np.array([0.999999, 0.0, 0.999999])).returns(np.array([2, 0, 2]))
    student.bootstrap.given(np.array([0.8])).returns(np.array([0]))


def test_feature_subset_has_the_smallest_draws(student, rng):
    for size, d in [(2, 7), (4, 12), (5, 20)]:
        subset = rng.choice(d, size, replace=False)
        draws = draws_that_pick(rng, subset, d)
        student.feature_subset.given(draws, size).returns(subset, up_to=sorted)


@pytest.mark.edge
def test_feature_subset_of_one_feature_or_all(student, rng):
    draws = rng.random(5)
    student.feature_subset.given(draws, 1).returns([draws.argmin()])
    student.feature_subset.given(draws, 5).returns(np.arange(5), up_to=sorted)


def test_random_split_is_the_best_of_its_subset(student, rng):
    X, y = wavy_rows(rng, 20, 9)
    X = features_ranked(rng, *X.argsort(axis=0).argsort(axis=0).T)
    # The better column of the subset has the larger of its two draws, and then the smaller.
    for subset, draw in zip(np.array([[3, 4], [8, 5], [6, 7]]), (0.5, 0.0, 0.5), strict=True):
        column, threshold = least_error_split(X[:, subset], y)
        draws = draws_that_pick(rng, subset, 9)
        draws[subset[column]] = draw
        student.random_split.given(X, y, draws, 2, least_error_split).returns(
            (subset[column], threshold), atol=ATOL
        )


@pytest.mark.edge
def test_random_split_when_the_subset_has_no_split(student, rng):
    X, y = wavy_rows(rng, 6, 4)
    X[:, 1:3] = 5.0
    draws = draws_that_pick(rng, np.array([1, 2]), 4)
    student.random_split.given(X, y, draws, 2, least_error_split).returns(None)


def test_grow_tree_picks_fresh_features_at_every_split(student, rng):
    draws = draws_that_pick(rng, rng.permutation(14).reshape(7, 2), 14)
    student.grow_tree.given(*wavy_rows(rng, 36, 14), draws, 2, balanced_split).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_grow_tree_stops_where_there_is_no_split(student, rng):
    X = distinct_features(rng, 8, 2)
    draws = draws_that_pick(rng, np.array([[0], [1], [1]]), 2)
    y = 1 * (X[:, 0] > np.median(X[:, 0]))
    student.grow_tree.given(X, y, draws, 1, least_error_split).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_grow_tree_sends_a_row_at_the_threshold_left(student, rng):
    X, y = distinct_features(rng, 5, 1) + 4, rng.permutation(2 ** np.arange(5))
    student.grow_tree.given(X, y, rng.random((1, 1)), 1, split_at_the_median).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_grow_tree_without_draws(student, rng):
    X, y = wavy_rows(rng, 5, 2)
    student.grow_tree.given(X, y, np.empty((0, 2)), 1, least_error_split).returns(
        y.mean(), atol=ATOL
    )


@pytest.mark.edge
def test_grow_tree_parts_two_rows_with_close_targets(student, rng):
    X, y = features_ranked(rng, [1, 0]), rng.uniform(1, 2) + np.array([0, 0.008])
    student.grow_tree.given(X, y, rng.random((1, 1)), 1, split_at_the_median).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_grow_tree_looks_no_further_than_its_subset(student, rng):
    X, y = wavy_rows(rng, 6, 3)
    X[:, 1] = 5.0
    draws = draws_that_pick(rng, np.array([[1]]), 3)
    student.grow_tree.given(X, y, draws, 1, least_error_split).returns(y.mean(), atol=ATOL)


def test_fit_forest_gives_each_tree_its_own_rows_and_features(student, rng):
    feature_draws = draws_that_pick(rng, rng.permutation(18).reshape(3, 3, 2), 18)
    student.fit_forest.given(
        *wavy_rows(rng, 24, 18), rng.random((3, 24)), feature_draws, 2, balanced_split
    ).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_fit_forest_with_every_feature_agrees_with_scikit_learn(student, rng):
    def draw():
        X, y = wavy_rows(rng, 40, 3)
        return X, y, library_forest(rng, X, y, 2, max_depth=2)

    def has_no_ties(X, y, model):
        return not any(
            squared_error_splitter(X[rows], y[rows]).has_ties(nested_tree(tree))
            for tree, rows in zip(model.estimators_, model.estimators_samples_, strict=True)
        )

    X, y, model = draw_until(draw, has_no_ties)
    student.fit_forest.given(
        X, y, draws_behind(model), rng.random((2, 3, 3)), 3, least_error_split
    ).returns([nested_tree(tree) for tree in model.estimators_], atol=ATOL)


@pytest.mark.edge
def test_fit_forest_with_a_row_at_the_threshold_or_no_split(student, rng):
    X, y = distinct_features(rng, 5, 1) + 4, rng.permutation(2 ** np.arange(5))
    each_once, feature_draws = (rng.permutation(5)[None] + 0.5) / 5, rng.random((1, 1, 1))
    student.fit_forest.given(
        X, y, each_once, feature_draws, 1, split_at_the_median
    ).matches_reference(atol=ATOL)
    student.fit_forest.given(X, y, np.zeros((1, 5)), feature_draws, 1, least_error_split).returns(
        [y[0]], atol=ATOL
    )


def test_tree_predictions_has_a_row_for_each_tree(student, rng):
    model = library_forest(rng, *wavy_rows(rng, 30, 4), 3, max_depth=4, max_features=2)
    forest, X = list(map(nested_tree, model.estimators_)), distinct_features(rng, 15, 4) + 2**-11
    student.tree_predictions.given(forest, X).returns(each_tree(model, X), atol=ATOL)


@pytest.mark.edge
def test_tree_predictions_at_the_threshold_and_of_a_single_leaf(student, rng):
    threshold, (low, high) = rng.integers(-5, 5), rng.uniform(0.1, 0.9, 2)
    forest, X = [0.0, node(0, threshold, low, high)], threshold + np.array([[0], [1], [-1]])
    student.tree_predictions.given(forest, X).returns([[0, 0, 0], [low, high, low]], atol=ATOL)


@pytest.mark.edge
def test_tree_predictions_of_your_own_forest(student, rng):
    X, y = distinct_features(rng, 5, 1) + 4, rng.normal(size=5)
    row_draws, left = (np.arange(5)[None] + 0.5) / 5, X[:, 0] <= np.median(X)
    forest = student.fit_forest.own_result(
        X, y, row_draws, rng.random((1, 1, 1)), 1, split_at_the_median
    )
    expected = np.where(left, y[left].mean(), y[~left].mean())
    student.tree_predictions.given(forest, X - 2**-11).returns([expected], atol=ATOL)


def test_average_is_the_mean_over_the_trees(student, rng):
    X, y = wavy_rows(rng, 12, 2)
    model = library_forest(rng, X, y, 5)
    student.average.given(each_tree(model, X)).returns(model.predict(X), atol=ATOL)


@pytest.mark.edge
def test_average_of_one_tree_or_of_whole_numbers(student, rng):
    for shape in [(1, 4), (7, 7)]:
        student.average.given(
            7 * rng.integers(-3, 0, shape) + np.eye(*shape, dtype=int)
        ).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_average_of_your_own_tree_predictions(student, rng):
    low, high, leaf = rng.normal(size=3)
    predictions = student.tree_predictions.own_result([node(0, 0.5, low, high), leaf], np.eye(3))
    student.average.given(predictions).returns((np.array([high, low, low]) + leaf) / 2, atol=ATOL)


def test_vote_gives_the_most_frequent_label(student, rng):
    # Each row of the data ranks four labels differently. They get 3, 2, 1 and 1 votes.
    rankings = rng.permutation(list(itertools.permutations(2 * rng.permutation(9)[:4] + 5)))
    labels = rng.permuted(rankings[:, [0, 0, 0, 1, 1, 2, 3]], axis=1).T
    student.vote.given(labels).returns(rankings[:, 0])


@pytest.mark.edge
def test_vote_with_ties_and_negative_labels(student, rng):
    def has_a_winner_for_each_row(winners, labels):
        for winner, votes in zip(require_numbers(winners, (8,)), labels.T, strict=True):
            require_most_frequent(winner, votes)

    labels = np.array([rng.choice(5, 3, replace=False)[[0, 1, 2, 1, 2]] for _ in range(8)]).T
    student.vote.given(labels - 3).satisfies(has_a_winner_for_each_row)


def test_out_of_bag_predictions_ask_the_trees_that_left_a_row_out(student, rng):
    _, predictions, samples, model = scored_forest(rng)
    student.out_of_bag_predictions.given(predictions, samples).returns(
        model.oob_prediction_, atol=ATOL
    )


@pytest.mark.edge
def test_out_of_bag_predictions_of_rows_that_every_tree_saw(student, rng):
    for n_trees in (1, 3):
        samples = rng.integers(0, 5, (n_trees, 7))
        samples[:, 0] = 2
        predictions = rng.integers(1, 9, (n_trees, 7))
        predictions[:, -1] = np.array([0, -3, 1])[:n_trees]  # Its mean is no whole number.
        student.out_of_bag_predictions.given(predictions, samples).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_out_of_bag_predictions_from_your_own_tree_predictions(student, rng):
    low, high, leaf = rng.normal(size=3)
    predictions = student.tree_predictions.own_result([node(0, 0.5, low, high), leaf], np.eye(3))
    student.out_of_bag_predictions.given(predictions, np.array([[1, 1, 1], [0, 0, 0]])).returns(
        [high, leaf, (low + leaf) / 2], atol=ATOL
    )


def test_out_of_bag_score_is_by_the_given_measure(student, rng):
    *arguments, model = scored_forest(rng)
    student.out_of_bag_score.given(*arguments, explained_share).returns(model.oob_score_, atol=ATOL)
    *arguments, model = scored_forest(rng, RandomForestClassifier)
    student.out_of_bag_score.given(*arguments, accuracy).returns(model.oob_score_, atol=ATOL)


@pytest.mark.edge
def test_out_of_bag_score_leaves_out_rows_that_every_tree_saw(student, rng):
    samples = rng.integers(0, 4, (3, 9))
    samples[:, 0] = 2
    predictions = rng.normal(size=(3, 9))
    predictions[:, -2:] = -1.0, 0.0  # Real predictions, which are not to be left out.
    student.out_of_bag_score.given(
        rng.normal(size=9), predictions, samples, explained_share
    ).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_out_of_bag_score_of_one_remaining_row(student, rng):
    y, predictions = rng.normal(size=2), rng.normal(9, 1, (1, 2))
    student.out_of_bag_score.given(
        y, predictions, np.array([[1, 1]]), lambda y, p: y[0] - p[0]
    ).returns(y[0] - predictions[0, 0], atol=ATOL)


def test_permutation_importance_of_several_trees(student, rng):
    X, y = wavy_rows(rng, 60, 3)
    model = library_forest(rng, X[:40], y[:40], 4, max_depth=4, max_features=2)
    X, y = X[40:] + 2**-11, y[40:]
    permutations = np.array([rng.permutation(20) for _ in range(2)])
    errors = [
        [mean_squared_error(y, model.predict(np.where(is_j, X[p], X))) for p in permutations]
        for is_j in np.eye(3, dtype=bool)
    ]
    student.permutation_importance.given(
        list(map(nested_tree, model.estimators_)), X, y, permutations
    ).returns(np.mean(errors, axis=1) - mean_squared_error(y, model.predict(X)), atol=ATOL)


@pytest.mark.edge
def test_permutation_importance_of_a_harmful_and_an_unused_feature(student, rng):
    X, height = np.array([[5, 1], [7, 2], [6, 3], [8, 4]]), rng.uniform(1, 2)
    y = np.array([height, height, 0, 0])
    student.permutation_importance.given(
        [node(1, 2.5, 0.0, height)], X, y, np.array([[2, 3, 1, 0]])
    ).returns(np.array([0, -(height**2)]), atol=ATOL)


@pytest.mark.edge
def test_permutation_importance_at_the_threshold_and_with_a_single_leaf(student, rng):
    X, forest = (
        np.array([[1.0], [2.0], [3.0]]),
        [node(0, 2.0, 0.0, rng.uniform(1, 2)), rng.uniform(1, 2)],
    )
    student.permutation_importance.given(
        forest, X, np.array([0.0, 1.0, 5.0]), np.array([[0, 2, 1]])
    ).matches_reference(atol=ATOL)
