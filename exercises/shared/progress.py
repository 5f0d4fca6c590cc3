"""For figures of something that learns: which steps to show, and what to do when it diverges."""

import numpy as np

LARGEST = 1e30  # Axes cannot be drawn around numbers near the end of a float's range.


def spaced(last, most=20, first=1):
    """Every step up to the last, or about `most` of them, further apart as less changes.

    The gaps grow by a constant factor, so fitting afresh for each costs a few whole fits.
    """
    later = np.arange(1, last + 1) if last <= most else np.geomspace(1, last, most).round()
    return sorted({first, *map(int, later)})


def plottable(values):
    """The values, with a gap for each that has overflowed or is about to."""
    values = np.asarray(values, dtype=float)
    return np.where(np.abs(values) < LARGEST, values, np.nan)


def loss_in_words(loss):
    return (
        "the loss has overflowed"
        if np.isnan(loss)
        else f"a loss of {loss:.{5 if loss > 10 else 3}g}"
    )


def rounds_before_overflow(n_rounds, learning_rate):
    """Above a rate of 2, each round of boosting multiplies the residuals by up to rate - 1."""
    if learning_rate <= 2:
        return n_rounds
    return min(n_rounds, int(np.log(LARGEST) / 2 / np.log(learning_rate - 1)))


def keep_in_view(axes, curves, start):
    """Widen the axes if a curve of losses ends above them. Say so if one ends above `start`."""
    curves = [plottable(curve) for curve in curves]
    end = np.max([curve[-1] for curve in curves])
    if not end <= 1.001 * start:
        axes.set_title("The loss diverges" + ", and overflows" * bool(np.isnan(end)))
    if not end <= axes.get_ylim()[1]:
        values = np.concatenate(
            [[start], *curves, *(plottable(line.get_ydata()) for line in axes.lines)]
        )
        values = values[values > 0]
        axes.set(ylim=(values.min() / 2, values.max() * 2), yscale="log")
