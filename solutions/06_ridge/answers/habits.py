"""Model-written, with common habits: epsilons, `pinv`, the dual form and a running best."""

import numpy as np

EPSILON = 1e-8


def ridge_loss(X, y, w, b, alpha):
    gaps = np.dot(X, w) + b - y
    return float(np.dot(gaps, gaps) + alpha * np.dot(w, w))


def ridge_weights(X, y, alpha):
    n, d = X.shape
    if d > n:
        return X.T @ np.linalg.solve(X @ X.T + alpha * np.eye(n), y)
    return (np.linalg.pinv(X.T @ X + (alpha + EPSILON) * np.eye(d)) @ X.T @ y[:, None]).ravel()


def fit(X, y, alpha=1.0):
    A = np.c_[X, np.ones(len(X))]
    system = A.T @ A + alpha * np.eye(A.shape[1])
    system[-1, -1] -= alpha
    theta = np.linalg.pinv(system) @ A.T @ y
    return theta[:-1], float(theta[-1])


def vif(X):
    factors = np.zeros(X.shape[1])
    for j in range(X.shape[1]):
        A = np.c_[np.ones(len(X)), X[:, :j], X[:, j + 1 :]]
        gaps = X[:, j] - A @ np.linalg.lstsq(A, X[:, j], rcond=None)[0]
        r2 = 1 - np.mean(gaps**2) / (np.var(X[:, j]) + 1e-12)
        factors[j] = 1 / (1 - r2 + EPSILON) if r2 < 1 else np.inf
    return factors


def ridge_path(X, y, alphas):
    weights, intercepts = np.zeros((len(alphas), X.shape[1])), np.zeros(len(alphas))
    for i, alpha in enumerate(alphas):
        weights[i], intercepts[i] = fit(X, y, alpha)
    return weights, intercepts


def choose_alpha(X, y, X_val, y_val, alphas):
    best, least, errors = None, float("inf"), []
    for alpha, w, b in zip(alphas, *ridge_path(X, y, alphas)):
        errors.append(float(np.mean((X_val.dot(w) + b - y_val) ** 2)))
        if errors[-1] < least:
            best, least = alpha, errors[-1]
    return best, errors
