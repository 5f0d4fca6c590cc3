"""Model-written, with common habits: epsilons, running totals, and a column that is put back."""

import numpy as np


def bootstrap(draws):
    return np.clip(np.floor(draws * len(draws)), 0, len(draws) - 1).astype(np.int32)


def feature_subset(draws, max_features):
    return np.argpartition(draws, max_features - 1)[:max_features]


def random_split(X, y, draws, max_features, best_split):
    subset = sorted(feature_subset(draws, max_features))
    split = best_split(X[:, subset], y)
    return None if split is None else (int(subset[split[0]]), float(split[1]))


def grow_tree(X, y, draws, max_features, best_split):
    if draws.size == 0 or len(y) < 2 or np.allclose(y, y[0]):
        return y.sum() / (len(y) + 1e-12)
    split = random_split(X, y, draws[0], max_features, best_split)
    if split is None:
        return np.mean(y)
    tree, goes_left = {"feature": split[0], "threshold": split[1]}, X[:, split[0]] <= split[1]
    halves = np.array_split(draws[1:], 2)
    for side, rows, half in zip(["left", "right"], [goes_left, ~goes_left], halves):
        tree[side] = grow_tree(X[rows], y[rows], half, max_features, best_split)
    return tree


def fit_forest(X, y, row_draws, feature_draws, max_features, best_split):
    forest = [None] * len(row_draws)
    for t, rows in enumerate(map(bootstrap, row_draws)):
        forest[t] = grow_tree(X[rows, :], y[rows], feature_draws[t], max_features, best_split)
    return forest


def tree_predictions(forest, X):
    def descend(row, here):
        if not isinstance(here, dict):
            return here
        return descend(row, here["left" if row[here["feature"]] <= here["threshold"] else "right"])

    return np.array([[descend(row, tree) for tree in forest] for row in X]).T


def average(predictions):
    return np.sum(predictions, axis=0) / (len(predictions) + 1e-8)


def vote(labels):
    def commonest(votes):
        values, counts = np.unique(votes, return_counts=True)
        return values[counts.argmax()]

    return np.apply_along_axis(commonest, 0, labels)


def out_of_bag_predictions(predictions, samples):
    totals, counts = np.zeros((2, samples.shape[1]))
    for opinions, sample in zip(np.array(predictions), samples):
        left_out = np.setdiff1d(np.arange(len(sample)), sample)
        totals[left_out] += opinions[left_out]
        counts[left_out] += 1
    return np.where(counts > 0, totals / (counts + 1e-8), np.nan)


def out_of_bag_score(y, predictions, samples, score):
    predicted = np.ma.masked_invalid(out_of_bag_predictions(predictions, samples))
    return score(y[~np.ma.getmaskarray(predicted)], predicted.compressed())


def permutation_importance(forest, X, y, permutations):
    table, importances = X.copy(), np.zeros(X.shape[1])
    baseline = np.mean((y - average(tree_predictions(forest, X))) ** 2)
    for j in range(X.shape[1]):
        for p in permutations:
            table[:, j] = X[p, j]
            importances[j] += (
                np.mean((y - average(tree_predictions(forest, table))) ** 2) - baseline
            )
        table[:, j] = X[:, j]
    return importances / len(permutations)
