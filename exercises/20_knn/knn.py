"""k-nearest neighbours: ask the most similar examples, and let them vote.

The lesson is in README.md. Check your work with `pytest exercises/20_knn`.

A table has a row for each example and a column for each of d features. It may hold integers.
y has shape (n,). Its labels are any integers, or strings, and there may be any number of classes.
No function or method may change its arguments.
"""

import numpy as np


def pairwise_distances(A: np.ndarray, B: np.ndarray, p: float = 2) -> np.ndarray:
    """The Minkowski distance of order p from every row of A to every row of B.

    A has shape (m, d) and B has shape (n, d). p is any finite number from 1 up.
    Returns shape (m, n).

    >>> pairwise_distances(np.array([[0, 0]]), np.array([[3, 4], [0, -2]]))
    array([[5.0, 2.0]])
    >>> pairwise_distances(np.array([[0, 0]]), np.array([[3, 4], [0, -2]]), p=1)
    array([[7.0, 2.0]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def vote_shares(distances: np.ndarray, weights: str = "uniform") -> np.ndarray:
    """Each neighbour's share of a vote.

    distances has shape (m, k): for each of m votes, how far away its k neighbours are, in any
    order. The result has the same shape, and each of its rows adds up to 1.

    If weights is "uniform", all neighbours are equal. If it is "distance", one that is twice as
    far away has half the say; and where any are at distance 0, those share that vote equally.

    >>> vote_shares(np.array([[1.0, 3.0], [0.0, 2.0]]), "distance")
    array([[0.75, 0.25], [1.0, 0.0]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


class KNN:
    """A classifier in which the k nearest training rows vote.

    weights is as in `vote_shares`, and p as in `pairwise_distances`.
    If standardise is true, each feature is measured in its own standard deviations.
    k is at most the number of training rows.
    """

    def __init__(
        self, k: int = 5, weights: str = "uniform", p: float = 2, standardise: bool = False
    ):
        self.k = k
        self.weights = weights
        self.p = p
        self.standardise = standardise

    def fit(self, X: np.ndarray, y: np.ndarray) -> "KNN":
        """Remember the training set, in place of any earlier one. Returns self.

        Sets four attributes:

            X_, y_     the rows and their labels, just as they were given
            classes_   an array of the distinct labels, sorted
            scale_     shape (d,): what each feature is to be divided by

        scale_ is all ones, unless self.standardise is true. Then it holds the standard deviation
        of each column (dividing by n, not n - 1), but 1 for a column whose values are all equal.

        >>> X, y = np.array([[0, 7], [6, 7]]), np.array([5, 2])
        >>> model = KNN(k=1, standardise=True).fit(X, y)
        >>> model.classes_, model.scale_
        (array([2, 5]), array([3.0, 1.0]))
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def kneighbors(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Find the k training rows that are nearest to each of the m rows of X.

        Distances are of order self.p, with every feature divided by its scale_.
        Returns (distances, indices), each of shape (m, k), with the nearest first. The indices
        are integers: positions in X_. Rows that are equally far away may be taken in any order.

        >>> model = KNN(k=2).fit(np.array([[0], [10], [4]]), np.array([0, 1, 1]))
        >>> model.kneighbors(np.array([[3]]))
        (array([[1.0, 3.0]]), array([[2, 0]]))
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """For each of the m rows of X, every class's share of its neighbours' vote.

        The vote follows self.weights. Returns shape (m, number of classes), with the columns in
        the order of classes_.

        >>> X, y = np.array([[0], [10], [4]]), np.array(["pear", "fig", "apple"])
        >>> KNN(k=2, weights="distance").fit(X, y).predict_proba(np.array([[3]]))
        array([[0.75, 0.0, 0.25]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """For each of the m rows of X, the label with the largest share of the vote.

        Where labels tie for the largest, any of them is right. Returns shape (m,).

        >>> model = KNN(k=3).fit(np.array([[0], [1], [2], [8], [9]]), np.array([7, 3, 7, 3, 3]))
        >>> model.predict(np.array([[1], [7]]))
        array([7, 3])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError


def choose_k(
    X: np.ndarray, y: np.ndarray, ks: list[int], standardise: bool = False
) -> tuple[int, np.ndarray]:
    """Score each k in ks by leave-one-out, and pick the best.

    A score is the share of the rows that `KNN(k, standardise=standardise)` labels rightly, when
    it is fitted on all the other rows. ks is in any order, and each k is less than n.
    Returns (best k, scores), with the scores in the order of ks. Of several that score equally
    well, the best is the largest k.

    >>> choose_k(np.array([[0], [1], [3], [7]]), np.array([0, 1, 1, 1]), [3, 1])
    (3, array([0.75, 0.5]))
    """

    # TODO: replace the next line with your code.
    raise NotImplementedError
