import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor

from solutions.shared.regression import away_from_zero, linear_model, linear_rows, whole_rows


def library_step(x, y, w, b, eta, alpha=0.0, l1_ratio=0.0):
    model = SGDRegressor(
        penalty="elasticnet", alpha=alpha, l1_ratio=l1_ratio, learning_rate="constant", eta0=eta
    )
    model.set_params(max_iter=1, tol=None)
    model.fit(np.atleast_2d(x), np.atleast_1d(y), coef_init=w.copy(), intercept_init=b)
    return model.coef_, model.intercept_[0]


def shuffles(rng, epochs, n):
    return np.array([rng.permutation(n) for _ in range(epochs)])


def test_row_step_on_one_row(student, rng):
    for d in (2, 5):
        (x,), (y,) = linear_rows(rng, 1, d)
        eta = rng.uniform(0.05, 0.2)
        student.row_step.given(x, y, *linear_model(rng, d), eta).agrees_with(library_step)


@pytest.mark.edge
def test_row_step_on_one_whole_number(student, rng):
    x, w = rng.integers(2, 6, (2, 1))
    student.row_step.given(x, -30_000, w, 1, rng.uniform(0.05, 0.2)).matches_reference()


def test_shuffled_batches_that_come_out_even(student, rng):
    X, y = linear_rows(rng, 20, 3)
    student.shuffled_batches.given(X, y, rng.permutation(20), 4).matches_reference()


@pytest.mark.edge
def test_shuffled_batches_end_with_a_short_one(student, rng):
    for n, batch_size in [(13, 4), (11, 3)]:
        X, y = linear_rows(rng, n, 2)
        student.shuffled_batches.given(X, y, rng.permutation(n), batch_size).matches_reference()


@pytest.mark.edge
def test_shuffled_batches_of_one_row_or_of_all(student, rng):
    X, y = linear_rows(rng, 6, 1)
    for batch_size in (1, 10):
        student.shuffled_batches.given(X, y, rng.permutation(6), batch_size).matches_reference()


def test_scheduled_rate_constant_and_invscaling(student, rng):
    for schedule in ("constant", "invscaling"):
        for t in (1, rng.integers(5, 200)):
            student.scheduled_rate.given(schedule, t, *rng.uniform(0.1, 0.5, 2)).matches_reference()


@pytest.mark.edge
def test_scheduled_rate_optimal(student, rng):
    for t in (1, rng.integers(5, 200)):
        student.scheduled_rate.given("optimal", t, *rng.uniform(0.1, 0.5, 2)).matches_reference()


@pytest.mark.edge
def test_scheduled_rate_without_a_penalty(student, rng):
    for schedule in ("constant", "invscaling"):
        student.scheduled_rate.given(schedule, 7, rng.uniform(0.1, 0.5), 0.0).matches_reference()


@pytest.mark.edge
def test_scheduled_rate_has_no_floor_or_ceiling(student, rng):
    small = rng.uniform(1e-5, 2e-5)
    student.scheduled_rate.given("invscaling", 10**8, small, 0.0).returns(small / 100)
    student.scheduled_rate.given("optimal", 1, 0.1, small).matches_reference(rtol=1e-3)


def expect_cuts(student, rng, cuts, pattern, **settings):
    """The pattern is the losses in units of tol. That is a power of 2, so whole ones stay exact."""
    eta0, tol, floor = rng.uniform(0.1, 0.9), 2.0 ** rng.integers(-6, -1), rng.integers(1, 9)
    losses = [floor + tol * each for each in pattern]
    student.adaptive_rate.given(losses, eta0, tol, **settings).returns(eta0 / 5**cuts)


def test_adaptive_rate_is_cut_after_five_stalled_epochs(student, rng):
    expect_cuts(student, rng, 0, [90, 70, 50, 40, 30, 20, 10])
    expect_cuts(student, rng, 0, [90, 50] + [51] * 4)
    expect_cuts(student, rng, 1, [90, 50] + [51] * 5)


@pytest.mark.edge
def test_adaptive_rate_counts_afresh_after_a_cut_and_after_progress(student, rng):
    expect_cuts(student, rng, 2, [50] + [51] * 14)
    expect_cuts(student, rng, 3, [50] + [51] * 6, patience=2)
    expect_cuts(student, rng, 0, [50] + [51] * 4 + [20] + [21] * 4)


@pytest.mark.edge
def test_adaptive_rate_compares_with_the_best_epoch_of_all(student, rng):
    expect_cuts(student, rng, 2, [10, 90, 80, 70, 60, 50, 40], patience=3)


@pytest.mark.edge
def test_adaptive_rate_when_the_gains_are_small(student, rng):
    expect_cuts(student, rng, 1, [50, 49.9, 49.8, 49.7, 49.6, 49.5])
    expect_cuts(student, rng, 1, [50, 49.3, 48.6, 47.9, 47.2, 46.5])
    expect_cuts(student, rng, 0, [50, 49, 48, 47, 46, 45])


@pytest.mark.edge
def test_adaptive_rate_before_the_second_epoch(student, rng):
    expect_cuts(student, rng, 0, [])
    expect_cuts(student, rng, 0, [1e9], patience=1)


@pytest.mark.edge
def test_adaptive_rate_has_no_floor(student, rng):
    expect_cuts(student, rng, 10, [50] + [51] * 10, patience=1)


def test_shrink_l2_scales_every_weight(student, rng):
    w = away_from_zero(rng, 3)
    student.shrink_l2.given(np.append(w, -w / 2), *rng.uniform(0.2, 0.7, 2)).matches_reference()


@pytest.mark.edge
def test_shrink_l2_of_whole_numbers_under_any_penalty(student, rng):
    w = rng.integers(1, 9, 4) * [1, -1, 1, -1]
    student.shrink_l2.given(w, 0.3, 0.0).returns(w)
    student.shrink_l2.given(w, 0.3, rng.uniform(0.1, 0.4)).matches_reference()
    student.shrink_l2.given(w, 0.3, rng.uniform(4, 6)).returns(np.zeros(4))


def test_shrink_l1_moves_large_weights_and_stops_small_ones_at_zero(student, rng):
    eta, strength = rng.uniform(0.2, 0.7, 2)
    w = eta * strength * np.array([4, -3, 0.6, -0.4, 1.5, -1.5]) * rng.uniform(0.8, 1.2, 6)
    student.shrink_l1.given(rng.permutation(w), eta, strength).matches_reference()


@pytest.mark.edge
def test_shrink_l1_of_whole_numbers_and_under_no_penalty(student, rng):
    w = rng.integers(1, 9, 4) * [1, -1, 0, -1]
    student.shrink_l1.given(w, 0.3, rng.uniform(1, 2)).matches_reference()
    student.shrink_l1.given(w, 0.3, 0.0).returns(w)


def test_batch_step_without_a_penalty(student, rng):
    for m, d in [(8, 3), (2, 5)]:
        X, y = linear_rows(rng, m, d)
        eta = rng.uniform(0.05, 0.2)
        student.batch_step.given(X, y, *linear_model(rng, d), eta).matches_reference()


@pytest.mark.edge
def test_batch_step_on_one_row_under_each_penalty(student, rng):
    for l1_ratio in (0.0, 1.0, rng.uniform(0.1, 0.4)):
        (X, y), (w, b) = linear_rows(rng, 1, 4), linear_model(rng, 4)
        student.batch_step.given(
            X / 4, y / 4, w, b, 0.05, alpha=rng.uniform(1, 3), l1_ratio=l1_ratio
        ).agrees_with(library_step)


@pytest.mark.edge
def test_batch_step_with_an_elastic_net_penalty_from_whole_numbers(student, rng):
    (X, y), w = whole_rows(rng, 6, 3), np.array([2, 0, -1])
    while (X @ w + 1 - y) @ X[:, 1] == 0:  # The step should move the weight that is 0.
        X, y = whole_rows(rng, 6, 3)
    student.batch_step.given(X, y, w, 1, 0.03, rng.uniform(1, 3), 0.7).matches_reference()


@pytest.mark.edge
def test_batch_step_with_large_errors(student, rng):
    X, y = linear_rows(rng, 3, 1)
    student.batch_step.given(X, y + 1e5, *linear_model(rng, 1), 0.1).matches_reference()


@pytest.mark.edge
def test_batch_step_with_a_penalty_that_reaches_zero(student, rng):
    (X, y), w = linear_rows(rng, 4, 3), np.array([0.01, -0.02, 50.0])
    student.batch_step.given(X, y, w, 0.0, 1e-4, 5000.0, 1.0).matches_reference()
    student.batch_step.given(X, y, w, 0.0, 0.1, rng.uniform(20, 30)).matches_reference()


def test_fit_on_single_rows_with_the_default_settings(student, rng):
    student.fit.given(*linear_rows(rng, 12, 3), shuffles(rng, 3, 12)).matches_reference()


@pytest.mark.edge
def test_fit_in_batches_of_which_the_last_is_short(student, rng):
    X, y = linear_rows(rng, 14, 2)
    student.fit.given(X, y, shuffles(rng, 3, 14), batch_size=4, eta0=0.05).matches_reference()


@pytest.mark.edge
def test_fit_on_whole_numbers_with_an_elastic_net_penalty(student, rng):
    (X, y), alpha = whole_rows(rng, 9, 3), rng.uniform(0.2, 0.5)
    student.fit.given(
        X, y, shuffles(rng, 2, 9), 3, "constant", 0.02, alpha=alpha, l1_ratio=0.3
    ).matches_reference()


def expect_the_librarys_model(student, rng, reference, epochs, schedule, **settings):
    X, y = linear_rows(rng, 10, 2)
    X, orders = X / 2, np.tile(np.arange(10), (epochs, 1))
    model = SGDRegressor(learning_rate=schedule, max_iter=epochs, shuffle=False, alpha=0, tol=None)
    model.set_params(**settings).fit(X, y)
    *_, losses = reference.fit(X, y, orders, schedule=schedule, **settings)
    student.fit.given(X, y, orders, schedule=schedule, **settings).returns(
        (model.coef_, model.intercept_[0], losses)
    )


@pytest.mark.edge
def test_fit_with_the_optimal_rate(student, rng, reference):
    expect_the_librarys_model(student, rng, reference, 3, "optimal", alpha=rng.uniform(0.6, 0.9))


@pytest.mark.edge
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_fit_with_the_adaptive_rate(student, rng, reference):
    # The loss keeps falling, but by less than this tol, so the rate is cut twice.
    expect_the_librarys_model(student, rng, reference, 13, "adaptive", eta0=0.002, tol=100.0)


@pytest.mark.edge
def test_fit_never_stops_early(student, rng):
    X, orders = np.ones((1, 1)), np.zeros((7, 1), dtype=int)
    for y in (np.zeros(1), away_from_zero(rng, 1)):  # The loss stays at 0, or it keeps rising.
        student.fit.given(X, y, orders, schedule="constant", eta0=2.5).matches_reference()


@pytest.mark.edge
def test_fit_with_a_penalty_that_reaches_zero(student, rng):
    (X, y), orders = linear_rows(rng, 4, 2), shuffles(rng, 1, 4)
    for alpha, l1_ratio in [(1e4, 1.0), (30.0, 0.0)]:
        student.fit.given(X, y, orders, 2, "constant", 0.1, alpha, l1_ratio).matches_reference()


@pytest.mark.edge
def test_fit_with_the_adaptive_rate_and_a_bumpy_loss(student, rng):
    unit = rng.uniform(1, 2)  # With tol in its square, the same epochs stall on every seed.
    X, y = np.array([[3.0], [1.0], [0.0]]), unit * np.array([4.0, 3.0, -2.0])
    orders = (np.arange(3) + np.arange(20)[:, None] ** 2 // 8) % 3
    student.fit.given(X, y, orders, 1, "adaptive", 0.2, tol=unit**2 / 4).matches_reference()
