"""Model-written, as a beginner might: loops and lists."""

import numpy as np


def column_ranges(X):
    return np.array([max(column) - min(column) for column in zip(*X)])


def rescale(X):
    lows = [min(column) for column in zip(*X)]
    ranges = column_ranges(X)
    return [
        [(x - low) / size if size else 0 for x, low, size in zip(row, lows, ranges)] for row in X
    ]
