"""Model-written, as a beginner might: dicts of counts, lists and `math`."""

import math
from collections import Counter

import numpy as np


def entropy(y):
    total = 0
    for count in Counter(y).values():
        p = count / len(y)
        total -= p * math.log(p, 2)
    return total


def information_gain(x, y):
    groups = {}
    for value, label in zip(x, y):
        groups.setdefault(value, []).append(label)
    gain = entropy(y)
    for group in groups.values():
        gain -= len(group) / len(y) * entropy(np.array(group))
    return gain


def gain_ratio(x, y):
    if len(set(x)) == 1:
        return 0
    return information_gain(x, y) / entropy(x)


def column(X, j):
    return np.array([row[j] for row in X])


def candidates(X):
    return [j for j in range(len(X[0])) if len(set(column(X, j))) >= 2]


def id3_attribute(X, y):
    best, best_gain = None, -1
    for j in candidates(X):
        if information_gain(column(X, j), y) > best_gain:
            best, best_gain = j, information_gain(column(X, j), y)
    return best


def c45_attribute(X, y):
    best, best_ratio = None, -1
    gains = [information_gain(column(X, j), y) for j in candidates(X)]
    for j, gain in zip(candidates(X), gains):
        if gain + 1e-9 >= sum(gains) / len(gains) and gain_ratio(column(X, j), y) > best_ratio:
            best, best_ratio = j, gain_ratio(column(X, j), y)
    return best


def build_tree(X, y, rule="id3"):
    majority = Counter(y).most_common(1)[0][0]
    if len(set(y)) == 1 or candidates(X) == []:
        return majority
    if rule == "c45":
        j = c45_attribute(X, y)
    else:
        j = id3_attribute(X, y)
    tree = {"attribute": j, "branches": {}, "default": majority}
    for value in set(column(X, j)):
        rows = [i for i in range(len(y)) if X[i][j] == value]
        tree["branches"][value] = build_tree(X[rows], y[rows], rule)
    return tree


def classify(tree, row):
    if isinstance(tree, str):
        return tree
    if row[tree["attribute"]] not in tree["branches"]:
        return tree["default"]
    return classify(tree["branches"][row[tree["attribute"]]], row)


def predict(tree, X):
    return [classify(tree, row) for row in X]
