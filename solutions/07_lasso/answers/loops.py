"""Model-written, as a beginner might: loops, lists and a case for each sign."""

import numpy as np


def soft_threshold(z, t):
    if z > t:
        return z - t
    if z < -t:
        return z + t
    return 0


def objective(X, y, w, b, alpha, l1_ratio=1.0):
    total = 0
    for i in range(len(X)):
        prediction = b + sum(X[i][j] * w[j] for j in range(len(w)))
        total += (y[i] - prediction) ** 2 / (2 * len(X))
    for weight in w:
        total += alpha * l1_ratio * abs(weight) + 0.5 * alpha * (1 - l1_ratio) * weight**2
    return total


def pull(X, y, w, j):
    total = 0
    for i in range(len(X)):
        r = y[i]
        for f in range(len(w)):
            if f != j:
                r -= X[i][f] * w[f]
        total += X[i][j] * r
    return total / len(X)


def lasso_update(c, s, alpha, positive=False):
    if c > alpha:
        return (c - alpha) / s
    if c < -alpha and not positive:
        return (c + alpha) / s
    return 0


def elastic_net_update(c, s, alpha, l1_ratio, positive=False):
    top = soft_threshold(c, alpha * l1_ratio)
    if top == 0 or (positive and top < 0):
        return 0
    return top / (s + alpha - alpha * l1_ratio)


def sweep(X, y, w, alpha, l1_ratio=1.0, positive=False):
    w = list(w)
    for j in range(len(w)):
        s = sum(row[j] ** 2 for row in X) / len(X)
        w[j] = elastic_net_update(pull(X, y, w, j), s, alpha, l1_ratio, positive)
    return np.array(w)


def fit(X, y, alpha, l1_ratio=1.0, positive=False, w_start=None, tol=1e-8, max_iter=1000):
    means = [sum(column) / len(X) for column in zip(*X)]
    y_mean = sum(y) / len(y)
    rows = np.array([[value - mean for value, mean in zip(row, means)] for row in X])
    targets = np.array([value - y_mean for value in y])
    w = np.zeros(len(means)) if w_start is None else w_start
    sweeps, done = 0, False
    while sweeps < max_iter and not done:
        new = sweep(rows, targets, w, alpha, l1_ratio, positive)
        done = all(abs(new[j] - w[j]) <= tol for j in range(len(w)))
        w = new
        sweeps += 1
    return w, y_mean - sum(means[j] * w[j] for j in range(len(w)))


def alpha_max(X, y):
    zeros = [0] * len(X[0])
    return max(abs(pull(X - X.mean(0), y - y.mean(), zeros, j)) for j in range(len(zeros)))


def lasso_path(X, y, alphas, max_iter=1000):
    path = [np.zeros(len(X[0]))]
    for alpha in alphas:
        path.append(fit(X, y, alpha, 1, False, path[-1], max_iter=max_iter)[0])
    return path[1:]
