"""Model-written, with the habits of public code: epsilons, clipping and single precision."""

from copy import deepcopy

import numpy as np

MIN_GAIN = 1e-6


def leaf_weight(G, H, l2):
    return -G / (H + l2 + 1e-8)


def gradients(y, scores, loss):
    if loss == "squared":
        return (scores - y).astype(np.float32), np.ones_like(y)
    p = np.clip(1 / (1 + np.exp(-np.clip(scores, -500, 500))), 1e-7, 1 - 1e-7)
    return p - y, np.maximum(p * (1 - p), 1e-6)


def split_gain(G_left, H_left, G_right, H_right, l2):
    def similarity(G, H):
        return G**2 / (H + l2 + 1e-8)

    parent = similarity(G_left + G_right, H_left + H_right)
    return similarity(G_left, H_left) + similarity(G_right, H_right) - parent


def best_split(X, g, h, l2, min_child_weight):
    best = (None, None, -np.inf)
    for feature in range(X.shape[1]):
        G_left, H_left, G_right, H_right = 0.0, 0.0, float(np.sum(g)), float(np.sum(h))
        order = np.argsort(X[:, feature], kind="mergesort")
        for k in range(1, len(order)):
            row, low, high = order[k - 1], X[order[k - 1], feature], X[order[k], feature]
            G_left, G_right = G_left + g[row], G_right - g[row]
            H_left, H_right = H_left + h[row], H_right - h[row]
            if np.isclose(low, high) or min(H_left, H_right) < min_child_weight - 1e-12:
                continue
            gain = split_gain(G_left, H_left, G_right, H_right, l2)
            if gain > best[2] + 1e-12:
                best = (feature, 0.5 * (low + high), gain)
    return best if best[2] > MIN_GAIN else None


def grow_tree(X, g, h, max_depth, l2, min_child_weight):
    node = {"weight": leaf_weight(np.sum(g), np.sum(h), l2)}
    if max_depth <= 0 or len(g) < 2 or np.sum(h) < 2 * min_child_weight:
        return node
    split = best_split(X, g, h, l2, min_child_weight)
    if split is not None:
        node["feature"], node["threshold"], node["gain"] = split
        left = X[:, node["feature"]] <= node["threshold"]
        settings = max_depth - 1, l2, min_child_weight
        node["left"] = grow_tree(X[left], g[left], h[left], *settings)
        node["right"] = grow_tree(X[~left], g[~left], h[~left], *settings)
    return node


def prune(tree, gamma):
    def becomes_leaf(node):
        if "left" not in node:
            return True
        children = [becomes_leaf(node["left"]), becomes_leaf(node["right"])]
        if all(children) and node["gain"] < gamma:
            for key in ("feature", "threshold", "gain", "left", "right"):
                del node[key]
        return "left" not in node

    tree = deepcopy(tree)
    becomes_leaf(tree)
    return tree


def predict(trees, X, learning_rate):
    scores = np.zeros(X.shape[0], dtype=np.float32)
    waiting = [(tree, np.arange(len(X))) for tree in trees]
    for node, rows in waiting:
        if node.get("feature") is None:
            scores[rows] += learning_rate * node["weight"]
        else:
            left = X[rows, node["feature"]] < node["threshold"]
            waiting += [(node["left"], rows[left]), (node["right"], rows[~left])]
    return scores


def fit(
    X,
    y,
    loss="squared",
    n_rounds=10,
    learning_rate=0.3,
    max_depth=3,
    l2=1.0,
    gamma=0.0,
    min_child_weight=1.0,
):
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    trees, scores = [], np.zeros_like(y)
    for _ in range(n_rounds):
        tree = grow_tree(X, *gradients(y, scores, loss), max_depth, l2, min_child_weight)
        trees.append(prune(tree, gamma) if gamma > 0 else tree)
        scores += learning_rate * predict(trees[-1:], X, 1.0)
    return trees, scores
