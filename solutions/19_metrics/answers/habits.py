"""Model-written, with common habits: counts as floats, epsilons, and reuse of the ROC curve."""

import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    one_hot = np.eye(n_classes)
    return one_hot[y_true].T @ one_hot[y_pred]


def precision_recall(matrix):
    tp = np.diag(matrix)
    fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
    return [tp / (tp + fp + 1e-7), tp / (tp + fn + 1e-7)]


def f_score(precision, recall, beta=1.0):
    return float((1 + beta**2) * precision * recall / (beta**2 * precision + recall + 1e-6))


def balanced_accuracy(matrix):
    return precision_recall(matrix)[1].sum() / np.count_nonzero(matrix.sum(axis=1))


def roc_curve(y, scores):
    thresholds = np.concatenate([[np.inf], np.unique(scores)[::-1]])
    tpr, fpr = np.zeros(len(thresholds)), np.zeros(len(thresholds))
    for i, threshold in enumerate(thresholds):
        predicted = scores >= threshold
        tpr[i] = np.sum(predicted & (y == 1)) / (np.sum(y == 1) + 1e-8)
        fpr[i] = np.sum(predicted & (y == 0)) / (np.sum(y == 0) + 1e-8)
    return fpr, tpr, thresholds


def roc_auc(y, scores):
    fpr, tpr, _ = roc_curve(y, scores)
    return abs(sum((fpr[i] - fpr[i + 1]) * (tpr[i] + tpr[i + 1]) / 2 for i in range(len(fpr) - 1)))


def cheapest_threshold(y, scores, cost_fp, cost_fn):
    fpr, tpr, thresholds = roc_curve(y, scores)
    costs = cost_fp * fpr * np.sum(y == 0) + cost_fn * (1 - tpr) * np.sum(y == 1)
    return float(thresholds[np.argmin(costs)])
