"""Model-written: matrix products, a tolerance, float labels, and clusters renumbered by size."""

import numpy as np


def squared_distances(X, centroids):
    centroids = np.asarray(centroids)
    return (X**2).sum(1)[:, None] - 2 * X @ centroids.T + (centroids**2).sum(1)


def assign_clusters(X, centroids):
    centroids = np.asarray(centroids)
    return np.argmax(X @ centroids.T - (centroids**2).sum(1) / 2, axis=1)


def update_centroids(X, labels, centroids):
    membership = np.equal.outer(labels, range(len(centroids))) * 1.0
    sizes = membership.sum(0)[:, None]
    return np.where(sizes > 0, membership.T @ X / np.maximum(sizes, 1), centroids)


def inertia(X, labels, centroids):
    return float(np.choose(np.int_(labels), np.transpose(squared_distances(X, centroids))).sum())


def fit(X, centroids, max_iter=300):
    for _ in range(max_iter):
        before = centroids
        centroids = update_centroids(X, assign_clusters(X, centroids), centroids)
        if np.allclose(before, centroids):
            break
    sizes = np.bincount(np.int_(assign_clusters(X, centroids)), minlength=len(centroids))
    centroids = np.array(centroids)[np.argsort(-sizes)]
    return [centroids, np.array(assign_clusters(X, centroids), dtype=float)]
