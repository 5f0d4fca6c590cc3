import numpy as np
import pytest

from exercises.shared.regions import tree_learner
from tests.support.lessons import with_every_right_answer

KILOMETRES, FARES = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([10.0, 12.0, 18.0, 24.0])


@pytest.fixture
def boosting(lesson):
    return lesson("12_gradient_boosting")


def errors(ours, X, y, depth, n_rounds, rate, *others):
    """By round, on the training rows and then on each other (X, y)."""
    model = ours.fit(X, y, tree_learner(max_depth=depth), "squared", n_rounds, rate)
    return [
        ((ours.staged_predict(model, rows, "squared", rate) - targets) ** 2).mean(axis=1)
        for rows, targets in [(X, y), *others]
    ]


def wave_errors(ours, wave, rate):
    new = wave["X_new"], wave["y_new"]
    return errors(ours, wave["X"], wave["y"], 2, wave["N_ROUNDS"], rate, new)


def test_the_numbers_in_the_lesson(boosting):
    ours, wave = boosting.reference, boosting.figure
    model = ours.fit(KILOMETRES, FARES, tree_learner(max_depth=1), "squared", 2, 0.5)
    stages = ours.staged_predict(model, KILOMETRES, "squared", 0.5)
    leaf = np.array([1, 1, 0]), np.zeros(3), "logistic"
    on_old, on_new = wave_errors(ours, wave, wave["LEARNING_RATE"])

    boosting.quotes(
        *(FARES - stages[0]),
        *(number for regions, values in model[1] for number in (regions[0, 1, 0], *values)),
        *stages.ravel(),
        *((stages - FARES) ** 2).mean(axis=1),
        ours.residuals(*leaf).mean(),
        *ours.leaf_values(np.zeros(3, dtype=int), *leaf),
        *(on_new.argmin(), on_new.min(), on_new[-1], on_old[-1], wave["N_ROUNDS"]),
    )


@with_every_right_answer("12_gradient_boosting")
def test_the_things_to_try(lesson, answer):
    tried = lesson("12_gradient_boosting", answer)
    hasty_seen, hasty, slow_seen, slow, under, twice, over, stumps, tree = tried.printed()
    assert hasty_seen > slow_seen and (hasty < slow).all()
    assert under > twice == 0 > over
    assert [*stumps, *tree] == pytest.approx([0.5, 0.5, 0.5, 0.5, 0, 1, 1, 0])
    tried.answers_quote()
