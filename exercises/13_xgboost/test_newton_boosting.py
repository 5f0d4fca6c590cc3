"""The checks that you can run yourself: `pytest exercises/13_xgboost`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.boosting import (
    CLOSE,
    ends_with_scores,
    has_a_tree_for_each_round,
    histogram_booster_scores,
    is_one_of,
)
from exercises.shared.tolerances import ROUGHLY

# The lesson's four deliveries. While every score is 0, g is -y and h is 1.
X = np.array([[1.0], [2.0], [3.0], [4.0]])
y = np.array([-2.0, 0.0, 4.0, 6.0])
g, h = -y, np.ones(4)


def leaf(weight):
    return {"weight": weight}


def node(weight, threshold, gain, left, right, feature=0):
    split = {"feature": feature, "threshold": threshold, "gain": gain}
    return {"weight": weight, **split, "left": left, "right": right}


NEAR = node(-2 / 3, 1.5, 2 / 3, leaf(-1.0), leaf(0.0))
TREE = node(1.6, 2.5, 328 / 15, NEAR, leaf(10 / 3))
STUMP = node(1.6, 2.5, 328 / 15, leaf(-2 / 3), leaf(10 / 3))


def test_leaf_weight_of_either_sign(student):
    student.leaf_weight.given(12.0, 4.0, 2.0).returns(-2.0, **CLOSE)
    student.leaf_weight.given(-3.0, 4.0, 5.0).returns(1 / 3, **CLOSE)


@pytest.mark.edge
def test_leaf_weight_without_a_penalty(student):
    student.leaf_weight.given(-12.0, 4, 0).returns(3.0, **CLOSE)


@pytest.mark.edge
def test_leaf_weight_of_a_small_hessian(student):
    student.leaf_weight.given(-1.0, 0.00005, 0.0).returns(20_000, **ROUGHLY)


def test_gradients_of_the_squared_loss(student):
    scores = np.array([1.0, 1.0, 1.0, 2.0])
    student.gradients.given(y, scores, "squared").returns(([3, 1, -3, -4], h), **CLOSE)


def test_gradients_of_the_logistic_loss(student):
    scores = np.log([2, 3, 1 / 9])  # The probabilities are 2/3, 3/4 and 1/10.
    student.gradients.given(np.array([1, 0, 1]), scores, "logistic").returns(
        ([-1 / 3, 0.75, -0.9], [2 / 9, 0.1875, 0.09]), **CLOSE
    )


@pytest.mark.edge
def test_gradients_of_large_scores(student):
    student.gradients.given(np.array([0]), np.log([19_999]), "logistic").returns(
        ([0.99995], [0.00005]), **CLOSE
    )
    student.gradients.given(1e4 * y, np.zeros(4), "squared").returns((1e4 * g, h), **CLOSE)


def test_split_gain_with_a_penalty(student):
    student.split_gain.given(2.0, 1.0, -10.0, 3.0, 1.0).returns(2 + 25 - 12.8, **CLOSE)
    student.split_gain.given(1.0, 1.0, -1.0, 1.0, 5.0).returns(1 / 6 + 1 / 6 - 0, **CLOSE)


@pytest.mark.edge
def test_split_gain_without_a_penalty(student):
    student.split_gain.given(2.0, 2, -10.0, 2, 0).returns(2 + 50 - 16, **CLOSE)


@pytest.mark.edge
def test_split_gain_is_negative_for_two_sides_alike(student):
    student.split_gain.given(3.0, 1.0, 3.0, 1.0, 2.0).returns(3 + 3 - 9, **CLOSE)


@pytest.mark.edge
def test_split_gain_with_a_small_hessian_on_one_side(student):
    student.split_gain.given(1.0, 0.00005, -1.0, 1.0, 0.0).returns(20_001, **ROUGHLY)


def test_best_split_of_the_four_deliveries(student):
    student.best_split.given(X, g, h, 1.0, 0.0).returns((0, 2.5, 328 / 15), **CLOSE)


def test_best_split_among_several_features(student):
    two = np.array([[1.0, 9.0], [3.0, 7.0], [2.0, 1.0], [4.0, 3.0]])
    student.best_split.given(two, g, 2 * h, 1.0, 0.0).returns((1, 5.0, 616 / 45), **CLOSE)
    student.best_split.given(two[:, ::-1] / 15, g, h, 1.0, 0.0).returns(
        (0, 1 / 3, 328 / 15), **CLOSE
    )


@pytest.mark.edge
def test_best_split_never_parts_equal_values(student):
    repeats = np.array([[1], [2], [2], [2]])
    student.best_split.given(repeats, g, h, 1.0, 0.0).returns((0, 1.5, 14.2), **CLOSE)


@pytest.mark.edge
def test_best_split_gives_each_side_at_least_min_child_weight(student):
    # The outlier would rather be alone, but it takes two rows for h to add up to 1.
    outlier = np.array([6.0, 0.0, 0.0, 0.0])
    student.best_split.given(X, outlier, h / 2, 0.0, 1.0).returns((0, 2.5, 18.0), **CLOSE)
    student.best_split.given(-X, outlier, h / 2, 0.0, 1.0).returns((0, -2.5, 18.0), **CLOSE)


@pytest.mark.edge
def test_best_split_can_cut_off_one_row_for_a_small_gain(student):
    small = np.array([0.003, 0.0, 0.0])
    student.best_split.given(X[:3], small, h[:3], 0.0, 1.0).returns((0, 1.5, 6e-6), **CLOSE)
    student.best_split.given(-X[:3], small, h[:3], 0.0, 1.0).returns((0, -1.5, 6e-6), **CLOSE)


@pytest.mark.edge
def test_best_split_takes_either_side_of_a_tie(student):
    student.best_split.given(np.hstack([X, X]), g, h, 0.0, 0.0).satisfies(
        is_one_of((0, 2.5, 36), (1, 2.5, 36))
    )


@pytest.mark.edge
def test_best_split_is_none_when_nothing_is_allowed_or_gained(student):
    student.best_split.given(np.ones((4, 1)), g, h, 1.0, 0.0).returns(None)
    student.best_split.given(X[:1], g[:1], h[:1], 1.0, 0.0).returns(None)
    student.best_split.given(X, np.full(4, 2.0), h, 1.0, 0.0).returns(None)
    student.best_split.given(X, g / 100_000, h, 0.0, 0.0).returns(None)  # Below MIN_GAIN.
    student.best_split.given(X, g, h, 1.0, 3.0).returns(None)


@pytest.mark.edge
def test_best_split_tries_every_midpoint_of_a_long_column(student):
    line = np.arange(110.0)
    student.best_split.given(line[:, None], 1.0 * (line > 107), np.ones(110), 0.0, 1.0).returns(
        (0, 107.5, 2 - 4 / 110), **CLOSE
    )


def test_grow_tree_of_the_four_deliveries(student):
    student.grow_tree.given(X, g, h, 1, 1.0, 0.0).returns(STUMP, **CLOSE)


def test_grow_tree_stops_at_max_depth(student):
    rows = np.arange(8.0)[:, None]
    gradients = np.array([81.0, -27.0, 9.0, -3.0, 1.0, 2.0, -2.0, -1.0])
    student.grow_tree.given(rows, gradients, np.full(8, 2.0), 3, 0.5, 0.0).matches_reference(
        **CLOSE
    )


def test_grow_tree_parts_the_rows_by_the_feature_that_won(student):
    two = np.array([[1.0, 1.0], [3.0, 2.0], [2.0, 3.0], [4.0, 4.0]])
    student.grow_tree.given(two, g, h, 1, 1.0, 1.0).returns({**STUMP, "feature": 1}, **CLOSE)


@pytest.mark.edge
def test_grow_tree_stops_where_no_split_is_allowed(student):
    student.grow_tree.given(X, g, h, 5, 1.0, 2.0).returns(STUMP, **CLOSE)


@pytest.mark.edge
def test_grow_tree_of_depth_zero_or_of_very_few_rows(student):
    student.grow_tree.given(X, g, h, 0, 1.0, 1.0).returns(leaf(1.6), **CLOSE)
    student.grow_tree.given(X, g, h, 5, 1.0, 1.0).returns(TREE, **CLOSE)
    student.grow_tree.given(X[:1], g[:1], h[:1], 5, 1.0, 1.0).returns(leaf(-1.0), **CLOSE)


@pytest.mark.edge
def test_grow_tree_splits_for_a_small_gain(student):
    tree = node(0.0, 1.5, 8e-6, leaf(0.002), leaf(-0.002))
    student.grow_tree.given(X[:2], np.array([-0.002, 0.002]), h[:2], 1, 0.0, 1.0).returns(
        tree, **CLOSE
    )


@pytest.mark.edge
def test_grow_tree_takes_no_gain_below_min_gain(student):
    student.grow_tree.given(X[:2], np.array([-3e-4, 3e-4]), h[:2], 1, 0.0, 1.0).returns(
        leaf(0.0), **CLOSE
    )


def test_prune_removes_weak_splits_and_keeps_strong_ones(student):
    student.prune.given(TREE, 1.0).returns(STUMP, **CLOSE)
    weak = node(3.0, 3.5, 0.25, leaf(2.0), leaf(5.0))
    tree = {**TREE, "right": weak}
    student.prune.given(tree, 0.5).returns({**TREE, "right": leaf(3.0)}, **CLOSE)


@pytest.mark.edge
def test_prune_keeps_a_weak_split_above_a_strong_one(student):
    for children in [(STUMP, STUMP), (STUMP, leaf(2.0)), (leaf(2.0), STUMP)]:
        tree = node(0.0, 3.5, 0.5, *children, feature=1)
        student.prune.given(tree, 1.0).returns(tree, **CLOSE)


@pytest.mark.edge
def test_prune_works_its_way_up_to_the_root(student):
    student.prune.given(TREE, 50.0).returns(leaf(1.6), **CLOSE)
    student.prune.given(leaf(1.6), 50.0).returns(leaf(1.6), **CLOSE)


@pytest.mark.edge
def test_prune_keeps_a_gain_equal_to_gamma(student):
    tree = node(0.0, 1.5, 4.0, leaf(-1.0), leaf(1.0))
    student.prune.given(tree, 4.0).returns(tree, **CLOSE)


@pytest.mark.edge
def test_prune_takes_your_own_tree(student):
    tree = student.grow_tree.own_result(X, g, h, 2, 1.0, 1.0)
    student.prune.given(tree, 1.0).returns(STUMP, **CLOSE)


def test_predict_with_one_tree(student):
    student.predict.given([TREE], X, 1.0).returns([-1, 0, 10 / 3, 10 / 3], **CLOSE)


def test_predict_adds_up_trees_of_different_shapes(student):
    second = node(0.5, 5.0, 1.0, leaf(-2.0), leaf(4.0), feature=1)
    rows = np.array([[1.0, 9.0], [2.0, 0.0], [3.0, 0.0]])
    student.predict.given([TREE, second], rows, 0.5).returns([1.5, -1, 2 / 3], **CLOSE)


@pytest.mark.edge
def test_predict_sends_whole_numbers_on_the_threshold_right(student):
    tree = node(0.0, 2.0, 1.0, leaf(-1.0), leaf(3.0))
    student.predict.given([tree], np.array([[1], [2]]), 0.5).returns([-0.5, 1.5], **CLOSE)


@pytest.mark.edge
def test_predict_with_a_lone_leaf_or_no_tree(student):
    student.predict.given([leaf(3.0)], X[:2], 0.5).returns([1.5, 1.5], **CLOSE)
    student.predict.given([], X[:2], 0.5).returns([0, 0], **CLOSE)


@pytest.mark.edge
def test_predict_takes_your_own_trees(student):
    tree = student.prune.own_result(student.grow_tree.own_result(X, g, h, 2, 1.0, 1.0), 1.0)
    student.predict.given([tree], X, 0.3).returns([-0.2, -0.2, 1, 1], **CLOSE)


def test_fit_one_round(student):
    student.fit.given(X, y, n_rounds=1).returns(([TREE], [-0.3, 0, 1, 1]), **CLOSE)


def test_fit_with_the_squared_loss(student):
    settings = {"n_rounds": 3, "learning_rate": 0.5, "max_depth": 1, "l2": 2.0}
    student.fit.given(X, y, **settings).matches_reference(**CLOSE)


def test_fit_keeps_to_min_child_weight(student):
    student.fit.given(X, y, n_rounds=1, min_child_weight=2.0).returns(
        ([STUMP], [-0.2, -0.2, 1, 1]), **CLOSE
    )


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student):
    labels, settings = np.array([0, 1, 1, 1]), {"n_rounds": 2, "min_child_weight": 0.0}
    student.fit.given(X, labels, "logistic", **settings).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_prunes_each_tree_before_it_is_used(student):
    student.fit.given(X, y, n_rounds=1, gamma=1.0).returns(([STUMP], [-0.2, -0.2, 1, 1]), **CLOSE)


@pytest.mark.edge
def test_fit_on_whole_numbers(student):
    student.fit.given(X.astype(int), y.astype(int), n_rounds=2).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student):
    student.fit.given(X, np.zeros(4), n_rounds=7).satisfies(has_a_tree_for_each_round)


@pytest.mark.edge
def test_fit_weighs_a_child_by_h_and_not_by_its_rows(student):
    labels = np.array([0, 1, 1, 1])  # Each h is 1/4, so no split is allowed.
    student.fit.given(X, labels, "logistic", n_rounds=1).returns(([leaf(0.5)], [0.15] * 4), **CLOSE)


@pytest.mark.edge
def test_fit_keeps_a_weak_split_above_a_strong_one(student):
    corners, targets = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([5.0, -4.0, -6.0, 4.0])
    student.fit.given(corners, targets, n_rounds=1, gamma=3.0).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_can_cut_off_the_last_row(student):
    student.fit.given(X, np.array([0.0, 0.0, 0.0, 8.0]), n_rounds=1).matches_reference(**CLOSE)


def test_fit_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes
    from sklearn.ensemble import GradientBoostingRegressor

    patients, progress = load_diabetes(return_X_y=True, scaled=False)
    patients, progress = patients[:80, :4], progress[:80]

    # With no penalties and the squared loss, XGBoost is plain gradient boosting.
    model = GradientBoostingRegressor(
        init="zero", n_estimators=4, learning_rate=0.3, min_samples_leaf=8
    ).fit(patients, progress)
    student.fit.given(patients, progress, n_rounds=4, l2=0.0, min_child_weight=8).satisfies(
        ends_with_scores(model.predict(patients))
    )


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_iris(student):
    from sklearn.datasets import load_iris

    flowers, species = load_iris(return_X_y=True)
    sepals, is_virginica = flowers[50:, :2], species[50:] - 1

    common = {"loss": "logistic", "learning_rate": 0.3, "max_depth": 2}
    scores = histogram_booster_scores(
        sepals, is_virginica, **common, max_iter=4, l2_regularization=2.0, min_samples_leaf=1
    )
    student.fit.given(
        sepals, is_virginica, **common, n_rounds=4, l2=2.0, min_child_weight=0.0
    ).satisfies(ends_with_scores(scores))
