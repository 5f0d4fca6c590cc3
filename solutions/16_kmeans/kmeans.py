"""k-means: finding groups in data that has no labels.

The lesson is in README.md. Check your work with `pytest exercises/16_kmeans`.

X has shape (n, d): n rows of d features. centroids has shape (k, d): the centre of each cluster.
Either may be an array of signed integers. (Unsigned ones, such as a photo's uint8, wrap round when
you subtract, and no check uses them.) labels has shape (n,) and holds each row's cluster, an
integer from 0 to k - 1. No function may change its arguments.
"""

import numpy as np


def squared_distances(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """The squared distance from every row to every centroid.

        D[i, j] = ‖X[i] - centroids[j]‖²

    That is the sum of the squared differences over the d features, with no square root.
    Returns shape (n, k).

    >>> squared_distances(np.array([[0, 0], [3, 4], [1, 1]]), np.array([[0, 0], [3, 0]]))
    array([[0, 9], [25, 16], [2, 5]])
    """
    ### BEGIN SOLUTION
    differences = X[:, None, :] - centroids  # (n, 1, d) - (k, d) gives (n, k, d).
    return np.sum(differences**2, axis=2)
    ### END SOLUTION


def assign_clusters(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """For each row, the number of the centroid that is nearest to it.

    If several are equally near, any of them is right. Returns shape (n,).

    >>> assign_clusters(np.array([[0, 0], [3, 4], [1, 1]]), np.array([[0, 0], [3, 0]]))
    array([0, 1, 0])
    """
    ### BEGIN SOLUTION
    return np.argmin(squared_distances(X, centroids), axis=1)
    ### END SOLUTION


def update_centroids(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """New centroids: centroid j is the mean of the rows that are labelled j.

    A cluster with no rows keeps the centroid that it had. A mean of integers need not be an
    integer. Returns shape (k, d).

    >>> X = np.array([[0, 0], [3, 4], [1, 1]])
    >>> update_centroids(X, np.array([0, 1, 0]), np.array([[0, 0], [3, 0], [9, 9]]))
    array([[0.5, 0.5], [3.0, 4.0], [9.0, 9.0]])
    """
    ### BEGIN SOLUTION
    moved = np.array(centroids, dtype=float)  # A copy, and one that can hold fractions.
    for j in range(len(centroids)):
        rows = X[np.equal(labels, j)]
        if len(rows):
            moved[j] = rows.mean(axis=0)
    return moved
    ### END SOLUTION


def inertia(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> float:
    """The total squared distance from each row to the centroid of its own cluster.

        inertia = Σ ‖X[i] - centroids[labels[i]]‖²

    It is a sum, not a mean. Use the labels and centroids as they are given, even if another
    centroid is nearer.

    >>> X = np.array([[0, 0], [3, 4], [1, 1]])
    >>> inertia(X, np.array([0, 1, 0]), np.array([[0, 0], [3, 0]]))  # 0 + 16 + 2
    18
    """
    ### BEGIN SOLUTION
    own = np.array([centroids[int(j)] for j in labels])
    return np.sum((X - own) ** 2)
    ### END SOLUTION


def fit(X: np.ndarray, centroids: np.ndarray, max_iter: int = 300) -> tuple[np.ndarray, np.ndarray]:
    """Lloyd's algorithm, starting from the given centroids.

    One update assigns every row to its nearest centroid, and then moves the centroids as
    `update_centroids` does. Repeat until nothing moves, but make at most max_iter updates.

    Returns (centroids, labels). The labels belong to the centroids that you return: each row has
    the nearest of those, even when max_iter cuts the run short.

    >>> X = np.array([[0.0], [2.0], [7.0], [15.0], [20.0]])
    >>> fit(X, np.array([[0.0], [2.0]]), max_iter=1)
    (array([[0.0], [11.0]]), array([0, 0, 1, 1, 1]))
    """
    ### BEGIN SOLUTION
    for _ in range(max_iter):
        labels = assign_clusters(X, centroids)
        moved = update_centroids(X, labels, centroids)
        if np.array_equal(moved, centroids):  # The same rows give exactly the same means.
            break
        centroids = moved
    return centroids, assign_clusters(X, centroids)
    ### END SOLUTION
