"""Your boundary between two kinds of iris, and your loss on the way there: `grader show 03`."""

import numpy as np
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from grader.course.figures import BLACK, BLUE, GREEN, ORANGE

NEEDS = ("sigmoid", "predict_proba", "log_loss", "gradient", "fit")
L2, LEARNING_RATE, STEPS = 0.01, 1.0, 300

flowers, species = load_iris(return_X_y=True)
petals, y = flowers[50:, 2:], species[50:] - 1
scaler = StandardScaler().fit(petals)
X = scaler.transform(petals)
library = LogisticRegression(tol=1e-10).fit(X, y, np.full(len(y), 1 / (len(y) * L2)))


def draw(student, figure):
    left, right = figure.subplots(1, 2)
    draw_boundary(student, left)
    draw_loss(student, right)


def draw_boundary(student, axes):
    lengths, widths = np.meshgrid(np.linspace(2.8, 7.1, 80), np.linspace(0.8, 2.7, 80))
    grid = scaler.transform(np.column_stack([lengths.ravel(), widths.ravel()]))
    w, b = student.fit(X, y, LEARNING_RATE, STEPS, L2)
    yours = np.reshape(student.predict_proba(grid, np.array(w), b), lengths.shape)
    theirs = library.predict_proba(grid)[:, 1].reshape(lengths.shape)

    axes.scatter(*petals[y == 0].T, color=BLUE, s=18, label="versicolor (0)")
    axes.scatter(*petals[y == 1].T, color=ORANGE, s=22, marker="^", label="virginica (1)")
    sides = axes.contour(lengths, widths, yours, [0.1, 0.9], colors=GREEN, linewidths=0.8)
    axes.clabel(sides, fmt="p = %.1f", fontsize=8, manual=[(3.5, 1.9), (6.6, 1.3)])
    axes.contour(lengths, widths, yours, [0.5], colors=GREEN, linewidths=4)
    axes.contour(lengths, widths, theirs, [0.5], colors=BLACK, linewidths=1, linestyles="--")
    axes.plot([], color=GREEN, linewidth=4, label="yours")
    axes.plot([], color=BLACK, linewidth=1, linestyle="--", label="scikit-learn")
    axes.set(xlabel="petal length (cm)", ylabel="petal width (cm)", title="The decision boundary")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=4, frameon=False)


def draw_loss(student, axes):
    steps = np.unique(np.geomspace(1, STEPS, 20).round().astype(int))
    models = [student.fit(X, y, LEARNING_RATE, n_iters, L2) for n_iters in steps]
    losses = [
        student.log_loss(y, np.array(student.predict_proba(X, np.array(w), b))) for w, b in models
    ]

    axes.plot(steps, losses, color=GREEN, marker="o", markersize=4, label="yours")
    best = log_loss(y, library.predict_proba(X))
    axes.axhline(best, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn's final model")
    axes.set(xscale="log", xlabel="steps of gradient descent", ylabel="log loss", ylim=0)
    axes.set_title("The loss as it learns")
    axes.legend()
