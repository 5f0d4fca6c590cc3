"""Your forest as estimators: `from grader.library import RandomForestClassifier`."""

import math
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from sklearn import ensemble
from sklearn.utils import check_random_state

from grader.library.adapters import Adapter, OneAgainstRest, Regressor
from grader.library.settings import Count, Seed


class _Forest(Adapter):
    needs = (
        "regression_tree.best_split",
        "random_forest.fit_forest",
        "random_forest.tree_predictions",
        "random_forest.average",
    )
    when_compared = {"n_estimators": 20}
    precision = np.float32  # As in scikit-learn: a midpoint then lies between its two values.

    n_estimators: Count = 30
    max_depth: Annotated[int, Meta(ge=1, le=16)] = 8  # Each level doubles a tree's draws.
    min_samples_leaf: Count = 1
    # A number of columns, a share of them, or the square root of their number.
    max_features: Count | Annotated[float, Meta(gt=0, le=1)] | Literal["sqrt"] = "sqrt"
    random_state: Seed = None

    def grow(self, student, X, y):
        def best_split(X, y):
            X, y = np.asarray(X), np.asarray(y)  # One exercise's lists may not suit another.
            split = np.ptp(y) and student.regression_tree.best_split(X, y, self.min_samples_leaf)
            return (int(split[0]), split[1]) if np.ndim(split) else None

        (n, d), random, forest = X.shape, check_random_state(self.random_state), []
        for _ in range(self.n_estimators):  # One at a time, or the draws would fill the memory.
            draws = random.rand(1, n), random.rand(1, 2**self.max_depth - 1, d)
            forest.extend(
                student.random_forest.fit_forest(X, y, *draws, self.n_columns(d), best_split)
            )
        return forest

    def n_columns(self, d):
        if self.max_features == "sqrt":
            return math.isqrt(d)
        if isinstance(self.max_features, float):
            return max(int(self.max_features * d), 1)
        return min(self.max_features, d)

    def consult(self, student, forest, X):
        opinions = student.random_forest.tree_predictions(forest, X)
        return student.random_forest.average(np.asarray(opinions))


class RandomForestRegressor(_Forest, Regressor):
    """The mean of many trees, whose splits are found by your regression tree's best_split."""

    def learn(self, student, X, y):
        self.forest_ = self.grow(student, X, y)

    def values(self, student, X):
        return self.consult(student, self.forest_, X)

    def counterpart(self):
        return ensemble.RandomForestRegressor(**self.get_params())


class RandomForestClassifier(_Forest, OneAgainstRest):
    """On 0s and 1s, the squared error is half the Gini impurity, and a mean is a probability."""

    def learn_one(self, student, X, y):
        return self.grow(student, X, y.astype(float))

    def chances(self, student, model, X):
        return self.consult(student, model, X)

    def counterpart(self):
        return ensemble.RandomForestClassifier(**self.get_params())
