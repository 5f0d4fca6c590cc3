"""Validators for nearest neighbours, where a tie leaves several right answers."""

import numpy as np

from grader.checks import require, require_close, require_numbers


def are_nearest(all_distances, k):
    """For `kneighbors` of one row, which is at these distances from the training rows."""
    nearest = sorted(all_distances)[:k]

    def are_the_nearest(result, X):
        distances, indices = require_numbers(result, (2, 1, k))[:, 0]
        require_close(distances, nearest, "the row of distances", atol=1e-5)
        found = set(indices) & set(range(len(all_distances)))
        require(len(found) == k, f"the indices should be those of {k} different training rows")
        actual = np.take(all_distances, indices.astype(int))
        require_close(actual, nearest, "the distance to the rows that the indices name")

    return are_the_nearest


def predicts_one_of(*labels):
    """For `predict` of one row, whose vote is tied between these labels."""

    def is_a_winner(result, X):
        require(require_numbers(result, (1,))[0] in labels, f"the label should be in {labels}")

    return is_a_winner
