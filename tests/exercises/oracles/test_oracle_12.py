"""The reference of 12 against whole models of scikit-learn's gradient boosting."""

import pytest

from exercises.shared.regions import library_booster, stages_of, tree_learner
from tests.support.boosting_cases import each_loss, each_table, load, rows

ours = load("solutions/12_gradient_boosting/gradient_boosting.py")


@each_loss
@each_table
def test_every_stage_on_training_and_held_out_rows(table, loss):
    X, y, everything = rows(table, loss)
    trees = {"max_depth": 3, "min_samples_leaf": 25}
    model = ours.fit(X, y, tree_learner(**trees), loss, 20, 0.3)
    stages = ours.staged_predict(model, everything, loss, 0.3)

    assert stages[0] == pytest.approx(y.mean())
    booster = library_booster(X, y, loss, 20, 0.3, **trees)
    assert stages[1:] == pytest.approx(stages_of(booster, everything), abs=1e-9)
