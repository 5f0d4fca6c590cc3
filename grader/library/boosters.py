"""A regressor and a classifier from any method that adds up scores under either loss."""

from typing import Any, Literal

import numpy as np
from scipy.special import expit
from sklearn.base import is_classifier
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.multiclass import OneVsRestClassifier

from grader.library.adapters import Adapter, OneAgainstRest, Regressor


class Booster(Adapter):
    precision = np.float32  # So that a midpoint always lies between its two values.

    def boost(
        self, student: Any, X: np.ndarray, y: np.ndarray, loss: Literal["squared", "logistic"]
    ) -> Any:
        """A model, as plain data."""
        raise NotImplementedError

    def scores(self, student: Any, model: Any, X: np.ndarray) -> Any:
        raise NotImplementedError

    def histogram_booster(self, **settings: Any) -> Any:
        """A counterpart, for the boosters of other libraries."""
        settings |= {"early_stopping": False, "random_state": 0}
        if is_classifier(self):
            return OneVsRestClassifier(HistGradientBoostingClassifier(**settings))
        return HistGradientBoostingRegressor(**settings)


class BoostedRegressor(Regressor, Booster):
    def learn(self, student: Any, X: np.ndarray, y: Any) -> None:
        self.offset_ = y.mean()  # Scores may start at 0, however far from it the targets are.
        self.model_ = self.boost(student, X, y - self.offset_, "squared")

    def values(self, student: Any, X: np.ndarray) -> Any:
        return np.add(self.offset_, self.scores(student, self.model_, X))


class BoostedClassifier(OneAgainstRest, Booster):
    def learn_one(self, student: Any, X: np.ndarray, y: np.ndarray) -> Any:
        return self.boost(student, X, y, "logistic")

    def chances(self, student: Any, model: Any, X: np.ndarray) -> Any:
        return expit(self.finite(self.scores(student, model, X)))
