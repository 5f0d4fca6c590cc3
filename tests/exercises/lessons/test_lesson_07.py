import numpy as np
import pytest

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


def test_only_the_elastic_net_shares_a_weight_evenly_between_copies(lasso):
    ours, X, y = lasso.reference, lasso.figure["X"], lasso.figure["y"]
    X, starts = np.column_stack([X, X[:, BMI]]), (None, 50 * np.eye(11)[-1])
    cold, warm = (ours.fit(X, y, 5, w_start=start) for start in starts)

    assert abs(cold[0][BMI] - warm[0][BMI]) > 10
    assert ours.objective(X, y, *cold, 5) == pytest.approx(ours.objective(X, y, *warm, 5))
    for start in starts:
        w, _ = ours.fit(X, y, 5, l1_ratio=0.5, w_start=start)
        assert w[BMI] == pytest.approx(w[-1])


def test_a_larger_alpha_drops_the_noise(lasso):
    X, y = lasso.figure["X"], lasso.figure["y"]
    X = np.column_stack([X, np.random.default_rng(0).normal(size=(len(y), 20))])
    strict, lax = lasso.reference.lasso_path(X, y, [10, 0.1])[:, 10:]
    assert np.count_nonzero(strict) == 0
    assert np.count_nonzero(lax) > 15


def test_the_snippet_loads_the_figures_table(lasso):
    figure = lasso.figure
    assert np.array_equal(lasso.snippet["X"], figure["X"])
    assert figure["names"][2] == "bmi"
