"""Model-written for speed: a column at a time, a partial sort, and one search for all the ks."""

import numpy as np


def pairwise_distances(A, B, p=2):
    total = sum(np.abs(np.subtract.outer(a, b)) ** float(p) for a, b in zip(A.T, B.T))
    return np.power(total, 1 / p)


def vote_shares(distances, weights="uniform"):
    if weights == "uniform":
        return np.full(distances.shape, 1 / distances.shape[1])
    nearest = distances.min(axis=1, keepdims=True)
    say = np.divide(nearest, distances, out=np.ones(distances.shape), where=distances > 0)
    return (say.T / say.sum(axis=1)).T


class KNN:
    def __init__(self, k=5, weights="uniform", p=2, standardise=False):
        self.k = k
        self.weights = weights
        self.p = p
        self.standardise = standardise

    def fit(self, X, y):
        self.X_, self.y_ = X, y
        self.classes_ = np.unique(y)
        self.scale_ = np.sqrt(np.mean((X - X.mean(axis=0)) ** 2, axis=0)) * self.standardise
        self.scale_[self.scale_ == 0] = 1
        return self

    def kneighbors(self, X):
        distances = pairwise_distances(self.X_ / self.scale_, X / self.scale_, self.p).T
        rows = np.arange(len(X))[:, None]
        nearest = np.argpartition(distances, self.k - 1)[:, : self.k]
        nearest = nearest[rows, distances[rows, nearest].argsort()]
        return [distances[rows, nearest], nearest]

    def predict_proba(self, X):
        distances, indices = self.kneighbors(X)
        votes = np.zeros((len(X), len(self.classes_)))
        cells = np.arange(len(X))[:, None], np.searchsorted(self.classes_, self.y_[indices])
        np.add.at(votes, cells, vote_shares(distances, self.weights))
        return votes

    def predict(self, X):
        return np.take(self.classes_, self.predict_proba(X).argmax(1))


def choose_k(X, y, ks, standardise=False):
    codes, right = np.unique(y, return_inverse=True)[1], np.zeros(len(ks))
    for i, others in enumerate(~np.eye(len(y), dtype=bool)):
        model = KNN(max(ks), standardise=standardise).fit(X[others], codes[others])
        nearest = codes[others][model.kneighbors(X[None, i])[1][0]]
        right += [np.bincount(nearest[:k]).argmax() == codes[i] for k in ks]
    return ks[np.lexsort((ks, right))[-1]], right / len(y)
