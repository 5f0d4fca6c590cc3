"""Model-written, as a beginner might: loops, lists and `math`."""

import math

import numpy as np


def margin(X, y, w, b):
    least = math.inf
    for row, label in zip(X, y):
        score = b + sum(row[j] * w[j] for j in range(len(w)))
        distance = abs(score) / math.hypot(*w)
        if (score > 0) != (label == 1):
            distance = -distance
        least = min(least, distance)
    return least


def hinge_loss(y, scores):
    total = 0
    for i in range(len(y)):
        if y[i] * scores[i] < 1:
            total += 1 - y[i] * scores[i]
    return total / len(y)


def rbf_kernel(A, B, gamma):
    K = np.zeros((len(A), len(B)))
    for i in range(len(A)):
        for j in range(len(B)):
            K[i][j] = math.exp(-gamma * math.dist(A[i], B[j]) ** 2)
    return K


def coordinate_step(K, y, alpha, i, C):
    others = 0
    for j in range(len(y)):
        if j != i:
            others += alpha[j] * y[j] * K[i][j]
    best = (1 - y[i] * others) / K[i][i]
    if best < 0:
        return 0
    if best > C:
        return C
    return best


def fit(K, y, C=1.0, n_sweeps=100):
    alpha = np.array([0.0] * len(y))
    for step in range(n_sweeps * len(y)):
        i = step % len(y)
        alpha[i] = coordinate_step(K, y, alpha, i, C)
    return alpha


def duality_gap(K, y, alpha, C):
    length, losses = 0, 0
    for i in range(len(y)):
        score = 0
        for j in range(len(y)):
            score += alpha[j] * y[j] * K[i][j]
            length += alpha[i] * alpha[j] * y[i] * y[j] * K[i][j]
        losses += max(0, 1 - y[i] * score)
    return (length / 2 + C * losses) - (sum(alpha) - length / 2)


def support_vectors(X, y, alpha):
    vectors, coefficients = [], []
    for i in range(len(X)):
        if alpha[i] != 0:
            vectors.append(X[i])
            coefficients.append(alpha[i] * y[i])
    return np.array(vectors), np.array(coefficients)


def decision_function(X, vectors, coefficients, kernel):
    scores = []
    for row in X:
        score = 0
        for vector, coefficient in zip(vectors, coefficients):
            score += coefficient * kernel(np.array([row]), np.array([vector]))[0][0]
        scores.append(score)
    return scores
