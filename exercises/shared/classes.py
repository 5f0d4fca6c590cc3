"""Three classes on a plane, shaded by a model's probabilities."""

import numpy as np
from matplotlib.colors import to_rgb

from grader.course.figures import BLACK, BLUE, GREEN, ORANGE

SHADES = (BLUE, ORANGE, GREEN)


def draw_rows(axes, X, y):
    for label, (colour, marker) in enumerate(zip(SHADES, "o^s", strict=True)):
        axes.scatter(*X[y == label].T, color=colour, marker=marker, s=22, edgecolor=BLACK, lw=0.3)


def shade(axes, plane, probabilities):
    """Each point takes the colour of its likeliest class, and is paler where that is less sure."""
    P = np.nan_to_num(np.reshape(probabilities, (*plane.shape[:2], 3)), nan=1 / 3)
    colours = np.array([to_rgb(each) for each in SHADES])[P.argmax(axis=2)]
    strength = np.clip(0.75 * (P.max(axis=2) - 1 / 3), 0, 1)
    (left, bottom), (right, top) = plane[0, 0], plane[-1, -1]
    axes.imshow(
        np.dstack([colours, strength]),
        extent=(left, right, bottom, top),
        origin="lower",
        aspect="auto",
        interpolation="bilinear",
    )
