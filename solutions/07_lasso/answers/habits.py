"""Model-written, with common habits: epsilons, sums against n · alpha, and `np.allclose`."""

import numpy as np

EPSILON = 1e-8


def soft_threshold(z, t):
    return np.maximum(0, z - t) - np.maximum(0, -z - t)


def objective(X, y, w, b, alpha, l1_ratio=1.0):
    fit_term = np.linalg.norm(y - X.dot(w) - b) ** 2 / (2 * X.shape[0])
    return fit_term + alpha * sum(l1_ratio * abs(v) + 0.5 * (1 - l1_ratio) * v * v for v in w)


def pull(X, y, w, j):
    others = np.array(w, dtype=float)
    others[j] = 0
    return float(np.mean(X[:, j] * (y - X.dot(others))))


def lasso_update(c, s, alpha, positive=False):
    if positive and c < 0:
        return 0.0
    return soft_threshold(c, alpha) / (s + EPSILON)


def elastic_net_update(c, s, alpha, l1_ratio, positive=False):
    v = soft_threshold(c, alpha * l1_ratio) / (s + alpha * (1 - l1_ratio) + EPSILON)
    return np.clip(v, 0, None) if positive else v


def sweep(X, y, w, alpha, l1_ratio=1.0, positive=False):
    w, n = np.array(w, dtype=float), len(X)
    for j, squares in enumerate((X**2).sum(axis=0)):
        if squares < 1e-12:
            w[j] = 0
            continue
        w[j] = elastic_net_update(n * pull(X, y, w, j), squares, n * alpha, l1_ratio, positive)
    return w


def fit(X, y, alpha, l1_ratio=1.0, positive=False, w_start=None, tol=1e-8, max_iter=1000):
    rows, targets = X - np.mean(X, axis=0), y - np.mean(y)
    w = np.zeros(X.shape[1]) if w_start is None else np.array(w_start, dtype=float)
    for _ in range(max_iter):
        old = np.copy(w)
        w = sweep(rows, targets, w, alpha, l1_ratio, positive)
        if np.allclose(w, old, atol=tol):
            break
    return w, float(np.mean(y) - np.mean(X, axis=0).dot(w))


def alpha_max(X, y):
    return max(abs(np.dot(column - column.mean(), y)) for column in X.T) / (len(y) + EPSILON)


def lasso_path(X, y, alphas, max_iter=1000):
    path = [np.zeros(X.shape[1])]
    for alpha in alphas:
        path.append(fit(X, y, alpha, w_start=np.copy(path[-1]), max_iter=max_iter)[0])
    return np.vstack(path[1:])
