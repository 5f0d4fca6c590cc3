"""Model-written, as a beginner might: a loop over the rows, and `math`."""

import math

import numpy as np


def log_gaussian(X, mean, cov):
    inverse = np.linalg.inv(cov)
    constant = sum(math.log(2 * math.pi * value) for value in np.linalg.eigvalsh(cov))
    return np.array([-0.5 * constant - 0.5 * (x - mean).dot(inverse).dot(x - mean) for x in X])


def log_joint(X, weights, means, covs):
    result = np.zeros((len(X), len(weights)))
    for j in range(len(weights)):
        result[:, j] = math.log(weights[j]) + log_gaussian(X, means[j], covs[j])
    return result


def log_sum_exp(logs):
    totals = []
    for row in logs.tolist():
        top = max(row)
        totals.append(top + math.log(sum(math.exp(value - top) for value in row)))
    return np.array(totals)


def e_step(X, weights, means, covs):
    table = log_joint(X, weights, means, covs)
    totals = log_sum_exp(table)
    shares = [[math.exp(value - total) for value in row] for row, total in zip(table, totals)]
    return np.array(shares), sum(totals) / len(X)


def m_step(X, responsibilities, reg=1e-6):
    weights, means, covs = [], [], []
    for j in range(len(responsibilities[0])):
        size = sum(row[j] for row in responsibilities)
        mean = sum(responsibilities[i][j] * X[i] for i in range(len(X))) / size
        cov = sum(
            responsibilities[i][j] * np.outer(X[i] - mean, X[i] - mean) for i in range(len(X))
        )
        cov = cov / size
        for a in range(len(mean)):
            cov[a][a] += reg
        weights.append(size / len(X))
        means.append(mean)
        covs.append(cov)
    return np.array(weights), np.array(means), np.array(covs)


def fit(X, weights, means, covs, max_iter=100, tol=1e-3, reg=1e-6):
    history, previous, done = [], -math.inf, False
    while not done and len(history) < max_iter:
        shares, score = e_step(X, weights, means, covs)
        history.append(score)
        weights, means, covs = m_step(X, shares, reg)
        done, previous = abs(score - previous) <= tol, score
    return weights, means, covs, history


def bic(X, weights, means, covs):
    p = -1
    for mean in means:
        p += 1 + len(mean) + sum(range(len(mean) + 1))
    return p * math.log(len(X)) - 2 * sum(log_sum_exp(log_joint(X, weights, means, covs)))
