"""Draw the pictures of the lessons' derivations: `python docs/images/lessons.py`.

Each is small and has large type, so that it can be read on a phone.
"""

from collections.abc import Callable
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.linear_model import Lasso

from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, RED
from grader.practice.drawing import STYLE

ROOT = Path(__file__).resolve().parents[2]


def projection(figure: Figure) -> None:
    plants = np.loadtxt(ROOT / "data" / "plants.csv", delimiter=",", skiprows=1)
    x, y = plants[np.argsort(plants[:, 0])[:2]].T
    best = x * (x @ y) / (x @ x)
    axes = _plane(figure, (0, 1.8), (0, 1.9), *(f"height of the plant at {each}" for each in x))
    axes.axline((0, 0), (x[0], x[1]), color=BLUE)
    for w in (0.25, 1):
        axes.plot(*w * x, "o", color=BLUE, markersize=5)
        _join(axes, w * x, y, GREY, ":")
        _label(axes, f"$w$ = {w}", w * x, (10, -6), BLUE)
    _join(axes, best, y, RED)
    _right_angle(axes, best, x, y - best, 0.08)
    axes.plot(*best, "o", color=GREEN, markersize=10)
    axes.plot(*y, "o", color=BLACK, markersize=10)
    _label(axes, f"the best:\n$w$ = {best[0] / x[0]:.2f}", best, (-8, 14), GREEN, "right")
    _label(axes, "the real\nheights, $y$", y, (10, 0), BLACK)
    _label(axes, "residuals", (best + y) / 2, (-10, -20), RED, "center")
    axes.set(xticks=[0, 0.5, 1, 1.5], yticks=[0, 0.5, 1, 1.5])


def diamond(figure: Figure) -> None:
    X, y = np.array([[2, 1], [0, 1], [-2, -1], [0, -1]]), np.array([5, 3, -5, -3])
    axes = _plane(figure, (-1.6, 3.3), (-1, 4), "weight of temperature", "weight of sun")
    grid = np.stack(np.meshgrid(np.linspace(-2, 4, 300), np.linspace(-1, 4, 300)), axis=-1)
    errors = ((grid @ X.T - y) ** 2).sum(axis=-1)
    axes.axhline(0, color=GREY, linewidth=0.6)
    axes.axvline(0, color=GREY, linewidth=0.6)
    for alpha, colour, offset in [(1, ORANGE, (-8, -10)), (4, BLUE, (10, 10))]:
        w = Lasso(alpha, tol=1e-12).fit(X, y).coef_
        corners = np.abs(w).sum() * np.array([[1, 0, -1, 0], [0, 1, 0, -1]])
        axes.fill(*corners, facecolor=(colour, 0.2), edgecolor=colour, linewidth=2)
        ring = [((X @ w - y) ** 2).sum()]
        axes.contour(grid[..., 0], grid[..., 1], errors, ring, colors=colour, linestyles="--")
        axes.plot(*w, "o", color=BLACK, markersize=8)
        _label(axes, rf"$\alpha$ = {alpha}", w, offset, BLACK, "left" if offset[0] > 0 else "right")
    free = np.linalg.lstsq(X, y)[0]
    axes.plot(*free, "*", color=BLACK, markersize=14)
    _label(axes, "least\nsquares", free, (-10, 25), BLACK, "center")


def gini_split(figure: Figure) -> None:
    weight, softness = np.array([100, 160, 180, 120, 140, 90]), np.array([2, 3, 1, 5, 7, 6])
    ripe = np.array([False, False, False, True, True, False])
    thresholds = (np.sort(softness)[1:] + np.sort(softness)[:-1]) / 2
    ginis = [
        sum(2 * side.size * side.var() for side in (ripe[softness <= t], ripe[softness > t])) / 6
        for t in thresholds
    ]
    best = thresholds[np.argmin(ginis)]
    fruits, scores = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    fruits.axvspan(0, best, color=BLUE, alpha=0.1, linewidth=0)
    for t in thresholds:
        fruits.axvline(t, color=GREEN if t == best else GREY, linestyle="-" if t == best else ":")
    fruits.scatter(softness[~ripe], weight[~ripe], 110, BLUE, zorder=3, label="not ripe")
    fruits.scatter(softness[ripe], weight[ripe], 140, ORANGE, marker="^", zorder=3, label="ripe")
    fruits.set(ylabel="weight", ylim=(75, 195))
    figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize=13)
    bars = scores.bar(
        thresholds, ginis, 0.5, color=[GREEN if t == best else GREY for t in thresholds]
    )
    scores.bar_label(bars, fmt="%.3f", fontsize=11)
    scores.set(xlabel="softness", ylabel="weighted\nGini", xlim=(0.5, 7.5), ylim=(0, 0.52))
    scores.set_xticks(range(1, 8))


def principal_axes(figure: Figure) -> None:
    marks = np.array([[56, 68], [44, 52], [46, 63], [54, 57]])
    mean = marks.mean(axis=0)
    second, first = np.linalg.eigh(np.cov(marks.T))[1].T
    first, second = first * np.sign(first[1]), second * np.sign(second[1])
    axes = _plane(figure, (40, 61), (49.5, 71), "history", "maths")
    axes.axline(mean, mean + first, color=BLUE)
    for name, pupil in zip("ABCD", marks, strict=True):
        _join(axes, pupil, mean + first * (first @ (pupil - mean)), RED, "--")
        axes.plot(*pupil, "o", color=BLACK, markersize=9)
        _label(axes, name, pupil, (-18, 4) if name == "C" else (10, -6), BLACK)
    for name, direction, colour in [("$v_1$", first, BLUE), ("$v_2$", second, ORANGE)]:
        axes.arrow(*mean, *2.5 * direction, width=0.22, color=colour, zorder=3)
        _label(
            axes, name, mean + 2.5 * direction, (12, -2) if colour == BLUE else (-16, -14), BLACK
        )
    _right_angle(axes, mean, -first, -second, 0.9)
    _label(axes, "the ruler:\nwhat is kept", mean + 7 * first, (-12, 14), BLUE, "right")
    _label(axes, "what is lost", mean - 4 * second, (2, 14), RED)
    axes.set(xticks=range(40, 61, 5), yticks=range(50, 71, 5))


def margin(figure: Figure) -> None:
    goats, sheep = np.array([[3, 0], [1, 1]]), np.array([[-1, -1], [0, -4]])
    axes = _plane(figure, (-3.6, 4.2), (-4.6, 3.2), "$x_1$", "$x_2$")
    across = np.array([-5, 5])
    axes.fill_between(across, -across - 2, -across + 2, color=GREEN, alpha=0.15, linewidth=0)
    for w, colour, style in [(np.array([1, 3]), GREY, "--"), (np.array([1, 1]), GREEN, "-")]:
        axes.plot(across, -across * w[0] / w[1], color=colour, linestyle=style, linewidth=2)
        nearest = goats[np.argmin(goats @ w)]
        foot = nearest - w * (nearest @ w) / (w @ w)
        _join(axes, nearest, foot, BLACK)
        _label(axes, f"{np.linalg.norm(nearest - foot):.3f}", (nearest + foot) / 2, (6, -6), BLACK)
    axes.scatter(goats[:, 0], goats[:, 1], 130, ORANGE, marker="^", zorder=3, label="goat")
    axes.scatter(sheep[:, 0], sheep[:, 1], 100, BLUE, zorder=3, label="sheep")
    axes.scatter([1, -1], [1, -1], 420, "none", edgecolors=BLACK, label="support vector")
    figure.legend(
        loc="outside upper center",
        ncols=3,
        frameon=False,
        fontsize=12,
        columnspacing=0.6,
        handletextpad=0.3,
    )


PICTURES: dict[str, Callable[[Figure], None]] = {
    "01_linear": projection,
    "07_lasso": diamond,
    "09_cart": gini_split,
    "18_pca": principal_axes,
    "24_svm": margin,
}


def _plane(
    figure: Figure, xlim: tuple[float, float], ylim: tuple[float, float], across: str, up: str
) -> Axes:
    """With equal scales, so that a right angle looks like one."""
    return figure.add_subplot(xlim=xlim, ylim=ylim, xlabel=across, ylabel=up, aspect="equal")


def _join(axes: Axes, start: ArrayLike, end: ArrayLike, colour: str, style: str = "-") -> None:
    axes.plot(*np.column_stack([start, end]), color=colour, linestyle=style, linewidth=2)


def _right_angle(axes: Axes, corner: ArrayLike, a: ArrayLike, b: ArrayLike, size: float) -> None:
    one, other = (size * np.divide(side, np.linalg.norm(side)) for side in (a, b))
    axes.plot(*np.add(corner, [one, one + other, other]).T, color=BLACK, linewidth=1)


def _label(
    axes: Axes, text: str, at: ArrayLike, offset: tuple[int, int], colour: str, align: str = "left"
) -> None:
    x, y = np.asarray(at)
    axes.annotate(
        text, (x, y), offset, textcoords="offset points", color=colour, ha=align, va="center"
    )


def draw_all(exercises: Path) -> None:
    with matplotlib.rc_context(STYLE | {"font.size": 13}):
        for folder, draw in PICTURES.items():
            draw(figure := Figure((4.4, 4.4), layout="constrained"))
            path = exercises / folder / f"lesson_{draw.__name__}.png"
            figure.savefig(path, dpi=120, metadata={"Software": None})


if __name__ == "__main__":
    draw_all(ROOT / "exercises")
