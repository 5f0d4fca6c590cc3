"""Model-written: one-hot matrices for the groups, expanded squares, and a running log of a sum."""

import numpy as np


def log_priors(y):
    classes, codes = np.unique(y, return_inverse=True)
    return [classes, np.log(np.bincount(codes)) - np.log(y.size)]


def log_sum_exp(logs):
    total, *others = np.sort(logs).T[::-1]
    for column in others:
        total = total + np.log1p(np.exp(column - total))
    return total


def posterior(log_prior, log_likelihood):
    scores = log_prior + log_likelihood
    return np.exp(scores.T - log_sum_exp(scores)).T


def members(y):
    return (np.unique(y)[:, None] == y).astype(float)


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
        average = members(y) / members(y).sum(axis=1, keepdims=True)
        self.means_ = average @ X
        self.variances_ = average @ X**2 - self.means_**2 + self.var_smoothing * max(X.var(0))
        return self

    def log_likelihood(self, X):
        precision = 1 / self.variances_
        constant = np.sum(np.log(precision / (2 * np.pi)) - self.means_**2 * precision, axis=1)
        return (constant - X**2 @ precision.T) / 2 + X @ (self.means_ * precision).T


def count_words(documents, vocabulary):
    known = np.array(vocabulary)[:, None]
    return np.stack([np.sum(known == np.array(each, dtype=str), axis=1) for each in documents])


class MultinomialNB(NaiveBayes):
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        self.classes_, self.log_prior_ = log_priors(y)
        logs = np.log(members(y) @ X + self.alpha)
        self.log_probs_ = logs - log_sum_exp(logs)[:, None]
        return self

    def log_likelihood(self, X):
        return np.einsum("md,kd->mk", X, self.log_probs_)
