"""Model-written, with common habits: epsilons, clipped probabilities and counts as floats."""

from collections import Counter

import numpy as np

EPSILON = 1e-9


def log_priors(y):
    classes = np.unique(y)
    return classes, np.log(np.array([np.mean(y == label) for label in classes]) + EPSILON)


def log_sum_exp(logs):
    top = np.max(logs, axis=-1, keepdims=True)
    return (top + np.log(np.sum(np.exp(logs - top), axis=-1, keepdims=True) + 1e-8)).ravel()


def posterior(log_prior, log_likelihood):
    scores = log_likelihood + log_prior[np.newaxis, :]
    scores -= scores.max(axis=1, keepdims=True)
    odds = np.exp(np.clip(scores, -500, 500))
    return np.clip(odds / (odds.sum(axis=1, keepdims=True) + 1e-8), 1e-7, 1 - 1e-7)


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
        self._epsilon = self.var_smoothing * np.max(np.std(X, axis=0)) ** 2 + EPSILON
        self.means_ = np.vstack([np.mean(X[y == c], axis=0) for c in self.classes_])
        self.variances_ = np.vstack([np.var(X[y == c], axis=0) for c in self.classes_])
        self.variances_ += self._epsilon
        return self

    def log_likelihood(self, X):
        columns = []
        for mean, variance in zip(self.means_, self.variances_):
            constant = -0.5 * np.sum(np.log(2 * np.pi * variance + EPSILON))
            columns.append(constant - np.sum((X - mean) ** 2 / (2 * variance + EPSILON), axis=1))
        return np.array(columns).T


def count_words(documents, vocabulary):
    counters = [Counter(document) for document in documents]
    return np.array([[each[word] for word in vocabulary] for each in counters], dtype=float)


class MultinomialNB(NaiveBayes):
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        self.classes_, self.log_prior_ = log_priors(y)
        self.log_probs_ = np.zeros((len(self.classes_), X.shape[1]))
        for i, label in enumerate(self.classes_):
            rows = X[y == label]
            probs = (rows.sum(axis=0) + self.alpha) / (rows.sum() + self.alpha * X.shape[1])
            self.log_probs_[i] = np.log(probs + EPSILON)
        return self

    def log_likelihood(self, X):
        return np.dot(self.log_probs_, X.T).T
