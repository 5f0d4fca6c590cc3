"""Model-written: Cholesky factors, `einsum` for all components at once, and raw moments."""

import numpy as np


def log_gaussian(X, mean, cov):
    lower = np.linalg.cholesky(cov)
    z = np.linalg.solve(lower, (X - mean).T)
    return -np.sum(z**2 + np.log(2 * np.pi), axis=0) / 2 - np.log(np.diag(lower)).sum()


def log_joint(X, weights, means, covs):
    offsets = X[:, None, :] - means
    distances = np.einsum("nka,kab,nkb->nk", offsets, np.linalg.inv(covs), offsets)
    return np.log(weights) - (np.linalg.slogdet(2 * np.pi * covs)[1] + distances) / 2


def log_sum_exp(logs):
    ordered = np.sort(logs, axis=1)
    return ordered[:, -1] + np.log1p(np.exp(ordered[:, :-1] - ordered[:, -1:]).sum(axis=1))


def e_step(X, weights, means, covs):
    logs = log_joint(X, weights, means, covs)
    totals = np.logaddexp.reduce(logs, axis=1, keepdims=True)
    return [np.exp(logs - totals), totals.sum() / len(X)]


def m_step(X, responsibilities, reg=1e-6):
    shares = responsibilities / responsibilities.sum(axis=0)
    means = np.einsum("nk,na->ka", shares, X)
    covs = np.einsum("nk,na,nb->kab", shares, X, X) - np.einsum("ka,kb->kab", means, means)
    return responsibilities.mean(axis=0), means, covs + np.diag(np.full(X.shape[1], reg))


def fit(X, weights, means, covs, max_iter=100, tol=1e-3, reg=1e-6):
    def rounds(mixture):
        while True:
            responsibilities, score = e_step(X, *mixture)
            mixture = m_step(X, responsibilities, reg)
            yield mixture, score

    scores = ()
    for mixture, score in rounds((weights, means, covs)):
        scores += (score,)
        if len(scores) == max_iter or (np.abs(np.diff(scores)) < tol).any():
            return *mixture, scores


def bic(X, weights, means, covs):
    free = weights.size - 1 + means.size + np.triu(np.ones_like(covs)).sum()
    return free * np.log(len(X)) - 2 * log_sum_exp(log_joint(X, weights, means, covs)).sum()
