import numpy as np
import pytest
from sklearn.datasets import load_diabetes

from tests.support.lessons import with_every_right_answer

S1, S2 = 4, 5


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


@with_every_right_answer("06_ridge")
def test_the_things_to_try(lesson, answer):
    tried = lesson("06_ridge", answer)
    free, penalised, _, _, few, more, many = tried.printed()
    assert [load_diabetes().feature_names[j] for j in (0, S1, S2)] == ["age", "s1", "s2"]
    assert (free / penalised)[1] > 10 * (free / penalised)[0]
    assert few > more > many == 0
    tried.answers_quote()
