"""Your bell curves for three kinds of iris, and your reading of Jane Austen: `grader show 21`."""

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Ellipse
from sklearn.datasets import load_iris
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from exercises.shared.passages import load_passages, vocabulary_of
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, setting

NEEDS = (
    "log_priors",
    "log_sum_exp",
    "posterior",
    "GaussianNB.fit",
    "GaussianNB.log_likelihood",
    "count_words",
    "MultinomialNB.fit",
    "MultinomialNB.log_likelihood",
)
PART = setting("part", "sepal", ("sepal", "petal"), "The part of the iris that is measured")
COLUMNS, LENGTHS, WIDTHS = {
    "sepal": ([0, 1], (4, 8.2), (1.8, 4.6)),
    "petal": ([2, 3], (0.6, 7.2), (-0.1, 2.8)),
}[PART]
ALPHAS = np.logspace(-4, 3, 15)
SPECIES = {"setosa": BLUE, "versicolor": ORANGE, "virginica": GREEN}

flowers, y = load_iris(return_X_y=True)
X = flowers[:, COLUMNS]


def draw(student, figure):
    left, right = figure.subplots(1, 2)
    draw_flowers(student, left)
    draw_novels(student, right)


def draw_flowers(student, axes):
    lengths, widths = np.meshgrid(np.linspace(*LENGTHS, 120), np.linspace(*WIDTHS, 120))
    grid = np.column_stack([lengths.ravel(), widths.ravel()])
    model = student.GaussianNB()
    model.fit(X, y)
    yours = np.reshape(model.predict(grid), lengths.shape)
    theirs = GaussianNB().fit(X, y).predict(grid).reshape(lengths.shape)

    axes.pcolormesh(lengths, widths, yours, cmap=ListedColormap([*SPECIES.values()]), alpha=0.2)
    for label, (name, colour) in enumerate(SPECIES.items()):
        axes.scatter(*X[y == label].T, color=colour, marker="o^s"[label], s=12, label=name)
        size = 4 * np.sqrt(model.variances_[label])
        axes.add_patch(Ellipse(model.means_[label], *size, color=colour, fill=False, linewidth=2))
        axes.contour(lengths, widths, theirs == label, [0.5], colors=BLACK, linewidths=0.5)
    axes.plot([], color=BLACK, linewidth=0.5, label="scikit-learn")
    axes.set(xlabel=f"{PART} length (cm)", ylabel=f"{PART} width (cm)")
    axes.set_title("Your regions, and two standard deviations")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=4, frameon=False)


def draw_novels(student, axes):
    (train, y_train), (test, y_test) = load_passages("train"), load_passages("test")
    vocabulary = vocabulary_of(train)
    X_train, X_test = (np.array(student.count_words(part, vocabulary)) for part in (train, test))

    def accuracy(model):
        model.fit(X_train, y_train)
        return np.mean(model.predict(X_test) == y_test)

    yours = [accuracy(student.MultinomialNB(alpha)) for alpha in ALPHAS]
    theirs = [accuracy(MultinomialNB(alpha=alpha)) for alpha in ALPHAS]
    axes.plot(ALPHAS, yours, color=GREEN, linewidth=4, label="yours")
    axes.plot(ALPHAS, theirs, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn")
    axes.axhline(1 / 3, color=GREY, linestyle=":", label="guessing")
    axes.set(xscale="log", xlabel="smoothing, alpha", ylabel="held-out accuracy", ylim=(0, 1))
    axes.set_title("Which novel is this paragraph from?")
    axes.legend(loc="lower left")
