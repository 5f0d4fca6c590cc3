"""Your mixture on the irises, its rising score, and its BIC: `grader show 25`."""

import numpy as np
from matplotlib.colors import to_rgb
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture

from exercises.shared.progress import spaced
from grader.course.figures import BLACK, BLUE, GREEN, ORANGE, PURPLE, RED, SKY, setting

NEEDS = ("log_gaussian", "log_joint", "log_sum_exp", "e_step", "m_step", "fit", "bic")
K = setting("k", 3, (1, 6), "The bells that are drawn")
START = setting("start", "k-means", ("k-means", "random"), "How the rows are first shared out")
TOL, COUNTS, COLOURS = 1e-4, range(1, 7), (BLUE, ORANGE, PURPLE, GREEN, RED, SKY)[:K]
BELLS = ("One bell", "Two bells", "Three bells", "Four bells", "Five bells", "Six bells")
OURS = {"color": GREEN, "marker": "o", "markersize": 4, "label": "yours"}
THEIRS = {"color": BLACK, "linewidth": 1, "linestyle": "--", "label": "scikit-learn"}

X, species = load_iris(return_X_y=True)


def start(student, k):
    if START == "random":
        labels = np.random.default_rng(0).permutation(len(X)) % k
    else:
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
    draw_bells(student, panels["A"], *yours[K][:3])
    draw_scores(panels["B"], yours[K][3], theirs[K])

    axes = panels["C"]
    axes.plot(COUNTS, [student.bic(X, *yours[k][:3]) for k in COUNTS], linewidth=3, **OURS)
    axes.plot(COUNTS, [theirs[k].bic(X) for k in COUNTS], **THEIRS)
    axes.set(xlabel="components, k", ylabel="BIC", title="Choosing k")
    axes.legend()


def play(student, figure):
    """One round at a time, each from where the last one ended, until the score settles."""
    left, right = figure.subplots(1, 2)
    mixtures, scores = [start(student, K)], []
    while len(scores) < 100 and not (len(scores) > 1 and abs(scores[-1] - scores[-2]) < TOL):
        *mixture, (score, *_) = student.fit(X, *mixtures[-1], max_iter=1)
        mixtures.append([np.array(each) for each in mixture])
        scores.append(score)
    theirs = library(*mixtures[0])
    for n in spaced(len(scores), most=24):
        draw_bells(student, left, *mixtures[n - 1])
        draw_scores(right, scores[:n], theirs)
        yield f"Round {n} starts with a score of {scores[n - 1]:.4f}"


def draw_scores(axes, scores, theirs):
    axes.plot(np.arange(len(scores)) + 1, scores, **OURS)
    axes.axhline(theirs.score(X), **THEIRS | {"label": "scikit-learn's final mixture"})
    axes.set(xlabel="round", ylabel="score", title="The log-likelihood per row rises")
    axes.locator_params(axis="x", integer=True)
    axes.legend(loc="lower right")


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
    axes.set_title(f"{BELLS[K - 1]}, outlined at Mahalanobis distances 1 and 2")
    axes.legend(loc="upper left")
