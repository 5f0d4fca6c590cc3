"""Your model and what it still misses, round by round: `grader show 12`."""

import numpy as np

from exercises.shared.progress import (
    keep_in_view,
    loss_in_words,
    plottable,
    rounds_before_overflow,
    spaced,
)
from exercises.shared.regions import library_booster, stages_of, tree_learner
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, setting

NEEDS = ("leaf_values", "add_tree", "fit", "staged_predict", "best_n_rounds")
LEARNING_RATE = setting("learning_rate", 0.2, (0, 1e6), "The share of each tree that is added")
N_ROUNDS = setting("n_rounds", 150, (1, 2000), "The rounds of boosting")
TREES = {"max_depth": setting("max_depth", 2, (1, 10), "The depth of each tree")}
N_ROUNDS = rounds_before_overflow(N_ROUNDS, LEARNING_RATE)
DRAWN = [min(k, N_ROUNDS) for k in (1, 5, 20)]
NEW_ROWS = {"color": GREEN, "linewidth": 3, "label": "new rows"}
TRAINING_ROWS = {"color": BLUE, "linestyle": ":", "label": "training rows"}

random = np.random.RandomState(0)
x = random.uniform(0, 6, (380, 1))
wave = 2 + np.sin(x[:, 0]) + random.normal(0, 0.25, 380)
X, y, X_new, y_new = x[:80], wave[:80], x[80:], wave[80:]
GRID = np.linspace(0, 6, 300)[:, None]
library = library_booster(X, y, "squared", N_ROUNDS, LEARNING_RATE, **TREES)


def draw(student, figure):
    left, right = figure.subfigures(1, 2, width_ratios=[2, 1])
    model = fitted(student)
    on_old, on_new = stages(student, model, X), stages(student, model, X_new)
    draw_rounds(left, stages(student, model, GRID, max(DRAWN)), on_old)
    draw_errors(right.subplots(), on_old, on_new, student.best_n_rounds(on_new, y_new, "squared"))


def play(student, figure):
    panels = figure.subplot_mosaic("AC;BC", width_ratios=[3, 2], height_ratios=[3, 2])
    above, below, errors = panels["A"], panels["B"], panels["C"]
    above.scatter(X, y, color=GREY, s=8)
    above.set(ylabel="y", ylim=(0.2, 4.2), title="Your model, and what it still misses")
    below.set(xlabel="x", ylabel="residual", ylim=(-2, 2))
    errors.set(xlabel="rounds", ylabel="mean squared error", ylim=(0, 0.65), title="When to stop")
    errors.set_xscale("symlog", linthresh=1, linscale=0.3)
    errors.set_xlim(0, N_ROUNDS)
    yield
    model, theirs = fitted(student), stages_of(library, GRID)
    on_grid, on_old, on_new = (stages(student, model, rows) for rows in (GRID, X, X_new))
    old, new = errors_of(y, on_old), errors_of(y_new, on_new)
    keep_in_view(errors, [old, new], start=new[0])
    for k in spaced(N_ROUNDS, most=24):
        draw_round(above, below, on_grid[k], theirs[k - 1], y - on_old[k])
        errors.plot(new[: k + 1], **NEW_ROWS)
        errors.plot(old[: k + 1], **TRAINING_ROWS)
        for axes in (above, errors):
            axes.legend(loc="upper right")
        yield f"Round {k}: {loss_in_words(new[k])} on new rows"


def fitted(student):
    start, trees = student.fit(X, y, tree_learner(**TREES), "squared", N_ROUNDS, LEARNING_RATE)
    return start, [(np.array(regions), np.array(values)) for regions, values in trees]


def stages(student, model, rows, n_rounds=None):
    shorter = model[0], model[1][:n_rounds]
    return np.array(student.staged_predict(shorter, rows, "squared", LEARNING_RATE))


def errors_of(truth, stages):
    return plottable(((truth - stages) ** 2).mean(axis=1))


def draw_round(above, below, yours, theirs, misses):
    above.plot(GRID, yours, color=GREEN, linewidth=3, label="yours")
    above.plot(GRID, theirs, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn")
    below.vlines(X[:, 0], 0, misses, color=BLUE, linewidth=1)


def draw_rounds(figure, on_grid, on_old):
    panels = figure.subplots(2, len(DRAWN), sharex=True, sharey="row", height_ratios=[3, 2])
    theirs = stages_of(library, GRID)
    for k, (above, below) in zip(DRAWN, panels.T, strict=True):
        above.scatter(X, y, color=GREY, s=8)
        draw_round(above, below, on_grid[k], theirs[k - 1], y - on_old[k])
        above.set(title=f"After round {k}", xlabel="x", ylim=(0.2, 4.2))
        above.tick_params(labelbottom=True)
        below.set_xlabel("x")
    panels[0, 0].set_ylabel("y")
    panels[1, 0].set_ylabel("residual")
    panels[0, 0].legend(loc="upper right")


def draw_errors(axes, on_old, on_new, best):
    errors, theirs = errors_of(y_new, on_new), errors_of(y_new, stages_of(library, X_new))
    axes.plot(errors, **NEW_ROWS)
    axes.plot(errors_of(y, on_old), **TRAINING_ROWS)
    rounds = np.arange(1, N_ROUNDS + 1)
    axes.plot(
        rounds, theirs, color=BLACK, linewidth=1, linestyle="--", label="scikit-learn, new rows"
    )
    axes.plot(
        best, errors[int(best)], "v", color=ORANGE, markersize=9, label=f"best: {best} rounds"
    )
    axes.set(xlabel="rounds", ylabel="mean squared error", ylim=(0, 0.25), title="When to stop")
    keep_in_view(axes, [errors], start=errors[0])
    axes.legend(loc="upper right")
