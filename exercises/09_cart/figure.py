"""The regions that your tree carves out of two moons, at three depths: `grader show 09`."""

import numpy as np
from sklearn.datasets import make_moons

from exercises.shared.trees import draw_regions, library_classifier, plane_around
from grader.course.figures import BLUE, GREEN, setting

NEEDS = ("gini", "split_gini", "best_split", "build_tree", "predict")
DEPTHS = (1, 2, setting("max_depth", 10, (1, 30), "The depth of the last tree"))
MIN_SPLIT = setting("min_samples_split", 2, (2, 150), "The fewest rows that may be split")

X, y = make_moons(150, noise=0.3, random_state=8)
X_new, y_new = make_moons(1000, noise=0.3, random_state=100)
plane = plane_around(X)


def draw(student, figure):
    for axes, depth in zip(figure.subplots(1, 3, sharey=True), DEPTHS, strict=True):
        seen, new = draw_tree(student, axes, student.build_tree(X, y, depth, MIN_SPLIT), depth)
        axes.set_title(f"max_depth={depth}\n{seen:.1%} right, {new:.1%} on new points")
        axes.label_outer()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5)


def play(student, figure):
    """One level at a time, until the tree stops growing."""
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    right.set(xlabel="max_depth", ylabel="right (%)", title="Deeper is not always better")
    right.locator_params(axis="x", integer=True)
    before, scores = None, []
    for depth in range(1, DEPTHS[-1] + 1):
        tree = student.build_tree(X, y, depth, MIN_SPLIT)
        if tree == before:
            break
        before = tree
        scores.append(draw_tree(student, left, tree, depth))
        left.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=3, frameon=False)
        leaves = draw_cuts(left, tree, plane[0, 0], plane[-1, -1])
        seen, new = 100 * np.array(scores).T
        right.plot(range(1, depth + 1), seen, "s:", color=BLUE, label="training points")
        right.plot(range(1, depth + 1), new, "o-", color=GREEN, label="new points")
        right.legend(loc="lower right")
        yield f"Depth {depth}: {leaves} leaves"


def draw_tree(student, axes, tree, depth):
    """Returns its accuracy on the training points, and on the new ones."""
    points = plane.reshape(-1, 2)
    library = library_classifier(X, y, max_depth=depth, min_samples_split=MIN_SPLIT)
    draw_regions(axes, plane, student.predict(tree, points), library.predict(points), X, y)
    return [np.mean(student.predict(tree, a) == b) for a, b in [(X, y), (X_new, y_new)]]


def draw_cuts(axes, tree, low, high):
    """Each split as a line across its own box, between these corners. Returns the leaves."""
    if not isinstance(tree, dict):
        return 1
    is_cut = np.arange(2) == tree["feature"]
    start, end = (np.where(is_cut, tree["threshold"], corner) for corner in (low, high))
    axes.plot(*np.transpose([start, end]), color="white", linewidth=1.5, zorder=1)
    return draw_cuts(axes, tree["left"], low, end) + draw_cuts(axes, tree["right"], start, high)
