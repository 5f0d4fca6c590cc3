"""scikit-learn's trees as plain data, and ways to draw trees.

A tree is a leaf, or {"feature", "threshold", "left", "right"}, and `<=` goes left.
Libraries are imported where they are used, so that checks without them start at once.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from grader.checks import Wrong, require, require_close
from grader.course.figures import BLACK, BLUE, ORANGE

ATOL = 6e-6  # Room for an epsilon or for float32, but not for rounding to four places.


def nested_tree(model: Any, leaves: np.ndarray | None = None) -> Any:
    """A fitted scikit-learn tree as nested dicts.

    A leaf is a classifier's label or a regressor's mean, or else `leaves[its node number]`.
    """
    table = model.tree_
    if leaves is None:
        values = table.value[:, 0]
        is_classifier = hasattr(model, "classes_")
        leaves = model.classes_[values.argmax(axis=1)] if is_classifier else values[:, 0]
    built = leaves.tolist()
    for number in np.flatnonzero(table.children_left >= 0)[::-1]:  # Children come after parents.
        built[number] = {
            "feature": int(table.feature[number]),
            "threshold": float(table.threshold[number]),
            "left": built[table.children_left[number]],
            "right": built[table.children_right[number]],
        }
    return built[0]


def library_classifier(X: np.ndarray, y: np.ndarray, **settings: Any) -> Any:
    """A fitted `DecisionTreeClassifier` that breaks ties in the same way on every run."""
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(random_state=0, **settings).fit(X, y)


def library_regressor(X: np.ndarray, y: np.ndarray, **settings: Any) -> Any:
    """A fitted `DecisionTreeRegressor` that breaks ties in the same way on every run."""
    from sklearn.tree import DecisionTreeRegressor

    return DecisionTreeRegressor(random_state=0, **settings).fit(X, y)


def library_split(X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
    """A base learner: the (column, threshold) of least squared error, or None for a leaf."""
    if np.ptp(y) == 0:
        return None
    X = np.asarray(X)
    order = np.lexsort(X)  # So that no tie is settled by the order in which the columns came.
    stump = nested_tree(library_regressor(X[:, order], y, max_depth=1))
    return (int(order[stump["feature"]]), stump["threshold"]) if isinstance(stump, dict) else None


def draws_behind(forest: Any) -> np.ndarray:
    """Draws from 0 to 1 that stand for the bootstrap samples of a fitted scikit-learn forest."""
    samples = np.array(forest.estimators_samples_)
    return (samples + 0.5) / samples.shape[1]


def is_fit_to_index(rows: Any, *arguments: object) -> None:
    """A validator: comparing values alone would let 2.0 pass for 2."""
    require(np.asarray(rows).dtype.kind in "iu", "row numbers should be integers, not floats")


def is_one_of(*answers: Any) -> Callable[..., None]:
    """A validator, for a tie: any of these results is right."""

    def is_a_right_answer(result: Any, *arguments: object) -> None:
        for answer in answers:
            with suppress(Wrong):
                return require_close(result, answer, atol=ATOL)
        raise Wrong("the result should be " + " or ".join(map(str, answers)))

    return is_a_right_answer


def column(*values: float) -> np.ndarray:
    """A table with one feature."""
    return np.array(values)[:, None]


def node(feature: int, threshold: float, left: Any, right: Any) -> dict[str, Any]:
    """A short way to write a tree down by hand."""
    return {"feature": feature, "threshold": threshold, "left": left, "right": right}


def plane_around(X: np.ndarray, steps: int = 100) -> np.ndarray:
    """A grid of points that covers two features, with shape (steps, steps, 2)."""
    sides = np.linspace(X.min(axis=0) - 0.2, X.max(axis=0) + 0.2, steps)
    return np.stack(np.meshgrid(*sides.T), axis=-1)


def two_class_shades() -> Any:
    from matplotlib.colors import LinearSegmentedColormap

    return LinearSegmentedColormap.from_list("classes", [BLUE, "white", ORANGE])


def draw_regions(
    axes: Any, plane: np.ndarray, yours: Any, theirs: Any, X: np.ndarray, y: np.ndarray
) -> None:
    """Shade the plane by your predictions, from 0 to 1, under the library's boundary, if any."""
    across, up = plane[..., 0], plane[..., 1]
    yours = np.reshape(yours, across.shape).astype(float)
    axes.pcolormesh(across, up, yours, cmap=two_class_shades(), vmin=0, vmax=1, alpha=0.3)
    axes.scatter(*X[y == 0].T, color=BLUE, s=10, label="class 0")
    axes.scatter(*X[y == 1].T, color=ORANGE, s=14, marker="^", label="class 1")
    axes.fill([], [], color=BLUE, alpha=0.3, label="yours says 0")
    axes.fill([], [], color=ORANGE, alpha=0.3, label="yours says 1")
    if theirs is not None:
        theirs = np.reshape(theirs, across.shape).astype(float)
        axes.contour(across, up, theirs, [0.5], colors=BLACK, linewidths=1, linestyles="--")
        axes.plot([], color=BLACK, linewidth=1, linestyle="--", label="scikit-learn's boundary")
    axes.set(xlabel="feature 0", ylabel="feature 1")
