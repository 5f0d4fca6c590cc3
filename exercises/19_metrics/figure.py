"""Your ROC curves for breast tumours, and your cheapest thresholds: `grader show 19`."""

import numpy as np
from sklearn import metrics
from sklearn.datasets import load_breast_cancer

from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED, setting

NEEDS = ("roc_curve", "roc_auc", "cheapest_threshold")
COSTS_OF_A_MISS = (1, setting("miss", 10.0, (0.01, 1000), "What a miss costs, in false alarms"))

tumours, is_benign = load_breast_cancer(return_X_y=True)
y, radius = 1 - is_benign, tumours[:, 0]
SCORES = {
    "radius": radius,
    "radius, to the nearest 5": 5 * np.round(radius / 5),
    "texture": tumours[:, 1],
}


def draw(student, figure):
    left, right = figure.subplots(1, 2)
    draw_curves(student, left)
    draw_costs(student, right)


def draw_curves(student, axes):
    for (name, scores), colour in zip(SCORES.items(), (GREEN, ORANGE, PURPLE), strict=True):
        fpr, tpr, _ = student.roc_curve(y, scores)
        label = f"{name}: area {student.roc_auc(y, scores):.3f}"
        axes.plot(fpr, tpr, color=colour, linewidth=3.5, label=label)
        axes.plot(*metrics.roc_curve(y, scores)[:2], color=BLACK, linewidth=0.8, linestyle="--")
    axes.plot([], color=BLACK, linewidth=0.8, linestyle="--", label="scikit-learn")
    axes.plot([0, 1], [0, 1], color=GREY, linestyle=":", label="guessing")
    axes.set(xlabel="false positive rate", ylabel="true positive rate")
    axes.set_title("Which measurement finds malignant tumours?")
    axes.legend(loc="lower right")


def draw_costs(student, axes):
    fpr, tpr, thresholds = map(np.asarray, student.roc_curve(y, radius))
    alarms, misses = fpr * np.sum(y == 0), (1 - tpr) * np.sum(y == 1)
    for cost_fn, colour, style in zip(COSTS_OF_A_MISS, (BLUE, RED), ("-", "-."), strict=True):
        costs = alarms + cost_fn * misses
        best = student.cheapest_threshold(y, radius, 1, cost_fn)
        label = f"a miss costs {cost_fn:g}: cheapest at {best:.2f}"
        axes.plot(thresholds[1:], costs[1:], color=colour, linestyle=style, label=label)
        axes.plot(best, costs[thresholds >= best][-1], "o", color=colour, markeredgecolor=BLACK)
    axes.set(xlim=(8, 26), ylim=(0, 700), xlabel="threshold on the radius", ylabel="total cost")
    axes.set_title("Where to draw the line, if a false alarm costs 1")
    axes.legend(loc="center right")
