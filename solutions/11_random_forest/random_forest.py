"""Random forests: many different trees, whose errors partly cancel.

The lesson is in README.md. Check your work with `pytest exercises/11_random_forest`.

X has shape (n, d): n rows of d features. y has shape (n,) and holds numbers: targets, or 0s and
1s for two classes. T is the number of trees. No function may change its arguments.

Do not draw random numbers yourself. They are handed to you as `draws`, each from 0 up to but not
including 1. So is the search for a split: `best_split(X, y)` returns (column, threshold) for the
table that you give it, or None if it sees no reason to split.
"""

from collections.abc import Callable

import numpy as np


def bootstrap(draws: np.ndarray) -> np.ndarray:
    """Pick n of the n rows with replacement, one for each of the n draws.

        row = draw · n, rounded down

    Returns the row numbers as integers, in the order of the draws, with shape (n,).

    >>> bootstrap(np.array([0.9, 0.1, 0.7, 0.6]))
    array([3, 0, 2, 2])
    """
    ### BEGIN SOLUTION
    return (draws * len(draws)).astype(int)
    ### END SOLUTION


def feature_subset(draws: np.ndarray, max_features: int) -> np.ndarray:
    """Pick the max_features features that have the smallest draws.

    draws has shape (d,): one for each feature, and no two are equal. max_features is from 1 to d.
    Returns those features' column numbers, in any order.

    >>> feature_subset(np.array([0.7, 0.2, 0.9, 0.4]), 2)
    array([1, 3])
    """
    ### BEGIN SOLUTION
    return np.argsort(draws)[:max_features]
    ### END SOLUTION


def random_split(
    X: np.ndarray, y: np.ndarray, draws: np.ndarray, max_features: int, best_split: Callable
) -> tuple[int, float] | None:
    """The split that best_split finds when it is shown only a subset of the columns.

    draws has shape (d,), and picks the subset as in feature_subset.
    Returns (feature, threshold), where feature is a column number in the whole of X.
    If best_split returns None, so does this.

    >>> X, y = np.array([[1.0, 10.0], [2.0, 30.0]]), np.array([0.0, 1.0])
    >>> random_split(X, y, np.array([0.8, 0.3]), 1, lambda X, y: (0, X.mean()))
    (1, 20.0)
    """
    ### BEGIN SOLUTION
    features = feature_subset(draws, max_features)
    split = best_split(X[:, features], y)
    if split is None:
        return None
    column, threshold = split
    return features[column], threshold
    ### END SOLUTION


def grow_tree(
    X: np.ndarray, y: np.ndarray, draws: np.ndarray, max_features: int, best_split: Callable
) -> dict | float:
    """Grow a tree that picks a fresh subset of all d features at every split.

    draws has d columns, and 0, 1, 3, 7, 15... rows: one for each split that the tree could make.
    The root's random_split uses the first row. Of the other rows, the first half are the draws
    of the left tree, and the second half are those of the right tree.

    A node is a leaf when it has no rows of draws, or when its random_split is None. A leaf is
    just the mean of its y. Any other node is
    {"feature": ..., "threshold": ..., "left": a tree, "right": a tree}, and <= goes left.

    >>> X, y = np.array([[1.0, 10.0], [2.0, 20.0], [3.0, 60.0]]), np.array([0.0, 1.0, 1.0])
    >>> grow_tree(X, y, np.array([[0.8, 0.3]]), 1, lambda X, y: (0, X.mean()))
    {'feature': 1, 'threshold': 30.0, 'left': 0.5, 'right': 1.0}
    """
    ### BEGIN SOLUTION
    split = random_split(X, y, draws[0], max_features, best_split) if len(draws) else None
    if split is None:
        return y.mean()
    feature, threshold = split
    left = X[:, feature] <= threshold
    left_draws, right_draws = np.split(draws[1:], 2)
    return {
        "feature": feature,
        "threshold": threshold,
        "left": grow_tree(X[left], y[left], left_draws, max_features, best_split),
        "right": grow_tree(X[~left], y[~left], right_draws, max_features, best_split),
    }
    ### END SOLUTION


def fit_forest(
    X: np.ndarray,
    y: np.ndarray,
    row_draws: np.ndarray,
    feature_draws: np.ndarray,
    max_features: int,
    best_split: Callable,
) -> list:
    """Grow T trees, each on its own bootstrap sample, repeated rows and all.

    row_draws has shape (T, n), and feature_draws has shape (T, number of splits, d).
    Tree t takes its rows by row_draws[t], and is grown with feature_draws[t].
    Returns the list of trees.

    >>> X, y = np.array([[1.0], [3.0]]), np.array([0.0, 1.0])
    >>> row_draws = np.array([[0.1, 0.2], [0.9, 0.3]])  # Rows 0 and 0, then rows 1 and 0.
    >>> fit_forest(X, y, row_draws, np.full((2, 1, 1), 0.5), 1, lambda X, y: None)
    [0.0, 0.5]
    """
    ### BEGIN SOLUTION
    forest = []
    for t in range(len(row_draws)):
        rows = bootstrap(row_draws[t])
        forest.append(grow_tree(X[rows], y[rows], feature_draws[t], max_features, best_split))
    return forest
    ### END SOLUTION


def tree_predictions(forest: list, X: np.ndarray) -> np.ndarray:
    """What each tree predicts for each row: the value of the leaf that the row ends up in.

    At each node a row goes left if its value of the feature is <= the threshold, or else right.
    A tree may be a single leaf. Returns shape (T, n), with a row for each tree.

    >>> forest = [{"feature": 0, "threshold": 2.0, "left": 0.0, "right": 1.0}, 0.5]
    >>> tree_predictions(forest, np.array([[1.0], [2.0], [3.0]]))
    array([[0.0, 0.0, 1.0], [0.5, 0.5, 0.5]])
    """
    ### BEGIN SOLUTION
    predictions = np.empty((len(forest), len(X)))
    for t, i in np.ndindex(predictions.shape):
        node = forest[t]
        while isinstance(node, dict):
            node = node["left" if X[i, node["feature"]] <= node["threshold"] else "right"]
        predictions[t, i] = node
    return predictions
    ### END SOLUTION


def average(predictions: np.ndarray) -> np.ndarray:
    """The forest's prediction for each row: the mean of what its trees say.

    predictions has shape (T, n). Returns shape (n,).

    >>> average(np.array([[0.0, 0.0, 1.0], [0.5, 1.0, 1.0]]))
    array([0.25, 0.5, 1.0])
    """
    ### BEGIN SOLUTION
    return np.mean(predictions, axis=0)
    ### END SOLUTION


def vote(labels: np.ndarray) -> np.ndarray:
    """For each row of the data, the label that most trees give it.

    labels has shape (T, n), and may hold any integers, even negative ones.
    In a tie, any of the winners is right. Returns shape (n,).

    >>> vote(np.array([[7, 2], [7, 5], [2, 5]]))
    array([7, 5])
    """
    ### BEGIN SOLUTION
    classes = np.unique(labels)
    votes = [np.count_nonzero(labels == label, axis=0) for label in classes]
    return classes[np.argmax(votes, axis=0)]
    ### END SOLUTION


def out_of_bag_predictions(predictions: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """For each training row, the mean prediction of just those trees that never saw it.

    Both arguments have shape (T, n). predictions[t] is what tree t says for the training rows,
    and samples[t] holds the row numbers of its bootstrap sample.
    Returns shape (n,), with np.nan for a row that every tree saw.

    >>> predictions = np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 8.0]])
    >>> out_of_bag_predictions(predictions, np.array([[0, 0], [1, 1], [0, 0]]))
    array([3.0, 5.0])
    """
    ### BEGIN SOLUTION
    means = []
    for row, opinions in enumerate(np.transpose(predictions)):
        unseen = (samples != row).all(axis=1)
        means.append(opinions[unseen].mean() if unseen.any() else np.nan)
    return np.array(means)
    ### END SOLUTION


def out_of_bag_score(
    y: np.ndarray, predictions: np.ndarray, samples: np.ndarray, score: Callable
) -> float:
    """How good the out-of-bag predictions are, by any measure, such as accuracy or R².

    predictions and samples are as above. Leave out the rows that every tree saw; at least one
    row will remain. Returns score(the remaining rows' y, their out-of-bag predictions).

    >>> predictions, samples = np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([[0, 0], [0, 1]])
    >>> out_of_bag_score(np.array([1.0, 5.0]), predictions, samples, lambda y, p: np.mean(y - p))
    3.0
    """
    ### BEGIN SOLUTION
    predicted = np.array(out_of_bag_predictions(predictions, samples))
    known = ~np.isnan(predicted)
    return score(y[known], predicted[known])
    ### END SOLUTION


def permutation_importance(
    forest: list, X: np.ndarray, y: np.ndarray, permutations: np.ndarray
) -> np.ndarray:
    """For each feature, how much the forest's error rises when that column alone is shuffled.

    The error is the mean of (y - the forest's average prediction)². permutations has shape
    (repeats, n). To shuffle column j by one of them, p, replace it with the original X[p, j].

        importance of j = the mean over p of (error with column j shuffled by p) - error on X

    Returns shape (d,). An importance may be negative.

    >>> forest = [{"feature": 0, "threshold": 2.0, "left": 0.0, "right": 3.0}]
    >>> X, y = np.array([[1.0, 5.0], [3.0, 6.0]]), np.array([0.0, 3.0])
    >>> permutation_importance(forest, X, y, np.array([[1, 0], [0, 1]]))  # (9 + 0) / 2 - 0
    array([4.5, 0.0])
    """

    ### BEGIN SOLUTION
    def error(table: np.ndarray) -> float:
        return np.mean((y - average(tree_predictions(forest, table))) ** 2)

    def shuffled(j: int, p: np.ndarray) -> np.ndarray:
        table = X.copy()
        table[:, j] = X[p, j]
        return table

    errors = [[error(shuffled(j, p)) for p in permutations] for j in range(X.shape[1])]
    return np.mean(errors, axis=1) - error(X)
    ### END SOLUTION
