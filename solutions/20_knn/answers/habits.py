"""Model-written, with common habits: the expanded square, epsilons, and the last label in a tie."""

import numpy as np


def pairwise_distances(A, B, p=2):
    if p == 2:
        squares = (A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1)
        return np.sqrt(np.maximum(squares, 0))
    return np.array([np.linalg.norm(B - a, ord=p, axis=1) for a in A])


def vote_shares(distances, weights="uniform"):
    say = 1 / (distances + 1e-4) if weights == "distance" else np.ones_like(distances)
    return say / (say.sum(axis=1)[:, np.newaxis] + 1e-12)


class KNN:
    def __init__(self, k=5, weights="uniform", p=2, standardise=False):
        self.k = k
        self.weights = weights
        self.p = p
        self.standardise = standardise

    def fit(self, X, y):
        self.X_, self.y_, self.classes_ = np.array(X, dtype=float), np.array(y), np.unique(y)
        spread = self.X_.std(axis=0) if self.standardise else np.ones(X.shape[1])
        self.scale_ = np.where(spread < 1e-8, 1, spread + 1e-8)
        return self

    def kneighbors(self, X):
        mean = self.X_.mean(axis=0)
        new, old = (X - mean) / self.scale_, (self.X_ - mean) / self.scale_
        distances = pairwise_distances(new, old, p=self.p)
        return np.sort(distances)[:, : self.k], distances.argsort()[:, : self.k]

    def predict_proba(self, X):
        distances, indices = self.kneighbors(X)
        one_hot = self.y_[:, None] == self.classes_
        return np.einsum("mk,mkc->mc", vote_shares(distances, self.weights), one_hot[indices])

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argsort(kind="stable")[:, -1]]


def choose_k(X, y, ks, standardise=False):
    scores, best, best_score = {}, None, -1
    for k in sorted(ks):
        model, guesses = KNN(k, standardise=standardise), []
        for i in range(len(y)):
            model.fit(np.vstack([X[:i], X[i + 1 :]]), np.concatenate([y[:i], y[i + 1 :]]))
            guesses.extend(model.predict(X[i].reshape(1, -1)))
        scores[k] = np.mean(np.array(guesses) == y)
        if scores[k] >= best_score:
            best, best_score = k, scores[k]
    return best, np.array([scores[k] for k in ks])
