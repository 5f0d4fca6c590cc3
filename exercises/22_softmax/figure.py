"""What your model looks for in each digit, and its loss on the way there: `grader show 22`."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from grader.course.figures import BLACK, GREEN, ORANGE

NEEDS = ("softmax", "predict_proba", "one_hot", "cross_entropy", "gradient", "fit", "predict")
L2, LEARNING_RATE, STEPS = 0.01, 4.0, 200
DIGITS = np.arange(10)

pixels, labels = load_digits(return_X_y=True)
rows = (pixels - pixels[:1200].mean(axis=0)) / 16
X, y, X_test, y_test = rows[:1200], labels[:1200], rows[1200:], labels[1200:]
library = LogisticRegression(tol=1e-8).fit(X, y, np.full(len(y), 1 / (len(y) * L2)))


def draw(student, figure):
    Y = np.array(student.one_hot(y, DIGITS))
    steps = np.geomspace(1, STEPS, 9).round().astype(int)
    models = [tuple(map(np.array, student.fit(X, Y, LEARNING_RATE, n, L2))) for n in steps]

    left, right = figure.subfigures(1, 2, width_ratios=(5, 4))
    draw_weights(models[-1][0], left)
    draw_losses(student, steps, models, right.subplots())


def draw_weights(W, panel):
    grid, top = panel.subplots(2, 5), np.abs(W).max()
    for digit, axes in zip(DIGITS, grid.flat, strict=True):
        image = axes.imshow(W[:, digit].reshape(8, 8), cmap="RdBu", vmin=-top, vmax=top)
        axes.set_title(str(digit))
        axes.set_axis_off()
    label = "weight: ink on red counts against the digit, and ink on blue for it"
    panel.colorbar(image, ax=grid, location="bottom", shrink=0.8, aspect=30, label=label)
    panel.suptitle("Each digit's column of W", fontsize=11)


def draw_losses(student, steps, models, axes):
    parts = [("training", X, y, GREEN, "o"), ("test", X_test, y_test, ORANGE, "^")]
    for name, images, truth, colour, marker in parts:
        Y = np.array(student.one_hot(truth, DIGITS))
        losses = [
            student.cross_entropy(Y, np.array(student.predict_proba(images, *model)))
            for model in models
        ]
        right = np.sum(student.predict(images, *models[-1], DIGITS) == truth)
        label = f"yours, {name} images: {right} of {len(truth)} right"
        axes.plot(steps, losses, color=colour, marker=marker, markersize=5, label=label)
        best = log_loss(truth, library.predict_proba(images))
        line = axes.axhline(best, color=BLACK, linewidth=1, linestyle="--")
    line.set_label("scikit-learn's final model")
    axes.set(xscale="log", xlabel="steps of gradient descent", ylabel="cross-entropy", ylim=0)
    axes.set_title("The loss as it learns")
    axes.legend()
