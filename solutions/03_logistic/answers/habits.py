"""Model-written, with common habits: clipped scores, clipped probabilities and float labels."""

import numpy as np


def sigmoid(z):
    return 1.0 / (1.0 + np.exp(-np.clip(z, -15, 15)) + 1e-8)


def predict_proba(X, w, b):
    return np.clip(sigmoid(np.dot(X, w) + b), 1e-7, 1 - 1e-7)


def log_loss(y, p):
    p = np.asarray(p, dtype=float)
    return -(np.dot(y, np.log(p + 1e-9)) + np.dot(1 - y, np.log(1 - p + 1e-9))) / y.size


def gradient(X, y, w, b, l2=0.0):
    residuals = (y - predict_proba(X, w, b)).reshape(-1, 1)
    dw = -(X.T @ residuals).flatten() / X.shape[0]
    if l2 > 0:
        dw += l2 * w
    return dw, float(-residuals.sum() / X.shape[0])


def fit(X, y, learning_rate=0.1, n_iters=1000, l2=0.0):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(n_iters):
        dw, db = gradient(X, y, w, b, l2)
        w -= learning_rate * dw
        b -= learning_rate * db
        if np.allclose(np.append(dw, db), 0):
            break
    return w, b


def predict(X, w, b, threshold=0.5):
    return np.where(predict_proba(X, w, b) >= threshold, 1.0, 0.0)
