"""CatBoost: categories turned into numbers without leaking, and one question for each level.

The lesson is in README.md. Check your work with `pytest exercises/15_catboost`.

X has shape (n, d). categories, y, scores, g and h have shape (n,), and every h is positive.
Categories are text or whole numbers. G and H are the sums of g and h over some rows.
`weight` and l2 are positive. No function may change its arguments.

A tree is a pair (splits, values). `splits` has a pair (feature, border) for each level, from the
top down, and asks every row x whether x[feature] > border. `values` has a number for each of
the 2 ** len(splits) leaves.
"""

import numpy as np

Splits = list[tuple[int, float]]
Tree = tuple[Splits, np.ndarray]


def smoothed_mean(total: float, count: int, prior: float, weight: float) -> float:
    """The mean of `count` targets that add up to `total`, and `weight` more that equal `prior`.

        mean = (total + weight · prior) / (count + weight)

    >>> smoothed_mean(3.0, 3, prior=0.5, weight=2.0)
    0.8
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def target_statistics(
    categories: np.ndarray, y: np.ndarray, queries: np.ndarray, prior: float, weight: float = 1.0
) -> np.ndarray:
    """For each query, the smoothed mean of y over all the training rows of that category.

    `categories` and y describe the training rows, and `queries` holds m categories.
    A category that was never seen gets the prior. Returns shape (m,).

    >>> target_statistics(np.array(["a", "b", "a"]), np.array([1, 0, 1]), np.array(["a", "z"]), 0.4)
    array([0.8, 0.4])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def ordered_statistics(
    categories: np.ndarray, y: np.ndarray, order: np.ndarray, prior: float, weight: float = 1.0
) -> np.ndarray:
    """For each row, the smoothed mean of y over the earlier rows of its category.

    `order` holds every row number once: row order[0] is the earliest, then row order[1].
    A row is not earlier than itself, so the first of each category gets the prior.
    Returns shape (n,), in the order of the table: entry i belongs to row i.

    >>> ordered_statistics(np.array(["a", "b", "a"]), np.array([0, 0, 1]), np.array([2, 0, 1]), 0.4)
    array([0.7, 0.4, 0.4])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def leaf_index(X: np.ndarray, splits: Splits) -> np.ndarray:
    """The number of each row's leaf: a yes at level k adds 2 ** k, and the top level is 0.

    A value that is exactly on the border is a no. With no splits, every row is in leaf 0.
    Returns integers, with shape (n,).

    >>> leaf_index(np.array([[5.0, 0.0], [1.0, 7.0], [5.0, 7.0]]), [(0, 2.5), (1, 3.5)])
    array([1, 2, 3])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def leaf_values(
    leaves: np.ndarray, g: np.ndarray, h: np.ndarray, n_leaves: int, l2: float
) -> np.ndarray:
    """The value of each leaf, where leaves[i] is the integer number of row i's leaf.

        value = -G / (H + l2)

    A leaf with no rows gets 0. Returns shape (n_leaves,).

    >>> leaf_values(np.array([0, 2, 0]), np.array([1.0, -4.0, 5.0]), np.ones(3), 4, l2=1.0)
    array([-2.0, 0.0, 2.0, 0.0])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_split(
    X: np.ndarray, g: np.ndarray, splits: Splits, borders: list[np.ndarray], l2: float
) -> tuple[int, float]:
    """The best question to ask at the next level, below `splits`, as (feature, border).

    borders[j] holds the borders to try for feature j. A feature may have none, but not all do.
    Try every one, even if it is in `splits` already. With the new level in place, the tree's

        quality = Σ G² / (number of rows + l2)

    where the sum is over its leaves. Any question of the highest quality is right.

    >>> X, g = np.array([[1.0], [2.0], [3.0]]), np.array([2.0, 1.0, -3.0])
    >>> best_split(X, g, [], [np.array([1.5, 2.5])], l2=1.0)  # The qualities are 10/3 and 7.5.
    (0, 2.5)
    """

    # TODO: replace the next line with your code.
    raise NotImplementedError


def grow_tree(
    X: np.ndarray, g: np.ndarray, h: np.ndarray, borders: list[np.ndarray], depth: int, l2: float
) -> Tree:
    """An oblivious tree with exactly `depth` levels, each the best split below those before it.

    Returns (splits, values): `depth` pairs, and the values of the 2 ** depth leaves.

    >>> X, g = np.array([[1.0], [2.0], [3.0]]), np.array([2.0, 1.0, -3.0])
    >>> grow_tree(X, g, np.ones(3), [np.array([1.5, 2.5])], depth=1, l2=1.0)
    ([(0, 2.5)], array([-1.0, 1.5]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def predict(trees: list[Tree], X: np.ndarray, learning_rate: float) -> np.ndarray:
    """Each row's score: learning_rate times the sum of the values of its leaves.

    Returns shape (n,), all 0 if there is no tree.

    >>> trees = [([(0, 2.5)], np.array([-1.0, 1.5])), ([(0, 1.5)], np.array([0.0, 4.0]))]
    >>> predict(trees, np.array([[1.0], [2.0], [3.0]]), learning_rate=0.5)
    array([-0.5, 1.5, 2.75])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit(
    X: np.ndarray,
    y: np.ndarray,
    borders: list[np.ndarray],
    loss: str = "squared",
    n_rounds: int = 10,
    learning_rate: float = 0.3,
    depth: int = 3,
    l2: float = 3.0,
) -> tuple[list[Tree], np.ndarray]:
    """Boost. Every row's score starts at 0, and each of n_rounds rounds adds one tree.

    X holds numbers only: any categories have been encoded already.
    In a round, grow a tree from g and h at the current scores:

        loss is "squared":    g = score - y    h = 1
        loss is "logistic":   g = p - y        h = p (1 - p)    where p = 1 / (1 + e^(-score))

    Then add learning_rate times the value of each row's leaf to that row's score.
    Returns (trees, scores): the trees, whose values are not multiplied by learning_rate,
    and the final scores of the rows of X.

    >>> X, y = np.array([[1.0], [3.0]]), np.array([-4.0, 8.0])
    >>> fit(X, y, [np.array([2.0])], n_rounds=1, learning_rate=0.5, depth=1, l2=1.0)
    ([([(0, 2.0)], array([-2.0, 4.0]))], array([-1.0, 2.0]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
