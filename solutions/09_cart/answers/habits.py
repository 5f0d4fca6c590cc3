"""Model-written, with common habits: epsilons, gains for impurities, and NumPy's own integers."""

import numpy as np


def gini(y):
    if len(y) == 0:
        return 0
    return 1 - sum((np.sum(y == label) / (len(y) + 1e-8)) ** 2 for label in np.unique(y))


def split_gini(y_left, y_right):
    share = len(y_left) / (len(y_left) + len(y_right) + 1e-10)
    return share * gini(y_left) + (1 - share) * gini(y_right)


def best_split(X, y):
    best_gain, best = -1, None
    for feature in np.arange(X.shape[1]):
        values = np.sort(X[:, feature]).astype(np.float32)
        for i in range(1, len(values)):
            if np.isclose(values[i], values[i - 1]):
                continue
            threshold = 0.5 * (values[i] + values[i - 1])
            score = split_gini(y[X[:, feature] <= threshold], y[X[:, feature] > threshold])
            if gini(y) - score > best_gain:
                best_gain, best = gini(y) - score, (feature, threshold, score)
    return best


def build_tree(X, y, max_depth=5, min_samples_split=2):
    majority = np.bincount(y - y.min()).argmax() + y.min()
    if max_depth <= 0 or len(y) < min_samples_split or np.all(y == y[0]):
        return majority
    split = best_split(X, y)
    if not split:
        return majority
    tree = {"feature": split[0], "threshold": split[1]}
    goes_left = X[:, split[0]] <= split[1]
    for side, rows in [("left", np.where(goes_left)), ("right", np.where(~goes_left))]:
        tree[side] = build_tree(X[rows], y[rows], max_depth - 1, min_samples_split)
    return tree


def predict(tree, X):
    def descend(row, here):
        if not isinstance(here, dict):
            return here
        return descend(row, here["left" if row[here["feature"]] <= here["threshold"] else "right"])

    return np.apply_along_axis(descend, 1, X, tree)
