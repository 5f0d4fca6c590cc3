"""Your lasso's weights reaching zero, and what the elastic net does instead: `grader show 07`."""

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import ElasticNet, lasso_path
from sklearn.preprocessing import scale

from exercises.shared.progress import plottable, spaced
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, RED, setting

NEEDS = (
    "soft_threshold",
    "pull",
    "lasso_update",
    "elastic_net_update",
    "sweep",
    "fit",
    "alpha_max",
    "lasso_path",
)
ALPHA = setting("alpha", 10.0, (0.001, 1000), "The penalty behind the bars")
L1_RATIO = setting("l1_ratio", 0.9, (0, 1), "The elastic net's share of L1, in the still figure")
MODELS = (("lasso", 1.0, BLUE, None, -0.2), ("elastic net", L1_RATIO, ORANGE, "///", 0.2))
BELOW = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.16), "frameon": False}
NAMED = {"bmi": (BLUE, "o"), "s5": (ORANGE, "^"), "bp": (GREEN, "s"), "s3": (RED, "v")}

diabetes = load_diabetes()
X, y, names = scale(diabetes.data), diabetes.target, diabetes.feature_names


def draw(student, figure):
    left, right = figure.subplots(1, 2, width_ratios=[1.2, 1])
    draw_path(student, left)
    draw_weights(student, right)
    left.legend(**BELOW, ncols=3)
    right.legend(**BELOW, ncols=2)


def play(student, figure):
    """One sweep at a time, each from where the last one ended, until the weights settle."""
    left, right = figure.subplots(1, 2)
    left.set(xlabel="sweeps", ylabel="weight", title=f"Your lasso at alpha = {ALPHA:g}")
    left.locator_params(axis="x", integer=True)
    right.scatter(names, library_weights(1.0), color=BLACK, s=10, zorder=3, label="scikit-learn")
    right.axhline(0, color=GREY, linewidth=0.8)
    right.set(xlabel="column", ylabel="weight", title="The weights now")
    right.legend(**BELOW)
    yield
    history = [np.zeros(len(names))]
    while len(history) <= 300:
        history.append(np.array(student.fit(X, y, ALPHA, w_start=history[-1], max_iter=1)[0]))
        if np.abs(history[-1] - history[-2]).max() < 0.001:
            break
    colours = [NAMED.get(name, [GREY])[0] for name in names]
    for sweeps in spaced(len(history) - 1, first=0):
        draw_lines(left, range(sweeps + 1), plottable(history[: sweeps + 1]))
        left.legend(**BELOW, ncols=3)
        right.bar(names, plottable(history[sweeps]), color=colours)
        yield f"Sweep {sweeps}: {np.count_nonzero(history[sweeps])} of 10 weights are not zero"


def library_weights(l1_ratio):
    return ElasticNet(ALPHA, l1_ratio=l1_ratio, tol=1e-10, max_iter=100_000).fit(X, y).coef_


def draw_lines(axes, across, weights):
    for name, path in zip(names, weights.T, strict=True):
        colour, marker = NAMED.get(name, (GREY, None))
        label = f"your {name}" if marker else None
        axes.plot(
            across, path, color=colour, marker=marker, markevery=3, linewidth=2.5, label=label
        )
    axes.plot([], color=GREY, linewidth=2.5, label="your other weights")


def draw_path(student, axes):
    largest = student.alpha_max(X, y)
    alphas = largest * 1.2 ** np.arange(2, -24, -1)
    yours = np.array(student.lasso_path(X, y, alphas))
    theirs = lasso_path(X, y - y.mean(), alphas=alphas, tol=1e-10)[1]

    draw_lines(axes, alphas, yours)
    axes.plot(alphas, theirs.T, "--", color=BLACK, linewidth=0.8)[0].set_label("scikit-learn")
    axes.axvline(largest, color=GREY, linestyle=":")
    axes.set(xscale="log", xlabel="alpha", ylabel="weight")
    axes.set_title(f"One by one the weights reach zero, the last at {largest:.1f}")


def draw_weights(student, axes):
    for name, l1_ratio, colour, hatch, shift in MODELS:
        places = np.arange(len(names)) + shift
        yours, _ = student.fit(X, y, ALPHA, l1_ratio)
        theirs = library_weights(l1_ratio)
        label = f"your {name}: {np.count_nonzero(yours)} kept"
        axes.bar(places, yours, 0.4, color=colour, hatch=hatch, edgecolor="white", label=label)
        dots = axes.scatter(places, theirs, color=BLACK, s=10, zorder=3)
    dots.set_label("scikit-learn")
    axes.set_xticks(range(len(names)), names)
    axes.set(xlabel="column", ylabel="weight", title=f"Two penalties at alpha = {ALPHA:g}")
