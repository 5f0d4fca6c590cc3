"""Model-written, as a beginner might: lists, and a split search that adds up each side afresh."""

import numpy as np


def mean(values):
    return sum(values) / len(values)


def node_error(y):
    if len(y) == 0:
        return 0
    middle = mean(y)
    return mean([(value - middle) ** 2 for value in y])


def split_error(y_left, y_right):
    n = len(y_left) + len(y_right)
    return len(y_left) / n * node_error(y_left) + len(y_right) / n * node_error(y_right)


def error_from_sums(count, total, total_of_squares):
    return (total_of_squares - total * total / count) / count


def cut_errors(y):
    shifted = [value - y[0] for value in y]
    all_total, all_squares = sum(shifted), sum(value * value for value in shifted)
    n, total, squares, errors = len(y), 0, 0, []
    for i in range(1, n):
        total += shifted[i - 1]
        squares += shifted[i - 1] ** 2
        head = error_from_sums(i, total, squares)
        tail = error_from_sums(n - i, all_total - total, all_squares - squares)
        errors.append((i * head + (n - i) * tail) / n)
    return errors


def best_split(X, y, min_samples_leaf=1):
    best = None
    for feature in range(len(X[0])):
        values = sorted(set(row[feature] for row in X))
        for k in range(1, len(values)):
            low, high = values[k - 1], values[k]
            left = np.array([y[i] for i in range(len(y)) if X[i][feature] <= low])
            right = np.array([y[i] for i in range(len(y)) if X[i][feature] >= high])
            if len(left) < min_samples_leaf or len(right) < min_samples_leaf:
                continue
            if best is None or split_error(left, right) < best[2]:
                best = [feature, (low + high) / 2, split_error(left, right)]
    return best


def build_tree(X, y, max_depth=3, min_samples_leaf=1):
    split = best_split(X, y, min_samples_leaf)
    if max_depth <= 0 or len(set(y)) == 1 or split is None:
        return mean(y)
    tree = {"feature": split[0], "threshold": split[1]}
    for side in ["left", "right"]:
        rows = [i for i in range(len(y)) if (X[i][split[0]] < split[1]) == (side == "left")]
        tree[side] = build_tree(X[rows], y[rows], max_depth - 1, min_samples_leaf)
    return tree


def predict(tree, X):
    predictions = []
    for row in X:
        here = tree
        while type(here) is dict:
            here = here["right" if row[here["feature"]] > here["threshold"] else "left"]
        predictions.append(here)
    return predictions
