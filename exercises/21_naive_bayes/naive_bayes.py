"""Naive Bayes: ask how likely each class would be to produce this row.

The lesson is in README.md. Check your work with `pytest exercises/21_naive_bayes`.

X has a row for each example and a column for each of d features. It may hold integers.
y has shape (n,). Its labels are any integers, or strings, and there are k classes.
Every logarithm is the natural one. No function or method may change its arguments.
"""

import numpy as np


def log_priors(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels, sorted, and the logarithm of each one's share of the rows.

    Returns (classes, log_prior), two arrays of shape (k,).

    >>> log_priors(np.array([7, 3, 7, 7]))  # ln(1/4) and ln(3/4)
    (array([3, 7]), array([-1.3862..., -0.2876...]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def log_sum_exp(logs: np.ndarray) -> np.ndarray:
    """Given the logarithms of some numbers, the logarithm of their sum, for each row.

    logs has shape (m, k), and the result has shape (m,). It must be right for entries of any
    size, such as -5000 or 5000. An entry may be `-np.inf`, the logarithm of 0, but not a whole row.

    >>> log_sum_exp(np.array([[0.0, 0.0], [-5000.0, -5000.0]]))  # ln 2 is 0.6931...
    array([0.6931..., -4999.3068...])

    This task may not call numpy.logaddexp or numpy.logaddexp2.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def posterior(log_prior: np.ndarray, log_likelihood: np.ndarray) -> np.ndarray:
    """Bayes' rule: for each of m rows, the probability of each class.

    log_prior has shape (k,). log_likelihood has shape (m, k), and its entries may be as in
    `log_sum_exp`. Returns probabilities, not their logarithms, in shape (m, k).

    >>> posterior(np.log([0.25, 0.75]), np.log([[0.3, 0.1], [0.2, 0.2]]))
    array([[0.5, 0.5], [0.25, 0.75]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


class NaiveBayes:
    """What both classifiers below inherit. Each adds its own `fit` and `log_likelihood`."""

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return posterior(self.log_prior_, self.log_likelihood(X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        # The bottom of Bayes' rule is the same for every class, so it cannot change the winner.
        scores = self.log_prior_ + self.log_likelihood(X)
        return self.classes_[scores.argmax(axis=1)]


class GaussianNB(NaiveBayes):
    """For measurements: within a class, each feature follows a bell curve of its own."""

    def __init__(self, var_smoothing: float = 1e-9):
        self.var_smoothing = var_smoothing

    def fit(self, X: np.ndarray, y: np.ndarray) -> "GaussianNB":
        """Find the likeliest bell curves, in place of any earlier ones. Returns self.

        Sets four attributes:

            classes_, log_prior_   as `log_priors` returns them
            means_, variances_     shape (k, d), with the rows in the order of classes_

        So that none is 0, every variance has the same amount added: self.var_smoothing times the
        largest variance of any column of the whole of X. A class may have a single row, but at
        least one column of X varies.

        >>> X, y = np.array([[0], [4], [6], [6]]), np.array([0, 0, 1, 1])  # X's variance is 6.
        >>> model = GaussianNB(var_smoothing=0.5).fit(X, y)
        >>> model.means_, model.variances_
        (array([[2.0], [6.0]]), array([[7.0], [3.0]]))
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def log_likelihood(self, X: np.ndarray) -> np.ndarray:
        """The logarithm of each class's density at each of the m rows of X, without the prior.

        Uses means_ and variances_ as they are, and keeps every constant. Returns shape (m, k).
        It must be right even where the density itself is too small for a float: with hundreds
        of features, or hundreds of standard deviations from the mean.

        >>> model = GaussianNB(var_smoothing=0).fit(np.array([[-1], [1]]), np.array([0, 0]))
        >>> model.log_likelihood(np.array([[0], [100]]))
        array([[-0.9189...], [-5000.9189...]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError


def count_words(documents: list[list[str]], vocabulary: list[str]) -> np.ndarray:
    """A table of how often each document holds each word of the vocabulary.

    A document is a list of words, and may be empty. The vocabulary has no repeats and may be in
    any order. Words match only if they are equal, and those not in the vocabulary are ignored.
    Returns a row for each document, with the columns in the order of the vocabulary.

    >>> count_words([["win", "a", "win"], ["lunch"]], ["win", "lunch", "now"])
    array([[2, 0, 0], [0, 1, 0]])
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


class MultinomialNB(NaiveBayes):
    """For counts of words: each class draws its words from a bag of its own."""

    def __init__(self, alpha: float = 1.0):
        self.alpha = alpha

    def fit(self, X: np.ndarray, y: np.ndarray) -> "MultinomialNB":
        """Fill each class's bag from the counts in X, in place of any earlier one. Returns self.

        Sets three attributes:

            classes_, log_prior_   as `log_priors` returns them
            log_probs_             shape (k, d): the logarithm of each word's probability in each
                                   class, with the rows in the order of classes_

        Each class is taken to have used every one of the d words self.alpha more times than it
        did. alpha is positive, and does not touch the prior.

        >>> model = MultinomialNB().fit(np.array([[2, 0], [1, 1], [3, 1]]), np.array([0, 1, 1]))
        >>> np.exp(model.log_probs_)
        array([[0.75, 0.25], [0.625, 0.375]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def log_likelihood(self, X: np.ndarray) -> np.ndarray:
        """The logarithm of the chance that each class draws each document's words.

        The words are drawn in the order in which they were written: do not count other orders.
        X holds the counts of m documents. Uses log_probs_, and leaves out the prior.
        Returns shape (m, k). It must be right for no words, and for thousands.

        >>> model = MultinomialNB().fit(np.array([[2, 0], [1, 1]]), np.array([0, 1]))
        >>> np.exp(model.log_likelihood(np.array([[2, 1]])))
        array([[0.140625, 0.125]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError
