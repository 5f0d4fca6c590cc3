"""Model-written: signed coefficients, scores kept up to date, and the gap row by row."""

import numpy as np


def margin(X, y, w, b):
    distances = (X @ w + b) / np.sqrt(w @ w)
    return min(distances[y > 0].min(initial=np.inf), -distances[y < 0].max(initial=-np.inf))


def hinge_loss(y, scores):
    return 1 - np.minimum(y * scores, 1).mean()


def rbf_kernel(A, B, gamma):
    factors = [np.exp(-gamma * np.subtract.outer(a, b) ** 2) for a, b in zip(A.T, B.T)]
    return np.prod(factors, axis=0)


def best_coefficient(old, score, label, own_kernel, C):
    return np.median([0, label * C, old + (label - score) / own_kernel])


def coordinate_step(K, y, alpha, i, C):
    signed = alpha * y
    return abs(best_coefficient(signed[i], signed @ K[:, i], y[i], K[i, i], C))


def fit(K, y, C=1.0, n_sweeps=100):
    signed, scores = np.zeros((2, len(y)))
    for _ in range(n_sweeps):
        for i, label in enumerate(y):
            new = best_coefficient(signed[i], scores[i], label, K[i, i], C)
            scores += (new - signed[i]) * K[i]
            signed[i] = new
    return np.abs(signed)


def duality_gap(K, y, alpha, C):
    shortfalls = 1 - np.einsum("i,ij,j,j->i", y, K, y, alpha)
    return np.where(shortfalls > 0, C - alpha, -alpha) @ shortfalls


def support_vectors(X, y, alpha):
    unused = np.isclose(alpha, 0)
    return [np.delete(X, unused, axis=0), np.delete(np.copysign(alpha, y), unused)]


def decision_function(X, vectors, coefficients, kernel):
    return sum(c * kernel(X, vector[None])[:, 0] for vector, c in zip(vectors, coefficients))
