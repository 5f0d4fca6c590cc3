"""Regression trees: predict a number with a staircase, and find each step in one pass.

The lesson is in README.md. Check your work with `pytest exercises/10_regression_tree`.

X has shape (n, d): n rows of d features. y has shape (n,) and holds the numbers to predict.
No function may change its arguments.
"""

import numpy as np


def node_error(y: np.ndarray) -> float:
    """The mean squared error of predicting the mean of y for every row.

        error = (1/n) Σ (y - mean)²

    With no rows at all, the result is 0.

    >>> node_error(np.array([1.0, 2.0, 3.0, 6.0]))  # (4 + 1 + 0 + 9) / 4
    3.5
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def split_error(y_left: np.ndarray, y_right: np.ndarray) -> float:
    """The mean squared error over both sides of a split, when each predicts its own mean.

        (n_left · node_error(y_left) + n_right · node_error(y_right)) / (n_left + n_right)

    One of the sides may be empty.

    >>> split_error(np.array([1.0, 3.0]), np.array([8.0, 8.0, 8.0]))  # (2 · 1 + 3 · 0) / 5
    0.4
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def error_from_sums(
    count: int | np.ndarray, total: float | np.ndarray, total_of_squares: float | np.ndarray
) -> float | np.ndarray:
    """A node's error, from just its number of rows, Σ y and Σ y².

        error = total_of_squares / count - (total / count)²

    The arguments are three numbers, or three arrays of one shape with an entry for each node.
    The result has that shape too. Every count is at least 1.

    >>> error_from_sums(4, 12.0, 50.0)  # For y = 1, 2, 3, 6.
    3.5
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def cut_errors(y: np.ndarray) -> np.ndarray:
    """The split error of every way to cut y, in the order given, into a head and a tail.

    Entry i is split_error(y[:i + 1], y[i + 1:]), so the result has shape (n - 1,), and is empty
    when n is 1. Get them all from running sums, without adding up each side afresh.
    Only the results are graded, so a slow answer passes too. Time yours on 20000 values.

    It must stay right when the values are close together but far from 0, such as 1e9 + 1 and
    1e9 + 3. The lesson shows how.

    >>> cut_errors(np.array([0.0, 2.0, 7.0, 9.0]))
    array([6.5, 1.0, 6.5])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_split(
    X: np.ndarray, y: np.ndarray, min_samples_leaf: int = 1
) -> tuple[int, float, float] | None:
    """The question "is X[:, feature] <= threshold?" that leaves the least split error.

    Try every column. Its thresholds are the midpoints between its neighbouring distinct values.
    Rows that answer yes go left. A split is allowed only if each side gets at least
    min_samples_leaf rows. If several are equally good, any of them is right.

    Returns (feature, threshold, error), even if that split improves nothing.
    Returns None only when no split is allowed.

    >>> best_split(np.array([[6.0], [1.0], [7.0], [2.0]]), np.array([8.0, 1.0, 8.0, 3.0]))
    (0, 4.0, 0.5)
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def build_tree(
    X: np.ndarray, y: np.ndarray, max_depth: int = 3, min_samples_leaf: int = 1
) -> dict | float:
    """Grow a tree: take the best split, then do the same on each side.

    A node is a leaf when any of these holds, and only then:
      - all its values of y are the same;
      - it is at depth max_depth, where the root is at depth 0;
      - min_samples_leaf and its rows allow no split.

    A leaf is just the mean of y over its rows.
    Any other node is {"feature": ..., "threshold": ..., "left": a tree, "right": a tree}.

    >>> build_tree(np.array([[1.0], [2.0], [6.0]]), np.array([1.0, 2.0, 8.0]), max_depth=1)
    {'feature': 0, 'threshold': 4.0, 'left': 1.5, 'right': 8.0}
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def predict(tree: dict | float, X: np.ndarray) -> np.ndarray:
    """For each row of X, the value of the leaf that it ends up in.

    At each node a row goes left if its value of the feature is <= the threshold, or else right.
    The tree may be a single leaf. Returns shape (n,).

    >>> tree = {"feature": 0, "threshold": 4.0, "left": 1.5, "right": 8.0}
    >>> predict(tree, np.array([[9.0], [4.0], [0.0]]))
    array([8.0, 1.5, 1.5])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
