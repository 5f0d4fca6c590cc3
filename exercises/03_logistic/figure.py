"""Your boundary between two kinds of iris, and your loss on the way there: `grader show 03`."""

import numpy as np
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from exercises.shared.progress import keep_in_view, loss_in_words, plottable, spaced
from grader.course.figures import BLACK, BLUE, GREEN, ORANGE, setting

NEEDS = ("sigmoid", "predict_proba", "log_loss", "gradient", "fit")
LEARNING_RATE = setting("learning_rate", 1.0, (0, 1e6), "The size of a step")
STEPS = setting("steps", 300, (1, 100_000), "The steps of gradient descent")
L2 = setting("l2", 0.01, (0, 1000), "The penalty on the weights")
LOSSES = {"color": GREEN, "marker": "o", "markersize": 4, "label": "yours"}

flowers, species = load_iris(return_X_y=True)
petals, y = flowers[50:, 2:], species[50:] - 1
scaler = StandardScaler().fit(petals)
X = scaler.transform(petals)
library = LogisticRegression(tol=1e-10).fit(X, y, np.full(len(y), 1 / (len(y) * max(L2, 1e-12))))
lengths, widths = np.meshgrid(np.linspace(2.8, 7.1, 80), np.linspace(0.8, 2.7, 80))
grid = scaler.transform(np.column_stack([lengths.ravel(), widths.ravel()]))


def draw(student, figure):
    left, right = figure.subplots(1, 2)
    steps = spaced(STEPS)
    models = [fitted(student, n_iters) for n_iters in steps]
    draw_flowers(left)
    sides = draw_boundary(student, left, *models[-1])
    if all(len(side.vertices) for side in sides.get_paths()):
        left.clabel(sides, fmt="p = %.1f", fontsize=8, manual=[(3.5, 1.9), (6.6, 1.3)])
    losses = [loss_of(student, *model) for model in models]
    right.plot(steps, losses, **LOSSES)
    draw_goal(right)
    keep_in_view(right, [losses], start=np.log(2))


def play(student, figure):
    left, right = figure.subplots(1, 2)
    draw_flowers(left)
    left.set_title("The boundary, between p = 0.1 and p = 0.9")
    right.plot([], **LOSSES)
    draw_goal(right)
    right.set_ylim(0, 0.7)
    yield
    steps, losses = spaced(STEPS), []
    for n_iters in steps:
        model = fitted(student, n_iters)
        losses.append(loss_of(student, *model))
        draw_boundary(student, left, *model)
        right.plot(steps[: len(losses)], losses, **LOSSES)
        yield f"Step {n_iters}: {loss_in_words(losses[-1])}"
    keep_in_view(right, [losses], start=np.log(2))


def fitted(student, n_iters):
    w, b = student.fit(X, y, LEARNING_RATE, n_iters, L2)
    return np.array(w), b


def loss_of(student, w, b):
    return plottable(student.log_loss(y, np.array(student.predict_proba(X, w, b))))


def draw_flowers(axes):
    theirs = library.predict_proba(grid)[:, 1].reshape(lengths.shape)
    axes.scatter(*petals[y == 0].T, color=BLUE, s=18, label="versicolor (0)")
    axes.scatter(*petals[y == 1].T, color=ORANGE, s=22, marker="^", label="virginica (1)")
    dashes = {"colors": BLACK, "linewidths": 1, "linestyles": "--", "zorder": 2.1}
    axes.contour(lengths, widths, theirs, [0.5], **dashes)
    axes.plot([], color=GREEN, linewidth=4, label="yours")
    axes.plot([], color=BLACK, linewidth=1, linestyle="--", label="scikit-learn")
    axes.set(xlabel="petal length (cm)", ylabel="petal width (cm)", title="The decision boundary")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=4, frameon=False)


def draw_boundary(student, axes, w, b):
    """Returns the thin lines on either side of it."""
    yours = np.reshape(student.predict_proba(grid, w, b), lengths.shape)
    sides = axes.contour(lengths, widths, yours, [0.1, 0.9], colors=GREEN, linewidths=0.8)
    axes.contour(lengths, widths, yours, [0.5], colors=GREEN, linewidths=4)
    return sides


def draw_goal(axes):
    best = log_loss(y, library.predict_proba(X))
    axes.axhline(best, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn's final model")
    axes.set(xscale="log", xlabel="steps of gradient descent", ylabel="log loss", ylim=0)
    axes.set_title("The loss as it learns")
    axes.legend(loc="upper right")
