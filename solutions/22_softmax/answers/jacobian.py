"""Model-written: logarithms throughout, the chain rule unsimplified, and a column of ones."""

import numpy as np


def softmax(Z):
    return np.exp(Z.T - np.logaddexp.reduce(1.0 * Z.T)).T


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def predict_proba(X, W, b):
    return softmax(with_ones(X) @ np.vstack([W, b]))


def one_hot(y, classes):
    return np.stack([y == label for label in classes], axis=1)


def cross_entropy(Y, P):
    picked = np.take_along_axis(P, Y.argmax(axis=1)[:, None], axis=1)
    return float(np.mean(np.log(1 / picked.clip(1e-12, 1 - 1e-12))))


def gradient(X, Y, W, b, l2=0.0):
    P = predict_proba(X, W, b)
    log_p_by_score = np.eye(len(b)) - P[:, None, :]
    both = -np.einsum("if,ic,icj->fj", with_ones(X), 1.0 * Y, log_p_by_score) / len(X)
    return [both[:-1] + l2 * W, both[-1]]


def fit(X, Y, learning_rate=0.1, n_iters=100, l2=0.0):
    design = with_ones(X)
    theta = np.zeros((design.shape[1], Y.shape[1]))
    for _ in range(n_iters):
        uphill = design.T @ (Y - softmax(design @ theta)) / len(X)
        theta[:-1] *= 1 - learning_rate * l2
        theta += learning_rate * uphill
    return theta[:-1], theta[-1]


def predict(X, W, b, classes):
    return np.take(classes, np.argsort(X @ W + b)[:, -1])
