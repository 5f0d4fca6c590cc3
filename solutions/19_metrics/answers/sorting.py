"""Model-written: one sort and running totals, the area from ranks, and midpoint thresholds."""

import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    cells = np.bincount(n_classes * y_true + y_pred, minlength=n_classes**2)
    return cells.reshape(n_classes, n_classes)


def precision_recall(matrix):
    with np.errstate(invalid="ignore"):
        return tuple(np.nan_to_num(matrix.diagonal() / matrix.sum(axis)) for axis in (0, 1))


def f_score(precision, recall, beta=1.0):
    share = 1 / (1 + beta**2)
    return precision * recall and 1 / (share / precision + (1 - share) / recall)


def balanced_accuracy(matrix):
    with np.errstate(invalid="ignore"):
        return np.nanmean(matrix.diagonal() / matrix.sum(1))


def roc_curve(y, scores):
    order = np.argsort(-scores)
    y, scores = y[order], scores[order]
    last_of_tie = np.r_[scores[1:] != scores[:-1], True]
    tp, fp = np.r_[0, y.cumsum()[last_of_tie]], np.r_[0, (1 - y).cumsum()[last_of_tie]]
    return fp / fp[-1], tp / tp[-1], np.r_[np.inf, scores[last_of_tie]]


def roc_auc(y, scores):
    ordered = np.sort(scores)
    ranks = (ordered.searchsorted(scores, "left") + ordered.searchsorted(scores, "right") + 1) / 2
    positives, negatives = y.sum(), (1 - y).sum()
    return (ranks @ y - positives * (positives + 1) / 2) / (positives * negatives)


def cheapest_threshold(y, scores, cost_fp, cost_fn):
    values, position = np.unique(scores, return_inverse=True)
    change = np.bincount(position, np.where(y == 1, cost_fn, -cost_fp))
    cuts = np.r_[values[0] - 1, (values[:-1] + values[1:]) / 2, values[-1] + 1]
    return cuts[np.r_[0, change.cumsum()].argmin()]
