"""Your descent at three learning rates, and on a saddle: `grader show 02`."""

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from exercises.shared.bowl import draw_bowl
from exercises.shared.progress import keep_in_view, loss_in_words, plottable, spaced
from grader.course.figures import BLACK, BLUE, GREEN, GREY, PURPLE, RED, setting

NEEDS = ("descend", "standardize", "mse_gradient", "fit")
RATE = setting("learning_rate", 0.3, (0, 1e6), "The rate of the green run")
STEPS = setting("steps", 12, (1, 100), "The steps on each path")
RUNS = (
    ("too small", 0.03, BLUE, "o"),
    ("good" if RATE == 0.3 else "your choice", RATE, GREEN, "s"),
    ("too large", 0.73, RED, "^"),
)
BOWL = {"xlim": (-15, 90), "ylim": (-33, 72), "label": "scikit-learn"}

patients, progress = load_diabetes(return_X_y=True, scaled=False)
body = patients[:, 2:4]  # Body mass index and blood pressure.


def saddle(w1, w2):
    return (w1 - 3.5) ** 2 + (w2 - 2) ** 2 + 3 * w1 * w2 - 4.5 * w1 + 2 * w2 + 20


def saddle_gradient(w):
    return np.array([2 * w[0] + 3 * w[1] - 11.5, 3 * w[0] + 2 * w[1] - 2])


def draw(student, figure):
    figure.set_size_inches(10, 7)
    top, bottom = figure.subfigures(2, 1)
    Z = np.array(student.standardize(body)[0])
    library = LinearRegression().fit(Z, progress)
    for axes, run in zip(top.subplots(1, 3, sharex=True, sharey=True), RUNS, strict=True):
        draw_bowl(axes, Z, progress, **BOWL)
        draw_path(student, Z, run, axes)
    left, right = bottom.subplots(1, 2)
    draw_losses(student, Z, library, left)
    draw_saddle(student, right)


def draw_path(student, Z, run, axes):
    name, rate, colour, marker = run
    path = [np.zeros(2)] + [student.fit(Z, progress, rate, n, 0)[0] for n in range(1, STEPS + 1)]
    axes.plot(*plottable(path).T, color=colour, marker=marker, markersize=4, lw=1, label="yours")
    axes.set(xlabel="weight of body mass index", ylabel="weight of blood pressure")
    axes.set_title(f"{STEPS} steps at a rate of {rate:g}: {name}")
    axes.label_outer()
    axes.legend(loc="upper left")


def draw_losses(student, Z, library, axes):
    curves = [plottable(student.fit(Z, progress, rate, 40, 0)[2]) for _, rate, *_ in RUNS]
    for (_, rate, colour, marker), losses in zip(RUNS, curves, strict=True):
        axes.plot(losses, color=colour, marker=marker, markersize=3, lw=1, label=f"rate {rate:g}")
    best = mean_squared_error(progress, library.predict(Z))
    axes.axhline(best, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn")
    axes.set(xlabel="steps", ylabel="mean squared error", ylim=(0, 30_000), title="Your losses")
    keep_in_view(axes, [curves[1]], start=curves[1][0])
    axes.legend(loc="upper center")


def draw_saddle(student, axes):
    w1, w2 = np.meshgrid(np.linspace(-25, 15, 60), np.linspace(-14, 30, 60))
    path = np.array(student.descend(saddle_gradient, np.array([7.0, 18.0]), np.full(34, 0.1)))
    lines = axes.contour(w1, w2, saddle(w1, w2), [-50, 50, 200, 600], colors=GREY, linewidths=0.6)
    axes.clabel(lines, fontsize=7)
    axes.plot(*path.T, color=PURPLE, marker="o", markersize=3, lw=1, label="yours")
    axes.annotate("start", path[0], xytext=(4, 4), textcoords="offset points")
    axes.plot(-3.4, 6.1, "x", color=BLACK, label="zero gradient")
    axes.set(xlabel="$w_1$", ylabel="$w_2$", title="A saddle has no bottom")
    axes.legend(loc="lower left")


def play(student, figure):
    bowl, curve = figure.subplots(1, 2)
    Z = np.array(student.standardize(body)[0])
    draw_bowl(bowl, Z, progress, **BOWL)
    bowl.set(xlabel="weight of body mass index", ylabel="weight of blood pressure")
    bowl.set_title(f"The path of your descend, at a rate of {RATE:g}")
    best = mean_squared_error(progress, LinearRegression().fit(Z, progress).predict(Z))
    curve.axhline(best, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn")
    curve.set(xlabel="steps", ylabel="mean squared error", title="The loss of your fit")
    curve.set(ylim=(0, 31_000))
    curve.locator_params(axis="x", integer=True)
    yield

    def slope(w):  # The features are centred, so the intercept has no say in this.
        return np.array(student.mse_gradient(Z, progress, np.array(w), 0.0)[0])

    path = plottable(student.descend(slope, np.zeros(2), np.full(STEPS, RATE)))
    losses = plottable(student.fit(Z, progress, RATE, STEPS, 0)[2])
    keep_in_view(curve, [losses], start=losses[0])
    style = {"color": GREEN, "marker": "s", "markersize": 4, "linewidth": 1, "label": "yours"}
    for step in spaced(STEPS, most=30, first=0):
        bowl.plot(*path[: step + 1].T, **style)
        curve.plot(losses[: step + 1], **style)
        bowl.legend(loc="upper left")
        curve.legend(loc="upper right")
        yield f"Step {step}: {loss_in_words(losses[step])}"
