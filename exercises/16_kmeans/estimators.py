"""Your k-means as a scikit-learn estimator: `from grader.library import KMeans`."""

import numpy as np
from sklearn import cluster
from sklearn.base import ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin

from grader.library.adapters import Adapter
from grader.library.settings import Count, Seed


class KMeans(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, Adapter):
    """One run of your k-means, from a start that scikit-learn draws."""

    needs = ("kmeans.squared_distances", "kmeans.assign_clusters", "kmeans.inertia", "kmeans.fit")

    n_clusters: Count = 8
    max_iter: Count = 300
    random_state: Seed = None

    def learn(self, student, X, y):
        if len(np.unique(X, axis=0)) < self.n_clusters:
            raise ValueError(f"X has fewer different rows than n_clusters={self.n_clusters}.")
        self.cluster_centers_, self.labels_, self.inertia_ = self.search(student, X)
        self._n_features_out = self.n_clusters

    def search(self, student, X):
        start, _ = cluster.kmeans_plusplus(X, self.n_clusters, random_state=self.random_state)
        return self.run(student, X, start)

    def run(self, student, X, start):
        centroids, labels = student.kmeans.fit(X, self.finite(start), self.max_iter)
        centroids, labels = self.finite(centroids), np.asarray(labels, dtype=int)
        return centroids, labels, float(student.kmeans.inertia(X, labels, centroids))

    def predict(self, X):
        with self.given(X) as (student, X):
            return np.asarray(student.kmeans.assign_clusters(X, self.cluster_centers_), dtype=int)

    def transform(self, X):
        """Each row's distance to each centroid."""
        with self.given(X) as (student, X):
            squares = self.finite(student.kmeans.squared_distances(X, self.cluster_centers_))
        return np.sqrt(squares.clip(0))

    def score(self, X, y=None):
        """Minus the inertia, so that higher is better."""
        labels = self.predict(X)
        with self.given(X) as (student, X):
            return -float(student.kmeans.inertia(X, labels, self.cluster_centers_))

    def counterpart(self):
        return cluster.KMeans(**{"n_init": 1, "tol": 0} | self.get_params())
