"""Model-written, with the habits of public code: epsilons, clipping and single precision."""

import numpy as np


def find_leaves(regions, X):
    inside = [((low < X) & (high >= X)).all(axis=1) for low, high in regions]
    return np.argmax(inside, axis=0)


def first_guess(y, loss):
    share = np.mean(y)
    if loss == "squared":
        return float(share)
    share = np.clip(share, 1e-6, 1 - 1e-6)
    return float(np.log(share / (1 - share + 1e-7) + 1e-9))


def to_predictions(scores, loss):
    if loss == "squared":
        return np.array(scores, dtype=np.float32)
    return np.clip(1 / (1 + np.exp(-np.clip(scores, -30, 30)) + 1e-8), 1e-7, 1 - 1e-7)


def residuals(y, scores, loss):
    return np.asarray(y, dtype=float) - to_predictions(scores, loss)


def leaf_values(leaves, y, scores, loss):
    r = residuals(y, scores, loss)
    values = np.zeros(len(np.unique(leaves)), dtype=np.float32)
    for leaf in np.unique(leaves):
        own = r[leaves == leaf]
        bottom = len(own) if loss == "squared" else np.sum(abs(own) * (1 - abs(own)))
        values[leaf] = 0.0 if bottom < 1e-150 else own.sum() / (bottom + 1e-8)
    return values


def add_tree(scores, tree, X, learning_rate):
    new, leaves = np.array(scores, dtype=float), find_leaves(tree[0], X)
    for leaf, value in enumerate(tree[1]):
        new[leaves == leaf] += learning_rate * value
    return new


def fit(X, y, learner, loss="squared", n_rounds=100, learning_rate=0.1):
    start, trees = first_guess(y, loss), []
    scores = start * np.ones(len(y))
    for _ in range(n_rounds):
        regions = learner(X, residuals(y, scores, loss))
        trees.append((regions, leaf_values(find_leaves(regions, X), y, scores, loss)))
        scores = add_tree(scores, trees[-1], X, learning_rate)
    return start, trees


def staged_predict(model, X, loss, learning_rate):
    start, trees = model
    stages, scores = np.empty((len(trees) + 1, len(X))), np.repeat(start, len(X))
    stages[0] = to_predictions(scores, loss)
    for k, tree in enumerate(trees, start=1):
        scores = add_tree(scores, tree, X, learning_rate)
        stages[k] = to_predictions(scores, loss)
    return stages


def best_n_rounds(stages, y, loss):
    best, least = 0, float("inf")
    for k, p in enumerate(np.asarray(stages)):
        if loss == "squared":
            error = np.sqrt(np.mean((y - p) ** 2))
        else:
            error = -np.mean(y * np.log(p + 1e-9) + (1 - y) * np.log(1 - p + 1e-9))
        if error < least - 1e-7:
            best, least = k, error
    return best
