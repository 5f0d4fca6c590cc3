"""Which diabetes columns overlap, and how your penalty tames their weights: `grader show 06`."""

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler

from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, setting

NEEDS = ("ridge_loss", "ridge_weights", "fit", "vif", "ridge_path", "choose_alpha")
N_TRAIN = setting("rows", 40, (15, 400), "The patients to train on, of 442")
ALPHAS = np.geomspace(0.001, 1000, 25)
TWINS = {"s1": (BLUE, "o"), "s2": (ORANGE, "^")}
THEIRS = {"color": BLACK, "linewidth": 0.8, "linestyle": "--"}

diabetes = load_diabetes(scaled=False)
names = diabetes.feature_names
patients = StandardScaler().fit(diabetes.data[:N_TRAIN]).transform(diabetes.data)
X, X_val = np.split(patients, [N_TRAIN])
y, y_val = np.split(diabetes.target, [N_TRAIN])
library = [Ridge(alpha).fit(X, y) for alpha in ALPHAS]


def draw(student, figure):
    panels = figure.subplots(1, 3, width_ratios=[0.8, 1.3, 1])
    for draw_panel, axes in zip([draw_vif, draw_path, draw_errors], panels, strict=True):
        draw_panel(student, axes)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2, frameon=False)


def library_r2(j):
    others = np.delete(X, j, axis=1)
    return LinearRegression().fit(others, X[:, j]).score(others, X[:, j])


def draw_vif(student, axes):
    axes.barh(names, student.vif(X), color=GREEN, label="yours")
    theirs = [1 / (1 - library_r2(j)) for j in range(len(names))]
    axes.scatter(theirs, names, color=BLACK, marker="|", s=150, label="scikit-learn")
    axes.invert_yaxis()
    axes.set(xlabel="variance inflation factor", ylabel="column", title="Which columns overlap?")


def draw_path(student, axes):
    weights = np.array(student.ridge_path(X, y, ALPHAS)[0])
    for name, path in zip(names, weights.T, strict=True):
        colour, marker = TWINS.get(name, (GREY, None))
        label = f"your {name}" if marker else None
        axes.plot(ALPHAS, path, color=colour, marker=marker, markevery=3, linewidth=2, label=label)
    axes.plot([], color=GREY, linewidth=2, label="your other weights")
    axes.plot(ALPHAS, [model.coef_ for model in library], **THEIRS)[0].set_label("scikit-learn")
    axes.set(xscale="log", xlabel="alpha", ylabel="weight", title="The weights shrink")


def draw_errors(student, axes):
    best, errors = student.choose_alpha(X, y, X_val, y_val, ALPHAS)
    theirs = [mean_squared_error(y_val, model.predict(X_val)) for model in library]
    axes.plot(ALPHAS, errors, color=GREEN, linewidth=4, label="yours")
    axes.plot(ALPHAS, theirs, **THEIRS, label="scikit-learn")
    axes.axvline(best, color=GREY, linestyle=":")
    axes.set(xscale="log", xlabel="alpha", ylabel="mean squared error on new patients")
    axes.set_title(f"Your best alpha is {best:.3g}")
