"""Model-written: running counts, the last of the tied splits and labels, and labels as floats."""

import numpy as np


def gini(y):
    return float(np.mean(y[:, None] != y)) if len(y) else 0.0


def split_gini(y_left, y_right):
    return np.average([gini(y_left), gini(y_right)], weights=[y_left.size, y_right.size])


def best_split(X, y):
    best, least = None, np.inf
    for feature in range(X.shape[1]):
        order = X[:, feature].argsort()
        column, counts = X[order, feature], (y[order, None] == np.unique(y)).cumsum(axis=0)
        for cut in np.flatnonzero(np.diff(column)):
            sides = (counts[cut], counts[-1] - counts[cut])
            score = sum(side @ (1 - side / side.sum()) for side in sides) / len(y)
            if score <= least + 1e-12:
                threshold = column[cut] + (column[cut + 1] - column[cut]) / 2
                best, least = (feature, threshold, score), score
    return best


def build_tree(X, y, max_depth=5, min_samples_split=2):
    def grow(rows, depth):
        may_split = depth < max_depth and len(rows) >= min_samples_split and np.ptp(y[rows]) > 0
        if may_split and (split := best_split(X[rows], y[rows])):
            right = X[rows, split[0]] > split[1]
            return dict(
                right=grow(rows[right], depth + 1),
                left=grow(rows[~right], depth + 1),
                threshold=split[1],
                feature=split[0],
            )
        return float(max(sorted(y[rows], reverse=True), key=list(y[rows]).count))

    return grow(np.arange(len(y)), 0)


def predict(tree, X):
    if np.isscalar(tree):
        return np.full(len(X), tree, dtype=float)
    left = X[:, tree["feature"]] <= tree["threshold"]
    return np.where(left, predict(tree["left"], X), predict(tree["right"], X))
