"""Model-written, with common habits: epsilons, a jitter on the diagonal, and `isclose` to stop."""

import numpy as np


def log_gaussian(X, mean, cov):
    cov = cov + 1e-6 * np.eye(len(cov))
    diff = X - mean
    quad = np.diag(diff @ np.linalg.pinv(cov) @ diff.T)
    return -0.5 * (quad + np.linalg.slogdet(2 * np.pi * cov)[1])


def log_joint(X, weights, means, covs):
    return np.array(
        [np.log(w + 1e-10) + log_gaussian(X, m, c) for w, m, c in zip(weights, means, covs)]
    ).T


def log_sum_exp(logs):
    top = np.max(logs, axis=-1, keepdims=True)
    return (top + np.log(np.sum(np.exp(logs - top), axis=-1, keepdims=True) + 1e-9)).ravel()


def e_step(X, weights, means, covs):
    logs = log_joint(X, weights, means, covs)
    gamma = np.exp(logs - logs.max(axis=1, keepdims=True))
    gamma /= gamma.sum(axis=1, keepdims=True) + 1e-8
    return np.clip(gamma, 1e-12, 1), float(np.mean(log_sum_exp(logs)))


def m_step(X, responsibilities, reg=1e-6):
    nk = responsibilities.sum(axis=0) + 1e-8
    means = np.dot(responsibilities.T, X) / nk.reshape(-1, 1)
    covs = np.empty((len(nk), X.shape[1], X.shape[1]))
    for k in range(len(nk)):
        covs[k] = (X - means[k]).T @ np.diag(responsibilities[:, k]) @ (X - means[k]) / nk[k]
        covs[k].flat[:: X.shape[1] + 1] += reg
    return nk / nk.sum(), means, covs


def fit(X, weights, means, covs, max_iter=100, tol=1e-3, reg=1e-6):
    lls = []
    for i in range(max_iter):
        gamma, ll = e_step(X, weights, means, covs)
        weights, means, covs = m_step(X, gamma, reg=reg)
        lls.append(ll)
        if i > 0 and np.isclose(lls[-1], lls[-2], atol=tol):
            break
    return weights, means, covs, np.array(lls)


def bic(X, weights, means, covs):
    k, d = means.shape
    return -2 * len(X) * e_step(X, weights, means, covs)[1] + np.log(len(X)) * (
        k * (1 + d + d * (d + 1) // 2) - 1
    )
