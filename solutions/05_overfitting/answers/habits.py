"""Model-written, with common habits: epsilons, `setdiff1d`, and a running best."""

import math
from itertools import combinations_with_replacement

import numpy as np

EPSILON = 1e-8


def train_test_split(X, y, order, test_fraction=0.25):
    n_test = math.ceil(len(X) * test_fraction - 1e-9)
    X, y = np.take(X, order, axis=0), np.take(y, order)
    return X[n_test:], X[:n_test], y[n_test:], y[:n_test]


def k_fold(n, k):
    sizes = np.full(k, n // k)
    sizes[: n % k] += 1
    folds = [np.arange(stop - size, stop) for size, stop in zip(sizes, np.cumsum(sizes))]
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]


def polynomial_features(X, degree):
    choices = [
        choice
        for size in range(degree + 1)
        for choice in combinations_with_replacement(range(X.shape[1]), size)
    ]
    table = np.empty((len(X), len(choices)))
    for position, choice in enumerate(choices):
        table[:, position] = X[:, choice].prod(axis=1)
    return table[:, 1:]


def scale_by_train(X_train, X_test):
    mean, scale = np.mean(X_train, axis=0), np.std(X_train, axis=0)
    scale = np.where(scale < EPSILON, 1, scale + EPSILON)
    return (X_train - mean) / scale, (X_test - mean) / scale


def holdout_error(learner, X_train, X_test, y_train, y_test):
    train, test = scale_by_train(X_train, X_test)
    return float(np.square(np.ravel(learner(train, y_train, test)) - np.ravel(y_test)).mean())


def cross_val_errors(learner, X, y, k=5):
    X, errors = np.asarray(X), []
    for _, test in k_fold(len(X), k):
        held = np.isin(np.arange(len(X)), test)
        errors.append(holdout_error(learner, X[~held], X[held], y[~held], y[held]))
    return np.asarray(errors)


def validation_curve(learner, X, y, degrees, k=5):
    errors = np.zeros((len(degrees), k))
    for row, degree in enumerate(degrees):
        errors[row, :] = cross_val_errors(learner, polynomial_features(X, degree), y, k)
    return errors


def choose_degree(degrees, errors, one_se=False):
    best, least = None, float("inf")
    for row in errors:
        if np.mean(row) < least:
            best, least = row, np.mean(row)
    if one_se:
        least += np.std(best, ddof=1) / len(best) ** 0.5
    return min(degree for degree, row in zip(degrees, errors) if np.mean(row) <= least + 1e-12)
