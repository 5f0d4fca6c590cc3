"""Your line through the plants, and what your model misses on real patients: `grader show 01`."""

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression

from exercises.shared.tables import load_table
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, setting

NEEDS = ("r2_score", "slope_through_origin", "fit_line", "least_squares", "predict")
OUTLIER = setting("outlier", 0.0, (0, 100), "How much taller the coldest plant is made")
BELOW = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.16), "ncols": 3, "frameon": False}

temperatures, heights = load_table("plants")
heights = heights + OUTLIER * (temperatures[:, 0] == temperatures.min())
patients, progress = load_diabetes(return_X_y=True, scaled=False)


def draw(student, figure):
    left, right = figure.subplots(1, 2)
    draw_line(student, left)
    draw_residuals(student, right)


def draw_line(student, axes):
    x, ends = temperatures[:, 0], np.array([0.0, 4.6])
    slope, intercept = student.fit_line(x, heights)
    fitted = slope * x + intercept
    through_origin = student.slope_through_origin(x, heights)
    theirs = LinearRegression().fit(temperatures, heights).predict(ends[:, None])

    axes.scatter(x, heights, color=BLUE, zorder=3, label="plants")
    axes.vlines(x, heights, fitted, color=GREY, label="residuals")
    axes.plot(ends, slope * ends + intercept, color=GREEN, linewidth=4, label="your line")
    axes.plot(ends, theirs, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn")
    axes.plot(ends, through_origin * ends, ":", color=ORANGE, lw=2, label="yours, through 0")
    axes.set(xlabel="temperature", ylabel="height", xlim=0, ylim=min(0, *fitted))
    axes.set_title("One feature: the line")
    axes.legend(**BELOW)


def draw_residuals(student, axes):
    w, b = student.least_squares(patients, progress)
    yours = np.array(student.predict(patients, np.array(w), b))
    theirs = LinearRegression().fit(patients, progress).predict(patients)

    axes.axhline(0, color=GREY, linewidth=1)
    axes.scatter(yours, progress - yours, color=GREEN, s=26, alpha=0.6, lw=0, label="yours")
    axes.scatter(theirs, progress - theirs, color=BLACK, s=3, lw=0, label="scikit-learn")
    axes.set(xlabel="predicted progress of diabetes", ylabel="residual: true − predicted")
    axes.set_title(
        f"Ten features: the residuals (your R² is {student.r2_score(progress, yours):.3f})"
    )
    axes.legend(**BELOW)
