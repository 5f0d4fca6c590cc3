"""Whom your model would call first, and its score beside the baselines: `grader show 26`."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from exercises.shared import bank
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, RED, setting

NEEDS = ("fill_missing", "one_hot", "prepare", "auc", "cross_validate", "predict")
N_FOLDS = setting("folds", 5, (2, 20), "The folds of the cross-validation")
STEPS = (bank.BEATS_A_CONSTANT, bank.BEATS_ONE_COLUMN, bank.NEAR_LINEAR)

train, y = bank.load_bank("train")
new, y_new = bank.before_the_call(*bank.load_bank("practice"), np.random.default_rng(0))
folds = np.arange(len(y)) % N_FOLDS
FAIR = [name for name in train if name != bank.LEAK]


def baselines(student):
    def model_of(estimator, names):
        def model(train, y, new):
            known = {name: train[name] for name in names}
            estimator.fit(student.prepare(known, known), y)
            return estimator.predict_proba(student.prepare(new, known))[:, 1]

        return model

    tree = DecisionTreeClassifier(max_depth=5, min_samples_leaf=20, random_state=0)
    return {
        "a constant": lambda train, y, new: np.zeros(len(new["age"])),
        "the month alone": model_of(LogisticRegression(), ["month"]),
        "a tree": model_of(tree, FAIR),
        "100 neighbours": model_of(KNeighborsClassifier(100), FAIR),
        "logistic": model_of(LogisticRegression(), FAIR),
        "logistic, with the leak": model_of(LogisticRegression(), list(train)),
    }


def draw(student, figure):
    models = baselines(student) | {"yours": student.predict}
    scores = {name: np.asarray(model(train, y, new)) for name, model in models.items()}
    left, right = figure.subplots(1, 2)
    draw_calls(left, scores)
    promised = [np.mean(student.cross_validate(each, train, y, folds)) for each in models.values()]
    kept = [student.auc(y_new, each) for each in scores.values()]
    draw_ladder(right, list(models), promised, kept)


def draw_calls(axes, scores):
    for name, style in {
        "yours": {"color": GREEN, "linewidth": 3},
        "logistic": {"color": BLACK, "linewidth": 1, "linestyle": "--"},
        "the month alone": {"color": ORANGE},
        "a constant": {"color": GREY},
    }.items():
        # Clients with equal scores are called as one group.
        _, group = np.unique(-1.0 * scores[name], return_inverse=True)
        called, found = (np.cumsum([0, *np.bincount(group, each)]) for each in (None, y_new))
        axes.plot(100 * called / called[-1], 100 * found / found[-1], label=name, **style)
    axes.set(xlabel="practice clients called (%)", ylabel="subscribers found (%)")
    axes.set_title("Calling the highest scores first")
    axes.legend(loc="lower right")


def draw_ladder(axes, names, promised, kept):
    for step in STEPS:
        axes.axvline(step, color=GREY, linewidth=0.8, linestyle=":")
    axes.hlines(names, promised, kept, color=GREY)
    axes.plot(promised, names, "o", color=BLUE, markerfacecolor="white", label="cross-validation")
    axes.plot(kept, names, "D", color=RED, markersize=4, label="practice clients")
    axes.set(xlabel="AUC (dotted: the steps of the marks)", title="Promised, and delivered")
    axes.legend(loc="lower right")
