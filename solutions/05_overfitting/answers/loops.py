"""Model-written, as a beginner might: loops, lists and `statistics`."""

import math
import statistics

import numpy as np


def train_test_split(X, y, order, test_fraction=0.25):
    X_train, X_test, y_train, y_test = [], [], [], []
    for row in order:
        if len(y_test) < test_fraction * len(y):
            X_test.append(list(X[row]))
            y_test.append(y[row])
        else:
            X_train.append(list(X[row]))
            y_train.append(y[row])
    return [np.array(part) for part in (X_train, X_test, y_train, y_test)]


def k_fold(n, k):
    pairs = []
    start = 0
    for i in range(k):
        stop = start + n // k
        if i < n % k:
            stop += 1
        pairs.append([[j for j in range(n) if j < start or j >= stop], list(range(start, stop))])
        start = stop
    return pairs


def polynomial_features(X, degree):
    table = []
    for row in X:
        products = [(1, 0)]
        for value in row:
            products = [
                (product * value**power, used + power)
                for product, used in products
                for power in range(degree - used + 1)
            ]
        table.append([product for product, used in products if used > 0])
    return np.array(table)


def scale_by_train(X_train, X_test):
    columns = [[float(row[j]) for row in X_train] for j in range(len(X_train[0]))]
    means = [statistics.mean(column) for column in columns]
    scales = [statistics.pstdev(column) or 1 for column in columns]

    def scaled(table):
        return [[(row[j] - means[j]) / scales[j] for j in range(len(row))] for row in table]

    return scaled(X_train), scaled(X_test)


def holdout_error(learner, X_train, X_test, y_train, y_test):
    train, test = scale_by_train(X_train, X_test)
    predictions = learner(train, list(y_train), test)
    return sum((a - b) ** 2 for a, b in zip(predictions, y_test)) / len(y_test)


def cross_val_errors(learner, X, y, k=5):
    X = np.array(X)
    return [holdout_error(learner, X[a], X[b], y[a], y[b]) for a, b in k_fold(len(X), k)]


def validation_curve(learner, X, y, degrees, k=5):
    rows = []
    for degree in degrees:
        rows.append(cross_val_errors(learner, polynomial_features(X, degree), y, k))
    return np.array(rows)


def choose_degree(degrees, errors, one_se=False):
    means = [sum(row) / len(row) for row in errors]
    limit = min(means)
    if one_se:
        row = [float(error) for error in errors[means.index(limit)]]
        limit += statistics.stdev(row) / math.sqrt(len(row))
    for degree, mean in zip(degrees, means):
        if mean <= limit:
            return degree
