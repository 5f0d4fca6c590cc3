"""The reference of 13 against whole models of the real XGBoost."""

import json

import numpy as np
import pytest
import xgboost

from tests.support.boosting_cases import TOLERANCE, each_loss, each_table, load, rows

ours = load("solutions/13_xgboost/newton_boosting.py")


def library(X, y, loss, n_rounds, learning_rate, max_depth, l2, gamma=0, min_child_weight=1):
    settings = {
        "objective": "reg:squarederror" if loss == "squared" else "binary:logistic",
        "base_score": 0 if loss == "squared" else 0.5,
        "tree_method": "exact",
        "nthread": 1,
        "eta": learning_rate,
        "max_depth": max_depth,
        "lambda": l2,
        "gamma": gamma,
        "min_child_weight": min_child_weight,
    }
    return xgboost.train(settings, xgboost.DMatrix(X, y, nthread=1), n_rounds)


def scores_of(booster, X):
    return booster.predict(xgboost.DMatrix(X, nthread=1), output_margin=True)


def assert_same_tree(tree, theirs, learning_rate):
    if "leaf" in theirs:
        assert tree == {"weight": pytest.approx(theirs["leaf"] / learning_rate, **TOLERANCE)}
        return
    assert f"f{tree['feature']}" == theirs["split"]
    assert tree["threshold"] == pytest.approx(theirs["split_condition"], **TOLERANCE)
    assert tree["gain"] == pytest.approx(theirs["gain"], rel=1e-3)  # In single precision.
    for side, child in zip(("left", "right"), theirs["children"], strict=True):
        assert_same_tree(tree[side], child, learning_rate)


@each_loss
@each_table
@pytest.mark.parametrize(("l2", "gamma", "min_child_weight"), [(5, 0, 5), (1.5, 3, 6)])
def test_every_node_and_every_score(table, loss, l2, gamma, min_child_weight):
    X, y, everything = rows(table, loss)
    settings = loss, 10, 0.3, 3, l2, gamma, min_child_weight
    (trees, scores), booster = ours.fit(X, y, *settings), library(X, y, *settings)

    dumps = booster.get_dump(dump_format="json", with_stats=True)
    for tree, dump in zip(trees, dumps, strict=True):
        assert_same_tree(tree, json.loads(dump), 0.3)
    assert scores == pytest.approx(scores_of(booster, X), **TOLERANCE)
    expected = scores_of(booster, everything)
    assert ours.predict(trees, everything, 0.3) == pytest.approx(expected, **TOLERANCE)


def test_the_numbers_stored_in_the_figure():
    figure = load("exercises/13_xgboost/figure.py")

    def fitted(**penalties):
        return library(figure.X, figure.y, "squared", **figure.SETTINGS, **penalties)

    misses = [scores_of(fitted(l2=l2), figure.X_new) - figure.y_new for l2 in figure.LAMBDAS]
    dumps = ["".join(fitted(l2=0, gamma=gamma).get_dump()) for gamma in figure.GAMMAS]
    assert np.mean(np.square(misses), axis=1) == pytest.approx(figure.XGBOOST_ERRORS, abs=1e-4)
    assert tuple(dump.count("leaf") for dump in dumps) == figure.XGBOOST_LEAVES
