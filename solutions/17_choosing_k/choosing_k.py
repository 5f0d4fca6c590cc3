"""Choosing k: where k-means should start, and how many clusters it should look for.

The lesson is in README.md. Check your work with `pytest exercises/17_choosing_k`.

X has shape (n, d): n rows of d features, and it may be an array of integers. A start is an array
of shape (k, d): the centroids from which k-means sets out.

You do not write k-means here. It is handed to you as a function that already knows the data:
`run_kmeans(start)` returns a run, which is the tuple (centroids, labels, inertia).

Random numbers are handed to you too, so draw none yourself. No function may change its arguments.
"""

from collections.abc import Callable

import numpy as np

Run = tuple[np.ndarray, np.ndarray, float]


def random_start(X: np.ndarray, k: int, order: np.ndarray) -> np.ndarray:
    """k different rows of X, chosen at random.

    order holds the row numbers 0 to n - 1, shuffled. Go through the rows in that order, and take
    each one unless it is equal, in every feature, to a row that you have already taken.
    X has at least k different rows. Returns the first k that you take, in order, in shape (k, d).

    >>> random_start(np.array([[1, 1], [5, 5], [5, 5], [9, 9]]), 2, np.array([2, 1, 0, 3]))
    array([[5, 5], [1, 1]])
    """
    ### BEGIN SOLUTION
    start = []
    for row in X[order].tolist():
        if len(start) < k and row not in start:
            start.append(row)
    return np.array(start)
    ### END SOLUTION


def weighted_choice(weights: np.ndarray, u: float) -> int:
    """Turn a uniform random number into a position, so that larger weights win more often.

    Returns the first position at which the running total of the weights is more than
    u times their sum. Being equal to it is not enough.

    The weights are 0 or more, not all 0, and need not add up to 1. u is at least 0 and below 1.

    >>> weighted_choice(np.array([1, 0, 5, 2]), 0.5)  # The totals are 1, 1, 6, 8; half of 8 is 4.
    2
    """
    ### BEGIN SOLUTION
    totals = np.cumsum(weights)
    return int(np.argmax(totals > u * totals[-1]))  # The position of the first True.
    ### END SOLUTION


def seeding_probabilities(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Each row's chance of becoming the next centroid, under k-means++.

        p[i] = D[i]² / Σ D²

    D[i] is the Euclidean distance from row i to the nearest of the centroids chosen so far.
    Those have shape (m, d), and not every row lies on one. Returns shape (n,).

    >>> seeding_probabilities(np.array([[0], [1], [7], [9]]), np.array([[0], [9]]))
    array([0.0, 0.2, 0.8, 0.0])
    """
    ### BEGIN SOLUTION
    to_each = [np.sum((X - centroid) ** 2, axis=1) for centroid in centroids]
    to_nearest = np.min(to_each, axis=0)
    return to_nearest / to_nearest.sum()
    ### END SOLUTION


def plus_plus_start(X: np.ndarray, uniforms: np.ndarray) -> np.ndarray:
    """The k-means++ start: one row of X for each of the k numbers in `uniforms`.

    Choose each row by `weighted_choice` among all n rows, with the next number in `uniforms`.
    For the first, every row has the same weight. For each later one, the weights are the
    `seeding_probabilities` for all the rows chosen before it.

    X has at least k different rows. Returns shape (k, d), in the order chosen.

    >>> plus_plus_start(np.array([[0], [2], [7], [15], [20]]), np.array([0.5, 0.4]))
    array([[7], [15]])
    """
    ### BEGIN SOLUTION
    chosen = [weighted_choice(np.ones(len(X)), uniforms[0])]
    for u in uniforms[1:]:
        chosen.append(weighted_choice(seeding_probabilities(X, X[chosen]), u))
    return X[chosen]
    ### END SOLUTION


def best_run(starts: list[np.ndarray], run_kmeans: Callable[[np.ndarray], Run]) -> Run:
    """Run k-means from each of the starts, and return the run with the least inertia.

    There is at least one start. If several runs are equally good, any of them is right.

    >>> def pretend(start):  # It moves nothing, and its inertia is the start's total.
    ...     return start, np.array([0, 0]), start.sum()
    >>> best_run([np.array([[5.0]]), np.array([[2.0]]), np.array([[3.0]])], pretend)
    (array([[2.0]]), array([0, 0]), 2.0)
    """
    ### BEGIN SOLUTION
    runs = [run_kmeans(start) for start in starts]
    return runs[np.argmin([inertia for _, _, inertia in runs])]
    ### END SOLUTION


def elbow(ks: np.ndarray, inertias: np.ndarray) -> int:
    """The k at which the curve of inertia against k bends.

    Draw a straight line from the curve's first point to its last. Return the k whose inertia lies
    farthest below that line. At least one lies below it, and any of several equally far is right.

    ks and inertias have the same length. The ks increase, but not always in equal steps.

    >>> elbow(np.array([2, 3, 4, 5]), np.array([10.0, 6.0, 2.0, 1.0]))  # The line is 10, 7, 4, 1.
    4
    """
    ### BEGIN SOLUTION
    slope = (inertias[-1] - inertias[0]) / (ks[-1] - ks[0])
    # Sliding the line up or down changes every gap alike, so its slope is all that we need.
    return int(ks[np.argmin(inertias - slope * ks)])
    ### END SOLUTION


def silhouette_samples(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each row, how much nearer it is to its own cluster than to the next one.

        s = (b - a) / max(a, b)

    a is the row's mean distance to the other rows of its own cluster. For b, take its mean
    distance to the rows of each other cluster, and keep the least of those means.
    Distances are Euclidean, not squared. A row that is alone in its cluster scores 0.

    labels has shape (n,) and may hold any integers, of which at least two differ. Equal rows
    always have the same label. Returns shape (n,).

    >>> silhouette_samples(np.array([[0], [2], [10]]), np.array([0, 0, 1]))  # 8/10, 6/8, alone
    array([0.8, 0.75, 0.0])
    """
    ### BEGIN SOLUTION
    scores = np.zeros(len(X))
    for i, own in enumerate(labels):
        distances = np.linalg.norm(X - X[i], axis=1)
        to_own = distances[labels == own]
        if len(to_own) > 1:
            a = to_own.sum() / (len(to_own) - 1)  # One of them is the row's 0 to itself.
            b = min(distances[labels == other].mean() for other in set(labels) - {own})
            scores[i] = (b - a) / max(a, b)
    return scores
    ### END SOLUTION


def choose_k(
    X: np.ndarray, ks: np.ndarray, uniforms: np.ndarray, run_kmeans: Callable[[np.ndarray], Run]
) -> tuple[int, np.ndarray, np.ndarray]:
    """Try each k in ks, and pick the one with the highest mean silhouette.

    For each k, make one k-means++ start from each row of `uniforms`, using that row's first k
    numbers, and keep the best run. Every k is at least 2, and the rows are long enough.

    Returns (k, inertias, silhouettes). The two arrays follow the order of ks, and hold each best
    run's inertia and the mean of its n silhouettes. Any of several equally good ks is right.

    >>> def pretend(start):  # The best runs for the four points below.
    ...     labels, inertia = {2: ([0, 0, 1, 1], 4.0), 3: ([0, 0, 1, 2], 2.0)}[len(start)]
    ...     return start, np.array(labels), inertia
    >>> X = np.array([[0], [2], [9], [11]])
    >>> choose_k(X, np.array([2, 3]), np.array([[0.1, 0.9, 0.7]]), pretend)
    (2, array([4.0, 2.0]), array([0.775, 0.3730...]))
    """
    ### BEGIN SOLUTION
    inertias, silhouettes = [], []
    for k in ks:
        starts = [plus_plus_start(X, row[:k]) for row in uniforms]
        _, labels, inertia = best_run(starts, run_kmeans)
        inertias.append(inertia)
        silhouettes.append(np.mean(silhouette_samples(X, labels)))
    return int(ks[np.argmax(silhouettes)]), np.array(inertias), np.array(silhouettes)
    ### END SOLUTION
