"""What lambda and gamma do to your trees, beside the real XGBoost: `grader show 13`."""

from functools import cache, partial

import numpy as np

from exercises.shared.boosting import LIBRARY_MARKS
from exercises.shared.progress import keep_in_view, plottable, rounds_before_overflow, spaced
from grader.course.figures import BLUE, GREEN, GREY, ORANGE, setting

NEEDS = ("best_split", "grow_tree", "prune", "predict", "fit")
SETTINGS = {
    "n_rounds": setting("n_rounds", 15, (1, 200), "The rounds of boosting"),
    "learning_rate": setting(
        "learning_rate", 0.5, (0, 1e6), "The share of each tree that is added"
    ),
    "max_depth": setting("max_depth", 4, (1, 10), "The depth of each tree"),
}
SETTINGS["n_rounds"] = rounds_before_overflow(SETTINGS["n_rounds"], SETTINGS["learning_rate"])
L2 = setting("l2", 30.0, (0, 1e6), "λ, for the green model")
GAMMA = setting("gamma", 1.0, (0, 1e6), "γ, for the blue model")
MODELS = (
    ((0, 0), {"color": ORANGE, "linewidth": 1, "label": "no penalty"}),
    ((L2, 0), {"color": GREEN, "linewidth": 2.5, "label": f"λ = {L2:g}"}),
    ((0, GAMMA), {"color": BLUE, "linestyle": "--", "label": f"γ = {GAMMA:g}"}),
)
LAMBDAS, GAMMAS = (0, 3, 10, 30, 100, 300), (0, 0.3, 1, 3, 10, 30)

# The library's results on the same rows, so that you need not install it.
XGBOOST_SETTINGS = {"n_rounds": 15, "learning_rate": 0.5, "max_depth": 4}
XGBOOST_ERRORS = (0.2957, 0.24, 0.2186, 0.1979, 0.2107, 0.34)
XGBOOST_LEAVES = (170, 40, 23, 18, 16, 15)

random = np.random.RandomState(0)
x = random.uniform(0, 6, (560, 1))
wave = np.sin(x[:, 0]) + random.normal(0, 0.4, 560)
X, y, X_new, y_new = x[:60], wave[:60], x[60:], wave[60:]
GRID = np.linspace(0, 6, 300)[:, None]


def draw(student, figure):
    fits, errors, leaves = figure.subplots(1, 3, width_ratios=[3, 2, 2])
    trees_for = cache(partial(fitted, student))
    draw_rows(fits)
    for penalties, style in MODELS:
        fits.plot(GRID, predict(student, trees_for(*penalties), GRID), **style)
    fits.legend(loc="upper right")

    yours = [error(predict(student, trees_for(l2, 0), X_new)) for l2 in LAMBDAS]
    compare(errors, LAMBDAS, yours, XGBOOST_ERRORS)
    errors.set(xlabel="λ (l2)", ylabel="mean squared error on new rows", title="λ shrinks leaves")

    yours = [sum(map(count_leaves, trees_for(0, gamma))) for gamma in GAMMAS]
    compare(leaves, GAMMAS, yours, XGBOOST_LEAVES)
    leaves.set(xlabel="γ (gamma)", ylabel="leaves in all trees", title="γ removes leaves", ylim=0)


def play(student, figure):
    fits, errors = figure.subplots(1, 2, width_ratios=[3, 2])
    draw_rows(fits)
    fits.set_ylim(-2.5, 2.5)
    errors.set(xlabel="rounds", ylabel="mean squared error", title="On new rows", ylim=(0, 0.8))
    errors.locator_params(axis="x", integer=True)
    yield
    models = [fitted(student, *penalties) for penalties, _ in MODELS]
    on_grid = [stages(student, trees, GRID) for trees in models]
    curves = [error(stages(student, trees, X_new)) for trees in models]
    keep_in_view(errors, curves, start=curves[0][0])
    for k in spaced(SETTINGS["n_rounds"], first=0):
        for (_, style), scores, curve in zip(MODELS, on_grid, curves, strict=True):
            fits.plot(GRID, scores[k], **style)
            errors.plot(curve[: k + 1], **style)
        fits.legend(loc="upper right")
        leaves = [sum(map(count_leaves, trees[:k])) for trees in models]
        yield "Round {}: {} leaves with no penalty, {} with λ, {} with γ".format(k, *leaves)


def fitted(student, l2, gamma):
    return student.fit(X, y, **SETTINGS, l2=l2, gamma=gamma)[0]


def predict(student, trees, rows):
    return plottable(student.predict(trees, rows, SETTINGS["learning_rate"]))


def stages(student, trees, rows):
    """The scores before the first round, and after each."""
    return np.cumsum([np.zeros(len(rows)), *(predict(student, [t], rows) for t in trees)], axis=0)


def error(scores):
    return plottable(np.mean((scores - y_new) ** 2, axis=-1))


def draw_rows(axes):
    axes.scatter(X, y, color=GREY, s=12)
    axes.set(xlabel="x", ylabel="y", title="Your models of a noisy wave")


def compare(axes, settings, yours, theirs):
    labels = list(map(str, settings))
    axes.plot(labels, yours, color=GREEN, marker="o", markersize=9, label="yours")
    if SETTINGS == XGBOOST_SETTINGS:
        axes.plot(labels, theirs, **LIBRARY_MARKS, label="XGBoost")
    axes.legend(loc="upper center")


def count_leaves(tree):
    return count_leaves(tree["left"]) + count_leaves(tree["right"]) if "left" in tree else 1
