"""What the checks and figures of the boosting exercises have in common."""

from contextlib import suppress

import numpy as np

from grader.checks import require, require_close

# Room for an epsilon in a denominator or for single precision, but not for rounding to 4 places.
CLOSE = {"rtol": 1e-5, "atol": 1e-5}

LIBRARY_MARKS = {"color": "black", "marker": "x", "markersize": 5, "linestyle": "none"}


def ends_with_scores(expected):
    """A validator for a `fit` that returns (trees, scores). The libraries round to about 1e-7."""

    def has_the_same_scores(result, *arguments, **keywords):
        require(len(result) == 2, "the result should have two parts: the trees and the scores")
        require_close(result[1], expected, "the array of scores", **CLOSE)

    return has_the_same_scores


def has_a_tree_for_each_round(result, *arguments, n_rounds, **keywords):
    """A validator for a `fit` that returns (trees, scores)."""
    require(len(result) == 2, "the result should have two parts: the trees and the scores")
    require(len(result[0]) == n_rounds, f"there should be {n_rounds} trees")


def is_one_of(*winners):
    """A validator for a tie, where each of these results is right."""

    def is_a_winner(result, *arguments, **keywords):
        for winner in winners:
            with suppress(AssertionError):
                return require_close(result, winner, **CLOSE)
        return require(False, f"the result should be {' or '.join(map(str, winners))}")

    return is_a_winner


def holds_integers(result, *arguments):
    """A validator: comparing values alone would let 2.0 pass for 2, which cannot be an index."""
    require(np.asarray(result).dtype.kind in "iu", "the result should hold integers, not floats")


def listed_splits(tree):
    """A pair (splits, numbers), in which an empty array of splits may have any shape."""
    splits, numbers = tree
    return list(splits), numbers


def histogram_booster_scores(X, y, loss, **settings):
    """The scores that scikit-learn's histogram booster gives to its own training rows.

    It starts from the best constant, which is 0 if y is centred or the classes are balanced.
    """
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "openmp"):  # On so few rows, threads only get in each other's way.
        if loss == "squared":
            return HistGradientBoostingRegressor(**settings).fit(X, y).predict(X)
        return HistGradientBoostingClassifier(**settings).fit(X, y).decision_function(X)


def unordered(groups):
    """Groups of numbers, with the order of the groups and the order within each one settled."""
    return sorted(sorted(group) for group in groups)
