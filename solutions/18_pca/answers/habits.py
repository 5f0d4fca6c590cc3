"""Model-written, with common habits: epsilons, `np.cov`, and iterating until little changes."""

import numpy as np


def center(X):
    X = np.array(X, dtype=float)
    mean = X.sum(axis=0) / (len(X) + 1e-8)
    X -= mean
    return X, mean


def covariance(X):
    return np.atleast_2d(np.cov(X.T)) + 1e-10 * np.eye(X.shape[1])


def principal_components(X, k):
    C, rng = np.array(covariance(X)), np.random.default_rng(0)
    components, variances = np.zeros((k, len(C))), np.zeros(k)
    for j in range(k):
        v, before = rng.random(len(C)), 0
        for _ in range(1000):
            v = C @ v / (np.linalg.norm(C @ v) + 1e-12)
            if abs(v @ C @ v - before) < 1e-10:
                break
            before = v @ C @ v
        components[j], variances[j] = v, v @ C @ v
        C -= variances[j] * np.outer(v, v)
    return components, variances


def transform(X, mean, components):
    return np.dot(X - mean, np.transpose(components)).astype(np.float32)


def inverse_transform(Z, mean, components):
    return np.dot(Z, components) + np.reshape(mean, (1, -1))


def explained_variance_ratio(X):
    values = np.sort(np.abs(np.linalg.eigvals(covariance(X))))[::-1]
    return values / (values.sum() + 1e-8)


def n_components_for(ratios, target):
    totals = np.cumsum(ratios)
    return int(np.where((totals > target) | np.isclose(totals, target))[0][0] + 1)
