"""Model-written, as a beginner might: loops, lists and `math`."""

import math

import numpy as np


def find_leaves(regions, X):
    leaves = []
    for row in X:
        for k, (low, high) in enumerate(regions):
            if all(low[j] < row[j] <= high[j] for j in range(len(row))):
                leaves.append(k)
    return np.array(leaves)


def first_guess(y, loss):
    if loss == "logistic":
        return math.log(list(y).count(1)) - math.log(list(y).count(0))
    return sum(y) / len(y)


def to_predictions(scores, loss):
    if loss == "logistic":
        return np.array([math.exp(score) / (1 + math.exp(score)) for score in scores])
    return np.array(scores)


def residuals(y, scores, loss):
    return np.array([target - guess for target, guess in zip(y, to_predictions(scores, loss))])


def leaf_values(leaves, y, scores, loss):
    r, p = residuals(y, scores, loss), to_predictions(scores, loss)
    values = []
    for leaf in range(max(leaves) + 1):
        top = bottom = 0
        for i in range(len(y)):
            if leaves[i] == leaf:
                top += r[i]
                bottom += p[i] * (1 - p[i]) if loss == "logistic" else 1
        values.append(top / bottom)
    return np.array(values)


def add_tree(scores, tree, X, learning_rate):
    leaves = find_leaves(tree[0], X)
    return np.array([scores[i] + tree[1][leaves[i]] * learning_rate for i in range(len(X))])


def fit(X, y, learner, loss="squared", n_rounds=100, learning_rate=0.1):
    start = first_guess(y, loss)
    trees = []
    while len(trees) < n_rounds:
        scores = np.array([start] * len(y))
        for tree in trees:
            scores = add_tree(scores, tree, X, learning_rate)
        regions = learner(X, residuals(y, scores, loss))
        trees.append([regions, leaf_values(find_leaves(regions, X), y, scores, loss)])
    return [start, trees]


def staged_predict(model, X, loss, learning_rate):
    scores = np.array([model[0]] * len(X))
    stages = [to_predictions(scores, loss)]
    for tree in model[1]:
        scores = add_tree(scores, tree, X, learning_rate)
        stages.append(to_predictions(scores, loss))
    return stages


def best_n_rounds(stages, y, loss):
    best, least = 0, np.inf
    for k, stage in enumerate(stages):
        total = 0
        for target, p in zip(y, stage):
            if loss == "squared":
                total += (target - p) ** 2 / 2
            else:
                total -= target * math.log(p) + (1 - target) * math.log(1 - p)
        if total <= least:
            best, least = k, total
    return best
