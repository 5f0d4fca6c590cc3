"""The reference of 04 against whole models of SGDRegressor."""

import runpy

import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor

from solutions.shared.regression import linear_rows
from tests.support.commands import ROOT

fit = runpy.run_path(str(ROOT / "solutions/04_sgd/sgd.py"))["fit"]
N = 30


@pytest.fixture(params=range(4))
def rows(request):
    rng = np.random.default_rng(request.param)
    X, y = linear_rows(rng, N, 4)
    return X / 2, y, np.array([rng.permutation(N) for _ in range(4)])


def assert_same(ours, model):
    assert ours[0] == pytest.approx(model.coef_, rel=1e-9, abs=1e-12)
    assert ours[1] == pytest.approx(model.intercept_[0], rel=1e-9)


@pytest.mark.parametrize("schedule", ["constant", "invscaling", "optimal"])
def test_shuffled_epochs_with_an_l2_penalty(rows, schedule):
    X, y, orders = rows
    model = SGDRegressor(learning_rate=schedule, alpha=0.7, shuffle=False, tol=None, max_iter=1)
    model.fit(X[orders.ravel()], y[orders.ravel()])
    assert_same(fit(X, y, orders, schedule=schedule, alpha=0.7), model)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_adaptive_rate(rows):
    X, y, _ = rows
    settings, in_order = {"eta0": 0.05, "tol": 0.01}, np.tile(np.arange(N), (30, 1))
    model = SGDRegressor(penalty=None, learning_rate="adaptive", shuffle=False, max_iter=30)
    ours = fit(X, y, in_order, schedule="adaptive", **settings)
    assert_same(ours, model.set_params(**settings).fit(X, y))
    assert ours[0] != pytest.approx(fit(X, y, in_order, schedule="constant", **settings)[0])


@pytest.mark.parametrize("l1_ratio", [0.3, 1.0])
def test_l1_and_elastic_net_one_row_at_a_time(rows, l1_ratio):
    X, y, orders = rows
    model = SGDRegressor(penalty="elasticnet", alpha=0.5, l1_ratio=l1_ratio)
    for row in orders[:2].ravel():
        model.partial_fit(X[[row]], y[[row]])
    assert_same(fit(X, y, orders[:2], alpha=0.5, l1_ratio=l1_ratio), model)
