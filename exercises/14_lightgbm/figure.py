"""Your leaf-wise tree beside a level-wise one with as many leaves: `grader show 14`."""

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from exercises.shared.boosting import LIBRARY_MARKS
from grader.course.figures import GREEN, ORANGE, setting

NEEDS = ("to_bins", "bin_edges", "histogram", "best_split", "grow_tree", "predict")
N_BINS = setting("n_bins", 16, (2, 255), "The bins of each feature")
DRAWN_DEPTH = setting("depth", 4, (1, 5), "The trees that are drawn have 2 ** depth leaves")
MIN_ROWS, DEPTHS = 3, (1, 2, 3, 4, 5)

# The library's results on the same bins, by their number, so that you need not install it.
LIGHTGBM_ERRORS = {16: (0.8952, 0.18246, 0.07264, 0.03073, 0.01549)}

random = np.random.RandomState(0)
X = random.uniform(0, 1, (800, 2))
y = 4 * np.exp(-((X - 0.85) ** 2).sum(axis=1) / 0.09) + 0.5 * X[:, 0] + random.normal(0, 0.05, 800)
GRID = np.stack(np.meshgrid(*[np.linspace(0, 1, 100)] * 2), axis=-1).reshape(-1, 2)


def draw(student, figure):
    leaf_wise, level_wise, errors = figure.subplots(1, 3)
    bins, grid = binned(student)
    yours = {depth: grown(student, bins, 2**depth) for depth in DEPTHS}
    theirs = {depth: level_wise_tree(bins, depth) for depth in DEPTHS}

    leaves = f"{2**DRAWN_DEPTH} leaves"
    surface = student.predict([yours[DRAWN_DEPTH]], grid, 1.0)
    draw_leaves(leaf_wise, surface, f"Leaf-wise, {leaves}: yours")
    surface = theirs[DRAWN_DEPTH].predict(grid)
    image = draw_leaves(level_wise, surface, f"Level-wise, {leaves}: scikit-learn")
    figure.colorbar(
        image, ax=[leaf_wise, level_wise], location="bottom", aspect=50, label="prediction"
    )

    sizes = [str(2**depth) for depth in DEPTHS]
    level = [error(tree.predict(bins)) for tree in theirs.values()]
    errors.plot(sizes, level, color=ORANGE, marker="s", linestyle="--", label="level-wise")
    leaf = [error(student.predict([tree], bins, 1.0)) for tree in yours.values()]
    errors.plot(sizes, leaf, color=GREEN, marker="o", markersize=9, label="leaf-wise: yours")
    if N_BINS in LIGHTGBM_ERRORS:
        errors.plot(sizes, LIGHTGBM_ERRORS[N_BINS], **LIBRARY_MARKS, label="LightGBM")
    errors.set(xlabel="most leaves allowed", ylabel="mean squared training error", yscale="log")
    errors.set_title("The error of one tree")
    errors.legend()


def play(student, figure):
    """One leaf at a time, always where it gains most."""
    surface, errors = figure.subplots(1, 2)
    bins, grid = binned(student)
    depths = range(1, DRAWN_DEPTH + 1)
    level = [error(level_wise_tree(bins, depth).predict(bins)) for depth in depths]
    errors.plot([2**depth for depth in depths], level, "s--", color=ORANGE, label="level-wise")
    errors.set(xlabel="most leaves allowed", ylabel="mean squared training error", yscale="log")
    errors.set_title("The error of one tree")
    errors.locator_params(axis="x", integer=True)
    yield
    yours = []
    for leaves in range(1, 2**DRAWN_DEPTH + 1):
        tree = grown(student, bins, leaves)
        draw_leaves(
            surface, student.predict([tree], grid, 1.0), "Your prediction: lighter is higher"
        )
        yours.append(error(student.predict([tree], bins, 1.0)))
        errors.plot(range(1, leaves + 1), yours, "o-", color=GREEN, label="leaf-wise: yours")
        errors.legend(loc="upper right")
        yield f"Leaf {leaves}: an error of {yours[-1]:.3f}"


def binned(student):
    """The training rows and the grid."""
    edges = [np.array(student.bin_edges(column, N_BINS)) for column in X.T]
    return [np.array(student.to_bins(rows, edges), dtype=int) for rows in (X, GRID)]


def grown(student, bins, max_leaves):
    # At a score of 0 with the squared loss, g is -y and h is 1.
    return student.grow_tree(bins, -y, np.ones(len(y)), N_BINS, max_leaves, 0.0, MIN_ROWS)


def level_wise_tree(bins, depth):
    tree = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=MIN_ROWS, random_state=0)
    return tree.fit(bins, y)


def error(predictions):
    return np.mean((y - predictions) ** 2)


def draw_leaves(axes, predictions, title):
    surface = np.reshape(predictions, (100, 100))
    image = axes.imshow(
        surface, origin="lower", extent=(0, 1, 0, 1), vmin=0, vmax=4.5, aspect="auto"
    )
    up, across = np.argwhere(np.diff(surface, axis=1)).T / 100
    axes.vlines(across + 0.01, up, up + 0.01, color="white", linewidth=1)
    up, across = np.argwhere(np.diff(surface, axis=0)).T / 100
    axes.hlines(up + 0.01, across, across + 0.01, color="white", linewidth=1)
    axes.set(xlabel="feature 0", ylabel="feature 1", title=title)
    return image
