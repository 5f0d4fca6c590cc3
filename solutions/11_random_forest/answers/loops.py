"""Model-written, as a beginner might: loops, lists and a `Counter`."""

import math
from collections import Counter


def mean(values):
    return sum(values) / len(values)


def bootstrap(draws):
    return [math.floor(draw * len(draws)) for draw in draws]


def feature_subset(draws, max_features):
    limit = sorted(draws)[max_features - 1]
    return [j for j in range(len(draws)) if draws[j] <= limit]


def random_split(X, y, draws, max_features, best_split):
    subset = feature_subset(draws, max_features)
    found = best_split([[row[j] for j in subset] for row in X], y)
    if found:
        return [subset[found[0]], found[1]]


def grow_tree(X, y, draws, max_features, best_split):
    if len(draws) == 0 or len(set(y)) == 1:
        return mean(y)
    split = random_split(X, y, draws[0], max_features, best_split)
    if split is None:
        return mean(y)
    middle = len(draws) // 2 + 1
    tree = {"feature": split[0], "threshold": split[1]}
    for side, share in [("left", draws[1:middle]), ("right", draws[middle:])]:
        rows = [i for i in range(len(y)) if (X[i][split[0]] <= split[1]) == (side == "left")]
        tree[side] = grow_tree(X[rows], y[rows], share, max_features, best_split)
    return tree


def fit_forest(X, y, row_draws, feature_draws, max_features, best_split):
    trees = []
    for for_rows, for_features in zip(row_draws, feature_draws):
        rows = bootstrap(for_rows)
        trees.append(grow_tree(X[rows], y[rows], for_features, max_features, best_split))
    return trees


def predict_one(tree, row):
    if type(tree) is not dict:
        return tree
    if row[tree["feature"]] > tree["threshold"]:
        return predict_one(tree["right"], row)
    return predict_one(tree["left"], row)


def tree_predictions(forest, X):
    return [[predict_one(tree, row) for row in X] for tree in forest]


def average(predictions):
    return [mean(column) for column in zip(*predictions)]


def vote(labels):
    return [Counter(column).most_common(1)[0][0] for column in zip(*labels)]


def out_of_bag_predictions(predictions, samples):
    result = []
    for i in range(len(predictions[0])):
        values = [predictions[t][i] for t in range(len(samples)) if i not in list(samples[t])]
        result.append(mean(values) if values else float("nan"))
    return result


def out_of_bag_score(y, predictions, samples, score):
    guesses = out_of_bag_predictions(predictions, samples)
    rows = [i for i in range(len(y)) if not math.isnan(guesses[i])]
    return score([y[i] for i in rows], [guesses[i] for i in rows])


def forest_error(forest, X, y):
    return mean([(a - b) ** 2 for a, b in zip(y, average(tree_predictions(forest, X)))])


def permutation_importance(forest, X, y, permutations):
    importances = []
    for j in range(len(X[0])):
        rises = []
        for p in permutations:
            table = X.copy()
            for i in range(len(X)):
                table[i][j] = X[p[i]][j]
            rises.append(forest_error(forest, table, y) - forest_error(forest, X, y))
        importances.append(mean(rises))
    return importances
