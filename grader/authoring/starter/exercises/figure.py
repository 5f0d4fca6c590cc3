"""Two features of wine, rescaled by you and by scikit-learn: `grader show 00_starter`."""

import numpy as np
from sklearn.datasets import load_wine
from sklearn.preprocessing import minmax_scale

from grader.course.figures import BLACK, ORANGE

NEEDS = ("column_ranges", "rescale")


def draw(student, figure):
    X = load_wine().data[:, [0, 12]]
    before, after = figure.subplots(1, 2)
    before.scatter(*X.T, s=12)
    before.set(xlabel="alcohol", ylabel="proline", title="As measured")
    after.scatter(*np.transpose(student.rescale(X)), color=ORANGE, label="yours")
    after.scatter(*minmax_scale(X).T, color=BLACK, s=4, label="scikit-learn")
    after.set(xlabel="alcohol, rescaled", ylabel="proline, rescaled", title="From 0 to 1")
    after.legend(loc="upper left")
