"""Model-written, as a beginner might: loops and lists, and `eig` sorted by hand."""

import numpy as np


def center(X):
    mean = [sum(column) / len(X) for column in zip(*X)]
    return [[value - m for value, m in zip(row, mean)] for row in X], mean


def covariance(X):
    rows, mean = center(X)
    C = []
    for a in range(len(mean)):
        C.append([])
        for b in range(len(mean)):
            C[a].append(sum(row[a] * row[b] for row in rows) / (len(rows) - 1))
    return C


def principal_components(X, k):
    values, vectors = np.linalg.eig(covariance(X))
    pairs = [(values[i], vectors[:, i]) for i in range(len(values))]
    pairs.sort(key=lambda pair: abs(pair[0]), reverse=True)
    return [vector for _, vector in pairs[:k]], [value for value, _ in pairs[:k]]


def transform(X, mean, components):
    return [[np.dot(row - mean, component) for component in components] for row in X]


def inverse_transform(Z, mean, components):
    rows = []
    for scores in Z:
        row = mean
        for j in range(len(components)):
            row = row + scores[j] * components[j]
        rows.append(row)
    return rows


def explained_variance_ratio(X):
    variances = sorted(np.linalg.eig(covariance(X))[0].real, reverse=True)
    return [variance / sum(variances) for variance in variances]


def n_components_for(ratios, target):
    total = 0
    for i in range(len(ratios)):
        total += ratios[i]
        if total >= target:
            return i + 1
    return len(ratios)
