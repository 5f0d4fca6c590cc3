"""Data for the boosting exercises, where one tie changes every later tree."""

from unittest.mock import patch

import numpy as np

from solutions.shared.trees import draw_until

MARGIN = 1e-4  # Closer scores count as tied: an epsilon could put either of them first.


def targets(rng, X, loss):
    """Noisy targets that depend on every column, and for which the best constant score is not 0."""
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    y = Z @ rng.uniform(0.7, 1.3, X.shape[1]) + Z[:, 0] * Z[:, -1] + rng.normal(size=len(X))
    y += rng.uniform(0.6, 0.9) - y.mean()
    return y if loss == "squared" else (y > np.quantile(y, 0.4)).astype(int)


def derivatives(rng, X):
    """Gradients that depend on X and do not cancel, with unequal Hessians."""
    return targets(rng, X, "squared"), rng.uniform(0.3, 1.5, len(X))


def gain(left, right, l2):
    """Each side is (G, H), as two numbers or as two arrays."""
    worth = [G**2 / (H + l2) for G, H in (left, right, left + right)]
    return worth[0] + worth[1] - worth[2]


def without_ties(reference, all_scores, task, draw, **settings):
    """Draw arguments for a task until each `best_split` that it asks for has one clear answer.

    The winners must differ from each other too, since a leaf-wise tree has them compete.
    """

    def is_free_of_ties(*arguments):
        with patch.object(reference, "best_split", wraps=reference.best_split) as search:
            getattr(reference, task)(*arguments, **settings)
        podiums = [
            sorted([0, *all_scores(*call.args).values()])[-2:] for call in search.call_args_list
        ]
        contested = [podium for podium in podiums if podium[-1] > 1e-9]
        winners = sorted(first for _, first in contested)
        gaps = [*(first - second for second, first in contested), *np.diff(winners)]
        return min(gaps, default=np.inf) > MARGIN

    return draw_until(draw, is_free_of_ties)
