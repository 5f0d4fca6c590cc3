"""Model-written, as a beginner might: loops and lists."""

import math

import numpy as np


def error_of(x, y, w, b):
    return sum(x[j] * w[j] for j in range(len(w))) + b - y


def row_step(x, y, w, b, eta):
    error = error_of(x, y, w, b)
    return [w[j] - eta * error * x[j] for j in range(len(w))], b - eta * error


def shuffled_batches(X, y, order, batch_size):
    batches = []
    for position, row in enumerate(order):
        if position % batch_size == 0:
            batches.append([[], []])
        batches[-1][0].append(list(X[row]))
        batches[-1][1].append(y[row])
    return [[np.array(rows), np.array(targets)] for rows, targets in batches]


def scheduled_rate(schedule, t, eta0, alpha):
    if schedule == "optimal":
        t0 = 1 / math.pow(alpha, 0.75)
        return 1 / alpha / (t0 + t - 1)
    elif schedule == "invscaling":
        return eta0 / math.sqrt(math.sqrt(t))
    else:
        return eta0


def adaptive_rate(losses, eta0, tol, patience=5):
    count = 0
    for i in range(1, len(losses)):
        if min(losses[:i]) - losses[i] < tol:
            count += 1
        else:
            count = 0
        if count >= patience:
            eta0 = eta0 / 5
            count = 0
    return eta0


def shrink_l2(w, eta, strength):
    if eta * strength > 1:
        return np.zeros(len(w))
    return np.array([weight - eta * strength * weight for weight in w])


def shrink_l1(w, eta, strength):
    result = []
    for weight in w:
        if weight > 0:
            result.append(max(weight - eta * strength, 0))
        else:
            result.append(min(weight + eta * strength, 0))
    return np.array(result)


def batch_step(X, y, w, b, eta, alpha=0.0, l1_ratio=0.0):
    errors = [error_of(X[i], y[i], w, b) for i in range(len(y))]
    w = shrink_l2(w, eta, alpha - alpha * l1_ratio)
    for i in range(len(y)):
        b -= eta * errors[i] / len(y)
        for j in range(len(w)):
            w[j] -= eta * errors[i] * X[i][j] / len(y)
    return shrink_l1(w, eta, alpha * l1_ratio), b


def fit(
    X, y, orders, batch_size=1, schedule="invscaling", eta0=0.01, alpha=0.0, l1_ratio=0.0, tol=0.001
):
    w = np.zeros(len(X[0]))
    b = 0
    t = 1
    losses = []
    for epoch in range(len(orders)):
        row_losses = []
        for rows, targets in shuffled_batches(X, y, orders[epoch], batch_size):
            for i in range(len(rows)):
                row_losses.append(0.5 * error_of(rows[i], targets[i], w, b) ** 2)
            if schedule != "adaptive":
                eta = scheduled_rate(schedule, t, eta0, alpha)
            else:
                eta = adaptive_rate(losses, eta0, tol, 5)
            w, b = batch_step(rows, targets, w, b, eta, alpha, l1_ratio)
            t += 1
        losses.append(sum(row_losses) / len(row_losses))
    return w, b, losses
