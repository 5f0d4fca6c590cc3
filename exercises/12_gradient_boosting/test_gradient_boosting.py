"""The checks that you can run yourself: `pytest exercises/12_gradient_boosting`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.boosting import CLOSE
from exercises.shared.regions import library_booster, model_of, tree_learner
from exercises.shared.tolerances import ROUGHLY
from grader.checks import require, require_close

LN3 = np.log(3)  # A score of ln 3 stands for a probability of 3/4, which keeps the sums easy.

# The lesson's four taxi rides.
X = np.array([[1.0], [2.0], [3.0], [4.0]])
y = np.array([10.0, 12.0, 18.0, 24.0])


def stump(threshold, left, right):
    regions = np.array([[[-np.inf], [threshold]], [[threshold], [np.inf]]])
    return regions, np.array([left, right])


MODEL = (16.0, [stump(2.5, -5.0, 5.0), stump(3.5, -11 / 6, 5.5)])


def is_the_model(start, trees):
    """A validator for `fit` that names the first round to go wrong."""

    def has_the_same_rounds(result, *arguments, **keywords):
        require(len(result) == 2, "the result should have two parts: the first guess and the trees")
        require_close(result[0], start, "the first guess", **CLOSE)
        found = result[1]
        require(len(found) == len(trees), f"the number of trees is {len(found)}, not {len(trees)}")
        for k, (tree, (regions, values)) in enumerate(zip(found, trees, strict=True), start=1):
            require(len(tree) == 2, f"the tree of round {k} should be a pair (regions, values)")
            require(
                np.shape(tree[0]) == regions.shape and np.allclose(tree[0], regions, **CLOSE),
                f"the regions of round {k} are not those that the learner gives for that "
                "round's residuals",
            )
            require_close(tree[1], values, f"in round {k}, the array of leaf values", **CLOSE)

    return has_the_same_rounds


def test_first_guess_for_the_squared_loss(student):
    student.first_guess.given(y, "squared").returns(16.0, **CLOSE)


def test_first_guess_for_the_logistic_loss(student):
    student.first_guess.given(np.array([0, 1, 0, 0]), "logistic").returns(-LN3, **CLOSE)
    student.first_guess.given(np.array([1, 1, 0]), "logistic").returns(np.log(2), **CLOSE)


@pytest.mark.edge
def test_first_guess_for_the_squared_loss_on_zeros_and_ones(student):
    student.first_guess.given(np.array([1, 0, 1]), "squared").returns(2 / 3, **CLOSE)


@pytest.mark.edge
def test_first_guess_for_a_rare_label(student):
    student.first_guess.given(np.repeat([1, 0], [1, 2000]), "logistic").returns(
        -np.log(2000), rtol=0.01
    )


def test_to_predictions_for_either_loss(student):
    scores = np.log([1 / 3, 1, 2, 9])
    student.to_predictions.given(scores, "squared").returns(scores, **CLOSE)
    student.to_predictions.given(scores, "logistic").returns([0.25, 0.5, 2 / 3, 0.9], **CLOSE)


@pytest.mark.edge
def test_to_predictions_of_large_scores(student):
    scores = np.log([1 / 19_999, 19_999])
    student.to_predictions.given(scores, "logistic").returns([0.00005, 0.99995], **CLOSE)
    student.to_predictions.given(1e4 * y, "squared").returns(1e4 * y, **CLOSE)


def test_residuals_of_the_squared_loss(student):
    student.residuals.given(y, np.full(4, 16.0), "squared").returns([-6, -4, 2, 8], **CLOSE)


def test_residuals_of_the_logistic_loss(student):
    labels, scores = np.array([1, 0, 1]), np.log([3, 3, 1 / 2])
    student.residuals.given(labels, scores, "logistic").returns([0.25, -0.75, 2 / 3], **CLOSE)


@pytest.mark.edge
def test_residuals_that_are_large(student):
    student.residuals.given(1e4 * y, np.full(4, 16e4), "squared").returns(
        [-6e4, -4e4, 2e4, 8e4], **CLOSE
    )


def test_leaf_values_for_the_squared_loss(student):
    leaves, scores = np.array([1, 1, 1, 0]), np.full(4, 14.0)
    student.leaf_values.given(leaves, y, scores, "squared").returns([10, -2 / 3], **CLOSE)


def test_leaf_values_for_the_logistic_loss(student):
    # Leaf 0 has the probabilities 3/4 and 1/2, so its value is (1/4 + 1/2) / (3/16 + 1/4).
    leaves, labels, scores = np.array([0, 1, 0]), np.array([1, 0, 1]), np.array([LN3, LN3, 0.0])
    student.leaf_values.given(leaves, labels, scores, "logistic").returns([12 / 7, -4], **CLOSE)


@pytest.mark.edge
def test_leaf_values_of_one_leaf_or_of_one_row_each(student):
    labels, scores = np.array([1, 0]), np.full(2, LN3)
    for leaves, values in [([0, 0], [-4 / 3]), ([1, 0], [-4, 4 / 3])]:
        student.leaf_values.given(np.array(leaves), labels, scores, "logistic").returns(
            values, **CLOSE
        )


@pytest.mark.edge
def test_leaf_values_after_a_confident_mistake(student):
    student.leaf_values.given(np.array([0]), np.array([0]), np.log([19_999]), "logistic").returns(
        [-20_000], **ROUGHLY
    )


@pytest.mark.edge
def test_leaf_values_of_large_residuals(student):
    student.leaf_values.given(np.array([0, 0, 1, 1]), 1e4 * y, np.full(4, 16e4), "squared").returns(
        [-5e4, 5e4], **CLOSE
    )


def test_add_tree_shrinks_the_tree_but_not_the_scores(student):
    scores, tree = np.array([1.0, 2.0, 3.0, 4.0]), stump(1.5, -10 / 3, 10.0)
    student.add_tree.given(scores, tree, X, 0.2).returns([1 / 3, 4, 5, 6], **CLOSE)


@pytest.mark.edge
def test_add_tree_for_one_row(student):
    student.add_tree.given(y[:1], stump(1.5, -5.0, 10.0), X[:1], 1.0).returns([5], **CLOSE)


def test_fit_with_the_squared_loss(student):
    learner = tree_learner(max_depth=1)
    student.fit.given(X, y, learner, n_rounds=2, learning_rate=0.5).satisfies(is_the_model(*MODEL))
    student.fit.given(X, y, learner, n_rounds=3, learning_rate=0.7).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student):
    labels, learner = np.array([0, 1, 1, 1]), tree_learner(max_depth=1)
    student.fit.given(X, labels, learner, "logistic", n_rounds=1).satisfies(
        is_the_model(LN3, [stump(1.5, -4.0, 4 / 3)])
    )
    rows, labels = np.arange(7.0)[:, None], np.array([0, 0, 1, 0, 1, 1, 1])
    student.fit.given(rows, labels, learner, "logistic", 3, 0.8).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_on_whole_numbers(student):
    fares, learner = np.array([1, 2, 7, 8]), tree_learner(max_depth=1)
    student.fit.given(X, fares, learner, n_rounds=2).satisfies(
        is_the_model(4.5, [stump(2.5, -3.0, 3.0), stump(2.5, -2.7, 2.7)])
    )


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student):
    everywhere = np.array([[[-np.inf], [np.inf]]])
    student.fit.given(X, np.full(4, 5.0), lambda X, r: everywhere, n_rounds=3).satisfies(
        is_the_model(5.0, [(everywhere, [0.0])] * 3)
    )


@pytest.mark.edge
def test_fit_with_large_targets(student):
    student.fit.given(X, 1e4 * y, tree_learner(max_depth=1), n_rounds=2).matches_reference(**CLOSE)


def test_staged_predict_with_the_squared_loss(student):
    model = (1.0, [stump(2.5, -1.0, 5.0), stump(3.5, -1 / 3, 2.0)])
    student.staged_predict.given(model, X[[0, 3]], "squared", 0.5).returns(
        [[1, 1], [0.5, 3.5], [1 / 3, 4.5]], **CLOSE
    )


@pytest.mark.edge
def test_staged_predict_gives_probabilities_for_the_logistic_loss(student):
    model = (LN3, [stump(2.5, -2 * LN3, 2 * LN3)])
    student.staged_predict.given(model, X[1:], "logistic", 0.5).returns(
        [[0.75, 0.75, 0.75], [0.5, 0.9, 0.9]], **CLOSE
    )


@pytest.mark.edge
def test_staged_predict_with_no_trees(student):
    student.staged_predict.given((16.0, []), X[:2], "squared", 0.5).returns([[16, 16]], **CLOSE)


@pytest.mark.edge
def test_staged_predict_takes_your_own_model(student):
    model = student.fit.own_result(X, y, tree_learner(max_depth=1), n_rounds=1, learning_rate=0.5)
    student.staged_predict.given(model, X[[0, 3]], "squared", 0.5).returns(
        [[16, 16], [13.5, 18.5]], **CLOSE
    )


@pytest.mark.edge
def test_staged_predict_of_large_values(student):
    model = (1e5, [stump(2.5, -4e4, 6e4)])
    student.staged_predict.given(model, X[[0, 3]], "squared", 0.5).returns(
        [[1e5, 1e5], [8e4, 13e4]], **CLOSE
    )


def test_best_n_rounds_looks_past_an_early_rise(student):
    stages = y + np.array([[5.0], [2.0], [3.0], [-1.0], [-4.0]])
    student.best_n_rounds.given(stages, y, "squared").returns(3)


def test_best_n_rounds_judges_by_the_loss_that_it_is_given(student):
    labels = np.array([1, 1, 0, 0])
    stages = np.array(
        [
            [0.1, 0.5, 0.5, 0.5],
            [0.99, 0.99, 0.7, 0.7],  # Best on the 1s alone.
            [0.65, 0.65, 0.35, 0.35],
            [0.98, 0.98, 0.02, 0.8],  # The least absolute error.
            [0.9, 0.9, 0.1, 0.72],
            [0.5, 0.5, 0.5, 0.5],
        ]
    )
    student.best_n_rounds.given(stages, labels, "squared").returns(2)
    student.best_n_rounds.given(stages, labels, "logistic").returns(4)


@pytest.mark.edge
def test_best_n_rounds_finds_a_small_late_gain(student):
    errors = np.full(140, 0.003)
    errors[[1, 135]] = 0.002, 0.001
    student.best_n_rounds.given(y + errors[:, None], y, "squared").returns(135)


@pytest.mark.edge
def test_best_n_rounds_can_be_none_or_all(student):
    stages = y + np.array([[2000.0], [3000.0], [4000.0]])
    student.best_n_rounds.given(stages, y, "squared").returns(0)
    student.best_n_rounds.given(stages[::-1], y, "squared").returns(2)


@pytest.mark.edge
def test_best_n_rounds_takes_your_own_stages(student):
    model = (0.0, [stump(2.5, 0.0, 1.0), stump(2.5, 5.0, -5.0)])  # The second tree does harm.
    for loss in ("squared", "logistic"):
        stages = student.staged_predict.own_result(model, X, loss, 1.0)
        student.best_n_rounds.given(stages, np.array([0, 0, 1, 1]), loss).returns(1)


def test_fit_agrees_with_scikit_learn_on_diabetes(student):
    from sklearn.datasets import load_diabetes

    patients, progress = load_diabetes(return_X_y=True)
    trees = {"max_depth": 2, "min_samples_leaf": 20}
    booster = library_booster(patients, progress, "squared", 5, 0.3, **trees)
    student.fit.given(patients, progress, tree_learner(**trees), "squared", 5, 0.3).satisfies(
        is_the_model(*model_of(booster))
    )


@pytest.mark.edge
def test_fit_agrees_with_scikit_learn_on_breast_cancer(student):
    from sklearn.datasets import load_breast_cancer

    tumours, is_benign = load_breast_cancer(return_X_y=True)
    tumours = tumours[:, :5]
    booster = library_booster(tumours, is_benign, "logistic", 5, 0.3, max_depth=1)
    student.fit.given(tumours, is_benign, tree_learner(max_depth=1), "logistic", 5, 0.3).satisfies(
        is_the_model(*model_of(booster))
    )
