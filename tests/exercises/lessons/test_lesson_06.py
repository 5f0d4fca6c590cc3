import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.preprocessing import scale

AGE, S1, S2 = 0, 4, 5


@pytest.fixture
def ridge(lesson):
    return lesson("06_ridge")


def test_the_numbers_in_the_lesson(ridge):
    ours, figure = ridge.reference, ridge.figure
    feet = np.array([[23, 23], [25, 24.9], [25, 25.1], [27, 27]])
    heights, centred = np.array([160, 171, 169, 180]), feet - feet.mean(axis=0)
    X, y, X_val, y_val, alphas = (figure[name] for name in ("X", "y", "X_val", "y_val", "ALPHAS"))
    best, errors = ours.choose_alpha(X, y, X_val, y_val, alphas)

    assert ours.ridge_loss(feet, heights, *ours.fit(feet, heights, 0), 0) == pytest.approx(0)
    ridge.quotes(
        *ours.ridge_path(feet, heights, [0, 1])[0].ravel(),
        *ours.ridge_path(feet, heights[[0, 2, 1, 3]], [0, 1])[0].ravel(),
        *feet.mean(axis=0),
        heights.mean(),
        *(centred.T @ centred).ravel(),
        *centred.T @ heights,
        *ours.vif(feet),
        *1 - 1 / ours.vif(feet),
        len(y),
        len(y_val),
        *ours.vif(X)[[S1, S2]],
        *ours.fit(X, y, alphas[0])[0][[S1, S2]],
        best,
        100 * (1 - errors.min() / errors[0]),
    )


def test_the_penalty_steadies_the_collinear_weight_most(ridge):
    patients, y = load_diabetes(return_X_y=True)
    X, rng = scale(patients), np.random.default_rng(0)
    samples = [rng.permutation(len(y))[:40] for _ in range(100)]
    paths = [ridge.reference.ridge_path(X[rows], y[rows], [0, 10])[0] for rows in samples]
    free, penalised = np.std(paths, axis=0)
    assert free[S1] / penalised[S1] > 10 > 2 > free[AGE] / penalised[AGE]


def test_without_s1_the_vif_of_s2_is_harmless(ridge):
    without_s1 = np.delete(ridge.figure["X"], S1, axis=1)
    assert ridge.reference.vif(without_s1)[S2 - 1] < 10


def test_the_snippet_loads_standardised_columns_in_the_order_that_it_says(ridge):
    names = ridge.figure["names"]
    assert [names[j] for j in (0, 4, 5)] == ["age", "s1", "s2"]
    assert np.allclose(ridge.snippet["X"].std(axis=0), 1)
