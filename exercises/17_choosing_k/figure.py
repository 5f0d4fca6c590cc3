"""Your start, your elbow and your silhouettes, on five clouds of points: `grader show 17`."""

import numpy as np
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_samples, silhouette_score

from exercises.shared.clusters import kmeans_on
from grader.course.figures import BLACK, COLOURS, GREEN, GREY, setting

NEEDS = (
    "weighted_choice",
    "seeding_probabilities",
    "plus_plus_start",
    "best_run",
    "elbow",
    "silhouette_samples",
    "choose_k",
)
SPREAD = setting("spread", 1.0, (0.1, 10), "The standard deviation of each cloud")
RUNS = setting("runs", 5, (1, 30), "The starts that are tried for each k")
SEED = setting("seed", 0, (0, 1000), "The seed of the clouds and the starts")
KS, MARKERS = np.arange(2, 11), "o^sDvP<>Xp"
THEIRS = {"color": BLACK, "linewidth": 1, "linestyle": "--"}

CENTRES = [(0, 0), (7, 1), (1, 7), (8, 8), (13, 4)]
X, clouds = make_blobs(200, centers=CENTRES, cluster_std=SPREAD, random_state=SEED)
uniforms = np.random.RandomState(SEED).random_sample((RUNS, KS.max()))
run_kmeans = kmeans_on(X)


def draw(student, figure):
    panels = figure.subplot_mosaic([["start", "elbow", "rows"], ["start", "means", "rows"]])
    k, inertias, silhouettes = student.choose_k(X, KS, uniforms, run_kmeans)
    starts = [np.array(student.plus_plus_start(X, row[: int(k)])) for row in uniforms]
    labels = np.array(student.best_run(starts, run_kmeans)[1], dtype=int)
    library = [KMeans(each, n_init=RUNS, random_state=SEED).fit(X) for each in KS]

    draw_start(starts[0], labels, panels["start"])
    bend = student.elbow(KS, np.array(inertias))
    draw_curve(inertias, [model.inertia_ for model in library], bend, panels["elbow"])
    panels["elbow"].plot(KS[[0, -1]], [inertias[0], inertias[-1]], color=GREY, linewidth=1)
    panels["elbow"].set(xlabel="k", ylabel="inertia", title=f"The elbow is at k = {bend:g}")
    theirs = [silhouette_score(X, model.labels_) for model in library]
    draw_curve(silhouettes, theirs, k, panels["means"])
    panels["means"].set(xlabel="k", ylabel="mean silhouette", title=f"The peak is at k = {k:g}")
    put_legend_below(panels["means"], gap=0.42)
    draw_rows(np.array(student.silhouette_samples(X, labels)), labels, panels["rows"])


def put_legend_below(axes, gap=0.16):
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -gap), ncols=2, frameon=False)


def colour_of(cluster):
    return COLOURS[cluster % len(COLOURS)]


def draw_start(start, labels, axes):
    for j in np.unique(labels):
        axes.scatter(*X[labels == j].T, color=colour_of(j), marker=MARKERS[j], s=10, alpha=0.7)
    theirs, _ = kmeans_plusplus(X, len(start), random_state=SEED, n_local_trials=1)
    axes.scatter(*start.T, color=BLACK, marker="x", label="your start")
    axes.scatter(*theirs.T, s=200, facecolors="none", edgecolors=BLACK, label="scikit-learn's")
    axes.set(xlabel="feature 0", ylabel="feature 1", title="A k-means++ start, and the best run")
    put_legend_below(axes)


def draw_curve(yours, theirs, chosen, axes):
    axes.plot(KS, yours, color=GREEN, linewidth=3, marker="o", label="yours")
    axes.plot(KS, theirs, **THEIRS, label="scikit-learn")
    axes.axvline(chosen, color=GREY, linestyle=":")
    axes.set_xticks(KS)


def draw_rows(scores, labels, axes):
    order = np.lexsort((scores, labels))
    heights = np.arange(len(X))
    axes.barh(heights, scores[order], height=1, color=[colour_of(j) for j in labels[order]])
    axes.plot(silhouette_samples(X, labels)[order], heights, **THEIRS, label="scikit-learn")
    axes.set(xlabel="silhouette", ylabel="rows, cluster by cluster", yticks=[])
    axes.set_title("Your silhouette of every row")
    put_legend_below(axes)
