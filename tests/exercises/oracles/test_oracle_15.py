"""The reference of 15 against whole models of the real CatBoost, categories included."""

import catboost
import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from tests.support.boosting_cases import TOLERANCE, each_loss, each_table, load, rows

ours = load("solutions/15_catboost/oblivious_boosting.py")
figure = load("exercises/15_catboost/figure.py")

PLAIN = {
    "boosting_type": "Plain",
    "bootstrap_type": "No",
    "random_strength": 0,
    "boost_from_average": False,
    "score_function": "L2",
    "border_count": 254,
    "leaf_estimation_method": "Newton",
    "leaf_estimation_iterations": 1,
    "leaf_estimation_backtracking": "No",
    "thread_count": 1,
    "allow_writing_files": False,
    "logging_level": "Silent",
}
# One ordered statistic for each category, with the rows in the table's order.
ONE_STATISTIC = {
    "has_time": True,
    "one_hot_max_size": 1,
    "max_ctr_complexity": 1,
    "model_size_reg": 0,
    "simple_ctr": ["Borders:Prior=0.5:CtrBorderCount=15"],
    "combinations_ctr": ["Borders:Prior=0.5:CtrBorderCount=15"],
}


def library(X, y, loss, n_rounds, learning_rate, depth, l2=3, categories=None):
    settings = {
        "loss_function": "RMSE" if loss == "squared" else "Logloss",
        "iterations": n_rounds,
        "learning_rate": learning_rate,
        "depth": depth,
        "l2_leaf_reg": l2,
    }
    booster = catboost.CatBoost(PLAIN | settings | (ONE_STATISTIC if categories else {}))
    return booster.fit(catboost.Pool(X, y, cat_features=categories, thread_count=1))


def scores_of(booster, X, n_rounds=0):
    return booster.predict(X, "RawFormulaVal", ntree_end=n_rounds, thread_count=1)


def midpoints(X):
    return [(values[:-1] + values[1:]) / 2 for values in map(np.unique, X.T)]


def assert_same_model(trees, X, booster, their_X):
    values = 0.3 * np.concatenate([values for _, values in trees])
    assert values == pytest.approx(booster.get_leaf_values(), **TOLERANCE)
    assert ours.predict(trees, X, 0.3) == pytest.approx(scores_of(booster, their_X), **TOLERANCE)


@each_loss
@each_table
def test_every_leaf_and_every_score(table, loss):
    X, y, everything = rows(table, loss)
    X, everything = np.round(2 * X), np.round(2 * everything)
    trees, _ = ours.fit(X, y, midpoints(X), loss, 10, 0.3, 3, 2.0)
    assert_same_model(trees, everything, library(X, y, loss, 10, 0.3, 3, 2.0), everything)


@each_loss
@pytest.mark.parametrize("seed", range(4))
def test_models_trained_on_ordered_statistics_and_used_with_plain_ones(seed, loss):
    rng, n = np.random.default_rng(seed), 300
    numbers, shops = rng.integers(8, size=(350, 2)), rng.integers(12, size=350)
    shops[-5:] = 12  # Never seen in training.
    y = rng.normal(0, 1.5, 13)[shops] + numbers @ [0.4, -0.3] + rng.normal(size=350)
    y, table = (y[:n] > 0).astype(int), np.column_stack([numbers, shops])

    X = np.column_stack([numbers[:n], ours.ordered_statistics(shops[:n], y, np.arange(n), 0.5)])
    trees, _ = ours.fit(X, y, [*midpoints(numbers[:n]), figure.BORDERS[1]], loss, 10, 0.3, 3)
    assert sum(feature == 2 for splits, _ in trees for feature, _ in splits) >= 5

    encoded = np.column_stack([numbers, ours.target_statistics(shops[:n], y, shops, 0.5)])
    booster = library(table[:n], y, loss, 10, 0.3, 3, categories=[2])
    assert_same_model(trees, encoded, booster, table)


def test_the_numbers_stored_in_the_figure():
    table, y = np.column_stack([figure.prices, figure.shops]), figure.returned
    old, new = figure.old, figure.new
    booster = library(table[old], y[old], "logistic", **figure.SETTINGS, categories=[1])
    losses = [log_loss(y[new], expit(scores_of(booster, table[new], k))) for k in figure.ROUNDS]
    assert np.array(losses) == pytest.approx(figure.CATBOOST_LOSSES, abs=1e-4)
