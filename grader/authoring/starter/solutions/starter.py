"""Min-max scaling: put every feature between 0 and 1.

The lesson is in README.md. Check your work with `pytest exercises/00_starter`.

X has shape (n, d): n rows of d features. No function may change its arguments.
"""

import numpy as np


def column_ranges(X: np.ndarray) -> np.ndarray:
    """Each column's largest value minus its smallest. Returns shape (d,).

    >>> column_ranges(np.array([[1, 10], [3, 50], [2, 20]]))
    array([2, 40])
    """
    ### BEGIN SOLUTION
    return X.max(axis=0) - X.min(axis=0)
    ### END SOLUTION


def rescale(X: np.ndarray) -> np.ndarray:
    """Move and stretch each column so that it runs from 0 to 1.

        scaled = (x - the column's smallest value) / the column's range

    A column whose values are all equal becomes zeros. Returns shape (n, d).

    >>> rescale(np.array([[1, 10], [3, 50], [2, 20]]))
    array([[0.0, 0.0], [1.0, 1.0], [0.5, 0.25]])
    """
    ### BEGIN SOLUTION
    ranges = column_ranges(X)
    return (X - X.min(axis=0)) / np.where(ranges == 0, 1, ranges)
    ### END SOLUTION
