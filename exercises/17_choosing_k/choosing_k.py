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
    # TODO: replace the next line with your code.
    raise NotImplementedError


def weighted_choice(weights: np.ndarray, u: float) -> int:
    """Turn a uniform random number into a position, so that larger weights win more often.

    Returns the first position at which the running total of the weights is more than
    u times their sum. Being equal to it is not enough.

    The weights are 0 or more, not all 0, and need not add up to 1. u is at least 0 and below 1.

    >>> weighted_choice(np.array([1, 0, 5, 2]), 0.5)  # The totals are 1, 1, 6, 8; half of 8 is 4.
    2
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def seeding_probabilities(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Each row's chance of becoming the next centroid, under k-means++.

        p[i] = D[i]² / Σ D²

    D[i] is the Euclidean distance from row i to the nearest of the centroids chosen so far.
    Those have shape (m, d), and not every row lies on one. Returns shape (n,).

    >>> seeding_probabilities(np.array([[0], [1], [7], [9]]), np.array([[0], [9]]))
    array([0.0, 0.2, 0.8, 0.0])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def plus_plus_start(X: np.ndarray, uniforms: np.ndarray) -> np.ndarray:
    """The k-means++ start: one row of X for each of the k numbers in `uniforms`.

    Choose each row by `weighted_choice` among all n rows, with the next number in `uniforms`.
    For the first, every row has the same weight. For each later one, the weights are the
    `seeding_probabilities` for all the rows chosen before it.

    X has at least k different rows. Returns shape (k, d), in the order chosen.

    >>> plus_plus_start(np.array([[0], [2], [7], [15], [20]]), np.array([0.5, 0.4]))
    array([[7], [15]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_run(starts: list[np.ndarray], run_kmeans: Callable[[np.ndarray], Run]) -> Run:
    """Run k-means from each of the starts, and return the run with the least inertia.

    There is at least one start. If several runs are equally good, any of them is right.

    >>> def pretend(start):  # It moves nothing, and its inertia is the start's total.
    ...     return start, np.array([0, 0]), start.sum()
    >>> best_run([np.array([[5.0]]), np.array([[2.0]]), np.array([[3.0]])], pretend)
    (array([[2.0]]), array([0, 0]), 2.0)
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def elbow(ks: np.ndarray, inertias: np.ndarray) -> int:
    """The k at which the curve of inertia against k bends.

    Draw a straight line from the curve's first point to its last. Return the k whose inertia lies
    farthest below that line. At least one lies below it, and any of several equally far is right.

    ks and inertias have the same length. The ks increase, but not always in equal steps.

    >>> elbow(np.array([2, 3, 4, 5]), np.array([10.0, 6.0, 2.0, 1.0]))  # The line is 10, 7, 4, 1.
    4
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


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
    # TODO: replace the next line with your code.
    raise NotImplementedError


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
    # TODO: replace the next line with your code.
    raise NotImplementedError
