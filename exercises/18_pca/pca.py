"""Principal component analysis: fewer columns that keep most of the information.

The lesson is in README.md. Check your work with `pytest exercises/18_pca`.

X has shape (n, d): n rows of d features, and it may be an array of integers. mean has shape (d,).
components has shape (k, d), with one direction in each row. No function may change its arguments.
"""

import numpy as np


def center(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Shift the table so that every column has a mean of zero.

    Returns (X_centered, mean), of shapes (n, d) and (d,). mean holds the mean of each column of X.

    >>> center(np.array([[1, 10], [2, 20], [6, 30]]))
    (array([[-2, -10], [-1, 0], [3, 10]]), array([3, 20]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def covariance(X: np.ndarray) -> np.ndarray:
    """How every pair of columns varies together.

        C[a, b] = Σ (X[i, a] - mean[a]) (X[i, b] - mean[b]) / (n - 1)

    The sum is over the rows, of which there are at least two. X has not been centred.
    Returns shape (d, d).

    >>> covariance(np.array([[1, 10], [2, 20], [6, 30]]))
    array([[7, 25], [25, 100]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def principal_components(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k directions along which the rows of X vary most, and the variance along each.

    The directions are eigenvectors of the covariance of X, and the variances are their
    eigenvalues. X has not been centred, and k is at least 1, and at most both n and d.

    Returns (components, variances), of shapes (k, d) and (k,), largest variance first.
    Each row of components has length 1. Its sign is free: v and -v are both right.

    >>> principal_components(np.array([[0, 0], [3, 4], [6, 8]]), 1)
    (array([[0.6, 0.8]]), array([25.0]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def transform(X: np.ndarray, mean: np.ndarray, components: np.ndarray) -> np.ndarray:
    """Describe each row by how far it lies from `mean` along each component.

        Z[i, j] = (X[i] - mean) · components[j]

    X may hold new rows, so `mean` need not be the mean of this X. Returns shape (n, k).

    >>> transform(np.array([[6, 8], [3, 9]]), np.array([3, 4]), np.array([[0.6, 0.8]]))
    array([[5.0], [4.0]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def inverse_transform(Z: np.ndarray, mean: np.ndarray, components: np.ndarray) -> np.ndarray:
    """Rebuild rows of d features from their k scores.

        row i = mean + Z[i, 0] · components[0] + ... + Z[i, k - 1] · components[k - 1]

    Z has shape (n, k). Returns shape (n, d).

    >>> inverse_transform(np.array([[5.0], [4.0]]), np.array([3, 4]), np.array([[0.6, 0.8]]))
    array([[6.0, 8.0], [5.4, 7.2]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def explained_variance_ratio(X: np.ndarray) -> np.ndarray:
    """For each of the d principal components, its share of the total variance.

    Returns shape (d,), largest first. The shares add up to 1. There are d of them even if X has
    fewer rows than columns; the last ones are then 0.

    >>> explained_variance_ratio(np.array([[1, 0], [-1, 0], [0, 2], [0, -2]]))
    array([0.8, 0.2])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def n_components_for(ratios: np.ndarray, target: float) -> int:
    """The fewest components whose shares of the variance add up to `target` or more.

    ratios has shape (d,), is sorted with the largest first, and adds up to 1.
    target is above 0 and at most 1.

    In floats, 0.7 + 0.2 is a hair below 0.9, and all the shares may add up to a hair below 1.
    Where rounding alone decides, either answer is right, but never one above d. No check has
    such a case.

    >>> n_components_for(np.array([0.5, 0.25, 0.125, 0.125]), 0.75)
    2
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
