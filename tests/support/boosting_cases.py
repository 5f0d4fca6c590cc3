"""Data sets for comparing the boosting references with the libraries."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_diabetes, make_friedman1, make_regression

from tests.support.commands import ROOT

TOLERANCE = {"abs": 1e-5, "rel": 0}

each_loss = pytest.mark.parametrize("loss", ["squared", "logistic"])
each_table = pytest.mark.parametrize("table", ["diabetes", "friedman", "linear"])


def load(path):
    return SimpleNamespace(**runpy.run_path(str(ROOT / path)))


def rows(table, loss):
    """(X, y, X with held-out rows below it), in values that single precision holds exactly."""
    if table == "diabetes":
        X, y = load_diabetes(return_X_y=True)
    elif table == "friedman":
        X, y = make_friedman1(440, 5, noise=1, random_state=0)
    else:
        X, y = make_regression(440, 4, noise=40, random_state=0)
    X = np.round(X / X.std(axis=0) * 1024) / 1024
    y = y / y.std() if loss == "squared" else (y > np.quantile(y, 0.6)).astype(int)
    return X[:360], y[:360], X
