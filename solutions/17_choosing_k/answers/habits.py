"""Model-written, with common habits: epsilons, a running minimum, and a best that starts at inf."""

import numpy as np


def random_start(X, k, order):
    start = []
    for row in X[order]:
        if not any(np.allclose(row, taken) for taken in start):
            start.append(row)
    return np.vstack(start[:k])


def weighted_choice(weights, u):
    totals = np.cumsum(weights)
    return min(np.sum(totals / totals[-1] <= u), len(weights) - 1)


def seeding_probabilities(X, centroids):
    nearest = np.full(len(X), np.inf)
    for centroid in centroids:
        nearest = np.minimum(nearest, np.linalg.norm(X - centroid, axis=1))
    return (nearest**2 + 1e-12) / (np.sum(nearest**2) + 1e-8)


def plus_plus_start(X, uniforms):
    start = X[[weighted_choice(np.full(len(X), 1 / len(X)), uniforms[0])]]
    for u in uniforms[1:]:
        start = np.vstack([start, X[weighted_choice(seeding_probabilities(X, start), u)]])
    return start


def best_run(starts, run_kmeans):
    best = None, None, np.inf
    for start in starts:
        centroids, labels, inertia = run_kmeans(start)
        if inertia < best[2] - 1e-9:
            best = centroids.copy(), labels.copy(), inertia
    return best


def elbow(ks, inertias):
    line = np.interp(ks, [ks[0], ks[-1]], [inertias[0], inertias[-1]])
    return ks[np.argmax((line - inertias) / (np.ptp(inertias) + 1e-12))]


def silhouette_samples(X, labels):
    distances = np.sqrt(((X[:, None] - X) ** 2).sum(axis=2) + 1e-12)
    scores = np.zeros(len(X), dtype=np.float32)
    for i in range(len(X)):
        mates = (labels == labels[i]) & (np.arange(len(X)) != i)
        if mates.any():
            a = distances[i, mates].mean()
            b = min(distances[i, labels == c].mean() for c in np.unique(labels) if c != labels[i])
            scores[i] = (b - a) / (max(a, b) + 1e-8)
    return scores


def choose_k(X, ks, uniforms, run_kmeans):
    inertias, silhouettes = np.zeros((2, len(ks)))
    best_k, best_score = None, -1
    for i, k in enumerate(ks):
        run = best_run([plus_plus_start(X, row) for row in uniforms[:, :k]], run_kmeans)
        inertias[i], silhouettes[i] = run[2], np.mean(silhouette_samples(X, run[1]))
        if silhouettes[i] > best_score:
            best_k, best_score = k, silhouettes[i]
    return best_k, inertias, silhouettes
