"""The reference of 14 against whole models of the real LightGBM, given the same bins."""

import lightgbm
import numpy as np
import pytest

from tests.support.boosting_cases import TOLERANCE, each_loss, each_table, load, rows

ours = load("solutions/14_lightgbm/histogram_boosting.py")


def library(bins, y, loss, n_rounds, learning_rate, max_leaves, l2, min_rows):
    settings = {
        "objective": "regression" if loss == "squared" else "binary",
        "boost_from_average": False,
        "learning_rate": learning_rate,
        "num_leaves": max_leaves,
        "lambda_l2": l2,
        # The library estimates counts from Hessians, so a limit of one row is left to h alone.
        "min_data_in_leaf": min_rows if min_rows > 1 else 0,
        "min_data_in_bin": 1,
        "feature_pre_filter": False,
        "enable_bundle": False,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    return lightgbm.train(settings, lightgbm.Dataset(bins.astype(float), y), n_rounds)


def scores_of(booster, bins):
    return booster.predict(bins.astype(float), raw_score=True, num_threads=1)


def binned(X, n_bins, others):
    return ours.to_bins(others, [ours.bin_edges(column, n_bins) for column in X.T])


def assert_same_model(table, n_bins, *settings):
    X, y, everything = rows(table, loss=settings[0])
    bins, everything = binned(X, n_bins, X), binned(X, n_bins, everything)
    (trees, scores), booster = ours.fit(bins, y, n_bins, *settings), library(bins, y, *settings)

    # The same rows in leaves with the same numbers: so the same splits, in the same order.
    numbered = [(splits, np.arange(len(weights))) for splits, weights in trees]
    leaves = np.column_stack([ours.predict([tree], bins, 1) for tree in numbered])
    assert (leaves == booster.predict(bins.astype(float), pred_leaf=True, num_threads=1)).all()
    assert scores == pytest.approx(scores_of(booster, bins), **TOLERANCE)
    expected = scores_of(booster, everything)
    assert ours.predict(trees, everything, settings[2]) == pytest.approx(expected, **TOLERANCE)


@each_loss
@each_table
@pytest.mark.parametrize(("max_leaves", "l2"), [(6, 0.0), (2, 5.0)])
def test_every_leaf_and_every_score(table, loss, max_leaves, l2):
    # Few bins, since an empty one makes two cuts tie, and held-out rows can tell those apart.
    assert_same_model(table, 4, loss, 10, 0.3, max_leaves, l2, 1)


@each_table
def test_with_a_least_number_of_rows(table):
    assert_same_model(table, 8, "squared", 10, 0.3, 8, 0.0, 25)


@each_loss
@each_table
def test_deep_trees_with_a_penalty_differ_only_by_the_librarys_short_cut(table, loss, monkeypatch):
    """Below a leaf where a feature gains nothing, which takes a penalty, it is not tried again."""

    def without_useless_features(parent, *rows):
        is_useful = [ours.best_split(totals[None], 2.0, 1) is not None for totals in parent]
        return ours.child_histograms(parent, *rows) * np.reshape(is_useful, (-1, 1, 1))

    monkeypatch.setitem(ours.grow_tree.__globals__, "child_histograms", without_useless_features)
    assert_same_model(table, 6, loss, 10, 0.3, 8, 2.0, 1)


def test_a_bundle_can_be_unpacked_again():
    rng = np.random.default_rng(0)
    bins = np.eye(5, 4, dtype=int)[rng.integers(5, size=200)] * rng.integers(1, 4, (200, 4))
    (bundle,) = ours.find_bundles(bins, 0)
    merged = ours.merge_bundle(bins[:, bundle], [4] * 4)
    pairs = np.unique(np.column_stack([bins, merged]), axis=0)
    assert len(pairs) == len(np.unique(bins, axis=0)) == len(np.unique(merged)) == 13


def test_the_numbers_stored_in_the_figure():
    figure = load("exercises/14_lightgbm/figure.py")
    bins = binned(figure.X, figure.N_BINS, figure.X)
    boosters = [
        library(bins, figure.y, "squared", 1, 1.0, 2**depth, 0, figure.MIN_ROWS)
        for depth in figure.DEPTHS
    ]
    errors = np.array([figure.error(scores_of(booster, bins)) for booster in boosters])
    assert errors == pytest.approx(figure.LIGHTGBM_ERRORS[figure.N_BINS], **TOLERANCE)
