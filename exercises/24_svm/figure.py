"""Your straight and curved boundaries among wines, and your closing gap: `grader show 24`."""

import numpy as np
from sklearn.datasets import load_wine
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED

NEEDS = (
    "hinge_loss",
    "rbf_kernel",
    "coordinate_step",
    "fit",
    "duality_gap",
    "support_vectors",
    "decision_function",
)
C, GAMMA, SWEEPS = 1.0, 0.5, (1, 3, 10, 20, 40, 100)

wines, grape = load_wine(return_X_y=True)
measured, y = wines[:, [0, 6]], np.where(grape == 1, 1, -1)
scaler = StandardScaler().fit(measured)
X = scaler.transform(measured)
straight = LinearSVC(loss="hinge", C=C, tol=1e-8, max_iter=100_000, random_state=0).fit(X, y)
curved = SVC(C=C, gamma=GAMMA).fit(X, y)


def draw(student, figure):
    def linear(A, B):
        return np.inner(A, B) + 1

    def rbf(A, B):
        return np.array(student.rbf_kernel(A, B, GAMMA)) + 1

    *maps, gaps = figure.subplots(1, 3, width_ratios=(4, 4, 3))
    models = [("Linear", linear, straight, RED, "o"), ("RBF", rbf, curved, PURPLE, "s")]
    for axes, (name, kernel, library, colour, marker) in zip(maps, models, strict=True):
        K = kernel(X, X)
        alphas = [np.array(student.fit(K, y, C, n_sweeps)) for n_sweeps in SWEEPS]
        vectors, coefficients = map(np.array, student.support_vectors(X, y, alphas[-1]))
        draw_wines(axes, vectors)
        draw_boundary(student, axes, (vectors, coefficients, kernel), library)
        axes.set_title(f"{name}: {len(vectors)} support vectors")
        left = [max(student.duality_gap(K, y, alpha, C), 1e-15) for alpha in alphas]
        gaps.loglog(SWEEPS, left, color=colour, marker=marker, markersize=4, label=name)

    gaps.set(
        xlabel="sweeps", ylabel="duality gap", ylim=(1e-4, 1e3), title="How much is left to gain"
    )
    gaps.legend()
    maps[0].set_ylabel("flavanoids")
    legend = maps[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=6, frameon=False)


def draw_wines(axes, vectors):
    axes.scatter(*measured[y == 1].T, color=ORANGE, s=14, marker="^", label="second grape (1)")
    axes.scatter(*measured[y == -1].T, color=BLUE, s=10, label="the other two (−1)")
    rings = scaler.inverse_transform(vectors)
    axes.scatter(*rings.T, s=55, facecolors="none", edgecolors=GREY, label="support vector")
    axes.set_xlabel("alcohol (%)")


def draw_boundary(student, axes, model, library):
    mesh = np.meshgrid(np.linspace(10.8, 15, 50), np.linspace(0, 5.3, 50))
    grid = scaler.transform(np.column_stack([each.ravel() for each in mesh]))
    yours = np.reshape(student.decision_function(grid, *model), (50, 50))
    theirs = library.decision_function(grid).reshape(50, 50)

    styles = [
        (yours, [0], GREEN, 3.5, "-", "your boundary"),
        (yours, [-1, 1], GREEN, 0.8, "-", "scores of ±1"),
        (theirs, [0], BLACK, 1, "--", "scikit-learn"),
    ]
    for scores, levels, colour, width, dashes, label in styles:
        axes.contour(*mesh, scores, levels, colors=colour, linewidths=width, linestyles=dashes)
        axes.plot([], color=colour, linewidth=width, linestyle=dashes, label=label)
