"""Model-written, as a beginner might: loops and lists, and the area by counting pairs."""

import numpy as np


def confusion_matrix(y_true, y_pred, n_classes):
    matrix = [[0] * n_classes for _ in range(n_classes)]
    for i in range(len(y_true)):
        matrix[y_true[i]][y_pred[i]] += 1
    return np.array(matrix)


def precision_recall(matrix):
    precision, recall = [], []
    for c in range(len(matrix)):
        column = sum(row[c] for row in matrix)
        precision.append(matrix[c][c] / column if column > 0 else 0)
        recall.append(matrix[c][c] / sum(matrix[c]) if sum(matrix[c]) > 0 else 0)
    return np.array(precision), np.array(recall)


def f_score(precision, recall, beta=1.0):
    if precision == 0 or recall == 0:
        return 0
    return (1 + beta * beta) / (1 / precision + beta * beta / recall)


def balanced_accuracy(matrix):
    recalls = []
    for c in range(len(matrix)):
        if sum(matrix[c]) != 0:
            recalls.append(matrix[c][c] / sum(matrix[c]))
    return sum(recalls) / len(recalls)


def roc_curve(y, scores):
    y, scores = list(y), list(scores)
    thresholds = [float("inf"), *sorted(set(scores), reverse=True)]
    fpr, tpr = [], []
    for threshold in thresholds:
        flagged = [label for label, score in zip(y, scores) if score >= threshold]
        fpr.append(flagged.count(0) / y.count(0))
        tpr.append(flagged.count(1) / y.count(1))
    return np.array(fpr), np.array(tpr), np.array(thresholds)


def roc_auc(y, scores):
    wins = pairs = 0
    for i in range(len(y)):
        for j in range(len(y)):
            if y[i] == 1 and y[j] == 0:
                pairs += 1
                if scores[i] > scores[j]:
                    wins += 1
                elif scores[i] == scores[j]:
                    wins += 0.5
    return wins / pairs


def cheapest_threshold(y, scores, cost_fp, cost_fn):
    best, least = None, None
    for threshold in [*scores, max(scores) + 1]:
        cost = 0
        for label, score in zip(y, scores):
            if score >= threshold and label == 0:
                cost += cost_fp
            if score < threshold and label == 1:
                cost += cost_fn
        if least is None or cost <= least:
            best, least = threshold, cost
    return best
