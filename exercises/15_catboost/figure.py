"""How plain target statistics leak, and ordered ones do not: `grader show 15`."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from exercises.shared.boosting import LIBRARY_MARKS
from exercises.shared.progress import keep_in_view
from exercises.shared.trees import two_class_shades
from grader.course.figures import BLUE, GREEN, ORANGE, RED, setting

NEEDS = ("target_statistics", "ordered_statistics", "grow_tree", "predict", "fit")
PRIOR, N_TRAINING, ROUNDS = 0.5, 300, (1, 3, 6, 9, 12, 15)
SETTINGS = {  # A rate of 10 diverges, and far above that a right answer's math.exp overflows.
    "n_rounds": 15,
    "learning_rate": setting("learning_rate", 0.3, (0, 10), "The share of each tree that is added"),
    "depth": setting("depth", 2, (1, 6), "The depth of each tree"),
}
KINDS = (("plain", RED, "s"), ("ordered", GREEN, "o"))
# CatBoost cuts a statistic just below each fifteenth.
BORDERS = [np.arange(5) + 0.5, np.arange(1, 16) / 15 - 1e-7]

# The library's losses on the same new rows, so that you need not install it.
CATBOOST_SETTINGS = {"n_rounds": 15, "learning_rate": 0.3, "depth": 2}
CATBOOST_LOSSES = (0.6322, 0.5801, 0.5596, 0.558, 0.5608, 0.5655)

# Whether a parcel is returned depends on its price. The shop has nothing to do with it.
random = np.random.RandomState(0)
prices, shops = random.randint(6, size=1300), random.randint(150, size=1300)
returned = (random.logistic(size=1300) < 0.8 * (prices - 2.5)).astype(int)
old, new = slice(N_TRAINING), slice(N_TRAINING, None)


def draw(student, figure):
    left, middle, right = figure.subplots(1, 3, width_ratios=[2, 2, 3])
    plain, ordered = both_statistics(student)
    draw_statistics(left, plain, "Plain: the label shows through")
    draw_statistics(middle, ordered, "Ordered: it does not")
    middle.sharey(left)

    for kind, statistics in zip(KINDS, (plain, ordered), strict=True):
        on_old, on_new = losses(student, statistics)
        draw_losses(right, kind, ROUNDS, on_old, on_new)
    if SETTINGS == CATBOOST_SETTINGS:
        right.plot(ROUNDS, CATBOOST_LOSSES, **LIBRARY_MARKS, label="CatBoost: new rows")
    right.set(xlabel="rounds", ylabel="log loss", title="Your two models", xticks=ROUNDS, ylim=0.1)
    keep_in_view(right, [on_old], start=np.log(2))
    right.legend(loc="lower left")


def play(student, figure):
    """A model that has learnt nothing false changes with the price alone."""
    *maps, right = figure.subplots(1, 3, width_ratios=[2, 2, 3])
    right.set(xlabel="rounds", ylabel="log loss", title="Your two models", xticks=ROUNDS)
    rounds = range(1, SETTINGS["n_rounds"] + 1)
    cells = np.stack(np.meshgrid(range(6), (np.arange(15) + 0.5) / 15), axis=-1).reshape(-1, 2)
    models = []
    for axes, (name, *_), statistics in zip(maps, KINDS, both_statistics(student), strict=True):
        axes.set(xlabel="price", ylabel="statistic of a useless category", xticks=range(6))
        axes.set_title(f"{name.title()}: orange is returned")
        trees, parts = fitted(student, statistics)
        curves = [losses_by_round(student, trees, *part) for part in parts]
        models.append((chances_by_round(student, trees, cells), curves))
    shading = {"extent": (-0.5, 5.5, 0, 1), "origin": "lower", "aspect": "auto"}
    for k in rounds:
        for axes, kind, (chances, curves) in zip(maps, KINDS, models, strict=True):
            axes.imshow(
                chances[k - 1].reshape(15, 6), two_class_shades(), vmin=0, vmax=1, **shading
            )
            draw_losses(right, kind, rounds[:k], *(curve[:k] for curve in curves))
        right.legend(loc="lower left")
        plain, ordered = (curves[1][k - 1] for _, curves in models)
        yield f"Round {k}: on new rows, plain loses {plain:.3f} and ordered {ordered:.3f}"
    right.set_ylim(0.1)
    keep_in_view(right, [on_old for _, (on_old, _) in models], start=np.log(2))


def both_statistics(student):
    history = shops[old], returned[old]
    plain = student.target_statistics(*history, shops[old], PRIOR)
    return plain, student.ordered_statistics(*history, np.arange(N_TRAINING), PRIOR)


def draw_losses(axes, kind, rounds, on_old, on_new):
    name, colour, marker = kind
    style = {"color": colour, "marker": marker}
    axes.plot(rounds, on_new, **style, markersize=8, label=f"{name}: new rows")
    axes.plot(rounds, on_old, **style, markersize=3, linestyle=":", label=f"{name}: training rows")


def draw_statistics(axes, statistics, title):
    groups = [np.array(statistics)[returned[old] == label] for label in (0, 1)]
    edges = np.linspace(0, 1, 8)
    _, _, bars = axes.hist(groups, edges, color=[BLUE, ORANGE], label=["kept", "returned"])
    for bar in bars[1]:
        bar.set_hatch("///")
    axes.set(
        xlabel="statistic of a useless category", ylabel="training rows", title=title, ylim=(0, 110)
    )
    axes.legend(loc="upper left")


def fitted(student, statistics):
    """Train on these statistics. Returns the trees, and (rows, labels) both old and new."""
    X = np.column_stack([prices[old], statistics])
    X_new = np.column_stack(
        [prices[new], student.target_statistics(shops[old], returned[old], shops[new], PRIOR)]
    )
    trees, _ = student.fit(X, returned[old], BORDERS, "logistic", **SETTINGS)
    return trees, [(X, returned[old]), (X_new, returned[new])]


def chances_by_round(student, trees, rows):
    added = [student.predict([tree], rows, SETTINGS["learning_rate"]) for tree in trees]
    return expit(np.cumsum(added, axis=0))


def losses_by_round(student, trees, rows, labels):
    return np.array([log_loss(labels, each) for each in chances_by_round(student, trees, rows)])


def losses(student, statistics):
    """Train on these statistics. Returns the losses at ROUNDS on the old rows and on the new."""
    trees, parts = fitted(student, statistics)
    return [losses_by_round(student, trees, *part)[np.array(ROUNDS) - 1] for part in parts]
