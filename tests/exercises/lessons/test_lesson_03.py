import numpy as np
import pytest

from tests.support.lessons import with_every_right_answer


def test_the_numbers_in_the_lesson(lesson):
    logistic = lesson("03_logistic")
    ours, iris = logistic.reference, logistic.figure
    hours, passed = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([0, 1, 0, 1])
    line = np.polyfit(hours[:, 0], passed, 1)
    w, b = ours.fit(hours, passed, learning_rate=0.5, n_iters=5000)
    model = ours.fit(iris["X"], iris["y"], iris["LEARNING_RATE"], iris["STEPS"], iris["L2"])

    logistic.quotes(
        *line,
        np.polyval(line, 6),
        *ours.sigmoid(np.array([-4, -2, 0, 2, 4])),
        *(ours.log_loss(np.array([1]), np.array([p])) for p in (0.9, 0.5, 0.01)),
        *ours.gradient(hours, passed, np.zeros(1), 0.0)[0],
        *ours.fit(hours, passed, n_iters=1)[0],
        *w,
        b,
        *ours.predict_proba(np.array([[5.0]]), w, b),
        iris["L2"],
        iris["LEARNING_RATE"],
        iris["STEPS"],
        ours.log_loss(iris["y"], ours.predict_proba(iris["X"], *model)),
        (ours.predict(iris["X"], *model) == iris["y"]).sum(),
    )


@with_every_right_answer("03_logistic")
def test_the_things_to_try(lesson, answer):
    tried = lesson("03_logistic", answer)
    (called, total), *mistakes, free, penalised = tried.printed()
    misses, false_alarms = np.transpose(mistakes)
    assert called < total == pytest.approx(212, abs=0.01)
    assert misses[-1] == 0 and (np.diff(false_alarms) > 0).all()
    assert np.diff(free).min() > 2 and penalised[2] == pytest.approx(penalised[1], abs=1e-3)
    tried.answers_quote()
