"""Model-written: distances from dot products, and the elbow at right angles to the line."""

import numpy as np


def squares(A, B):
    return np.maximum((A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1), 0)


def random_start(X, k, order):
    _, firsts = np.unique(X[order], axis=0, return_index=True)
    return X[order[np.sort(firsts)[:k]]].astype(float)


def weighted_choice(weights, u):
    return np.searchsorted(np.cumsum(weights / np.sum(weights)), u, side="right")


def seeding_probabilities(X, centroids):
    nearest = squares(X, np.array(centroids)).min(axis=1)
    return nearest / np.linalg.norm(nearest, 1)


def plus_plus_start(X, uniforms):
    start, weights = np.zeros((len(uniforms), X.shape[1])), np.ones(len(X))
    for j, u in enumerate(uniforms):
        start[j] = X[weighted_choice(weights, u)]
        weights = squares(X, start[: j + 1]).min(axis=1)
    return start


def best_run(starts, run_kmeans):
    return list(sorted(map(run_kmeans, starts), key=lambda run: run[-1])[0])


def elbow(ks, inertias):
    x = (ks - ks[0]) / np.ptp(ks)
    y = (inertias - inertias[-1]) / (inertias[0] - inertias[-1])
    return float(ks[np.argmax((1 - x - y) / np.sqrt(2))])


def silhouette_samples(X, labels):
    own = labels[:, None] == np.unique(labels)
    totals, sizes = np.sqrt(squares(X, X)) @ own, own.sum(0)
    mates = own @ sizes - 1
    a = totals[own] / np.maximum(mates, 1)
    b = np.where(own, np.inf, totals / sizes).min(1)
    return np.where(mates == 0, 0, (b - a) / np.maximum(a, b))


def choose_k(X, ks, uniforms, run_kmeans):
    longest = [plus_plus_start(X, row[: ks.max()]) for row in uniforms]
    runs = [best_run([start[:k] for start in longest], run_kmeans) for k in ks]
    scores = np.array([np.mean(silhouette_samples(X, run[1])) for run in runs])
    return ks[scores.argmax()], tuple(run[2] for run in runs), scores
