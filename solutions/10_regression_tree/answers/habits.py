"""Model-written, with common habits: epsilons, variance reduction, and no running sums."""

import numpy as np


def node_error(y):
    return np.sum((y - np.sum(y) / max(len(y), 1)) ** 2) / (len(y) + 1e-8)


def split_error(y_left, y_right):
    total = sum(np.var(side) * len(side) for side in (y_left, y_right) if len(side) > 0)
    return total / (len(y_left) + len(y_right) + 1e-10)


def error_from_sums(count, total, total_of_squares):
    mean = total / (count + 1e-12)
    return np.clip(total_of_squares / (count + 1e-12) - mean * mean, 0, None)


def cut_errors(y):
    errors = np.zeros(len(y) - 1)
    for i in range(len(errors)):
        errors[i] = split_error(y[: i + 1], y[i + 1 :])
    return errors


def best_split(X, y, min_samples_leaf=1):
    best, best_reduction = None, -np.inf
    for feature in range(X.shape[1]):
        values = np.unique(X[:, feature]).astype(np.float32)
        for threshold in (values[1:] + values[:-1]) / 2:
            left, right = y[X[:, feature] <= threshold], y[X[:, feature] > threshold]
            if min(len(left), len(right)) < min_samples_leaf:
                continue
            if np.var(y) - split_error(left, right) > best_reduction + 1e-12:
                best_reduction = np.var(y) - split_error(left, right)
                best = feature, threshold, np.var(y) - best_reduction
    return best


def build_tree(X, y, max_depth=3, min_samples_leaf=1, depth=0):
    if depth >= max_depth or len(y) < 2 * min_samples_leaf or np.var(y) < 1e-7:
        return float(np.mean(y))
    split = best_split(X, y, min_samples_leaf)
    if split is None:
        return float(np.mean(y))
    tree, goes_left = {"feature": split[0], "threshold": split[1]}, X[:, split[0]] <= split[1]
    for side, rows in [("left", goes_left), ("right", ~goes_left)]:
        tree[side] = build_tree(X[rows], y[rows], max_depth, min_samples_leaf, depth + 1)
    return tree


def predict(tree, X):
    def descend(row, here):
        if not isinstance(here, dict):
            return here
        return descend(row, here["left" if row[here["feature"]] <= here["threshold"] else "right"])

    return np.array([descend(row, tree) for row in X], dtype=np.float32)
