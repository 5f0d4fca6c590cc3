"""Model-written, with common habits: norms squared again, an epsilon, float labels, a tolerance."""

import numpy as np


def squared_distances(X, centroids):
    distances = np.zeros((len(X), len(centroids)), dtype=np.float32)
    for j, centroid in enumerate(centroids):
        distances[:, j] = np.sqrt(np.sum((X - centroid) ** 2, axis=1) + 1e-12) ** 2
    return distances


def assign_clusters(X, centroids):
    labels = np.zeros(len(X))
    for i, row in enumerate(X):
        labels[i] = np.argmin([np.linalg.norm(row - centroid) for centroid in centroids])
    return labels


def update_centroids(X, labels, centroids):
    moved = np.array(centroids, dtype=float)
    for j in range(len(centroids)):
        rows = X[np.asarray(labels) == j]
        if len(rows) > 0:
            moved[j] = rows.sum(axis=0) / (len(rows) + 1e-8)
    return moved


def inertia(X, labels, centroids):
    return sum(np.linalg.norm(row - centroids[int(j)]) ** 2 for row, j in zip(X, labels))


def fit(X, centroids, max_iter=300):
    for _ in range(max_iter):
        moved = np.array(update_centroids(X, assign_clusters(X, centroids), centroids))
        if np.linalg.norm(moved - centroids) < 1e-3:
            break
        centroids = moved
    return centroids, assign_clusters(X, centroids)
