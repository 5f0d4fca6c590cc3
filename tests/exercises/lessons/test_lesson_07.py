import numpy as np
import pytest
from sklearn.datasets import load_diabetes

from tests.support.lessons import with_every_right_answer

BMI = 2


@pytest.fixture
def lasso(lesson):
    return lesson("07_lasso")


def test_the_numbers_in_the_lesson(lasso):
    ours, figure = lasso.reference, lasso.figure
    weather, sales = np.array([[22, 7], [20, 7], [18, 5], [20, 5]]), np.array([55, 53, 45, 47])
    X, y = weather - weather.mean(axis=0), sales - sales.mean()
    w, table = np.zeros(2), []
    for _ in range(3):
        before, w = w, ours.sweep(X, y, w, 1)
        table += [ours.pull(X, y, before, 0), w[0], ours.pull(X, y, w, 1), w[1]]
    patients = figure["X"], figure["y"]
    largest = ours.alpha_max(*patients)
    models = [ours.fit(*patients, figure["ALPHA"], ratio)[0] for ratio in (1, figure["L1_RATIO"])]

    assert list(ours.lasso_path(weather, sales, [4, 3.01, 2.99])[:, 1] > 0) == [False, False, True]
    assert np.flatnonzero(ours.fit(*patients, 0.99 * largest)[0]).tolist() == [BMI]
    assert list(map(np.count_nonzero, models)) == [4, 6]
    lasso.quotes(
        *table,
        *np.hstack(ours.fit(weather, sales, 1)).round(6),
        ours.alpha_max(weather, sales),
        *ours.fit(weather, sales, 4)[0],
        largest,
        figure["ALPHA"],
        figure["L1_RATIO"],
    )


@with_every_right_answer("07_lasso")
def test_the_things_to_try(lesson, answer):
    tried = lesson("07_lasso", answer)
    s4, sex, cold, warm, *elastic, dear, cheap = tried.printed()
    patients = load_diabetes()
    by_pull = np.argsort(-abs(patients.target @ patients.data))
    assert [patients.feature_names[j] for j in (1, BMI, 7)] == ["sex", "bmi", "s4"]
    assert by_pull[[3, -1]].tolist() == [7, 1]
    assert s4[1] == 0 != sex[1]
    assert cold[2] == pytest.approx(warm[2])
    assert np.ptp(np.array(elastic)[:, :2]) < 1e-4
    assert [*dear, *cheap] == [5, 0, 7, 13]
    tried.answers_quote()
