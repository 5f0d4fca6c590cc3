"""Model-written: masks throughout, subsets and samples in other orders, and the last of any tie."""

import numpy as np


def bootstrap(draws):
    return np.searchsorted(np.arange(1, draws.size) / draws.size, draws, side="right")


def feature_subset(draws, max_features):
    return np.argsort(-draws)[-max_features:]


def random_split(X, y, draws, max_features, best_split):
    subset = np.sort(feature_subset(draws, max_features))[::-1]
    split = best_split(X=X.take(subset, axis=1), y=y)
    return split and (subset[split[0]], split[1])


def grow_tree(X, y, draws, max_features, best_split):
    def grow(rows, first, count):
        split = count and random_split(X[rows], y[rows], draws[first], max_features, best_split)
        if not split:
            return float(np.mean(y[rows]))
        right, half = X[:, split[0]] > split[1], count // 2
        return dict(
            right=grow(rows & right, first + 1 + half, half),
            left=grow(rows & ~right, first + 1, half),
            feature=split[0],
            threshold=split[1],
        )

    return grow(np.ones(len(y), dtype=bool), 0, len(draws))


def fit_forest(X, y, row_draws, feature_draws, max_features, best_split):
    samples = np.sort([bootstrap(draws) for draws in row_draws])
    return tuple(
        grow_tree(X[rows], y[rows], draws, max_features, best_split)
        for rows, draws in zip(samples, feature_draws)
    )


def tree_predictions(forest, X):
    def values(tree):
        if np.isscalar(tree):
            return np.full(len(X), tree)
        left = X[:, tree["feature"]] <= tree["threshold"]
        return np.where(left, values(tree["left"]), values(tree["right"]))

    return np.vstack([values(tree) for tree in forest])


def average(predictions):
    return np.full(len(predictions), 1 / len(predictions)) @ predictions


def vote(labels):
    ordered = -np.sort(-labels, axis=0)
    support = (ordered[:, None] == ordered).sum(axis=1)
    return ordered[support.argmax(axis=0), np.arange(labels.shape[1])].astype(float)


def out_of_bag_predictions(predictions, samples):
    left_out = np.ones(samples.shape)
    np.put_along_axis(left_out, samples, 0, axis=1)
    return (predictions * left_out).sum(axis=0) / left_out.sum(axis=0)


def out_of_bag_score(y, predictions, samples, score):
    both = np.array([y, out_of_bag_predictions(predictions, samples)])
    return score(*both[:, np.isfinite(both[1])])


def permutation_importance(forest, X, y, permutations):
    def error(tables):
        guesses = average(tree_predictions(forest, tables.reshape(-1, X.shape[1])))
        return np.square(np.reshape(guesses, (-1, len(y))) - y).mean()

    columns = np.eye(X.shape[1], dtype=bool)
    return [error(np.where(column, X[permutations], X)) - error(X) for column in columns]
