from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit

from exercises.shared.boosting import CLOSE
from exercises.shared.regions import library_booster, model_of, stages_of, tree_learner
from exercises.shared.tolerances import ROUGHLY
from exercises.shared.trees import library_regressor, nested_tree
from solutions.shared.boosting import targets
from solutions.shared.trees import distinct_features, draw_until, squared_error_splitter

TREES = {"max_depth": 2, "min_samples_leaf": 6}


def labels(rng, n):
    """A third of them are 1, so that the first guess is not 0."""
    return rng.permutation(n) % 3 // 2


def rows(rng, loss):
    X = distinct_features(rng, 45, 2)
    y = targets(rng, X, "squared")
    y += 4 / 3 - y.mean()  # A first guess in thirds shows any rounding.
    return X, y if loss == "squared" else (y > np.quantile(y, 0.6)).astype(int)


def training_rows(rng, loss, n_rounds, learning_rate):
    """(X, y, scikit-learn's booster), where no node of any tree has two best splits."""

    def draw():
        X, y = rows(rng, loss)
        return X, y, library_booster(X, y, loss, n_rounds, learning_rate, **TREES)

    def is_free_of_ties(X, y, booster):
        before = [y.mean(), *stages_of(booster, X)[:-1]]
        for predictions, tree in zip(before, booster.estimators_[:, 0], strict=True):
            splitter = squared_error_splitter(X, y - predictions, TREES["min_samples_leaf"])
            if replace(splitter, tie=1e-6).has_ties(nested_tree(tree)):
                return False
        return True

    return draw_until(draw, is_free_of_ties)


def check_fit(student, rng, loss, n_rounds, learning_rate):
    X, y, booster = training_rows(rng, loss, n_rounds, learning_rate)
    student.fit.given(X, y, tree_learner(**TREES), loss, n_rounds, learning_rate).returns(
        model_of(booster), **CLOSE
    )


def check_stages(student, rng, loss):
    (X, y), X_new = rows(rng, loss), distinct_features(rng, 9, 2) + 2**-11
    booster = library_booster(X, y, loss, 4, 0.3, **TREES)
    stages = np.vstack([np.full(9, y.mean()), stages_of(booster, X_new)])
    student.staged_predict.given(model_of(booster), X_new, loss, 0.3).returns(stages, **CLOSE)


def quadrants(rng):
    """A tree with four leaves, in a shuffled order."""
    spans = np.array([[-np.inf, 0], [0, np.inf]])
    regions = [np.column_stack([across, up]) for across in spans for up in spans]
    return rng.permutation(regions), rng.normal(size=4)


def test_first_guess_for_the_squared_loss(student, rng):
    student.first_guess.given(rng.exponential(3, 11) + 2, "squared").matches_reference(**CLOSE)


def test_first_guess_for_the_logistic_loss(student, rng):
    for n_ones in (7, rng.integers(15, 19)):
        y = (rng.permutation(21) < n_ones).astype(int)
        student.first_guess.given(y, "logistic").returns(logit(n_ones / 21), **CLOSE)


@pytest.mark.edge
def test_first_guess_for_the_squared_loss_on_zeros_and_ones(student, rng):
    student.first_guess.given(labels(rng, 9), "squared").returns(1 / 3, **CLOSE)


@pytest.mark.edge
def test_first_guess_for_a_rare_label(student, rng):
    y = (rng.permutation(2000) > 0).astype(int)
    student.first_guess.given(y, "logistic").returns(np.log(1999), rtol=0.01)


def test_to_predictions_for_either_loss(student, rng):
    scores = rng.permutation([-rng.uniform(1, 3), *rng.normal(0, 2, 6), np.log(2)])
    student.to_predictions.given(scores, "squared").returns(scores, **CLOSE)
    student.to_predictions.given(scores, "logistic").returns(expit(scores), **CLOSE)


@pytest.mark.edge
def test_to_predictions_of_large_scores(student, rng):
    scores = rng.uniform(9.5, 10, 2) * [1, -1]
    student.to_predictions.given(scores, "logistic").returns(expit(scores), **CLOSE)
    student.to_predictions.given(1e4 * scores, "squared").returns(1e4 * scores, **CLOSE)


def test_residuals_of_the_squared_loss(student, rng):
    student.residuals.given(*rng.normal(size=(2, 7)), "squared").matches_reference(**CLOSE)


def test_residuals_of_the_logistic_loss(student, rng):
    y, scores = labels(rng, 9), np.append(rng.normal(0, 2, 8), np.log(2))
    student.residuals.given(y, scores, "logistic").returns(y - expit(scores), **CLOSE)


@pytest.mark.edge
def test_residuals_that_are_large(student, rng):
    y, scores = rng.uniform(1e4, 9e4, (2, 2)) * [[1, -1], [-1, 1]]
    student.residuals.given(y, scores, "squared").returns(y - scores, **CLOSE)


def test_leaf_values_for_the_squared_loss(student, rng):
    leaves, (y, scores) = np.append(3, rng.permutation(13) % 4), rng.normal(size=(2, 14))
    y[leaves == 0] += 1 / 3 - (y - scores)[leaves == 0].mean()  # No rounding can give a third.
    tree = library_regressor(leaves[:, None], y - scores)
    student.leaf_values.given(leaves, y, scores, "squared").returns(
        tree.predict(np.arange(4)[:, None]), **CLOSE
    )


def test_leaf_values_for_the_logistic_loss(student, rng):
    leaves, y, scores = rng.permutation(17) % 3, labels(rng, 17), rng.normal(size=17)
    student.leaf_values.given(leaves, y, scores, "logistic").matches_reference(**CLOSE)


@pytest.mark.edge
def test_leaf_values_of_one_leaf_or_of_one_row_each(student, rng):
    for leaves in (np.zeros(4, dtype=int), np.array([2, 0, 3, 1])):
        y, scores = labels(rng, 4), rng.uniform(-1.5, 1.5, 4)
        student.leaf_values.given(leaves, y, scores, "logistic").matches_reference(**CLOSE)


@pytest.mark.edge
def test_leaf_values_after_a_confident_mistake(student, rng):
    scores = rng.uniform(-10, -9.5, 1)
    student.leaf_values.given(np.array([0]), np.array([1]), scores, "logistic").matches_reference(
        **ROUGHLY
    )


@pytest.mark.edge
def test_leaf_values_of_large_residuals(student, rng):
    y, scores = rng.uniform(1e4, 9e4, (2, 3)) * [[1], [-1]]
    student.leaf_values.given(np.array([1, 0, 1]), y, scores, "squared").matches_reference(**CLOSE)


def test_add_tree_shrinks_the_tree_but_not_the_scores(student, rng):
    scores, X, rate = rng.normal(0, 0.5, 16), rng.normal(size=(16, 2)), rng.uniform(0.1, 0.4)
    student.add_tree.given(scores, quadrants(rng), X, rate).matches_reference(**CLOSE)


@pytest.mark.edge
def test_add_tree_for_one_row(student, rng):
    scores, X = rng.normal(size=1), rng.normal(size=(1, 2))
    student.add_tree.given(scores, quadrants(rng), X, 1.0).matches_reference(**CLOSE)


def test_fit_with_the_squared_loss(student, rng):
    check_fit(student, rng, "squared", 3, rng.uniform(0.2, 0.4))


@pytest.mark.edge
def test_fit_with_the_logistic_loss(student, rng):
    check_fit(student, rng, "logistic", 3, rng.uniform(0.6, 0.8))


@pytest.mark.edge
def test_fit_on_whole_numbers(student, rng):
    X, y = distinct_features(rng, 7, 1), 2 ** rng.permutation(7)
    student.fit.given(X, y, tree_learner(max_depth=1), n_rounds=2).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_adds_a_tree_in_every_round(student, rng):
    X, y, everywhere = rng.normal(size=(2, 1)), np.full(2, 3.0), np.array([[[-np.inf], [np.inf]]])
    student.fit.given(X, y, lambda X, r: everywhere, n_rounds=3).matches_reference(**CLOSE)


@pytest.mark.edge
def test_fit_with_large_targets(student, rng):
    X, y = distinct_features(rng, 7, 1), 1e4 * 2 ** rng.permutation(7)
    student.fit.given(X, y, tree_learner(max_depth=1), n_rounds=2).matches_reference(**CLOSE)


def test_staged_predict_with_the_squared_loss(student, rng):
    check_stages(student, rng, "squared")


@pytest.mark.edge
def test_staged_predict_gives_probabilities_for_the_logistic_loss(student, rng):
    check_stages(student, rng, "logistic")


@pytest.mark.edge
def test_staged_predict_with_no_trees(student, rng):
    model, X = (rng.normal(), []), rng.normal(size=(3, 2))
    student.staged_predict.given(model, X, "squared", 0.1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_staged_predict_takes_your_own_model(student, rng):
    (regions, _), corners = quadrants(rng), np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
    model = student.fit.own_result(corners, rng.normal(size=4), lambda X, r: regions, n_rounds=1)
    student.staged_predict.given(model, corners[:3], "squared", 0.1).matches_reference(**CLOSE)


@pytest.mark.edge
def test_staged_predict_of_large_values(student, rng):
    model = rng.uniform(1e4, 9e4), [quadrants(rng)]
    student.staged_predict.given(model, rng.normal(size=(3, 2)), "squared", 0.5).matches_reference(
        **CLOSE
    )


def test_best_n_rounds_looks_past_an_early_rise(student, rng):
    for best in (rng.integers(3, 6), rng.integers(6, 9)):
        y, sizes = rng.normal(0, 3, 6), rng.uniform(2, 3, 10)
        sizes[[1, best]] = 1.5, 1
        stages = y + np.outer(sizes, rng.permutation([2, -2, 3, -3, 4, -5]))
        student.best_n_rounds.given(stages, y, "squared").returns(best)


def test_best_n_rounds_judges_by_the_loss_that_it_is_given(student, rng):
    # Each row is a stage's chances for the true labels. They have the least log loss, the least
    # squared error, the least absolute error, and the least log loss on the 1s alone.
    rivals = [[0.9, 0.9, 0.9, 0.28], [0.65] * 4, [0.99, 0.99, 0.99, 0.19], [0.999, 0.999, 0.3, 0.3]]
    chances = np.vstack([[0.5] * 4, rng.permutation(rivals), [0.02, 0.5, 0.5, 0.5]])
    y, rows = np.array([1, 1, 0, 0]), rng.permutation(4)
    stages = np.where(y == 1, chances, 1 - chances)
    for loss in ("logistic", "squared"):
        student.best_n_rounds.given(stages[:, rows], y[rows], loss).matches_reference()


@pytest.mark.edge
def test_best_n_rounds_finds_a_small_late_gain(student, rng):
    y, best, errors = rng.normal(size=3), rng.integers(110, 130), np.full(130, 0.003)
    errors[[1, best]] = 0.002, 0.001
    student.best_n_rounds.given(y + errors[:, None], y, "squared").returns(best)


@pytest.mark.edge
def test_best_n_rounds_can_be_none_or_all(student, rng):
    y = rng.normal(size=5)
    stages = y + 1000 * np.arange(2, 6)[:, None]
    student.best_n_rounds.given(stages, y, "squared").returns(0)
    student.best_n_rounds.given(stages[::-1], y, "squared").returns(3)


@pytest.mark.edge
def test_best_n_rounds_takes_your_own_stages(student, rng):
    (regions, _), X = quadrants(rng), rng.normal(size=(3, 2))
    model = 0.0, [(regions, np.full(4, step)) for step in (0.3, 0.4, 2.0)]
    for loss in ("squared", "logistic"):
        stages = student.staged_predict.own_result(model, X, loss, 1.0)
        student.best_n_rounds.given(stages, np.array([1, 0, 1]), loss).returns(2)
