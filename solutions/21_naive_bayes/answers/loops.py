"""Model-written, as a beginner might: loops, `math` and a helper for one bell curve."""

import math

import numpy as np


def log_priors(y):
    classes = sorted(set(y))
    return np.array(classes), np.array([math.log(list(y).count(c) / len(y)) for c in classes])


def log_sum_exp(logs):
    result = []
    for row in logs:
        top = max(row)
        result.append(top + math.log(sum(math.exp(value - top) for value in row)))
    return np.array(result)


def posterior(log_prior, log_likelihood):
    result = []
    for row in log_likelihood:
        scores = [a + b for a, b in zip(log_prior, row)]
        total = log_sum_exp(np.array([scores]))[0]
        result.append([math.exp(score - total) for score in scores])
    return result


class NaiveBayes:
    def predict_proba(self, X):
        return posterior(self.log_prior_, self.log_likelihood(X))

    def predict(self, X):
        scores = self.log_prior_ + self.log_likelihood(X)
        return self.classes_[scores.argmax(axis=1)]


class GaussianNB(NaiveBayes):
    def __init__(self, var_smoothing=1e-9):
        self.var_smoothing = var_smoothing

    def fit(self, X, y):
        self.classes_, self.log_prior_ = log_priors(y)
        d = X.shape[1]
        largest = max(np.var(X[:, j]) for j in range(d))
        self.means_ = np.zeros((len(self.classes_), d))
        self.variances_ = np.zeros((len(self.classes_), d))
        for c, label in enumerate(self.classes_):
            for j in range(d):
                values = [X[i, j] for i in range(len(y)) if y[i] == label]
                mean = sum(values) / len(values)
                variance = sum((value - mean) ** 2 for value in values) / len(values)
                self.means_[c, j] = mean
                self.variances_[c, j] = variance + self.var_smoothing * largest
        return self

    def _log_bell(self, c, j, value):
        sigma = math.sqrt(self.variances_[c][j])
        z = (value - self.means_[c][j]) / sigma
        return -z * z / 2 - math.log(sigma * math.sqrt(2 * math.pi))

    def log_likelihood(self, X):
        result = np.zeros((len(X), len(self.classes_)))
        for i in range(len(X)):
            for c in range(len(self.classes_)):
                for j in range(len(X[i])):
                    result[i, c] += self._log_bell(c, j, X[i][j])
        return result


def count_words(documents, vocabulary):
    return np.array([[document.count(word) for word in vocabulary] for document in documents])


class MultinomialNB(NaiveBayes):
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        self.classes_, self.log_prior_ = log_priors(y)
        table = []
        for label in self.classes_:
            counts = sum(X[i] for i in range(len(y)) if y[i] == label)
            total = sum(counts) + self.alpha * len(counts)
            table.append([math.log((count + self.alpha) / total) for count in counts])
        self.log_probs_ = np.array(table)
        return self

    def log_likelihood(self, X):
        return [[sum(x * logs) for logs in self.log_probs_] for x in X]
