"""Model-written, as a beginner might: every threshold summed afresh, in loops over lists."""

import copy
import math

import numpy as np

MIN_GAIN = 1e-6


def leaf_weight(G, H, l2):
    return -1 * G / (l2 + H)


def gradients(y, scores, loss):
    g, h = [], []
    for label, score in zip(y, scores):
        if loss == "logistic":
            p = math.exp(score) / (1 + math.exp(score))
            g.append(p - label)
            h.append(p - p * p)
        else:
            g.append(score - label)
            h.append(1)
    return np.array(g), np.array(h)


def split_gain(G_left, H_left, G_right, H_right, l2):
    G = G_left + G_right
    H = H_left + H_right
    return G_left * G_left / (H_left + l2) + G_right * G_right / (H_right + l2) - G * G / (H + l2)


def best_split(X, g, h, l2, min_child_weight):
    best = None
    for j in range(len(X[0])):
        values = sorted(set(row[j] for row in X))
        for k in range(1, len(values)):
            threshold = (values[k - 1] + values[k]) / 2
            G_left = H_left = G_right = H_right = 0
            for i in range(len(X)):
                if X[i][j] < threshold:
                    G_left += g[i]
                    H_left += h[i]
                else:
                    G_right += g[i]
                    H_right += h[i]
            if H_left < min_child_weight or H_right < min_child_weight:
                continue
            gain = split_gain(G_left, H_left, G_right, H_right, l2)
            if gain > MIN_GAIN and (best is None or gain > best[2]):
                best = [j, threshold, gain]
    return best


def grow_tree(X, g, h, max_depth, l2, min_child_weight, depth=0):
    weight = leaf_weight(sum(g), sum(h), l2)
    if depth == max_depth:
        return {"weight": weight}
    split = best_split(X, g, h, l2, min_child_weight)
    if not split:
        return {"weight": weight}
    tree = {"feature": split[0], "threshold": split[1], "gain": split[2], "weight": weight}
    for side in ["left", "right"]:
        rows = [i for i in range(len(X)) if (X[i][split[0]] < split[1]) == (side == "left")]
        part = [np.array([values[i] for i in rows]) for values in (X, g, h)]
        tree[side] = grow_tree(*part, max_depth, l2, min_child_weight, depth + 1)
    return tree


def prune(tree, gamma):
    tree = copy.deepcopy(tree)
    if len(tree) > 1:
        tree["left"] = prune(tree["left"], gamma)
        tree["right"] = prune(tree["right"], gamma)
        if len(tree["left"]) == 1 and len(tree["right"]) == 1 and tree["gain"] - gamma < 0:
            tree = {"weight": tree["weight"]}
    return tree


def walk(tree, row):
    if len(tree) == 1:
        return tree["weight"]
    return walk(tree["right" if row[tree["feature"]] >= tree["threshold"] else "left"], row)


def predict(trees, X, learning_rate):
    return np.array([sum(learning_rate * walk(tree, row) for tree in trees) for row in X])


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
    trees = []
    while len(trees) < n_rounds:
        g, h = gradients(y, predict(trees, X, learning_rate), loss)
        trees.append(prune(grow_tree(X, g, h, max_depth, l2, min_child_weight), gamma))
    return trees, predict(trees, X, learning_rate)
