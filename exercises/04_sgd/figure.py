"""Your paths with three batch sizes, and your losses under four schedules: `grader show 04`."""

from contextlib import suppress

import numpy as np
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import scale

from exercises.shared.bowl import draw_bowl
from exercises.shared.progress import keep_in_view, plottable
from grader.course.figures import BLACK, BLUE, GREEN, ORANGE, PURPLE, setting

NEEDS = ("shuffled_batches", "batch_step", "fit")
N, LOSS_EPOCHS = 60, 40
ETA = setting("learning_rate", 0.1, (1e-6, 1e6), "The rate, eta0")
BATCH_SIZE = setting("batch_size", 10, (1, N), "The rows in a mini-batch")
PATH_EPOCHS = setting("epochs", 3, (1, LOSS_EPOCHS), "The epochs on each path")
BATCHES = (("batch", N, BLUE), ("mini-batch", BATCH_SIZE, ORANGE), ("stochastic", 1, GREEN))
SCHEDULES = (("constant", BLUE, "o"), ("invscaling", ORANGE, "s"), ("adaptive", GREEN, "^"))

rng = np.random.default_rng(4)
X = scale(rng.multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], N))
y = X @ [4.0, 1.0] + rng.normal(0, 1.5, N)
orders = np.array([rng.permutation(N) for _ in range(LOSS_EPOCHS)])
exact = LinearRegression().fit(X, y)


def draw(student, figure):
    figure.set_size_inches(10, 7)
    top, bottom = figure.subfigures(2, 1)
    panels = draw_bowls(top)
    paths = [your_path(student, size) for _, size, _ in BATCHES]
    for axes, (name, *_), path in zip(panels, BATCHES, paths, strict=True):
        axes.set_title(f"{name}: {len(path) - 1} steps in {PATH_EPOCHS} epochs")
    draw_paths(panels, paths, library_path())
    draw_losses(student, bottom.subplots())


def play(student, figure):
    """The three see the same rows at the same pace, and step whenever a batch is full."""
    panels = draw_bowls(figure)
    for axes, (name, size, _) in zip(panels, BATCHES, strict=True):
        axes.set_title(f"{name}: {size} at a time")
    yield
    paths, theirs = [your_path(student, size) for _, size, _ in BATCHES], library_path()
    for seen in np.linspace(0, PATH_EPOCHS * N, 31).astype(int):
        epochs, rows = divmod(seen, N)
        steps = [epochs * len(range(0, N, size)) + rows // size for _, size, _ in BATCHES]
        so_far = [path[: n + 1] for path, n in zip(paths, steps, strict=True)]
        draw_paths(panels, so_far, theirs[: seen + 1])
        yield "After {} rows: {}, {} and {} steps".format(seen, *steps)


def draw_bowls(figure):
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    for axes in panels:
        draw_bowl(axes, X, y, (-0.4, 5.6), (-1.6, 3.4), label="least loss")
        axes.set(xlabel="$w_1$", ylabel="$w_2$")
        axes.label_outer()
    return panels


def draw_paths(panels, paths, theirs):
    for axes, (*_, colour), path in zip(panels, BATCHES, paths, strict=True):
        axes.plot(*path.T, color=colour, marker="o", markersize=3, lw=2, label="yours")
    panels[-1].plot(*theirs.T, "--", color=BLACK, lw=0.6, label="scikit-learn")
    for axes in panels:
        axes.legend(loc="lower right")


def your_path(student, batch_size):
    w, b = np.zeros(2), 0.0
    path = [w]
    for order in orders[:PATH_EPOCHS]:
        for rows, targets in student.shuffled_batches(X, y, order, batch_size):
            w, b = student.batch_step(np.array(rows), np.array(targets), np.array(w), b, ETA)
            path.append(w)
    return plottable(path)


def library_path():
    model = SGDRegressor(penalty=None, learning_rate="constant", eta0=ETA)
    path = [np.zeros(2)]
    with suppress(ValueError):  # It refuses to go on once its weights overflow.
        for i in orders[:PATH_EPOCHS].ravel():
            path.append(model.partial_fit(X[[i]], y[[i]]).coef_.copy())
    return plottable(path)


def draw_losses(student, axes):
    epochs = np.arange(1, LOSS_EPOCHS + 1)
    style, curves = {"markersize": 4, "linewidth": 1}, []
    for schedule, colour, marker in SCHEDULES:
        curves.append(plottable(student.fit(X, y, orders, schedule=schedule, eta0=ETA)[2]))
        axes.plot(epochs, curves[-1], color=colour, marker=marker, label=schedule, **style)
    *_, losses = student.fit(X, y, orders, schedule="optimal", alpha=0.1)
    axes.plot(epochs, losses, color=PURPLE, marker="x", label="optimal, alpha=0.1", **style)
    least = mean_squared_error(y, exact.predict(X)) / 2
    axes.axhline(least, color=BLACK, linewidth=1, linestyle="--", label="least loss (scikit-learn)")
    axes.set(xlabel="epoch", ylabel="the epoch's loss", ylim=(0.95 * least, 1.4 * least))
    axes.set_title("Your losses on single rows, under each schedule")
    keep_in_view(axes, curves, start=np.mean(y**2) / 2)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
