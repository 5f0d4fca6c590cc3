"""Judging a classifier: what kinds of error it makes, and what they cost.

The lesson is in README.md. Check your work with `pytest exercises/19_metrics`.

Labels and scores are arrays of shape (n,). No function may change its arguments.

In the last three tasks, y holds 1 for a positive row and 0 for a negative one, and has at least
one of each. A score is any finite number, and not always a probability. A threshold flags the
rows whose score is at or above it.
"""

import numpy as np


def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    """Count how often each class is taken for each class.

    The labels are integers from 0 to n_classes - 1, though some may never occur.
    Returns shape (n_classes, n_classes). The entry [i, j] is the number of examples whose true
    label is i and whose predicted label is j.

    >>> confusion_matrix(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2)
    array([[1, 2],
           [0, 1]])

    This task may not call numpy.histogram2d or numpy.histogramdd.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def precision_recall(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The precision and the recall of every class, from a confusion matrix of shape (k, k).

    Returns (precision, recall), each of shape (k,). A class that is never predicted has a
    precision of 0, and one that never occurs has a recall of 0.

    >>> precision_recall(np.array([[4, 6], [0, 2]]))
    (array([1.0, 0.25]), array([0.4, 1.0]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def f_score(precision: float, recall: float, beta: float = 1.0) -> float:
    """One number for a precision and a recall: the lesson's F score, which is F1 when beta is 1.

    Both are single numbers from 0 to 1, and the result is 0 if either is 0.
    beta is positive. The larger it is, the more the recall matters.

    >>> f_score(0.25, 1.0)
    0.4
    >>> f_score(0.25, 1.0, beta=2)
    0.625
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def balanced_accuracy(matrix: np.ndarray) -> float:
    """The accuracy that a classifier would have if all the true classes were equally common.

    matrix is a confusion matrix of shape (k, k), and is not all zeros.
    A class that never occurs among the true labels is left out.

    >>> balanced_accuracy(np.array([[90, 0], [8, 2]]))
    0.6
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def roc_curve(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The false positive rate and the true positive rate at every threshold that matters.

    The thresholds are infinity (`np.inf`), and then each distinct score once, from the highest
    to the lowest. Keep them all, even where points lie in a straight line.
    Returns (fpr, tpr, thresholds), three arrays of the same length.

    >>> roc_curve(np.array([0, 1, 1, 0]), np.array([0.2, 0.6, 0.9, 0.6]))
    (array([0, 0, 0.5, 1]), array([0, 0.5, 1, 1]), array([inf, 0.9, 0.6, 0.2]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def roc_auc(y: np.ndarray, scores: np.ndarray) -> float:
    """The area under the ROC curve, with its points joined by straight lines.

    Scores that are worse than guessing have an area below one half.

    >>> roc_auc(np.array([0, 1, 1, 0]), np.array([0.2, 0.6, 0.9, 0.6]))
    0.875
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def cheapest_threshold(y: np.ndarray, scores: np.ndarray, cost_fp: float, cost_fn: float) -> float:
    """A threshold at which the errors on these rows cost least in all.

    Each false positive costs cost_fp, and each false negative costs cost_fn. Both are positive.
    Any threshold with the least cost is right, whether or not it is one of the scores.
    If it is cheapest to flag nothing, return `np.inf` or any number above all the scores.

    >>> cheapest_threshold(np.array([0, 1, 1, 0]), np.array([0.2, 0.6, 0.9, 0.6]), 1, 5)
    0.6
    """

    # TODO: replace the next line with your code.
    raise NotImplementedError
