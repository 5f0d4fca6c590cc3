"""Model-written, as a beginner might: loops, the textbook inverse, and a column of ones."""

import numpy as np


def predict(row, w, b):
    return b + sum(row[j] * w[j] for j in range(len(w)))


def ridge_loss(X, y, w, b, alpha):
    total = 0
    for i in range(len(X)):
        total += (predict(X[i], w, b) - y[i]) ** 2
    for weight in w:
        total += alpha * weight * weight
    return total


def ridge_weights(X, y, alpha):
    d = len(X[0])
    A = [[sum(row[a] * row[b] for row in X) for b in range(d)] for a in range(d)]
    for j in range(d):
        A[j][j] += alpha
    return np.linalg.inv(A).dot(X.T).dot(y)


def fit(X, y, alpha=1.0):
    design = np.array([[1, *row] for row in X])
    penalty = alpha * np.identity(len(design[0]))
    penalty[0][0] = 0
    theta = np.linalg.inv(design.T @ design + penalty) @ design.T @ y
    return theta[1:], theta[0]


def vif(X):
    result = []
    for j in range(len(X[0])):
        column = [row[j] for row in X]
        others = [[row[f] for f in range(len(row)) if f != j] for row in X]
        others, column = np.array(others), np.array(column)
        w, b = fit(others, column, 0)
        mean = sum(column) / len(column)
        r2 = 1 - ridge_loss(others, column, w, b, 0) / sum((v - mean) ** 2 for v in column)
        result.append(1 / (1 - r2))
    return result


def ridge_path(X, y, alphas):
    weights, intercepts = [], []
    for alpha in alphas:
        w, b = fit(X, y, alpha)
        weights.append(w)
        intercepts.append(b)
    return np.array(weights), np.array(intercepts)


def choose_alpha(X, y, X_val, y_val, alphas):
    best, errors = None, []
    for alpha in alphas:
        w, b = fit(X, y, alpha)
        errors.append(ridge_loss(X_val, y_val, w, b, 0) / len(y_val))
        if errors[-1] == min(errors):
            best = alpha
    return best, errors
