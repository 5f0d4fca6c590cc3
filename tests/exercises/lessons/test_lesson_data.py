import numpy as np
import pytest

from exercises.shared.housing import load_housing
from exercises.shared.tables import load_table


def test_the_tables_are_as_their_readme_says():
    assert load_table("plants")[0].shape == (7, 1)
    X, y = load_table("health")
    assert X.shape == (8, 8)
    assert np.linalg.matrix_rank(X) == 8
    assert (y == X @ [1, 5, 15, 3, 8, 4, 17, 12]).all()


def test_housing_that_cannot_be_had_names_the_cause_and_a_way_out(tmp_path, monkeypatch):
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
    with pytest.raises(OSError, match=r"not on this computer.*internet once.*load_diabetes"):
        load_housing(download_if_missing=False)
    assert list(tmp_path.iterdir()) == []
