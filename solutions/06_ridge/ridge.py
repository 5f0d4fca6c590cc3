"""Ridge regression: steadier weights for columns that say nearly the same thing.

The lesson is in README.md. Check your work with `pytest exercises/06_ridge`.

X has shape (n, d): n rows of d features. y has shape (n,). Both may be arrays of integers.
w has shape (d,), and b is a number. alpha is 0 or more, and is 0 only when least squares has a
single best answer. No function standardises the columns, and none may change its arguments.
"""

import numpy as np


def ridge_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, alpha: float) -> float:
    """The squared errors, plus a price on large weights.

        loss = Σ (y - (x · w + b))² + alpha · Σ w²

    The first sum is over the rows: it is a total, not a mean. The penalty leaves b alone.

    >>> ridge_loss(np.array([[1], [2]]), np.array([5, 9]), np.array([3]), 1, alpha=2)  # 1 + 4 + 18
    23
    """
    ### BEGIN SOLUTION
    residuals = y - (X @ w + b)
    return np.sum(residuals**2) + alpha * np.sum(w**2)
    ### END SOLUTION


def ridge_weights(X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """The w with the least ridge loss when there is no intercept, so that b is 0.

        (XᵀX + alpha · I) w = Xᵀy

    I is the identity matrix. Use X and y as they are, without centring. Returns shape (d,).

    >>> ridge_weights(np.array([[1], [2]]), np.array([2, 4]), alpha=3)  # 10 / (5 + 3)
    array([1.25])
    """
    ### BEGIN SOLUTION
    identity = np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X + alpha * identity, X.T @ y)
    ### END SOLUTION


def fit(X: np.ndarray, y: np.ndarray, alpha: float = 1.0) -> tuple[np.ndarray, float]:
    """The w and b with the least ridge loss. The intercept b is free: it pays no penalty.

    Returns (w, b): an array of shape (d,) and a number.

    >>> fit(np.array([[1], [3]]), np.array([10, 14]), alpha=2)
    (array([1.0]), 10.0)
    """
    ### BEGIN SOLUTION
    x_mean, y_mean = X.mean(axis=0), y.mean()
    w = ridge_weights(X - x_mean, y - y_mean, alpha)
    return w, y_mean - x_mean @ w
    ### END SOLUTION


def vif(X: np.ndarray) -> np.ndarray:
    """Each column's variance inflation factor: how well the other columns can stand in for it.

        VIF[j] = 1 / (1 - R²)        R² = 1 - Σ (column - prediction)² / Σ (column - its mean)²

    The prediction of column j comes from all the other columns, by least squares with an
    intercept and no penalty. X has at least two columns. None is constant, and none can be
    predicted exactly. Returns shape (d,).

    >>> vif(np.array([[1, 0], [1, 2], [3, 2], [3, 4]]))  # R² is 1/2 for both.
    array([2.0, 2.0])
    """
    ### BEGIN SOLUTION
    factors = []
    for j, column in enumerate(X.T):
        others = np.delete(X, j, axis=1)
        w, b = fit(others, column, alpha=0)
        unexplained = ridge_loss(others, column, w, b, alpha=0)
        total = np.sum((column - column.mean()) ** 2)
        factors.append(total / unexplained)  # 1 - R² is unexplained / total.
    return np.array(factors)
    ### END SOLUTION


def ridge_path(X: np.ndarray, y: np.ndarray, alphas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The model that `fit` gives for each of the m values in alphas, in the order given.

    Returns (weights, intercepts), of shapes (m, d) and (m,).

    >>> ridge_path(np.array([[1], [3]]), np.array([10, 14]), np.array([0, 2, 6]))
    (array([[2.0], [1.0], [0.5]]), array([8.0, 10.0, 11.0]))
    """
    ### BEGIN SOLUTION
    models = [fit(X, y, alpha) for alpha in alphas]
    return np.array([w for w, _ in models]), np.array([b for _, b in models])
    ### END SOLUTION


def choose_alpha(
    X: np.ndarray, y: np.ndarray, X_val: np.ndarray, y_val: np.ndarray, alphas: np.ndarray
) -> tuple[float, np.ndarray]:
    """Fit on X and y with each alpha, and see which model does best on the validation rows.

    A model's error is its mean squared error on X_val and y_val, with no penalty added.
    Returns (alpha, errors): the alpha with the least error, and all m errors in the order of
    alphas. If several are equally good, any of them is right.

    >>> X, y = np.array([[1], [3]]), np.array([10, 14])
    >>> choose_alpha(X, y, np.array([[4]]), np.array([14]), np.array([0, 2, 6]))
    (2, array([4.0, 0.0, 1.0]))
    """
    ### BEGIN SOLUTION
    weights, intercepts = ridge_path(X, y, alphas)
    predictions = weights @ X_val.T + intercepts[:, None]  # One row for each alpha.
    errors = np.mean((y_val - predictions) ** 2, axis=1)
    return alphas[errors.argmin()], errors
    ### END SOLUTION
