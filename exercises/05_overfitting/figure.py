"""Too stiff, about right and too loose, and the curve that tells them apart: `grader show 05`."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from exercises.shared.validation import least_squares
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, RED, setting

NEEDS = (
    "train_test_split", "k_fold", "polynomial_features", "scale_by_train", "holdout_error",
    "cross_val_errors", "validation_curve", "choose_degree",
)  # fmt: skip
N = setting("rows", 40, (20, 2000), "The rows, before the test rows are set aside")
NOISE = setting("noise", 0.3, (0, 3), "The standard deviation of the noise")
DEGREES = list(range(1, setting("max_degree", 12, (8, 20), "The highest degree tried") + 1))


def truth(X):
    return np.sin(3.5 * X[:, 0])


rng = np.random.default_rng(10)
X = rng.uniform(-1, 1, (N, 1))
y = truth(X) + rng.normal(0, NOISE, N)
order = rng.permutation(N)


def draw(student, figure):
    figure.set_size_inches(10, 7)
    top, bottom = figure.subfigures(2, 1)
    parts = [np.array(part) for part in student.train_test_split(X, y, order)]
    X_train, _, y_train, _ = parts
    errors = np.array(student.validation_curve(least_squares, X_train, y_train, DEGREES))
    chosen = int(student.choose_degree(DEGREES, errors, one_se=True))

    last = "overfit" if errors[-1].mean() > errors.mean(axis=1).min() else "highest"
    fits = (("underfit", DEGREES[0]), ("your choice", chosen), (last, DEGREES[-1]))
    for axes, (name, degree) in zip(top.subplots(1, 3, sharey=True), fits, strict=True):
        draw_fit(student, axes, name, degree, *parts)
    top.legend(
        *axes.get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False
    )
    draw_curve(student, bottom.subplots(), errors, chosen, X_train, y_train)


def draw_fit(student, axes, name, degree, X_train, X_test, y_train, y_test):
    grid = np.linspace(-1, 1, 300)[:, None]
    train, test, line = (
        np.array(student.polynomial_features(rows, degree)) for rows in (X_train, X_test, grid)
    )
    Z_train, Z_line = student.scale_by_train(train, line)
    error = student.holdout_error(least_squares, train, test, y_train, y_test)

    axes.scatter(X_train, y_train, color=BLUE, s=16, label="training rows")
    axes.scatter(X_test, y_test, color=ORANGE, s=26, marker="^", label="test rows")
    axes.plot(grid, truth(grid), ":", color=GREY, label="the truth")
    axes.plot(grid, least_squares(Z_train, y_train, Z_line), color=GREEN, label="your model")
    axes.set(xlabel="x", ylabel="y", ylim=(-2, 2))
    axes.set_title(f"{name}: degree {degree}, test error {error:.2f}")
    axes.label_outer()


def draw_curve(student, axes, errors, chosen, X_train, y_train):
    tables = [np.array(student.polynomial_features(X_train, degree)) for degree in DEGREES]
    training = [student.holdout_error(least_squares, T, T, y_train, y_train) for T in tables]
    theirs = [library_error(X_train, y_train, degree) for degree in DEGREES]

    axes.plot(
        DEGREES, errors.mean(axis=1), "o-", color=GREEN, lw=4, ms=8, label="your validation error"
    )
    axes.plot(DEGREES, theirs, "--", color=BLACK, linewidth=1, label="scikit-learn's")
    axes.plot(DEGREES, training, "s-", color=BLUE, markersize=4, label="your training error")
    axes.axvline(chosen, color=RED, linestyle=":", label="your choice")
    axes.set(xlabel="degree", ylabel="mean squared error", yscale="log", xticks=DEGREES)
    axes.set_title("The validation curve, from five folds of the training rows")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def library_error(X, y, degree):
    features = PolynomialFeatures(degree, include_bias=False)
    model = make_pipeline(features, StandardScaler(), LinearRegression())
    return -cross_val_score(model, X, y, cv=5, scoring="neg_mean_squared_error").mean()
