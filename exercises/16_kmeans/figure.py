"""Your centroids on the move, and a photo in eight colours of your choosing: `grader show 16`."""

import numpy as np
from sklearn.datasets import load_sample_image, make_blobs
from sklearn.metrics import pairwise_distances_argmin

from exercises.shared.clusters import library_kmeans
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY, setting

NEEDS = ("squared_distances", "assign_clusters", "update_centroids", "inertia", "fit")
K = setting("k", 3, (1, 7), "The centroids among the three clouds")
UPDATES = setting("updates", 8, (1, 30), "The most updates that they make")
COLOURS = setting("colours", 8, (1, 64), "The colours of the photo, in the still figure")
LOOKS = list(zip((BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY), "o^sDvP<", strict=True))
BELOW = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.16), "ncols": 3, "frameon": False}

X, _ = make_blobs(150, centers=[(0, 0), (6, 1), (3, 6)], cluster_std=1.1, random_state=0)
# No cluster goes empty from here, which scikit-learn would handle in another way.
start = np.array([[-3, 1], [-1.5, -2.5], [-2, 4], [1, -1], [8, -1], [8, 3], [6, 8]])[:K]
library_ends = library_kmeans(X, start, UPDATES)[0]

photo = load_sample_image("china.jpg")[::3, ::3] / 255
pixels = photo.reshape(-1, 3)
sample = pixels[::29]  # About a thousand pixels are enough to choose the colours from.
first_colours = sample[np.linspace(0, len(sample) - 1, COLOURS).astype(int)]


def draw(student, figure):
    panels = figure.subplot_mosaic(
        [["paths", "photo", "yours"], ["paths", "palette", "theirs"]], width_ratios=[1.8, 1, 1]
    )
    draw_paths(student, panels["paths"])

    palette = np.array(student.fit(sample, first_colours)[0])
    labels = np.array(student.assign_clusters(pixels, palette), dtype=int)
    theirs = library_kmeans(sample, first_colours)[0]
    pictures = {
        "photo": (pixels, f"The photo: {len(np.unique(pixels, axis=0)):,} colours"),
        "yours": (palette[labels], f"Yours: {COLOURS} colours"),
        "theirs": (theirs[pairwise_distances_argmin(pixels, theirs)], "scikit-learn's"),
    }
    for name, (colours, title) in pictures.items():
        panels[name].imshow(colours.reshape(photo.shape))
        panels[name].set_title(title)
        panels[name].set_axis_off()
    draw_palette(palette, labels, panels["palette"])


def play(student, figure):
    """Each update in its two halves: the centroids move, and then the rows change sides."""
    left, right = figure.subplots(1, 2)
    right.set(xlabel="updates", ylabel="inertia", title="Each half of an update lowers it")
    right.locator_params(axis="x", integer=True)
    paths, inertias = [start], []

    def draw_state(labels):
        inertias.append(student.inertia(X, labels, paths[-1]))
        draw_clusters(left, np.array(paths), labels)
        for centroid, (colour, _) in zip(paths[-1], LOOKS, strict=False):
            left.plot(*centroid, "*", color=colour, markersize=15, markeredgecolor=BLACK)
        right.plot(np.arange(len(inertias)) / 2, inertias, "o-", color=GREEN, markersize=4)
        return f"inertia {inertias[-1]:.1f}"

    labels = np.array(student.assign_clusters(X, start), dtype=int)
    yield f"The start: {draw_state(labels)}"
    for update in range(1, UPDATES + 1):
        centroids, new_labels = map(np.array, student.fit(X, paths[-1], 1))
        if np.allclose(centroids, paths[-1]):
            break
        paths.append(centroids)
        yield f"Update {update}, the centroids move: {draw_state(labels)}"
        labels = new_labels.astype(int)
        yield f"Update {update}, each row takes the nearest: {draw_state(labels)}"
    right.set_ylim(0)


def draw_paths(student, axes):
    runs = [student.fit(X, start, max_iter) for max_iter in range(1, UPDATES + 1)]
    paths = np.array([start, *(centroids for centroids, _ in runs)])
    labels = np.array(runs[-1][1], dtype=int)
    draw_clusters(axes, paths, labels)
    inertia = student.inertia(X, labels, paths[-1])
    axes.set_title(f"Your centroids, down to an inertia of {inertia:.1f}")


def draw_clusters(axes, paths, labels):
    for j, (colour, marker) in enumerate(LOOKS[:K]):
        axes.scatter(*X[labels == j].T, color=colour, marker=marker, s=14, alpha=0.6, linewidths=0)
        path = axes.plot(*paths[:, j].T, color=BLACK, linewidth=1, marker=".")
    starts = axes.scatter(*start.T, color=BLACK, marker="x")
    theirs = axes.scatter(*library_ends.T, s=200, facecolors="none", edgecolors=BLACK)
    axes.set(xlabel="feature 0", ylabel="feature 1")
    axes.legend(
        [starts, *path, theirs], ["start", "your updates", "scikit-learn's result"], **BELOW
    )


def draw_palette(palette, labels, axes):
    shares = 100 * np.bincount(labels, minlength=COLOURS) / len(labels)
    order = np.argsort(palette.sum(axis=1))
    axes.bar(range(COLOURS), shares[order], color=palette[order], edgecolor=BLACK, linewidth=0.5)
    axes.set(xticks=[], xlabel="dark to light", ylabel="% of pixels", title="Your centroids")
