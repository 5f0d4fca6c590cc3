"""The checks that you can run yourself: `pytest exercises/00_starter`."""

import numpy as np

X = np.array([[1, 10], [3, 50], [2, 20]])


def test_column_ranges_of_a_small_table(student):
    student.column_ranges.given(X).returns([2, 40])


def test_rescale_a_small_table(student):
    student.rescale.given(X).returns([[0, 0], [1, 1], [0.5, 0.25]])


def test_rescale_a_constant_column(student):
    student.rescale.given(np.array([[7.0, 1.0], [7.0, 5.0]])).returns([[0, 0], [0, 1]])


def test_rescale_agrees_with_scikit_learn(student, rng):
    from sklearn.preprocessing import minmax_scale  # Here, so that the other checks start at once.

    student.rescale.given(rng.normal(size=(5, 3))).agrees_with(minmax_scale)
