"""Model-written, as a beginner might: lists, and a `Counter` for every candidate threshold."""

from collections import Counter

import numpy as np


def gini(y):
    if len(y) == 0:
        return 0
    impurity = 1
    for count in Counter(y).values():
        impurity -= (count / len(y)) ** 2
    return impurity


def split_gini(y_left, y_right):
    n = len(y_left) + len(y_right)
    return len(y_left) / n * gini(y_left) + len(y_right) / n * gini(y_right)


def best_split(X, y):
    best = None
    for feature in range(len(X[0])):
        values = sorted(set(row[feature] for row in X))
        for i in range(len(values) - 1):
            threshold = (values[i] + values[i + 1]) / 2
            left = [y[k] for k in range(len(y)) if X[k][feature] <= threshold]
            right = [y[k] for k in range(len(y)) if X[k][feature] > threshold]
            score = split_gini(np.array(left), np.array(right))
            if best is None or score < best[2]:
                best = [feature, threshold, score]
    return best


def build_tree(X, y, max_depth=5, min_samples_split=2, depth=0):
    majority = Counter(y).most_common(1)[0][0]
    if len(set(y)) == 1 or depth >= max_depth or len(y) < min_samples_split:
        return majority
    if best_split(X, y) is None:
        return majority
    feature, threshold, _ = best_split(X, y)
    tree = {"feature": feature, "threshold": threshold}
    for side in ["left", "right"]:
        rows = [k for k in range(len(y)) if (X[k][feature] <= threshold) == (side == "left")]
        tree[side] = build_tree(X[rows], y[rows], max_depth, min_samples_split, depth + 1)
    return tree


def predict_one(tree, row):
    if type(tree) is not dict:
        return tree
    if row[tree["feature"]] > tree["threshold"]:
        return predict_one(tree["right"], row)
    return predict_one(tree["left"], row)


def predict(tree, X):
    return [predict_one(tree, row) for row in X]
