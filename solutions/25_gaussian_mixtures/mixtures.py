"""Gaussian mixtures: clusters with shapes, and rows that belong to each by degrees.

The lesson is in README.md, and derives every formula.
Check your work with `pytest exercises/25_gaussian_mixtures`.

X has shape (n, d): n rows of d features. A mixture of k components is three arrays:

    weights   shape (k,)        positive, and adding up to 1
    means     shape (k, d)
    covs      shape (k, d, d)   covariance matrices, each symmetric and positive definite

Any of n, d and k may be 1. Logarithms are natural. No function may change its arguments.
"""

import numpy as np


def log_gaussian(X: np.ndarray, mean: np.ndarray, cov: np.ndarray) -> np.ndarray:
    """The logarithm of one Gaussian's density at each row of X.

    mean has shape (d,), and cov has shape (d, d). Returns shape (n,).
    It must be right even where the density, or the determinant of cov, is too small or too large
    for a float.

    >>> log_gaussian(np.array([[1, 0], [3, 0]]), np.array([1, 0]), np.array([[4, 0], [0, 0.25]]))
    array([-1.8378..., -2.3378...])
    """
    ### BEGIN SOLUTION
    offsets = X - mean
    squared_distances = np.sum(offsets @ np.linalg.inv(cov) * offsets, axis=1)
    _, log_determinant = np.linalg.slogdet(cov)
    return -(len(mean) * np.log(2 * np.pi) + log_determinant + squared_distances) / 2
    ### END SOLUTION


def log_joint(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> np.ndarray:
    """For each row and component, the log density of picking that component and then that row.

    Returns shape (n, k). It must be right even for a row that is very far from a component.

    >>> weights, means, covs = np.array([0.5, 0.5]), np.array([[0], [2]]), np.ones((2, 1, 1))
    >>> log_joint(np.array([[0]]), weights, means, covs)
    array([[-1.6120..., -3.6120...]])
    """
    ### BEGIN SOLUTION
    densities = [log_gaussian(X, mean, cov) for mean, cov in zip(means, covs, strict=True)]
    return np.log(weights) + np.column_stack(densities)
    ### END SOLUTION


def log_sum_exp(logs: np.ndarray) -> np.ndarray:
    """Given the logarithms of some numbers, the logarithm of each row's total.

    logs has shape (n, k), and the result has shape (n,).
    It must be right for any finite values, even 1000 or -1000.

    >>> log_sum_exp(np.log([[0.25, 0.75], [1, 1]]))
    array([0.0, 0.6931...])
    """
    ### BEGIN SOLUTION
    largest = logs.max(axis=1)
    return largest + np.log(np.exp(logs - largest[:, None]).sum(axis=1))
    ### END SOLUTION


def e_step(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> tuple[np.ndarray, float]:
    """Share each row out among the components, and say how well the mixture fits.

    Returns (responsibilities, score). responsibilities has shape (n, k), and holds the probability
    that each row came from each component. score is the log-likelihood per row: the mean, over
    the rows, of the logarithm of the mixture's density.
    Both must be right even for a row that is very far from every component.

    >>> weights, means, covs = np.array([0.25, 0.75]), np.array([[0], [2]]), np.ones((2, 1, 1))
    >>> e_step(np.array([[1], [1]]), weights, means, covs)
    (array([[0.25, 0.75], [0.25, 0.75]]), -1.4189...)
    """
    ### BEGIN SOLUTION
    joint = log_joint(X, weights, means, covs)
    log_densities = log_sum_exp(joint)
    return np.exp(joint - log_densities[:, None]), log_densities.mean()
    ### END SOLUTION


def m_step(
    X: np.ndarray, responsibilities: np.ndarray, reg: float = 1e-6
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The likeliest mixture, if the rows are shared out like this.

    responsibilities has shape (n, k). Each of its rows adds up to 1, and none of its columns is
    all zeros. As the last thing, add reg to the diagonal of each covariance matrix.
    Returns (weights, means, covs), with the components in the order of those columns.

    >>> m_step(np.array([[0], [4], [9], [9]]), np.array([[1, 0], [1, 0], [0, 1], [0, 1]]), reg=0.5)
    (array([0.5, 0.5]), array([[2.0], [9.0]]), array([[[4.5]], [[0.5]]]))
    """
    ### BEGIN SOLUTION
    n, d = X.shape
    sizes = responsibilities.sum(axis=0)
    means = responsibilities.T @ X / sizes[:, None]
    covs = []
    for shares, size, mean in zip(responsibilities.T, sizes, means, strict=True):
        offsets = X - mean
        covs.append((shares * offsets.T) @ offsets / size + reg * np.eye(d))
    return sizes / n, means, np.array(covs)
    ### END SOLUTION


def fit(
    X: np.ndarray,
    weights: np.ndarray,
    means: np.ndarray,
    covs: np.ndarray,
    max_iter: int = 100,
    tol: float = 1e-3,
    reg: float = 1e-6,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[float]]:
    """Improve a mixture by expectation-maximisation, starting from the one given.

    A round is an e_step, whose score is noted, and then an m_step with reg. Stop after max_iter
    rounds, which is at least 1. Stop sooner, once the round is complete, if its score differs
    from the previous round's by less than tol, up or down.

    Returns (weights, means, covs, scores): the mixture from the last m_step, and a score for each
    round. So the first score is the starting mixture's, and the final mixture's is not there.

    >>> fit(np.array([[0], [2]]), np.array([1]), np.array([[0]]), np.array([[[1]]]), reg=0)
    (array([1.0]), array([[1.0]]), array([[[1.0]]]), [-1.9189..., -1.4189..., -1.4189...])
    """
    ### BEGIN SOLUTION
    scores = []
    for _ in range(max_iter):
        responsibilities, score = e_step(X, weights, means, covs)
        weights, means, covs = m_step(X, responsibilities, reg)
        scores.append(score)
        if len(scores) > 1 and abs(score - scores[-2]) < tol:
            break
    return weights, means, covs, scores
    ### END SOLUTION


def bic(X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray) -> float:
    """The Bayesian information criterion of a mixture on these rows. Lower is better.

    It is as the lesson defines it, with natural logarithms.
    L is the likelihood of all the rows together. p is the number of free parameters: the numbers
    in weights, means and covs, less any that follow from the others.

    >>> bic(np.array([[0], [2]]), np.array([1]), np.array([[1]]), np.array([[[1]]]))  # p is 2.
    7.0620...
    """
    ### BEGIN SOLUTION
    n, d = X.shape
    k = len(weights)
    n_parameters = (k - 1) + k * d + k * d * (d + 1) / 2
    _, score = e_step(X, weights, means, covs)
    return n_parameters * np.log(n) - 2 * n * score
    ### END SOLUTION
