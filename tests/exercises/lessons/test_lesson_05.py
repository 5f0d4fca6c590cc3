import numpy as np
import pytest

from exercises.shared.validation import least_squares
from tests.support.lessons import with_every_right_answer


@pytest.fixture
def overfitting(lesson):
    return lesson("05_overfitting")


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


@with_every_right_answer("05_overfitting")
def test_the_things_to_try(lesson, answer):
    tried = lesson("05_overfitting", answer)
    (guess,), *degrees, (*folds, _), (variance, leaky), (fair,) = tried.printed()
    training, validation = np.transpose(degrees)
    assert f"an error of {guess}." in tried.experiments[0]
    assert (np.diff(training) < 0).all() and (np.diff(validation) > 0).all()
    assert validation[-1] > guess
    assert min(folds[0], folds[-1]) > max(folds[1:-1])
    assert leaky < variance < fair
    tried.answers_quote(validation[0])
