"""Support vector machines: the widest gap between two classes, straight or curved.

The lesson is in README.md. Check your work with `pytest exercises/24_svm`.

X has shape (n, d): n rows of d features. y has shape (n,) and holds -1s and 1s.
K has shape (n, n), and holds the kernel of every pair of rows. It is symmetric, with a diagonal
above 0. Use it as it is: the 1 for the intercept has already been added. alpha has shape (n,), with
values from 0 to C, and C is above 0. X, y and K may hold integers.
No function may change its arguments.
"""

from collections.abc import Callable

import numpy as np


def margin(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    """The least signed distance from the boundary x · w + b = 0 to a row of X.

    The class 1 belongs where x · w + b is above 0. A row on the wrong side has a negative distance.
    w has shape (d,), and any length but 0.

    >>> margin(np.array([[1.0, 1.0], [-3.0, 0.0]]), np.array([1, -1]), np.array([3.0, 4.0]), 1.0)
    1.6
    """
    ### BEGIN SOLUTION
    return np.min(y * (X @ w + b)) / np.linalg.norm(w)
    ### END SOLUTION


def hinge_loss(y: np.ndarray, scores: np.ndarray) -> float:
    """The mean, over the rows, of how far label times score falls short of 1.

    A row that reaches 1 costs nothing. scores has shape (n,).

    >>> hinge_loss(np.array([1, -1, -1]), np.array([3.0, -0.75, 0.25]))
    0.5
    """
    ### BEGIN SOLUTION
    return np.maximum(0, 1 - y * scores).mean()
    ### END SOLUTION


def rbf_kernel(A: np.ndarray, B: np.ndarray, gamma: float) -> np.ndarray:
    """How alike each row of A is to each row of B: e^(-gamma · their squared distance).

    A has shape (n, d) and B has shape (m, d), and both may hold integers. The distance is
    Euclidean. Returns shape (n, m), with nothing added for the intercept.

    >>> rbf_kernel(np.array([[0, 0]]), np.array([[0, 0], [1, 1]]), gamma=np.log(2))
    array([[1.0, 0.25]])
    """
    ### BEGIN SOLUTION
    differences = A[:, None] - B
    return np.exp(-gamma * (differences**2).sum(axis=2))
    ### END SOLUTION


def coordinate_step(K: np.ndarray, y: np.ndarray, alpha: np.ndarray, i: int, C: float) -> float:
    """The value from 0 to C for alpha[i] that makes the dual greatest, with the others held still.

        dual = Σᵢ alpha[i] - ½ Σᵢ Σⱼ alpha[i] alpha[j] y[i] y[j] K[i, j]

    Returns that one number, and leaves alpha as it is.

    >>> coordinate_step(np.array([[10, 4], [4, 3]]), np.array([1, 1]), np.array([0.1, 0]), 1, C=1)
    0.2
    """
    ### BEGIN SOLUTION
    score = K[i] @ (alpha * y)
    peak = alpha[i] + (1 - y[i] * score) / K[i, i]
    return min(max(peak, 0), C)
    ### END SOLUTION


def fit(K: np.ndarray, y: np.ndarray, C: float = 1.0, n_sweeps: int = 100) -> np.ndarray:
    """Learn alpha by coordinate steps. Returns shape (n,).

    Start with alpha at zero, and make exactly n_sweeps sweeps, however little they change. A sweep
    takes a step for each row, from the first to the last. Each step sees those before it.

    >>> fit(np.array([[10, 4], [4, 3]]), np.array([1, 1]), n_sweeps=1)
    array([0.1, 0.2])
    """
    ### BEGIN SOLUTION
    alpha = np.zeros(len(y))
    for _ in range(n_sweeps):
        for i in range(len(y)):
            alpha[i] = coordinate_step(K, y, alpha, i, C)
    return alpha
    ### END SOLUTION


def duality_gap(K: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float) -> float:
    """The primal of the model that alpha stands for, minus the dual of alpha.

        primal = ½ ‖w‖² + C · (the total of the rows' hinge losses)

    The dual is that of `coordinate_step`. The lesson shows how to get ‖w‖² and the scores from K.

    >>> duality_gap(np.array([[2, 0], [0, 2]]), np.array([1, -1]), np.array([0.25, 0.5]), C=1)
    0.375
    """
    ### BEGIN SOLUTION
    scores = K @ (alpha * y)
    squared_length = (alpha * y) @ scores
    primal = squared_length / 2 + C * len(y) * hinge_loss(y, scores)
    dual = alpha.sum() - squared_length / 2
    return primal - dual
    ### END SOLUTION


def support_vectors(
    X: np.ndarray, y: np.ndarray, alpha: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """All that the model needs to keep: the rows whose alpha is above 0, in their order in X.

    There is at least one. You need no tolerance, but one of up to 1e-5 is accepted.
    Returns (vectors, coefficients), of shapes (s, d) and (s,). A vector's coefficient is what its
    kernel is multiplied by in a score.

    >>> support_vectors(np.array([[3], [1], [-1]]), np.array([1, 1, -1]), np.array([0, 0.5, 0.5]))
    (array([[1], [-1]]), array([0.5, -0.5]))
    """
    ### BEGIN SOLUTION
    supports = alpha > 0
    return X[supports], (alpha * y)[supports]
    ### END SOLUTION


def decision_function(
    X: np.ndarray, vectors: np.ndarray, coefficients: np.ndarray, kernel: Callable
) -> np.ndarray:
    """The score of each row of X, under the model from `support_vectors`. Returns shape (n,).

    kernel(A, B) takes two tables of rows, and returns a row for each row of A and a column for each
    row of B. Like K, it already includes the intercept.

    >>> vectors, coefficients = np.array([[1], [-1]]), np.array([0.5, -0.5])
    >>> decision_function(np.array([[3], [-2]]), vectors, coefficients, lambda A, B: A @ B.T + 1)
    array([3.0, -2.0])
    """
    ### BEGIN SOLUTION
    return kernel(X, vectors) @ coefficients
    ### END SOLUTION
