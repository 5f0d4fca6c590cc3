import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, minmax_scale


def test_column_ranges_agree_with_scikit_learn(student, rng):
    X = rng.normal(size=(9, 4))
    student.column_ranges.given(X).returns(MinMaxScaler().fit(X).data_range_)


@pytest.mark.edge
def test_column_ranges_of_one_row(student, rng):
    student.column_ranges.given(rng.normal(size=(1, 3))).matches_reference()


def test_rescale_agrees_with_scikit_learn(student, rng):
    student.rescale.given(rng.normal(size=(9, 4))).agrees_with(minmax_scale)


@pytest.mark.edge
def test_rescale_with_a_constant_column(student, rng):
    X = np.column_stack([rng.normal(size=6), np.full(6, rng.normal())])
    student.rescale.given(X).matches_reference()
