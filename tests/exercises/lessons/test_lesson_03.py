import numpy as np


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


def test_on_separable_flowers_only_a_penalty_stops_the_weights_growing(lesson):
    logistic = lesson("03_logistic")
    flowers = logistic.snippet

    def growth(l2):
        short, long = (
            np.linalg.norm(logistic.reference.fit(flowers["X"], flowers["y"], 0.1, steps, l2)[0])
            for steps in (1000, 10000)
        )
        return long / short

    assert growth(l2=0) > 1.3 > 1.05 > growth(l2=0.01)
