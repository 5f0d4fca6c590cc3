"""Gradient boosting: many small trees, each correcting those before it.

The lesson is in README.md. Check your work with `pytest exercises/12_gradient_boosting`.

X has shape (n, d), and y and scores have shape (n,). No function may change its arguments.
`loss` is "squared" or "logistic". With the logistic loss, y holds 0s and 1s, and a score
stands for the probability p = 1 / (1 + e^(-score)) that the label is 1.

You do not grow the trees. A base learner does, and hands back `regions`: the boxes into which
the tree's leaves cut the space. All you need of them is `find_leaves`, which is written for you.
A tree is a pair (regions, values), with a value for each leaf. A model is a pair (start, trees).
"""

from collections.abc import Callable

import numpy as np

Tree = tuple[np.ndarray, np.ndarray]
Model = tuple[float, list[Tree]]


def find_leaves(regions: np.ndarray, X: np.ndarray) -> np.ndarray:
    """The number of each row's leaf, from 0. regions[k] holds the two far corners of leaf k."""
    inside = [((low < X) & (high >= X)).all(axis=1) for low, high in regions]
    return np.argmax(inside, axis=0)


def first_guess(y: np.ndarray, loss: str) -> float:
    """The best score to give every row, before looking at any feature.

        loss is "squared":    m                  where m is the mean of y
        loss is "logistic":   ln(m / (1 - m))    and both labels occur

    >>> first_guess(np.array([1, 1, 0, 1]), "logistic")  # ln 3
    1.0986...
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def to_predictions(scores: np.ndarray, loss: str) -> np.ndarray:
    """What the scores predict: themselves for the squared loss, and p for the logistic loss.

    Returns shape (n,).

    >>> to_predictions(np.array([0.0, np.log(3)]), "logistic")
    array([0.5, 0.75])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def residuals(y: np.ndarray, scores: np.ndarray, loss: str) -> np.ndarray:
    """What is still missing from each row's prediction: minus the slope of its loss.

        loss is "squared":    y - score
        loss is "logistic":   y - p

    Returns shape (n,).

    >>> residuals(np.array([1, 0]), np.array([0.0, np.log(3)]), "logistic")
    array([0.5, -0.75])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def leaf_values(leaves: np.ndarray, y: np.ndarray, scores: np.ndarray, loss: str) -> np.ndarray:
    """One Newton step for each leaf. The sums are over that leaf's rows.

        loss is "squared":    Σ residual / number of rows
        loss is "logistic":   Σ residual / Σ p (1 - p)

    leaves[i] is the integer number of row i's leaf. Every number from 0 to the largest occurs.
    Returns an array with a value for each leaf, in the order of their numbers.

    >>> leaves, y = np.array([1, 0, 1, 1, 1]), np.array([1, 0, 1, 0, 1])
    >>> leaf_values(leaves, y, np.zeros(5), "logistic")
    array([-2.0, 1.0])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def add_tree(scores: np.ndarray, tree: Tree, X: np.ndarray, learning_rate: float) -> np.ndarray:
    """The scores of the rows of X after one more tree, shrunk by the learning rate.

        new score = score + learning_rate · value of the row's leaf

    Returns a new array of shape (n,).

    >>> regions = np.array([[[-np.inf], [2.5]], [[2.5], [np.inf]]])  # Up to 2.5, and above it.
    >>> tree = (regions, np.array([-5.0, 5.0]))
    >>> add_tree(np.array([16.0, 16.0]), tree, np.array([[1.0], [4.0]]), learning_rate=0.5)
    array([13.5, 18.5])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit(
    X: np.ndarray,
    y: np.ndarray,
    learner: Callable[[np.ndarray, np.ndarray], np.ndarray],
    loss: str = "squared",
    n_rounds: int = 100,
    learning_rate: float = 0.1,
) -> Model:
    """Boost. Every row's score starts at the first guess, and each of n_rounds rounds adds a tree.

    In a round, `learner(X, the current residuals)` returns regions, each with a row in it.
    Work out the values of their leaves, and add that tree to the scores.
    Returns (start, trees): the first guess, and a list of (regions, values) in the order of
    the rounds. The values are not multiplied by learning_rate.

    >>> halves = np.array([[[-np.inf], [2.5]], [[2.5], [np.inf]]])
    >>> X, y = np.array([[1.0], [4.0]]), np.array([10.0, 18.0])
    >>> start, trees = fit(X, y, lambda X, targets: halves, n_rounds=2, learning_rate=0.5)
    >>> start, [values for regions, values in trees]
    (14.0, [array([-4.0, 4.0]), array([-2.0, 2.0])])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def staged_predict(model: Model, X: np.ndarray, loss: str, learning_rate: float) -> np.ndarray:
    """The model's predictions for the rows of X after 0 trees, after 1 tree, and so on.

    With the logistic loss these are probabilities. Returns shape (number of trees + 1, n).

    >>> tree = (np.array([[[-np.inf], [2.5]], [[2.5], [np.inf]]]), np.array([-4.0, 4.0]))
    >>> staged_predict((14.0, [tree, tree]), np.array([[1.0], [4.0]]), "squared", 0.5)
    array([[14.0, 14.0], [12.0, 16.0], [10.0, 18.0]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_n_rounds(stages: np.ndarray, y: np.ndarray, loss: str) -> int:
    """How many trees to keep: the number whose predictions have the least mean loss against y.

    stages[k] holds the predictions after k trees, for rows that the model was not trained on.
    A row's loss is (y - prediction)² / 2, or -[y ln(p) + (1 - y) ln(1 - p)], where p is never
    0 or 1. Look at all the stages. If several are best, any of them is right.

    >>> best_n_rounds(np.array([[5.0, 5.0], [2.0, 7.0], [0.0, 9.0]]), np.array([2, 6]), "squared")
    1
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
