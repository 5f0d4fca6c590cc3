"""Model-written: each direction by power iteration from a random start, then deflation."""

import numpy as np


def center(X):
    return X - np.average(X, axis=0), np.average(X, axis=0)


def covariance(X):
    mean = X.mean(axis=0)
    return (X.T @ X - len(X) * np.outer(mean, mean)) / (len(X) - 1)


def principal_components(X, k):
    C, rng = np.array(covariance(X)), np.random.default_rng(1)
    components, variances = [], []
    for _ in range(k):
        v = rng.normal(size=len(C))
        for _ in range(100):
            v = C @ v
            v /= np.linalg.norm(v)
        components.append(v)
        variances.append(v @ C @ v)
        C = C - variances[-1] * np.outer(v, v)
    return np.array(components), np.array(variances)


def transform(X, mean, components):
    return (components @ (X - mean).T).T


def inverse_transform(Z, mean, components):
    return (components.T @ np.transpose(Z)).T + mean


def explained_variance_ratio(X):
    C = covariance(X)
    return np.linalg.eigvalsh(C)[::-1].clip(0) / np.trace(C)


def n_components_for(ratios, target):
    return np.argmax(np.cumsum(ratios) >= target) + 1
