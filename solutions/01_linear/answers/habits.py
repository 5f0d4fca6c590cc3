"""Model-written, with common habits: epsilons, guards, columns of shape (n, 1) and `pinv`."""

import numpy as np

EPSILON = 1e-8


def mean_squared_error(y, y_pred):
    assert len(y) == len(y_pred)
    gaps = np.asarray(y, dtype=float).reshape(-1, 1) - np.asarray(y_pred).reshape(-1, 1)
    return (gaps.T @ gaps).item() / len(gaps)


def r2_score(y, y_pred):
    if np.all(y == y[0]):
        return 0.0
    return 1 - mean_squared_error(y, y_pred) / (np.var(y) + EPSILON)


def slope_through_origin(x, y):
    return np.dot(x, y) / (np.dot(x, x) + EPSILON)


def fit_line(x, y):
    slope = (np.mean(x * y) - x.mean() * y.mean()) / (np.mean(x * x) - x.mean() ** 2 + EPSILON)
    return float(slope), float(y.mean() - slope * x.mean())


def least_squares(X, y, fit_intercept=True):
    A = np.insert(X, 0, 1, axis=1) if fit_intercept else X
    steadied = A.T @ A + EPSILON * np.identity(A.shape[1])
    theta = (np.linalg.pinv(steadied) @ A.T @ y.reshape(-1, 1)).ravel()
    return (theta[1:], theta[0]) if fit_intercept else (theta, 0)


def predict(X, w, b):
    return np.c_[np.ones(len(X)), X].dot(np.r_[b, w])
