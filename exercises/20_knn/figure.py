"""Your classifier on wines, with and without standardising, and your best k: `grader show 20`."""

import numpy as np
from matplotlib.colors import ListedColormap
from sklearn.datasets import load_wine
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from grader.course.figures import BLACK, BLUE, GREEN, ORANGE, PURPLE, RED, setting

NEEDS = (
    "pairwise_distances",
    "vote_shares",
    "KNN.fit",
    "KNN.kneighbors",
    "KNN.predict_proba",
    "KNN.predict",
    "choose_k",
)
K = setting("k", 5, (1, 178), "The neighbours that vote, on the two maps")
KS = [1, 3, 7, 15, 31, 63, 127]
GRAPES = (BLUE, ORANGE, GREEN)

wines, y = load_wine(return_X_y=True)
X = wines[:, [0, 12]]  # Alcohol and proline.


def draw(student, figure):
    figure.set_size_inches(12, 4)
    left, middle, right = figure.subplots(1, 3)
    draw_regions(student, left, False, "In the features' own units")
    draw_regions(student, middle, True, "Standardised")
    draw_scores(student, right)
    figure.legend(*left.get_legend_handles_labels(), loc="outside lower left", ncols=4)


def draw_regions(student, axes, standardise, title):
    alcohol, proline = np.meshgrid(np.linspace(10.8, 15, 70), np.linspace(220, 1750, 70))
    grid = np.column_stack([alcohol.ravel(), proline.ravel()])
    model = student.KNN(K, standardise=standardise)
    model.fit(X, y)
    library = make_pipeline(StandardScaler(with_std=standardise), KNeighborsClassifier(K))
    yours = np.reshape(model.predict(grid), alcohol.shape)
    theirs = library.fit(X, y).predict(grid).reshape(alcohol.shape)

    axes.pcolormesh(alcohol, proline, yours, cmap=ListedColormap(GRAPES), alpha=0.25)
    for grape, (colour, marker) in enumerate(zip(GRAPES, "o^s", strict=True)):
        axes.contour(alcohol, proline, theirs == grape, [0.5], colors=BLACK, linewidths=0.5)
        axes.scatter(*X[y == grape].T, color=colour, marker=marker, s=12, label=f"grape {grape}")
    axes.plot([], color=BLACK, linewidth=0.5, label="scikit-learn's borders, around your shading")
    axes.set(xlabel="alcohol", ylabel="proline", title=f"{title}, k = {K}")


def draw_scores(student, axes):
    for standardise, name, colour in [(True, "standardised", PURPLE), (False, "own units", RED)]:
        best, scores = student.choose_k(wines, y, KS, standardise)
        style = "o-" if standardise else "s--"
        axes.plot(KS, scores, style, color=colour, markersize=4, label=f"{name}: best k = {best}")
    axes.set(xscale="log", xlabel="k", ylabel="leave-one-out accuracy", ylim=(0.5, 1))
    axes.set_xticks(KS, map(str, KS))
    axes.minorticks_off()
    axes.set_title("Choosing k, with all 13 features")
    axes.legend(loc="lower left")
