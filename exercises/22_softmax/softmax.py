"""Softmax regression: a probability for each of many classes.

The lesson is in README.md. Check your work with `pytest exercises/22_softmax`.

There are n rows, d features and k classes, with k at least 2. X has shape (n, d).
The weights W have shape (d, k), a column for each class, and the intercepts b have shape (k,).
Y is a table of shape (n, k) from `one_hot`. X, Y and the scores may hold integers.
No function may change its arguments.
"""

import numpy as np


def softmax(Z: np.ndarray) -> np.ndarray:
    """Turn each row of scores into probabilities, in proportion to e^score.

    Z has shape (n, k), and so has the result. Each of its rows adds up to 1.
    It must be right for any finite scores, even 1000 in one row and -1000 in the next.

    >>> softmax(np.array([[0, np.log(3)], [7, 7]]))
    array([[0.25, 0.75], [0.5, 0.5]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def predict_proba(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For each row of X, the probability of each class. Returns shape (n, k).

    A class's score is the row's features, weighted by that class's column of W, plus its intercept.

    >>> predict_proba(np.array([[1.0]]), np.array([[2.0, 1.0]]), np.array([0.0, 1.0]))
    array([[0.5, 0.5]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def one_hot(y: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """The labels as a table, with 1 at [i, j] if y[i] is classes[j], and 0 everywhere else.

    y has shape (n,). classes has shape (k,), and names each class once, in any order, by a number
    or a string. Every label is among them, but a class may have no rows. Returns shape (n, k).

    >>> one_hot(np.array(["bus", "walk"]), np.array(["walk", "bike", "bus"]))
    array([[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def cross_entropy(Y: np.ndarray, P: np.ndarray) -> float:
    """The mean, over the rows, of the surprise at the true class, in natural logarithms.

    P has shape (n, k), and holds probabilities. The loss must be finite when P holds an exact 0,
    so keep what goes into the logarithm above some tiny number. Any up to 1e-7 will do.

    >>> cross_entropy(np.array([[1, 0, 0], [0, 0, 1]]), np.array([[0.5, 0.25, 0.25]] * 2))
    1.0397...
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def gradient(
    X: np.ndarray, Y: np.ndarray, W: np.ndarray, b: np.ndarray, l2: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of (cross-entropy + l2/2 · ‖W‖²) with respect to W and to b.

    The cross-entropy is the mean over the rows, and ‖W‖² is the sum of all the squared weights.
    The penalty leaves b alone. Returns (dW, db), with the shapes of W and b.

    >>> gradient(np.array([[3.0]]), np.array([[1, 0]]), np.zeros((1, 2)), np.zeros(2))
    (array([[-1.5, 1.5]]), array([-0.5, 0.5]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit(
    X: np.ndarray, Y: np.ndarray, learning_rate: float = 0.1, n_iters: int = 100, l2: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """Learn W and b by plain gradient descent on the loss of `gradient`. Returns (W, b).

    Start with both at zero. Take exactly n_iters steps, even if the loss stalls or rises. Each
    uses all the rows, and moves W and b together, by the gradient from before the step.

    >>> fit(np.array([[3.0]]), np.array([[1, 0]]), learning_rate=0.1, n_iters=1)
    (array([[0.15, -0.15]]), array([0.05, -0.05]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def predict(X: np.ndarray, W: np.ndarray, b: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """For each row of X, the most probable class. Returns shape (n,).

    Column j of W belongs to classes[j], as in `one_hot`. In a tie, any of the best is right.

    >>> predict(np.array([[1.0], [3.0]]), np.array([[0.0, 1.0]]), np.array([2.0, 0.0]),
    ...         np.array(["walk", "bus"]))
    array(['walk', 'bus'])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
