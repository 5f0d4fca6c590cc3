"""Your staircases through a noisy wave, at three depths: `grader show 10`."""

import numpy as np

from exercises.shared.trees import library_regressor
from grader.course.figures import BLACK, BLUE, GREEN, GREY, setting

NEEDS = (
    "node_error", "split_error", "error_from_sums", "cut_errors", "best_split", "build_tree",
    "predict",
)  # fmt: skip
DEPTHS = (1, 3, setting("max_depth", 8, (1, 30), "The depth of the last tree"))
MIN_LEAF = setting("min_samples_leaf", 1, (1, 50), "The fewest rows in a leaf")


def noisy_wave(n, seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 6, n)
    return x[:, None], np.sin(x) + rng.normal(0, 0.3, n)


X, y = noisy_wave(100, seed=0)
X_new, y_new = noisy_wave(1000, seed=1)


def draw(student, figure):
    for axes, depth in zip(figure.subplots(1, 3, sharey=True), DEPTHS, strict=True):
        seen, new = draw_tree(student, axes, student.build_tree(X, y, depth, MIN_LEAF), depth)
        axes.set_title(f"max_depth={depth}\nerror {seen:.3f}, on new points {new:.3f}")
        axes.label_outer()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)


def play(student, figure):
    """One level at a time, until the tree stops growing."""
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    right.set(xlabel="max_depth", ylabel="mean squared error", title="Deeper is not always better")
    right.locator_params(axis="x", integer=True)
    before, errors = None, []
    for depth in range(1, DEPTHS[-1] + 1):
        tree = student.build_tree(X, y, depth, MIN_LEAF)
        if tree == before:
            break
        before = tree
        errors.append(draw_tree(student, left, tree, depth))
        left.legend(loc="upper right")
        seen, new = np.transpose(errors)
        right.plot(range(1, depth + 1), seen, "s:", color=BLUE, label="training points")
        right.plot(range(1, depth + 1), new, "o-", color=GREEN, label="new points")
        right.legend(loc="lower left")
        yield f"Depth {depth}: an error of {new[-1]:.3f} on new points"


def draw_tree(student, axes, tree, depth):
    """Returns its error on the training points, and on the new ones."""
    line = np.linspace(0, 6, 1200)[:, None]
    theirs = library_regressor(X, y, max_depth=depth, min_samples_leaf=MIN_LEAF).predict(line)
    axes.scatter(X, y, color=GREY, s=10, label="training points")
    axes.plot(line, student.predict(tree, line), color=GREEN, linewidth=2.5, label="yours")
    axes.plot(line, theirs, color=BLACK, linewidth=0.8, linestyle="--", label="scikit-learn")
    axes.set(xlabel="x", ylabel="y")
    return [np.mean((student.predict(tree, a) - b) ** 2) for a, b in [(X, y), (X_new, y_new)]]
