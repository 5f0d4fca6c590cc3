"""Iris in two dimensions, and digits rebuilt from a few components: `grader show 18`."""

import numpy as np
from sklearn.datasets import load_digits, load_iris
from sklearn.decomposition import PCA

from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, setting

NEEDS = (
    "center",
    "covariance",
    "principal_components",
    "transform",
    "inverse_transform",
    "explained_variance_ratio",
    "n_components_for",
)
TARGET = setting("share", 0.9, (0.01, 0.999), "The share of the variance to reach")
KEPT = (2, 8, setting("k", 21, (1, 64), "The components behind the third column of digits"))
SHOWN = [0, 3, 4, 7]

iris, digits = load_iris(), load_digits().data


def draw(student, figure):
    left, middle, right = figure.subplots(1, 3, width_ratios=[1.35, 1, 0.9])
    draw_iris(student, left)
    draw_shares(student, middle)
    draw_digits(student, right)


def learn(student, X, k):
    return np.array(student.center(X)[1]), np.array(student.principal_components(X, k)[0])


def draw_iris(student, axes):
    yours = np.array(student.transform(iris.data, *learn(student, iris.data, 2)))
    theirs = PCA(2, svd_solver="full").fit_transform(iris.data)
    theirs *= np.sign((yours * theirs).sum(axis=0))  # Either sign is right, so follow yours.

    for kind, (colour, marker) in enumerate([(BLUE, "o"), (ORANGE, "^"), (GREEN, "s")]):
        points = yours[iris.target == kind]
        axes.scatter(*points.T, color=colour, marker=marker, s=26, label=iris.target_names[kind])
    axes.scatter(*theirs.T, color=BLACK, s=4, linewidths=0, label="scikit-learn")
    axes.set(xlabel="first component (cm)", ylabel="second component (cm)")
    axes.set_title("Iris: four measurements in two")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2, frameon=False)


def draw_shares(student, axes):
    ratios = np.array(student.explained_variance_ratio(digits))
    needed = student.n_components_for(ratios, TARGET)
    theirs = PCA(svd_solver="full").fit(digits).explained_variance_ratio_
    kept = np.arange(1, 65)

    axes.plot(kept, np.cumsum(ratios), color=GREEN, linewidth=4, label="yours")
    axes.plot(kept, np.cumsum(theirs), "--", color=BLACK, linewidth=1, label="scikit-learn")
    axes.plot([0, needed, needed], [TARGET, TARGET, 0], ":", color=GREY)
    axes.text(needed + 2, 0.5, f"{needed} components\nreach {100 * TARGET:g}%")
    axes.set(xlabel="components kept", ylabel="share of the variance", xlim=0, ylim=0)
    axes.set_title("Digits: how many to keep?")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), frameon=False)


def draw_digits(student, axes):
    mean, components = learn(student, digits, max(KEPT))
    versions = []
    for k in KEPT:
        scores = np.array(student.transform(digits[SHOWN], mean, components[:k]))
        versions.append(student.inverse_transform(scores, mean, components[:k]))
    tiles = np.reshape([*versions, digits[SHOWN]], (-1, len(SHOWN), 8, 8))
    sheet = np.block([[np.pad(tile, 1) for tile in row] for row in tiles.swapaxes(0, 1)])

    axes.imshow(sheet, cmap="gray_r", vmin=0, vmax=16)
    axes.set_xticks(10 * np.arange(len(tiles)) + 4.5, [*KEPT, "original"])
    axes.set_yticks(10 * np.arange(len(SHOWN)) + 4.5, SHOWN)
    axes.set(xlabel="components kept", ylabel="digit", title="Digits, rebuilt by you")
