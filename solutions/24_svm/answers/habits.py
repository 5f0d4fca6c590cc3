"""Model-written, with common habits: epsilons, tolerances, the expanded square and `allclose`."""

import numpy as np


def margin(X, y, w, b):
    distances = y * (np.dot(X, w) + b) / (np.sqrt(np.sum(w**2)) + 1e-8)
    return float(distances.min())


def hinge_loss(y, scores):
    distances = 1 - y * scores
    distances[distances < 0] = 0
    return np.sum(distances) / len(y)


def rbf_kernel(A, B, gamma):
    squares = np.sum(A**2, axis=1).reshape(-1, 1) + np.sum(B**2, axis=1) - 2 * np.dot(A, B.T)
    distances = np.sqrt(np.maximum(squares, 0) + 1e-12)
    return np.exp(-gamma * distances**2)


def coordinate_step(K, y, alpha, i, C):
    Q = np.outer(y, y) * K
    G = np.dot(Q[i], alpha) - 1
    projected = min(G, 0) if alpha[i] == 0 else max(G, 0) if alpha[i] == C else G
    if abs(projected) < 1e-12:
        return alpha[i]
    return np.clip(alpha[i] - G / (Q[i, i] + 1e-8), 0, C)


def fit(K, y, C=1.0, n_sweeps=100):
    alpha = np.zeros(K.shape[0])
    for _ in range(n_sweeps):
        before = alpha.copy()
        for i in range(K.shape[0]):
            alpha[i] = coordinate_step(K, y, alpha, i, C)
        if np.allclose(alpha, before):
            break
    return alpha


def duality_gap(K, y, alpha, C):
    Q = np.outer(y, y) * K
    primal = 0.5 * alpha @ Q @ alpha + C * np.sum(np.clip(1 - Q @ alpha, 0, None))
    dual = np.sum(alpha) - 0.5 * alpha @ Q @ alpha
    return abs(primal - dual)


def support_vectors(X, y, alpha):
    index = np.where(alpha > 1e-5)[0]
    return X[index], alpha[index] * y[index]


def decision_function(X, vectors, coefficients, kernel):
    return np.sum(coefficients[:, np.newaxis] * kernel(vectors, X), axis=0)
