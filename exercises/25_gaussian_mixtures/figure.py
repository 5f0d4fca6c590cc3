"""Your mixture on the irises, its rising score, and its BIC: `grader show 25`."""

import numpy as np
from matplotlib.colors import to_rgb
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture

from grader.course.figures import BLACK, BLUE, GREEN, ORANGE, PURPLE

NEEDS = ("log_gaussian", "log_joint", "log_sum_exp", "e_step", "m_step", "fit", "bic")
TOL, COUNTS, COLOURS = 1e-4, range(1, 7), (BLUE, ORANGE, PURPLE)

X, species = load_iris(return_X_y=True)


def start(student, k):
    labels = KMeans(k, n_init=10, random_state=0).fit_predict(X)
    return [np.array(each) for each in student.m_step(X, np.eye(k)[labels])]


def library(weights, means, covs):
    settings = {
        "weights_init": weights,
        "means_init": means,
        "precisions_init": np.linalg.inv(covs),
    }
    return GaussianMixture(len(weights), tol=TOL, **settings).fit(X)


def draw(student, figure):
    starts = {k: start(student, k) for k in COUNTS}
    yours = {k: [np.array(a) for a in student.fit(X, *starts[k], tol=TOL)] for k in COUNTS}
    theirs = {k: library(*starts[k]) for k in COUNTS}
    panels = figure.subplot_mosaic("AB;AC")
    draw_bells(student, panels["A"], *yours[3][:3])
    ours = {"color": GREEN, "marker": "o", "markersize": 4, "label": "yours"}
    other = {"color": BLACK, "linewidth": 1, "linestyle": "--", "label": "scikit-learn"}

    axes, scores = panels["B"], yours[3][3]
    axes.plot(np.arange(len(scores)) + 1, scores, **ours)
    axes.axhline(theirs[3].score(X), **other | {"label": "scikit-learn's final mixture"})
    axes.set(xlabel="round", ylabel="score", title="The log-likelihood per row rises")
    axes.locator_params(axis="x", integer=True)
    axes.legend()

    axes = panels["C"]
    axes.plot(COUNTS, [student.bic(X, *yours[k][:3]) for k in COUNTS], linewidth=3, **ours)
    axes.plot(COUNTS, [theirs[k].bic(X) for k in COUNTS], **other)
    axes.set(xlabel="components, k", ylabel="BIC", title="Choosing k")
    axes.legend()


def draw_bells(student, axes, weights, means, covs):
    shares = np.array(student.e_step(X, weights, means, covs)[0])
    blends = np.clip(shares @ [to_rgb(each) for each in COLOURS], 0, 1)
    axes.scatter(*X[:, 2:].T, color=blends, s=18)
    unsure = X[shares.max(axis=1) < 0.9, 2:]
    axes.scatter(*unsure.T, s=70, facecolor="none", edgecolor=BLACK, label="less than 90% sure")
    angles = np.linspace(0, 2 * np.pi, 100)
    for mean, cov, colour in zip(means[:, 2:], covs[:, 2:, 2:], COLOURS, strict=True):
        ring = np.linalg.cholesky(cov) @ [np.cos(angles), np.sin(angles)]
        for radius in (1, 2):
            axes.plot(*(mean[:, None] + radius * ring), color=colour, linewidth=2 / radius)
    axes.set(xlabel="petal length (cm)", ylabel="petal width (cm)")
    axes.set_title("Three bells, outlined at Mahalanobis distances 1 and 2")
    axes.legend(loc="upper left")
