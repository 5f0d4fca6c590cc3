"""Model-written: other corners of NumPy."""

import numpy as np


def column_ranges(X):
    return np.ptp(X, axis=0)


def rescale(X):
    columns = [np.interp(x, [x.min(), x.max()], [0, 1]) * (np.ptp(x) > 0) for x in X.T]
    return np.transpose(columns)
