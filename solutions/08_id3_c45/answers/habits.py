"""Model-written, with common habits: epsilons, clipping, and a running best that starts at -inf."""

import numpy as np


def entropy(y):
    p = np.array([np.mean(y == label) for label in np.unique(y)])
    return -np.sum(p * np.log2(p + 1e-8))


def information_gain(x, y):
    left = 0.0
    for value, count in zip(*np.unique(x, return_counts=True)):
        left += count / (len(y) + 1e-12) * entropy(y[np.where(x == value)[0]])
    return max(entropy(y) - left, 0)


def gain_ratio(x, y):
    p = np.unique(x, return_counts=True)[1] / len(x)
    if len(p) == 1:
        return 0.0
    return information_gain(x, y) / (-p @ np.log2(np.clip(p, 1e-15, 1)) + 1e-8)


def id3_attribute(X, y):
    best, best_gain = None, -np.inf
    for j in range(X.shape[1]):
        if np.unique(X[:, j]).size > 1 and (gain := information_gain(X[:, j], y)) >= best_gain:
            best, best_gain = j, gain
    return best


def c45_attribute(X, y):
    columns = [j for j in range(X.shape[1]) if np.unique(X[:, j]).size > 1]
    if len(columns) == 0:
        return None
    gains = np.array([information_gain(X[:, j], y) for j in columns])
    ratios = np.array([gain_ratio(X[:, j], y) for j in columns])
    ratios[(gains < gains.mean()) & ~np.isclose(gains, gains.mean())] = -1
    return columns[ratios.argmax()]


def build_tree(X, y, rule="id3"):
    if np.all(y == y[0]):
        return y[0]
    values, counts = np.unique(y, return_counts=True)
    j = c45_attribute(X, y) if rule == "c45" else id3_attribute(X, y)
    if j is None:
        return values[np.argmax(counts)]
    tree = {"attribute": j, "default": values[np.argmax(counts)], "branches": {}}
    for value in np.unique(X[:, j]):
        tree["branches"][value] = build_tree(X[X[:, j] == value], y[X[:, j] == value], rule)
    return tree


def predict(tree, X):
    labels = np.empty(len(X), dtype=object)
    for i, row in enumerate(X):
        here = tree
        while type(here) is dict:
            try:
                here = here["branches"][row[here["attribute"]]]
            except KeyError:
                here = here["default"]
        labels[i] = here
    return labels
