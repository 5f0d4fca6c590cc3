"""The checks that you can run yourself: `pytest exercises/00_starter`."""

import numpy as np
import pytest

X = np.array([[1, 10], [3, 50], [2, 20]])


def test_column_ranges_of_a_small_table(student):
    student.column_ranges.given(X).returns([2, 40])


def test_column_ranges_agree_with_scikit_learn(student, rng):
    from sklearn.preprocessing import MinMaxScaler  # Here, so that the other checks start at once.

    X = rng.normal(size=(5, 3))
    student.column_ranges.given(X).returns(MinMaxScaler().fit(X).data_range_)


@pytest.mark.edge
def test_column_ranges_of_one_row(student):
    student.column_ranges.given(np.array([[4.0, -1.0]])).returns([0, 0])


def test_rescale_a_small_table(student):
    student.rescale.given(X).returns([[0, 0], [1, 1], [0.5, 0.25]])


@pytest.mark.edge
def test_rescale_with_a_constant_column(student):
    student.rescale.given(np.array([[7.0, 1.0], [7.0, 5.0]])).returns([[0, 0], [0, 1]])


def test_rescale_agrees_with_scikit_learn(student, rng):
    from sklearn.preprocessing import minmax_scale

    student.rescale.given(rng.normal(size=(5, 3))).agrees_with(minmax_scale)
