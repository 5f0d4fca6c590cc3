"""Model-written, with the habits of public code: epsilons, clipping and single precision."""

from collections import defaultdict

import numpy as np


def smoothed_mean(total, count, prior, weight):
    return (total + prior * weight) / (count + weight + 1e-8)


def target_statistics(categories, y, queries, prior, weight=1.0):
    names, codes, counts = np.unique(categories, return_inverse=True, return_counts=True)
    known = dict(zip(names, smoothed_mean(np.bincount(codes, y), counts, prior, weight)))
    return np.array([known.get(query, prior) for query in queries], dtype=np.float32)


def ordered_statistics(categories, y, order, prior, weight=1.0):
    totals, counts = defaultdict(float), defaultdict(int)
    encoded = np.full(len(y), prior, dtype=np.float32)
    for row in order:
        name = str(categories[row])
        if counts[name]:
            encoded[row] = smoothed_mean(totals[name], counts[name], prior, weight)
        totals[name] += float(y[row])
        counts[name] += 1
    return encoded


def leaf_index(X, splits):
    leaves = np.zeros(X.shape[0], dtype=np.int32)
    for level, (feature, border) in enumerate(splits):
        leaves |= (X[:, feature] > border).astype(np.int32) << level
    return leaves


def leaf_values(leaves, g, h, n_leaves, l2):
    values = np.zeros(n_leaves, dtype=np.float32)
    for leaf in np.unique(leaves):
        values[leaf] = -np.sum(g[leaves == leaf]) / (np.sum(h[leaves == leaf]) + l2 + 1e-8)
    return values


def best_split(X, g, splits, borders, l2):
    def worth(leaves):
        return np.sum(np.bincount(leaves, g) ** 2 / (np.bincount(leaves) + l2 + 1e-9))

    leaves, best, best_gain = leaf_index(X, splits), None, -np.inf
    for feature in range(X.shape[1]):
        for border in borders[feature]:
            gain = 0.5 * (worth(2 * leaves + (X[:, feature] > border)) - worth(leaves))
            if gain > best_gain + 1e-12:
                best, best_gain = (feature, float(border)), gain
    return best


def grow_tree(X, g, h, borders, depth, l2):
    splits = []
    for _ in range(depth):
        splits.append(best_split(X, g, splits, borders, l2))
    return splits, leaf_values(leaf_index(X, splits), g, h, 2 ** len(splits), l2)


def predict(trees, X, learning_rate):
    if not trees:
        return np.zeros(len(X))
    return np.sum([values[leaf_index(X, splits)] for splits, values in trees], 0) * learning_rate


def fit(X, y, borders, loss="squared", n_rounds=10, learning_rate=0.3, depth=3, l2=3.0):
    trees, scores = [], np.zeros(len(y))
    for _ in range(n_rounds):
        g, h = scores - y, np.ones_like(y)
        if loss == "logistic":
            p = np.clip(1 / (1 + np.exp(-np.clip(scores, -500, 500))), 1e-7, 1 - 1e-7)
            g, h = p - y, np.maximum(p * (1 - p), 1e-6)
        splits, values = grow_tree(X, g, h, borders, depth, l2)
        trees.append((splits, values))
        scores += learning_rate * values[leaf_index(X, splits)]
    return trees, scores
