"""Model-written, as a beginner might: loops, lists and `math`."""

import math

import numpy as np


def sigmoid(z):
    if np.ndim(z) > 0:
        return np.array([sigmoid(item) for item in z])
    if z < -700:
        return 0.0
    return 1 / (1 + math.exp(-z))


def predict_proba(X, w, b):
    probabilities = []
    for i in range(len(X)):
        score = b
        for j in range(len(w)):
            score += X[i][j] * w[j]
        probabilities.append(sigmoid(score))
    return np.array(probabilities)


def log_loss(y, p):
    total = 0
    for label, probability in zip(y, p):
        if label == 1:
            total -= math.log(probability + 1e-7)
        else:
            total -= math.log(1 - probability + 1e-7)
    return total / len(y)


def gradient(X, y, w, b, l2=0.0):
    p = predict_proba(X, w, b)
    dw = [l2 * weight for weight in w]
    db = 0
    for i in range(len(X)):
        db += (p[i] - y[i]) / len(X)
        for j in range(len(w)):
            dw[j] += (p[i] - y[i]) * X[i][j] / len(X)
    return np.array(dw), db


def fit(X, y, learning_rate=0.1, n_iters=1000, l2=0.0):
    w = np.zeros(len(X[0]))
    b = 0
    for _ in range(n_iters):
        dw, db = gradient(X, y, w, b, l2)
        for j in range(len(w)):
            w[j] -= learning_rate * dw[j]
        b -= learning_rate * db
    return w, b


def predict(X, w, b, threshold=0.5):
    return [1 if p >= threshold else 0 for p in predict_proba(X, w, b)]
