import numpy as np
import pytest

from exercises.shared.validation import least_squares


@pytest.fixture
def overfitting(lesson):
    return lesson("05_overfitting")


def wave(overfitting, n):
    """What the lesson's own snippet sets up, with n rows."""
    names = {"np": np}
    snippet = overfitting.text.partition("```python")[2].partition("```")[0]
    exec(snippet.replace("30", str(n)), names)
    return names["X"], names["y"]


def test_the_numbers_in_the_lesson(overfitting):
    ours, figure = overfitting.reference, overfitting.figure
    weeks, sales = np.arange(1, 5), np.array([1, 3, 2, 4])
    line, cubic = (np.polyfit(weeks, sales, degree) for degree in (1, 3))
    X_train, X_test, *targets = ours.train_test_split(figure["X"], figure["y"], figure["order"])
    errors = ours.validation_curve(least_squares, X_train, targets[0], figure["DEGREES"])

    def test_error(degree):
        tables = (ours.polynomial_features(rows, degree) for rows in (X_train, X_test))
        return ours.holdout_error(least_squares, *tables, *targets)

    assert ours.choose_degree(figure["DEGREES"], errors) == 5
    assert ours.choose_degree(figure["DEGREES"], errors, one_se=True) == 3
    overfitting.quotes(
        np.mean((np.polyval(line, weeks) - sales) ** 2),
        np.polyval(line, 5),
        np.polyval(cubic, 5),
        ours.polynomial_features(np.ones((1, 10)), 3).size,
        figure["N"],
        len(X_train),
        *map(test_error, (1, 3, 12)),
        figure["NOISE"] ** 2,
    )


def test_the_table_of_folds(overfitting):
    for number, pair in enumerate(overfitting.reference.k_fold(7, 3), 1):
        train, test = (", ".join(map(str, rows)) for rows in pair)
        assert f"| {number} | {train} | {test} |" in overfitting.text


def test_more_rows_make_a_high_degree_cheap(overfitting):
    few, many = (
        overfitting.reference.validation_curve(least_squares, *wave(overfitting, n), [5, 12])
        for n in (30, 300)
    )
    assert few[1].mean() > 2 * few[0].mean()
    assert many[1].mean() < 1.1 * many[0].mean()


def test_sorted_rows_spoil_the_folds_at_the_ends(overfitting):
    X, y = wave(overfitting, 30)
    order = np.argsort(X[:, 0])
    (errors,) = overfitting.reference.validation_curve(least_squares, X[order], y[order], [5])
    assert min(errors[0], errors[-1]) > max(errors[1:-1])


def test_picking_features_before_splitting_makes_noise_look_predictable(overfitting):
    def best_columns(X, y):
        return np.argsort(abs((y - y.mean()) @ X / X.std(axis=0)))[-10:]

    def picky(X_train, y_train, X_test):
        columns = best_columns(X_train, y_train)
        return least_squares(X_train[:, columns], y_train, X_test[:, columns])

    rng, errors = np.random.default_rng(0), overfitting.reference.cross_val_errors
    X, y = rng.normal(size=(50, 1000)), rng.normal(size=50)
    assert errors(least_squares, X[:, best_columns(X, y)], y).mean() < 0.7 * y.var()
    assert errors(picky, X, y).mean() > y.var()
