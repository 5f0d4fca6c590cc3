"""What your model looks for in each digit, and its loss on the way there: `grader show 22`."""

import numpy as np
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from exercises.shared.classes import draw_rows, shade
from exercises.shared.progress import keep_in_view, loss_in_words, plottable, spaced
from exercises.shared.trees import plane_around
from grader.course.figures import BLACK, GREEN, ORANGE, setting

NEEDS = ("softmax", "predict_proba", "one_hot", "cross_entropy", "gradient", "fit", "predict")
LEARNING_RATE = setting("learning_rate", 4.0, (0, 1e6), "The size of a step")
STEPS = setting("steps", 200, (1, 10_000), "The steps of gradient descent")
L2 = setting("l2", 0.01, (1e-5, 1000), "The penalty on the weights")
DIGITS = np.arange(10)

pixels, labels = load_digits(return_X_y=True)
rows = (pixels - pixels[:1200].mean(axis=0)) / 16
X, y, X_test, y_test = rows[:1200], labels[:1200], rows[1200:], labels[1200:]


def library_model(X, y):
    model = LogisticRegression(tol=1e-8, max_iter=1000)
    return model.fit(X, y, np.full(len(y), 1 / (len(y) * L2)))


library = library_model(X, y)


def draw(student, figure):
    Y = np.array(student.one_hot(y, DIGITS))
    steps = spaced(STEPS, most=9)
    models = [tuple(map(np.array, student.fit(X, Y, LEARNING_RATE, n, L2))) for n in steps]

    left, right = figure.subfigures(1, 2, width_ratios=(5, 4))
    draw_weights(models[-1][0], left)
    draw_losses(student, steps, models, right.subplots())


def play(student, figure):
    """On two features of three irises, where the classes can be seen, and plain loops are quick."""
    flowers, species = load_iris(return_X_y=True)
    petals, Y = flowers[:, 2:], np.array(student.one_hot(species, np.arange(3)))
    plane = plane_around(petals, steps=60)
    measured, grid = ((a - petals.mean(axis=0)) / (2 * petals.std(axis=0)) for a in (petals, plane))
    left, right = figure.subplots(1, 2)
    draw_rows(left, petals, species)
    left.set(xlabel="petal length (cm)", ylabel="petal width (cm)")
    left.set_title("Three kinds of iris: paler is less sure")
    best = log_loss(species, library_model(measured, species).predict_proba(measured))
    right.axhline(best, color=BLACK, lw=1, linestyle="--", label="scikit-learn's final model")
    right.set(xscale="log", xlabel="steps of gradient descent", ylabel="cross-entropy")
    right.set(ylim=(0, 1.1), title="The loss as it learns")
    yield
    steps, losses = spaced(STEPS, most=16), []
    for n_iters in steps:
        model = tuple(map(np.array, student.fit(measured, Y, LEARNING_RATE, n_iters, L2)))
        shade(left, plane, student.predict_proba(grid.reshape(-1, 2), *model))
        losses.append(loss_of(student, model, measured, Y))
        right.plot(steps[: len(losses)], losses, "o-", color=GREEN, markersize=4, label="yours")
        right.legend(loc="lower left")
        yield f"Step {n_iters}: {loss_in_words(losses[-1])}"
    keep_in_view(right, [losses], start=np.log(3))


def loss_of(student, model, rows, Y):
    return plottable(student.cross_entropy(Y, np.array(student.predict_proba(rows, *model))))


def draw_weights(W, panel):
    W = plottable(W)
    grid, top = panel.subplots(2, 5), np.abs(np.nan_to_num(W)).max()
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
        losses = [loss_of(student, model, images, Y) for model in models]
        right = np.sum(student.predict(images, *models[-1], DIGITS) == truth)
        label = f"yours, {name} images: {right} of {len(truth)} right"
        axes.plot(steps, losses, color=colour, marker=marker, markersize=5, label=label)
        best = log_loss(truth, library.predict_proba(images))
        line = axes.axhline(best, color=BLACK, linewidth=1, linestyle="--")
    line.set_label("scikit-learn's final model")
    axes.set(xscale="log", xlabel="steps of gradient descent", ylabel="cross-entropy", ylim=0)
    axes.set_title("The loss as it learns")
    keep_in_view(axes, [losses], start=np.log(len(DIGITS)))
    axes.legend()
