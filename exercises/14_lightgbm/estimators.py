"""Your boosting as estimators: `from grader.library import LGBMClassifier, LGBMRegressor`."""

import numpy as np

from grader.library.boosters import BoostedClassifier, BoostedRegressor, Booster
from grader.library.settings import Count, NonNegative, Positive


class _Histograms(Booster):
    needs = (
        "histogram_boosting.to_bins",
        "histogram_boosting.bin_edges",
        "histogram_boosting.predict",
        "histogram_boosting.fit",
    )

    n_estimators: Count = 20
    learning_rate: Positive = 0.2
    num_leaves: Count = 8
    max_bin: Count = 32
    reg_lambda: NonNegative = 1.0
    min_child_samples: Count = 5

    def boost(self, student, X, y, loss):
        own = student.histogram_boosting
        edges = [self.finite(own.bin_edges(column, self.max_bin)) for column in X.T]
        rounds = self.n_estimators, self.learning_rate
        limits = self.num_leaves, self.reg_lambda, self.min_child_samples
        bins = np.asarray(own.to_bins(X, edges))
        return edges, own.fit(bins, y, self.max_bin, loss, *rounds, *limits)[0]

    def scores(self, student, model, X):
        own, (edges, trees) = student.histogram_boosting, model
        return own.predict(trees, np.asarray(own.to_bins(X, edges)), self.learning_rate)

    def counterpart(self):
        return self.histogram_booster(
            max_iter=self.n_estimators,
            learning_rate=self.learning_rate,
            max_leaf_nodes=self.num_leaves,
            max_bins=self.max_bin,
            l2_regularization=self.reg_lambda,
            min_samples_leaf=self.min_child_samples,
        )


class LGBMRegressor(_Histograms, BoostedRegressor):
    """Trees grown leaf by leaf from histograms, with the squared loss and LightGBM's settings."""


class LGBMClassifier(_Histograms, BoostedClassifier):
    """Trees grown leaf by leaf from histograms, with the logistic loss and LightGBM's settings."""
