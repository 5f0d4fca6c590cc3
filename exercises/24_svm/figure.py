"""Your straight and curved boundaries among wines, and your closing gap: `grader show 24`."""

import numpy as np
from sklearn.datasets import load_wine
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from exercises.shared.progress import spaced
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED, setting

NEEDS = (
    "hinge_loss",
    "rbf_kernel",
    "coordinate_step",
    "fit",
    "duality_gap",
    "support_vectors",
    "decision_function",
)
C = setting("C", 1.0, (0.001, 1000), "What a wine inside the margin costs")
GAMMA = setting("gamma", 0.5, (0.001, 1000), "How fast the RBF kernel falls with distance")
N_SWEEPS = setting("sweeps", 100, (1, 5000), "The sweeps of coordinate steps")
SWEEPS = (*(n for n in (1, 3, 10, 20, 40, 100, 1000) if n < N_SWEEPS), N_SWEEPS)

wines, grape = load_wine(return_X_y=True)
measured, y = wines[:, [0, 6]], np.where(grape == 1, 1, -1)
scaler = StandardScaler().fit(measured)
X = scaler.transform(measured)
straight = LinearSVC(loss="hinge", C=C, tol=1e-8, max_iter=100_000, random_state=0).fit(X, y)
curved = SVC(C=C, gamma=GAMMA).fit(X, y)


def draw(student, figure):
    *maps, gaps = figure.subplots(1, 3, width_ratios=(4, 4, 3))
    for axes, (name, kernel, library, style) in zip(maps, models(student), strict=True):
        K = kernel(X, X)
        alphas = [np.array(student.fit(K, y, C, n_sweeps)) for n_sweeps in SWEEPS]
        n_vectors = draw_model(student, axes, alphas[-1], kernel, library)
        axes.set_title(f"{name}: {n_vectors} support vectors")
        gaps.loglog(SWEEPS, [gap(student, K, alpha) for alpha in alphas], **style, label=name)
    label_panels(maps, gaps)
    gaps.legend()
    legend = maps[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=6, frameon=False)


def play(student, figure):
    *maps, gaps = figure.subplots(1, 3, width_ratios=(4, 4, 3))
    sweeps = spaced(N_SWEEPS, most=8)
    both = [(*model, model[1](X, X), []) for model in models(student)]
    for n_sweeps in sweeps:
        counts = []
        for axes, (name, kernel, library, style, K, left) in zip(maps, both, strict=True):
            alpha = np.array(student.fit(K, y, C, n_sweeps))
            counts.append(draw_model(student, axes, alpha, kernel, library, fineness=24))
            axes.set_title(name)
            left.append(gap(student, K, alpha))
            gaps.loglog(sweeps[: len(left)], left, **style, label=name)
        if n_sweeps == 1:
            label_panels(maps, gaps)
            gaps.legend(loc="upper right")
            legend = maps[0].get_legend_handles_labels()
            figure.legend(*legend, loc="outside lower center", ncols=6, frameon=False)
        yield "Sweep {}: {} and {} support vectors".format(n_sweeps, *counts)


def models(student):
    def linear(A, B):
        return np.inner(A, B) + 1

    def rbf(A, B):
        return np.array(student.rbf_kernel(A, B, GAMMA)) + 1

    return [
        ("Linear", linear, straight, {"color": RED, "marker": "o", "markersize": 4}),
        ("RBF", rbf, curved, {"color": PURPLE, "marker": "s", "markersize": 4}),
    ]


def gap(student, K, alpha):
    return max(student.duality_gap(K, y, alpha, C), 1e-15)


def label_panels(maps, gaps):
    maps[0].set_ylabel("flavanoids")
    gaps.set(xlabel="sweeps", ylabel="duality gap", title="How much is left to gain")
    gaps.set_ylim(1e-4 * C, 1e3 * C)


def draw_model(student, axes, alpha, kernel, library, fineness=50):
    """Returns the number of support vectors."""
    vectors, coefficients = map(np.array, student.support_vectors(X, y, alpha))
    draw_wines(axes, vectors)
    draw_boundary(student, axes, (vectors, coefficients, kernel), library, fineness)
    return len(vectors)


def draw_wines(axes, vectors):
    axes.scatter(*measured[y == 1].T, color=ORANGE, s=14, marker="^", label="second grape (1)")
    axes.scatter(*measured[y == -1].T, color=BLUE, s=10, label="the other two (−1)")
    rings = scaler.inverse_transform(vectors)
    axes.scatter(*rings.T, s=55, facecolors="none", edgecolors=GREY, label="support vector")
    axes.set_xlabel("alcohol (%)")


def draw_boundary(student, axes, model, library, fineness):
    mesh = np.meshgrid(np.linspace(10.8, 15, fineness), np.linspace(0, 5.3, fineness))
    grid = scaler.transform(np.column_stack([each.ravel() for each in mesh]))
    yours = np.reshape(student.decision_function(grid, *model), mesh[0].shape)
    theirs = library.decision_function(grid).reshape(mesh[0].shape)

    styles = [
        (yours, [0], GREEN, 3.5, "-", "your boundary"),
        (yours, [-1, 1], GREEN, 0.8, "-", "scores of ±1"),
        (theirs, [0], BLACK, 1, "--", "scikit-learn"),
    ]
    for scores, levels, colour, width, dashes, label in styles:
        axes.contour(*mesh, scores, levels, colors=colour, linewidths=width, linestyles=dashes)
        axes.plot([], color=colour, linewidth=width, linestyle=dashes, label=label)
