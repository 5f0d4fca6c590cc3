"""Model-written, with common habits: an epsilon, a ROC curve, and a pasted logistic regression."""

import numpy as np


def fill_missing(column, seen):
    out = column.astype(float)
    out[np.isnan(out)] = 0 if np.isnan(seen).all() else np.nanmedian(seen)
    return out


def one_hot(column, seen):
    return np.stack([column == category for category in sorted(set(seen.tolist()))], axis=1)


def prepare(table, train):
    blocks = []
    for name in train:
        if not np.issubdtype(train[name].dtype, np.number):
            blocks.append(one_hot(table[name], train[name]))
            continue
        old, new = (fill_missing(each[name], train[name]) for each in (train, table))
        std = 1.0 if np.allclose(old, old[0]) else old.std()
        blocks.append(((new - old.mean()) / (std + 1e-8)).reshape(-1, 1))
        if np.isnan(train[name]).sum() > 0:
            blocks.append(np.isnan(table[name]).reshape(-1, 1))
    return np.hstack(blocks).astype(np.float64)


def auc(y, scores):
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    tpr = [((scores >= t) & (y == 1)).sum() / ((y == 1).sum() + 1e-12) for t in thresholds]
    fpr = [((scores >= t) & (y == 0)).sum() / ((y == 0).sum() + 1e-12) for t in thresholds]
    return float(np.trapezoid(tpr, fpr))


def cross_validate(model, table, y, folds):
    out = np.zeros(len(set(folds)))
    for k in range(len(out)):
        train, test = np.where(folds != k)[0], np.where(folds == k)[0]
        parts = [{name: values[rows] for name, values in table.items()} for rows in (train, test)]
        out[k] = auc(y[test], model(parts[0], y[train], parts[1]))
    return out


def column_worth(model, table, y, folds):
    def score(names):
        return np.mean(cross_validate(model, {name: table[name] for name in names}, y, folds))

    return {name: float(score(table) - score(sorted(set(table) - {name}))) for name in table}


def choose_model(models, table, y, folds):
    means = [np.mean(cross_validate(model, table, y, folds)) for model in models.values()]
    return [list(models)[np.argmax(means)], max(means)]


def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -30, 30)))


def predict(train, y, new):
    train = train.copy()
    train.pop("duration")
    X = prepare(train, train)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(40):
        errors = sigmoid(X @ w + b) - y
        w -= 2 * X.T @ errors / len(y)
        b -= 2 * errors.mean()
    return sigmoid(prepare(new, train) @ w + b)
