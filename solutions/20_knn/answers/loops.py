"""Model-written, as a beginner might: loops, a helper for one row, and the nearest wins a tie."""

from collections import Counter

import numpy as np


def pairwise_distances(A, B, p=2):
    result = np.zeros((len(A), len(B)))
    for i, a in enumerate(A.tolist()):
        for j, b in enumerate(B.tolist()):
            result[i, j] = sum(abs(u - v) ** p for u, v in zip(a, b)) ** (1 / p)
    return result


def vote_shares(distances, weights="uniform"):
    shares = []
    for row in distances:
        if weights == "uniform":
            say = [1 for _ in row]
        elif min(row) == 0:
            say = [1 if distance == 0 else 0 for distance in row]
        else:
            say = [1 / distance for distance in row]
        shares.append([each / sum(say) for each in say])
    return np.array(shares)


class KNN:
    def __init__(self, k=5, weights="uniform", p=2, standardise=False):
        self.k = k
        self.weights = weights
        self.p = p
        self.standardise = standardise

    def fit(self, X, y):
        self.X_ = X.copy()
        self.y_ = y.copy()
        self.classes_ = np.array(sorted(set(y)))
        self.scale_ = np.ones(X.shape[1])
        if self.standardise:
            for j in range(X.shape[1]):
                if len(set(X[:, j])) > 1:
                    self.scale_[j] = np.std(X[:, j])
        return self

    def kneighbors(self, X):
        distances, indices = [], []
        for row in pairwise_distances(X / self.scale_, self.X_ / self.scale_, self.p):
            pairs = sorted(enumerate(row), key=lambda pair: (pair[1], -pair[0]))[: self.k]
            indices.append([index for index, _ in pairs])
            distances.append([distance for _, distance in pairs])
        return np.array(distances), np.array(indices)

    def _ballot(self, x):
        distances, indices = self.kneighbors(np.array([x]))
        ballot = Counter()
        for index, share in zip(indices[0], vote_shares(distances, self.weights)[0]):
            ballot[self.y_[index]] += share
        return ballot

    def predict_proba(self, X):
        ballots = [self._ballot(x) for x in X]
        return np.array([[ballot[label] for label in self.classes_] for ballot in ballots])

    def predict(self, X):
        return [self._ballot(x).most_common(1)[0][0] for x in X]


def choose_k(X, y, ks, standardise=False):
    scores = []
    for k in ks:
        right = 0
        for i in range(len(X)):
            model = KNN(k=k, standardise=standardise).fit(np.delete(X, i, 0), np.delete(y, i))
            if model.predict(X[i : i + 1])[0] == y[i]:
                right += 1
        scores.append(right / len(X))
    return max(zip(scores, ks))[1], scores
