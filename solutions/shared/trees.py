"""Judge splits and binary trees by their rules, so that every tie-break is accepted.

A tree is a leaf, or {"feature", "threshold", "left", "right"}, and `<=` goes left.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any

import numpy as np

from exercises.shared.trees import ATOL
from grader.checks import require, require_close, require_numbers
from grader.checks.compare import is_close
from grader.runner import plain

NODE_KEYS = {"feature", "threshold", "left", "right"}


@dataclass(frozen=True)
class Splitter:
    """Every way to split some rows of X at a midpoint, and what each way costs.

    `statistics` has a row for each row of X: a one-hot label, say, or (gradient, Hessian).
    `cost(left, right)` gets their sums on each side, with a row for each candidate split, and
    returns a cost for each. Less is better, so negate a gain. Infinity forbids a split.
    """

    X: np.ndarray
    statistics: np.ndarray
    cost: Callable[[np.ndarray, np.ndarray], np.ndarray]
    tie: float = 1e-9  # Costs this close are equally good.
    _best: dict[bytes, np.ndarray] = field(default_factory=dict, init=False)

    def splits(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """A row of (feature, threshold, cost) for each split that is allowed."""
        X, statistics = self.X[rows], self.statistics[rows]
        order = np.argsort(X, axis=0, kind="stable")
        values = np.take_along_axis(X, order, axis=0)
        cuts, features = np.nonzero(values[:-1] < values[1:])
        thresholds = (values[cuts, features] + values[cuts + 1, features]) / 2
        left = np.cumsum(statistics[order], axis=0)[cuts, features]
        costs = self.cost(left, statistics.sum(axis=0) - left)
        return np.column_stack([features, thresholds, costs])[costs < np.inf]

    def best_splits(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Those of `splits` that tie for the least cost."""
        if (key := np.arange(len(self.X))[rows].tobytes()) not in self._best:
            splits = self.splits(rows)
            self._best[key] = splits[splits[:, 2] <= splits[:, 2].min(initial=np.inf) + self.tie]
        return self._best[key]

    def require_best(
        self, feature: Any, threshold: Any, rows: np.ndarray | slice = slice(None)
    ) -> tuple[int, float, float]:
        """This is a best split. Returns it exactly, as (feature, threshold, cost)."""
        feature = require_numbers(feature, (), "the feature")
        threshold = require_numbers(threshold, (), "the threshold")
        best = self.best_splits(rows)
        matches = best[(best[:, 0] == feature) & is_close(threshold, best[:, 1], atol=ATOL)]
        require(len(matches), f"feature {feature:g} at {threshold:g} is not a best midpoint split")
        return int(matches[0, 0]), matches[0, 1], matches[0, 2]

    def require_best_split(self, result: Any) -> None:
        """The result is (feature, threshold, cost) of a best split, or None if there is none."""
        if len(self.best_splits()) == 0:
            require(result is None, "there is no split, so the result should be None")
        else:
            feature, threshold, cost = require_numbers(result, (3,))
            least = self.require_best(feature, threshold)[2]
            require_close(cost, least, "the split's score", atol=ATOL)

    def require_greedy_tree(
        self,
        tree: Any,
        stops: Callable[[np.ndarray, int], bool],
        require_leaf: Callable[[Any, np.ndarray], None],
    ) -> None:
        """Each node takes a best split, unless it has none or `stops(rows, depth)` is true.

        `require_leaf(leaf, rows)` judges each leaf. `rows` are indices into X.
        """

        def visit(node: Any, rows: np.ndarray, depth: int) -> None:
            where = f"the node with {len(rows)} rows at depth {depth}"
            if not isinstance(node, dict):
                require(
                    stops(rows, depth) or not len(self.best_splits(rows)), f"{where} should split"
                )
                require_leaf(node, rows)
                return
            require(not stops(rows, depth), f"{where} should be a leaf")
            require(node.keys() == NODE_KEYS, f"{where} should have the keys {sorted(NODE_KEYS)}")
            feature, threshold, _ = self.require_best(node["feature"], node["threshold"], rows)
            goes_left = self.X[rows, feature] <= threshold
            visit(node["left"], rows[goes_left], depth + 1)
            visit(node["right"], rows[~goes_left], depth + 1)

        visit(tree, np.arange(len(self.X)), 0)

    def has_ties(self, tree: Any) -> bool:
        """Whether some node of this greedy tree could as well have split another way."""
        return any(
            isinstance(node, dict) and len(self.best_splits(rows)) > 1
            for node, rows in nodes(tree, self.X)
        )


def shared_by_the_class(make: Callable[..., Splitter]) -> Callable[..., Splitter]:
    """Every student's tree is judged on the same data, so each node is searched only once."""

    @lru_cache(maxsize=64)
    def from_encoded(data: bytes) -> Splitter:
        arguments, keywords = plain.decode(data)
        return make(*arguments, **keywords)

    return wraps(make)(lambda *args, **keywords: from_encoded(plain.encode([args, keywords])))


@shared_by_the_class
def gini_splitter(X: np.ndarray, y: np.ndarray) -> Splitter:
    """The cost is the size-weighted Gini impurity."""

    def impurity_times_size(counts: np.ndarray) -> np.ndarray:
        return counts.sum(axis=1) - (counts**2).sum(axis=1) / counts.sum(axis=1)

    def cost(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return (impurity_times_size(left) + impurity_times_size(right)) / (left + right).sum(axis=1)

    return Splitter(X, 1.0 * (y[:, None] == np.unique(y)), cost)


@shared_by_the_class
def squared_error_splitter(X: np.ndarray, y: np.ndarray, min_samples_leaf: int = 1) -> Splitter:
    """The cost is the size-weighted mean squared error."""

    def cost(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        counts, sums, squares = np.stack([left, right]).T
        errors = (squares - sums**2 / counts).sum(axis=1) / counts.sum(axis=1)
        return np.where(counts.min(axis=1) >= min_samples_leaf, errors, np.inf)

    return Splitter(X, np.vander(y - y.mean(), 3, increasing=True), cost)


def nodes(
    tree: Any, X: np.ndarray, rows: np.ndarray | None = None
) -> Iterator[tuple[Any, np.ndarray]]:
    """Each node of a trusted tree, with the indices of the rows of X that reach it."""
    rows = np.arange(len(X)) if rows is None else rows
    yield tree, rows
    if isinstance(tree, dict):
        goes_left = X[rows, tree["feature"]] <= tree["threshold"]
        yield from nodes(tree["left"], X, rows[goes_left])
        yield from nodes(tree["right"], X, rows[~goes_left])


def leaf_values(tree: Any, X: np.ndarray) -> np.ndarray:
    """A trusted tree's prediction for each row of X."""
    values = np.empty(len(X))
    for node, rows in nodes(tree, X):
        if not isinstance(node, dict):
            values[rows] = node
    return values


def require_most_frequent(label: Any, y: np.ndarray) -> None:
    labels, counts = np.unique(y, return_counts=True)
    winners = labels[counts == counts.max()].tolist()
    require(np.ndim(label) == 0 and label in winners, f"{label!r} is not one of {winners}")


def distinct_features(rng: np.random.Generator, n: int, d: int) -> np.ndarray:
    """Between -4 and 4, with no value twice. Values and midpoints are exact in float32.

    All values are even multiples of 2⁻¹⁰, so adding 2⁻¹¹ gives rows that lie on no threshold.
    """
    return (rng.choice(4096, (n, d), replace=False) - 2048) / 512


def features_ranked(rng: np.random.Generator, *columns: Sequence[int]) -> np.ndarray:
    """A table of random values between -2 and 2, whose columns are ordered as these ranks are.

    Midpoints end in 333… or 666…, so rounding one to four places always fails, and to five never.
    """
    ranks = np.array(columns)
    steps = np.sort(rng.choice(400, (len(ranks), ranks.max() + 1), replace=False))
    return np.take_along_axis((steps - 200 + 1 / 3) / 100, ranks, axis=1).T


def wavy_rows(rng: np.random.Generator, n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Every feature matters. Targets come in steps of 2⁻⁸, so two are equal or clearly not."""
    X = distinct_features(rng, n, d)
    return X, np.round(256 * (4 * np.sin(X / 2).sum(axis=1) + rng.uniform(0.5, 3.5, n))) / 256


def draw_until(draw: Callable[[], Any], is_fair: Callable[..., object]) -> Any:
    """The first tuple from `draw()` whose parts satisfy `is_fair`."""
    for _ in range(1000):
        if is_fair(*(drawn := draw())):
            return drawn
    raise RuntimeError("no fair data in 1000 draws")
