"""Model-written: sorting and ranks throughout, and linear discriminant analysis on six columns."""

import numpy as np


def fill_missing(column, seen):
    ordered, n = np.sort(seen), np.count_nonzero(seen == seen)  # NaNs sort last.
    return np.nan_to_num(column, nan=(ordered[(n - 1) // 2] + ordered[n // 2]) / 2 if n else 0)


def one_hot(column, seen):
    categories = np.unique(seen)
    places = np.searchsorted(categories, column).clip(max=len(categories) - 1)
    return np.eye(len(categories))[places] * (categories[places] == column)[:, None]


def encode(column, seen):
    if seen.dtype.kind == "U":
        return one_hot(column, seen)
    filled = fill_missing(seen, seen)
    z = fill_missing(column, seen) - np.mean(filled)
    if np.ptp(filled):
        z = z / np.sqrt(np.var(filled))
    return np.c_[z, column != column][:, : 1 + np.isnan(seen).any()]


def prepare(table, train):
    return np.concatenate([encode(table[name], train[name]) for name in train], axis=1)


def auc(y, scores):
    _, places, counts = np.unique(scores, return_inverse=True, return_counts=True)
    ranks, ones = (np.cumsum(counts) - (counts - 1) / 2)[places], y.sum()
    return (ranks @ y - ones * (ones + 1) / 2) / (ones * (len(y) - ones))


def cross_validate(model, table, y, folds):
    def rows(chosen):
        return {name: column[chosen] for name, column in table.items()}

    order = np.argsort(folds, kind="stable")
    tests = np.split(order, np.cumsum(np.bincount(folds))[:-1])
    trains = [np.setdiff1d(order, test) for test in tests]
    return tuple(auc(y[b], model(rows(a), y[a], rows(b))) for a, b in zip(trains, tests))


def column_worth(model, table, y, folds):
    full = cross_validate(model, table, y, folds)
    tables = {name: {key: table[key] for key in table if key != name} for name in sorted(table)}
    return {
        name: np.subtract(full, cross_validate(model, rest, y, folds)).mean()
        for name, rest in tables.items()
    }


def choose_model(models, table, y, folds):
    board = [(name, np.average(cross_validate(f, table, y, folds))) for name, f in models.items()]
    return sorted(board, key=lambda entry: -entry[1])[0]


def predict(train, y, new):
    chosen = {
        name: train[name]
        for name in ("month", "poutcome", "contact", "housing", "previous", "balance")
    }
    X = prepare(chosen, chosen)
    gap = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    return prepare(new, chosen) @ np.linalg.solve(np.cov(X.T) + 0.01 * np.eye(len(gap)), gap)
