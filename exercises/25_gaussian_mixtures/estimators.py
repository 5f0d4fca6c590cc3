"""Your mixture as a scikit-learn estimator: `from grader.library import GaussianMixture`."""

import numpy as np
from sklearn import cluster, mixture
from sklearn.base import DensityMixin

from grader.library.adapters import Adapter
from grader.library.settings import Count, NonNegative, Positive, Seed


class GaussianMixture(DensityMixin, Adapter):
    """Your expectation-maximisation, from the clusters of scikit-learn's k-means."""

    needs = (
        "mixtures.log_joint",
        "mixtures.log_sum_exp",
        "mixtures.e_step",
        "mixtures.m_step",
        "mixtures.fit",
        "mixtures.bic",
    )
    when_compared = {"n_components": 4, "reg_covar": 0.1}

    n_components: Count = 1
    tol: NonNegative = 1e-3
    reg_covar: Positive = 1e-6
    max_iter: Count = 100
    random_state: Seed = None

    def learn(self, student, X, y):
        k = self.n_components
        if len(np.unique(X, axis=0)) < k:
            raise ValueError(f"X has fewer different rows than n_components={k}.")
        labels = cluster.KMeans(k, n_init=1, random_state=self.random_state).fit_predict(X)
        start = map(self.finite, student.mixtures.m_step(X, np.eye(k)[labels], self.reg_covar))
        *found, scores = student.mixtures.fit(X, *start, self.max_iter, self.tol, self.reg_covar)
        self.weights_, self.means_, self.covariances_ = map(self.finite, found)
        self.n_iter_, self.lower_bound_ = len(scores), float(scores[-1])

    def parts(self):
        return self.weights_, self.means_, self.covariances_

    def predict_proba(self, X):
        with self.given(X) as (student, X):
            return self.finite(student.mixtures.e_step(X, *self.parts())[0])

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)

    def fit_predict(self, X, y=None):
        return self.fit(X).predict(X)

    def score_samples(self, X):
        """The logarithm of the density at each row."""
        with self.given(X) as (student, X):
            joint = np.asarray(student.mixtures.log_joint(X, *self.parts()))
            return self.finite(student.mixtures.log_sum_exp(joint))

    def score(self, X, y=None):
        return float(self.score_samples(X).mean())

    def bic(self, X):
        with self.given(X) as (student, X):
            return float(student.mixtures.bic(X, *self.parts()))

    def counterpart(self):
        return mixture.GaussianMixture(**self.get_params())
