"""Model-written, as a beginner might: loops and lists, looking back over all earlier rows."""

import math

import numpy as np


def smoothed_mean(total, count, prior, weight):
    rows = count + weight
    return total / rows + (1 - count / rows) * prior


def target_statistics(categories, y, queries, prior, weight=1.0):
    result = []
    for query in queries:
        targets = [y[i] for i in range(len(y)) if categories[i] == query]
        result.append(smoothed_mean(sum(targets), len(targets), prior, weight))
    return result


def ordered_statistics(categories, y, order, prior, weight=1.0):
    order = list(order)
    result = []
    for i in range(len(y)):
        targets = [y[k] for k in order[: order.index(i)] if categories[k] == categories[i]]
        result.append(smoothed_mean(sum(targets), len(targets), prior, weight))
    return result


def leaf_index(X, splits):
    result = []
    for row in X:
        digits = ["1" if row[feature] > border else "0" for feature, border in splits]
        result.append(int("0" + "".join(reversed(digits)), 2))
    return np.array(result)


def leaf_values(leaves, g, h, n_leaves, l2):
    G, H = [0] * n_leaves, [0] * n_leaves
    for i in range(len(leaves)):
        G[leaves[i]] += g[i]
        H[leaves[i]] += h[i]
    return np.array([-G[k] / (H[k] + l2) for k in range(n_leaves)])


def best_split(X, g, splits, borders, l2):
    best, best_quality = None, -1
    for feature in range(len(borders)):
        for border in borders[feature]:
            groups = {}
            for leaf, gradient in zip(leaf_index(X, splits + [(feature, border)]), g):
                groups.setdefault(leaf, []).append(gradient)
            quality = sum(sum(group) ** 2 / (len(group) + l2) for group in groups.values())
            if quality > best_quality:
                best, best_quality = [feature, border], quality
    return best


def grow_tree(X, g, h, borders, depth, l2):
    splits = []
    while len(splits) < depth:
        splits.append(best_split(X, g, splits, borders, l2))
    return [splits, leaf_values(leaf_index(X, splits), g, h, 2**depth, l2)]


def predict(trees, X, learning_rate):
    scores = [0] * len(X)
    for splits, values in trees:
        for i, leaf in enumerate(leaf_index(X, splits)):
            scores[i] += values[leaf] * learning_rate
    return np.array(scores)


def fit(X, y, borders, loss="squared", n_rounds=10, learning_rate=0.3, depth=3, l2=3.0):
    trees = []
    for _ in range(n_rounds):
        guesses = predict(trees, X, learning_rate)
        h = [1] * len(y)
        if loss != "squared":
            guesses = [1 / (1 + math.exp(-score)) for score in guesses]
            h = [p * (1 - p) for p in guesses]
        trees.append(grow_tree(X, np.array(guesses) - y, np.array(h), borders, depth, l2))
    return trees, predict(trees, X, learning_rate)
