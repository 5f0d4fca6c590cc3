"""The hidden suite compares finished models. Here the reference follows scikit-learn's sweeps."""

from runpy import run_path

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet

from solutions.shared.regression import linear_model, linear_rows
from tests.support.commands import ROOT

fit = run_path(str(ROOT / "solutions/07_lasso/lasso.py"))["fit"]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("positive", [False, True])
@pytest.mark.parametrize("l1_ratio", [1.0, 0.4])
@pytest.mark.parametrize("shape", [(60, 6), (8, 12)])
def test_every_sweep_from_a_warm_start(shape, l1_ratio, positive):
    rng = np.random.default_rng(shape)
    for sweeps in (1, 2, 5, 20):
        (X, y), start = linear_rows(rng, *shape), abs(linear_model(rng, shape[1])[0])
        settings = {"l1_ratio": l1_ratio, "positive": positive, "tol": 0, "max_iter": sweeps}
        library = ElasticNet(0.2, warm_start=True, **settings)
        library.coef_ = start.copy()
        library.fit(X, y)

        w, b = fit(X, y, 0.2, w_start=start, **settings)
        assert [*w, b] == pytest.approx([*library.coef_, library.intercept_], abs=1e-9)
