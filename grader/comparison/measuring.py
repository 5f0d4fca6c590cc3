"""Cross-validate one of the student's models and its counterpart, on the same rows."""

import time
from functools import lru_cache, partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier, is_regressor
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import get_scorer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, OneHotEncoder, StandardScaler
from sklearn.utils import get_tags

from grader.comparison.problem import FOLDS, Kind, Problem
from grader.comparison.standings import Measurement, Pairing
from grader.runner.alarm import within

Fold = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
_MOST_CATEGORIES = 12  # Of one column. The rarest share the last.


def suits(model: Any, kind: Kind) -> bool:
    if is_classifier(model) or is_regressor(model):
        return bool(is_classifier(model)) == (kind == "classification")
    return hasattr(model, "transform") or hasattr(model, "predict_proba")


def makes_features(model: Any) -> bool:
    return not (is_classifier(model) or is_regressor(model))


def baseline(problem: Problem, score: str) -> Measurement:
    guess = DummyClassifier() if problem.kind == "classification" else DummyRegressor()
    X, y = problem.X, problem.y
    folds = [(X[old], y[old], X[new], y[new]) for old, new in problem.folds(problem.most_rows)]
    return Measurement.of([_one_fold(guess, score, fold) for fold in folds])


def measure(estimator: Any, problem: Problem, score: str, rows: int, seconds: float) -> Pairing:
    """Raises TimeIsUp as soon as one fold has used its share of the CPU seconds."""
    model = estimator(**estimator.when_compared)
    if "random_state" in model.get_params():
        model.set_params(random_state=0)
    inputs = get_tags(model).input_tags
    folds = _prepared(problem, rows, inputs.categorical, inputs.positive_only)
    yours, theirs = (
        _predictor(each, problem.kind, makes_features(model))
        for each in (model, model.counterpart())
    )
    own = [within(seconds / FOLDS, partial(_one_fold, yours, score, fold)) for fold in folds]
    library = [_one_fold(theirs, score, fold) for fold in folds]
    return Pairing(rows, Measurement.of(own), Measurement.of(library))


def _one_fold(model: Any, score: str, fold: Fold) -> tuple[float, float]:
    X, y, X_new, y_new = fold
    start = time.process_time()
    result = get_scorer(score)(clone(model).fit(X, y), X_new, y_new)
    return float(result), time.process_time() - start


@lru_cache(maxsize=4)
def _prepared(problem: Problem, rows: int, as_categories: bool, is_positive: bool) -> list[Fold]:
    """Each fold is filled, scaled and encoded by its own training rows alone."""
    scaler = MinMaxScaler(clip=True) if is_positive else StandardScaler()
    encoder = OneHotEncoder(
        drop="if_binary",
        handle_unknown="infrequent_if_exist",
        max_categories=_MOST_CATEGORIES,
        sparse_output=False,
    )
    if as_categories:
        scaler, encoder = KBinsDiscretizer(4, encode="ordinal", strategy="uniform"), "passthrough"
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), scaler)
    steps = ColumnTransformer(
        [("numbers", numbers, ~problem.is_category), ("categories", encoder, problem.is_category)]
    )
    X, y = problem.X, problem.y
    return [
        (steps.fit_transform(X[old]), y[old], steps.transform(X[new]), y[new])
        for old, new in problem.folds(rows)
    ]


def _predictor(model: Any, kind: Kind, needs_a_head: bool) -> Any:
    if needs_a_head:
        features = model if hasattr(model, "transform") else _Memberships(model)
        model = make_pipeline(features, Ridge() if kind == "regression" else LogisticRegression())
    if kind == "regression":  # So that a penalty means the same in any unit.
        return TransformedTargetRegressor(model, transformer=StandardScaler(), check_inverse=False)
    return model


class _Memberships(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """How far each row belongs to each cluster, as features."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def fit(self, X: np.ndarray, y: object = None) -> "_Memberships":
        self.model_ = clone(self.model).fit(X)
        return self

    def transform(self, X: np.ndarray) -> Any:
        return self.model_.predict_proba(X)
