"""Model-written: leaves as a one-hot matrix, the sigmoid through tanh, stages as a running sum."""

import numpy as np


def find_leaves(regions, X):
    rows = X[:, None, :]
    return ((regions[:, 0] < rows) & (rows <= regions[:, 1])).all(axis=2).argmax(axis=1)


def first_guess(y, loss):
    return float(2 * np.arctanh(2 * np.mean(y) - 1) if loss == "logistic" else np.mean(y))


def to_predictions(scores, loss):
    return (1 + np.tanh(scores / 2)) / 2 if loss == "logistic" else scores.copy()


def residuals(y, scores, loss):
    return -(to_predictions(scores, loss) - y)


def leaf_values(leaves, y, scores, loss):
    members = np.unique(leaves)[:, None] == leaves
    h = 1 / (2 + 2 * np.cosh(scores)) if loss == "logistic" else np.ones_like(scores)
    return np.linalg.solve(np.diag(members @ h), members @ residuals(y, scores, loss))


def add_tree(scores, tree, X, learning_rate):
    return (learning_rate * tree[1])[find_leaves(tree[0], X)] + scores


def fit(X, y, learner, loss="squared", n_rounds=100, learning_rate=0.1):
    scores, trees = np.zeros(len(X)) + first_guess(y, loss), ()
    for _ in range(n_rounds):
        regions = learner(X, residuals(y, scores, loss))
        leaves = find_leaves(regions, X)
        values = leaf_values(leaves, y, scores, loss)
        scores += learning_rate * values[leaves]
        trees += ((regions, values),)
    return first_guess(y, loss), trees


def staged_predict(model, X, loss, learning_rate):
    start, trees = model
    steps = [np.zeros(len(X))] + [values[find_leaves(regions, X)] for regions, values in trees]
    scores = start + learning_rate * np.cumsum(steps, axis=0)
    return np.apply_along_axis(to_predictions, 1, scores, loss)


def best_n_rounds(stages, y, loss):
    if loss == "logistic":
        return np.prod(1 - abs(y - stages), axis=1).argmax()
    return np.linalg.norm(stages - y, axis=1).argmin()
