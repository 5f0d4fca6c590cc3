"""Model-written: the singular value decomposition, with each row's largest entry made negative."""

import numpy as np


def center(X):
    mean = np.ones(len(X)) @ X / len(X)
    return [X - mean, mean]


def covariance(X):
    return np.cov(X, rowvar=False).reshape(X.shape[1], -1)


def principal_components(X, k):
    _, singular, directions = np.linalg.svd(center(X)[0], full_matrices=False)
    biggest = directions[np.arange(len(directions)), abs(directions).argmax(axis=1)]
    return (-np.sign(biggest)[:, None] * directions)[:k], singular[:k] ** 2 / (len(X) - 1)


def transform(X, mean, components):
    return np.inner(X, components) - np.inner(mean, components)


def inverse_transform(Z, mean, components):
    return mean + np.einsum("ik,kd->id", Z, components)


def explained_variance_ratio(X):
    squares = np.linalg.svd(center(X)[0], compute_uv=False) ** 2
    return np.pad(squares / squares.sum(), (0, X.shape[1] - len(squares)))


def n_components_for(ratios, target):
    return np.searchsorted(np.cumsum(ratios), target - 1e-12) + 1
