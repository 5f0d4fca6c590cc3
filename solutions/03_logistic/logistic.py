"""Logistic regression: from a weighted sum to a probability.

The lesson is in README.md. Check your work with `pytest exercises/03_logistic`.

X has shape (n, d): n rows of d features. y has shape (n,) and holds 0s and 1s.
w has shape (d,), and b is a number. No function may change its arguments.
"""

import numpy as np


def sigmoid(z: float | np.ndarray) -> float | np.ndarray:
    """Squash any number into the range from 0 to 1.

        sigmoid(z) = 1 / (1 + e^(-z))

    z is a number or an array of any shape, and the result has the same shape.
    It must be right for any finite z, even 1000 or -1000.

    >>> sigmoid(np.array([0, np.log(3)]))
    array([0.5, 0.75])
    """
    ### BEGIN SOLUTION
    # The formula, with top and bottom scaled so that no exponent is positive and nothing overflows.
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))
    ### END SOLUTION


def predict_proba(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """For each row x of X, the probability that its label is 1.

        p = sigmoid(x · w + b)

    Returns shape (n,).

    >>> predict_proba(np.array([[1.0, 2.0], [3.0, 2.0]]), np.array([1.0, -1.0]), 1.0)
    array([0.5, 0.8807...])
    """
    ### BEGIN SOLUTION
    return sigmoid(X @ w + b)
    ### END SOLUTION


def log_loss(y: np.ndarray, p: np.ndarray) -> float:
    """How surprised the probabilities p are by the labels y, on average.

        loss = -(1/n) Σ [y ln(p) + (1 - y) ln(1 - p)]

    y and p have shape (n,). The loss must be finite when p holds an exact 0 or 1, so
    keep p a tiny distance away from both. Choose a distance from 1e-15 to 1e-7.
    A much smaller one is lost to rounding: 1 - 1e-20 is exactly 1.

    >>> log_loss(np.array([1, 0]), np.array([0.5, 0.75]))  # (ln 2 + ln 4) / 2
    1.0397...
    """
    ### BEGIN SOLUTION
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
    ### END SOLUTION


def gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float = 0.0
) -> tuple[np.ndarray, float]:
    """The gradient of (mean log loss + l2/2 · ‖w‖²) with respect to w and to b.

        dw = (1/n) Xᵀ(p - y) + l2 · w
        db = (1/n) Σ (p - y)

    Here p holds the predicted probabilities, and ‖w‖² is the sum of the squared weights.
    The penalty leaves b alone.
    Returns (dw, db): an array of shape (d,) and a number.

    >>> gradient(np.array([[1.0], [3.0]]), np.array([1, 1]), np.array([0.0]), 0.0)
    (array([-1.0]), -0.5)
    """
    ### BEGIN SOLUTION
    errors = predict_proba(X, w, b) - y
    dw = X.T @ errors / len(y) + l2 * w
    db = errors.mean()
    return dw, db
    ### END SOLUTION


def fit(
    X: np.ndarray, y: np.ndarray, learning_rate: float = 0.1, n_iters: int = 1000, l2: float = 0.0
) -> tuple[np.ndarray, float]:
    """Learn w and b by gradient descent.

    Start with w and b at zero. Then take exactly n_iters steps, each on all the rows:

        w ← w - learning_rate · dw
        b ← b - learning_rate · db

    Both dw and db are the gradient, with penalty l2, at the w and b from before the step.
    Returns (w, b).

    >>> fit(np.array([[1.0], [3.0]]), np.array([1, 1]), learning_rate=0.1, n_iters=1)
    (array([0.1]), 0.05)
    """
    ### BEGIN SOLUTION
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iters):
        dw, db = gradient(X, y, w, b, l2)
        w = w - learning_rate * dw
        b = b - learning_rate * db
    return w, b
    ### END SOLUTION


def predict(X: np.ndarray, w: np.ndarray, b: float, threshold: float = 0.5) -> np.ndarray:
    """Label each row 1 if its probability is above the threshold, and 0 if it is below.

    At the threshold itself, either label is right. Returns shape (n,).

    >>> predict(np.array([[-1.0], [0.5], [2.0]]), np.array([1.0]), 0.0, threshold=0.8)
    array([0, 0, 1])
    """
    ### BEGIN SOLUTION
    return (predict_proba(X, w, b) > threshold).astype(int)
    ### END SOLUTION
