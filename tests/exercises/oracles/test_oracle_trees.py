"""The references of 09 to 11, and the validators that judge trees, against scikit-learn."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_iris, load_wine, make_moons
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.inspection import permutation_importance

from exercises.shared.trees import (
    draws_behind,
    library_classifier,
    library_regressor,
    library_split,
    nested_tree,
    node,
)
from grader.checks import Wrong, require_close
from solutions.shared.trees import (
    distinct_features,
    draw_until,
    gini_splitter,
    leaf_values,
    require_most_frequent,
    squared_error_splitter,
    wavy_rows,
)
from tests.support.commands import ROOT

cart, regression, forests = (
    SimpleNamespace(**runpy.run_path(str(ROOT / "solutions" / path)))
    for path in (
        "09_cart/cart.py",
        "10_regression_tree/regression_tree.py",
        "11_random_forest/random_forest.py",
    )
)


@pytest.fixture(params=range(4))
def generator(request):
    return np.random.default_rng(request.param)


def require_full_tree(tree, X, y):
    gini_splitter(X, y).require_greedy_tree(
        tree,
        lambda rows, depth: np.ptp(y[rows]) == 0,
        lambda leaf, rows: require_most_frequent(leaf, y[rows]),
    )


@pytest.mark.parametrize("load", [load_iris, load_wine])
def test_full_trees_are_valid_whoever_breaks_the_ties(load):
    X, y = load(return_X_y=True)
    X = X[:, :4].astype(np.float32).astype(float)
    require_full_tree(cart.build_tree(X, y, max_depth=99), X, y)
    require_full_tree(nested_tree(library_classifier(X, y)), X, y)


@pytest.mark.parametrize(
    "tree",
    [
        0,
        node(0, 1.5, 0, node(0, 2.5, 0, 1)),
        node(0, 2.4, 0, 1),
        node(0, 2.5, 1, 0),
        node(0, 2.5, node(0, 1.5, 0, 0), 1),
        node(1, 2.5, 0, 1),
        {"feature": 0, "threshold": 2.5, "left": 0},
    ],
)
def test_invalid_trees_are_refused(tree):
    with pytest.raises(Wrong):
        require_full_tree(tree, np.array([[1.0], [2.0], [3.0]]), np.array([0, 0, 1]))


def test_classification_trees_without_ties(generator):
    def draw():
        X, y = make_moons(150, noise=0.3, random_state=generator.integers(10**6))
        return X, y, library_classifier(X, y, max_depth=4, min_samples_split=15)

    X, y, model = draw_until(draw, lambda X, y, m: not gini_splitter(X, y).has_ties(nested_tree(m)))
    require_close(cart.build_tree(X, y, 4, 15), nested_tree(model), atol=1e-6)


def test_regression_trees_on_new_rows(generator):
    (X, y), new = wavy_rows(generator, 300, 4), distinct_features(generator, 200, 4) + 2**-11
    model, tree = library_regressor(X, y, min_samples_leaf=10), regression.build_tree(X, y, 99, 10)
    require_close(tree, nested_tree(model))
    require_close(regression.predict(tree, new), model.predict(new))
    require_close(leaf_values(tree, new), model.predict(new))


def test_the_visible_comparisons_with_scikit_learn_have_no_ties():
    suite = runpy.run_path(str(ROOT / "exercises/09_cart/test_cart.py"))
    X, y = suite["POINTS"], suite["LABELS"]
    assert not gini_splitter(X, y).has_ties(cart.build_tree(X, y, 20))

    suite = runpy.run_path(str(ROOT / "exercises/10_regression_tree/test_regression_tree.py"))
    X, y = suite["POINTS"], suite["TARGETS"]
    for least in (1, 2, 5):
        assert not squared_error_splitter(X, y, least).has_ties(
            regression.build_tree(X, y, 3, least)
        )

    X, y = load_diabetes(return_X_y=True, scaled=False)
    model = RandomForestRegressor(3, max_depth=2, random_state=0).fit(X[:, :4], y)
    for tree, rows in zip(model.estimators_, model.estimators_samples_, strict=True):
        assert not squared_error_splitter(X[rows, :4], y[rows]).has_ties(nested_tree(tree))


def test_a_forest_with_its_out_of_bag_predictions_and_importances(generator):
    X, y = wavy_rows(generator, 300, 3)
    model = RandomForestRegressor(25, max_depth=2, oob_score=True, random_state=0).fit(X, y)
    draws = draws_behind(model), generator.random((25, 3, 3))
    forest = forests.fit_forest(X, y, *draws, 3, library_split)
    predictions, samples = forests.tree_predictions(forest, X), np.array(model.estimators_samples_)
    require_close(forests.average(predictions), model.predict(X))
    require_close(forests.out_of_bag_predictions(predictions, samples), model.oob_prediction_)

    tables = []

    def noting_the_table(model, table, y):
        tables.append(table.copy())
        return -np.mean((y - model.predict(table)) ** 2)

    X, y = X[:40], y[:40]
    theirs = permutation_importance(
        model, X, y, scoring=noting_the_table, n_repeats=2, random_state=0
    )
    # After the untouched table come column 0's shuffles, which every column shares.
    shuffles = np.array([(table[:, :1] == X[:, 0]).argmax(axis=1) for table in tables[1:3]])
    require_close(forests.permutation_importance(forest, X, y, shuffles), theirs.importances_mean)


def test_averaging_zeros_and_ones_gives_the_classifiers_probabilities(generator):
    X = distinct_features(generator, 200, 1)
    y = 1 * (np.sin(X[:, 0]) + generator.normal(0, 0.5, 200) > 0)
    model = RandomForestClassifier(5, max_depth=2, random_state=0).fit(X, y)
    forest = forests.fit_forest(X, y, draws_behind(model), np.zeros((5, 3, 1)), 1, library_split)
    require_close(
        forests.average(forests.tree_predictions(forest, X)), model.predict_proba(X)[:, 1]
    )
