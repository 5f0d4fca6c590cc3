"""Model-written, as a beginner might: loops and lists."""

import math

import numpy as np


def decaying_rates(t0, t1, n_steps):
    return [t0 / (t + t1) for t in range(n_steps)]


def numerical_gradient(f, w, h=1e-5):
    slopes = []
    for j in range(len(w)):
        up = [float(value) for value in w]
        down = [float(value) for value in w]
        up[j] += h
        down[j] -= h
        slopes.append((f(up) - f(down)) / 2 / h)
    return slopes


def descend(gradient, start, rates):
    path = [list(start)]
    for i in range(len(rates)):
        slopes = gradient(np.array(path[i]))
        path.append([path[i][j] - rates[i] * slopes[j] for j in range(len(start))])
    return path


def standardize(X):
    n, d = len(X), len(X[0])
    means, scales = [], []
    for j in range(d):
        column = [row[j] for row in X]
        mean = sum(column) / n
        deviation = math.sqrt(sum((value - mean) ** 2 for value in column) / n)
        means.append(mean)
        scales.append(deviation if min(column) < max(column) else 1)
    Z = [[(row[j] - means[j]) / scales[j] for j in range(d)] for row in X]
    return np.array(Z), means, scales


def error_of(row, target, w, b):
    total = b
    for j in range(len(w)):
        total += row[j] * w[j]
    return total - target


def mse_gradient(X, y, w, b):
    dw = [0] * len(w)
    db = 0
    for i in range(len(X)):
        error = error_of(X[i], y[i], w, b)
        db += 2 * error / len(X)
        for j in range(len(w)):
            dw[j] += 2 * error * X[i][j] / len(X)
    return np.array(dw), db


def fit(X, y, learning_rate=0.1, max_iter=1000, tol=1e-6):
    def loss():
        return sum(error_of(X[i], y[i], w, b) ** 2 for i in range(len(X))) / len(X)

    w = [0] * len(X[0])
    b = 0
    losses = [loss()]
    change = math.inf
    while len(losses) <= max_iter and change >= tol:
        dw, db = mse_gradient(X, y, w, b)
        for j in range(len(w)):
            w[j] -= learning_rate * dw[j]
        b -= learning_rate * db
        change = abs(loss() - losses[-1])
        losses.append(loss())
    return w, b, losses
