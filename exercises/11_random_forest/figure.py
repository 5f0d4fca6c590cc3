"""One of your trees beside your forest, and the error as the forest grows: `grader show 11`."""

import numpy as np
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier

from exercises.shared.progress import spaced
from exercises.shared.trees import draw_regions, library_classifier, library_split, plane_around
from grader.course.figures import BLACK, GREEN, RED, setting

NEEDS = (
    "bootstrap", "feature_subset", "random_split", "grow_tree", "fit_forest", "tree_predictions",
    "average", "out_of_bag_predictions", "out_of_bag_score",
)  # fmt: skip
N_TREES = setting("n_trees", 40, (1, 200), "The trees in the forest")
DEPTH = setting("max_depth", 8, (1, 10), "The depth of each tree")
MAX_FEATURES = setting("max_features", 1, (1, 2), "The features that a split chooses from")

X, y = make_moons(120, noise=0.3, random_state=24)
X_new, y_new = make_moons(1000, noise=0.3, random_state=100)
rng = np.random.default_rng(0)
row_draws, feature_draws = rng.random((N_TREES, len(y))), rng.random((N_TREES, 2**DEPTH - 1, 2))
plane = plane_around(X, steps=70)
points = plane.reshape(-1, 2)


def percent_wrong(y, probabilities):
    return 100 * np.mean(np.greater(probabilities, 0.5) != y)


def forests(student):
    """Yours and scikit-learn's."""
    yours = student.fit_forest(X, y, row_draws, feature_draws, MAX_FEATURES, library_split)
    settings = {"max_depth": DEPTH, "max_features": MAX_FEATURES, "random_state": 0}
    return yours, RandomForestClassifier(N_TREES, **settings).fit(X, y)


def draw(student, figure):
    def predict(forest, rows):
        return student.average(np.array(student.tree_predictions(forest, rows)))

    tree = student.grow_tree(X, y, feature_draws[0], 2, library_split)
    forest, library = forests(student)

    left, middle, right = figure.subplots(1, 3)
    for axes, name, yours, theirs in [
        (left, "One tree", [tree], library_classifier(X, y, max_depth=DEPTH)),
        (middle, f"{N_TREES} trees", forest, library),
    ]:
        draw_regions(axes, plane, predict(yours, points), theirs.predict_proba(points)[:, 1], X, y)
        axes.set_title(f"{name}: {percent_wrong(y_new, predict(yours, X_new)):.1f}% wrong")
    figure.legend(*left.get_legend_handles_labels(), loc="outside lower left", ncols=5)
    draw_errors(student, right, forest, library)


def play(student, figure):
    newest, together, errors = figure.subplots(1, 3)
    newest.set_title("Your newest tree")
    together.set_title("The average of your trees")
    errors.set(xlabel="number of trees", ylabel="wrong (%)", title="Error on new points")
    errors.locator_params(axis="x", integer=True)
    forest, _ = forests(student)
    on_plane, on_new = (np.array(student.tree_predictions(forest, a)) for a in (points, X_new))
    sizes, wrong = spaced(N_TREES, most=16), []
    for size in sizes:
        draw_regions(newest, plane, on_plane[size - 1], None, X, y)
        draw_regions(together, plane, student.average(on_plane[:size]), None, X, y)
        wrong.append(percent_wrong(y_new, student.average(on_new[:size])))
        errors.plot(sizes[: len(wrong)], wrong, color=GREEN, marker="o", markersize=4)
        yield f"Tree {size}: the forest is wrong on {wrong[-1]:.1f}% of new points"
    errors.set_ylim(0)


def draw_errors(student, axes, forest, library):
    sizes = np.arange(1, N_TREES + 1)
    samples = np.array([student.bootstrap(draws) for draws in row_draws])
    seen, new = (np.array(student.tree_predictions(forest, rows)) for rows in (X, X_new))
    theirs = np.array([tree.predict_proba(X_new)[:, 1] for tree in library.estimators_])

    held_out = [percent_wrong(y_new, student.average(new[:size])) for size in sizes]
    bagged = [student.out_of_bag_score(y, seen[:k], samples[:k], percent_wrong) for k in sizes]
    library_errors = [percent_wrong(y_new, theirs[:size].mean(axis=0)) for size in sizes]
    axes.plot(sizes, held_out, color=GREEN, linewidth=2.5, label="yours, on new points")
    axes.plot(sizes, bagged, color=RED, linewidth=1, marker=".", label="yours, out of bag")
    axes.plot(
        sizes, library_errors, "--", color=BLACK, linewidth=1, label="scikit-learn, new points"
    )
    axes.set(xlabel="number of trees", ylabel="wrong (%)", title="Error by size", ylim=0)
    axes.legend(loc="lower right")
