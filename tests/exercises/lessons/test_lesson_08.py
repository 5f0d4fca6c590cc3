import numpy as np
import pytest

DATE = np.array(list("12345678"))
SKY = np.repeat(["sun", "rain"], 4)
WIND = np.array(["calm", "calm", "calm", "gale", "calm", "gale", "calm", "gale"])
RIDE = np.repeat(["bike", "bus"], [3, 5])


def test_the_numbers_in_the_lesson(lesson):
    trees = lesson("08_id3_c45")
    ours, figure = trees.reference, trees.figure
    gains = [ours.information_gain(x, RIDE) for x in (DATE, SKY, WIND)]
    grown = [ours.build_tree(figure["X"], figure["y"], rule) for rule in ("id3", "c45")]
    right = [(ours.predict(tree, figure["X_new"]) == figure["y_new"]).sum() for tree in grown]

    assert right == [9, 18]
    assert all((ours.predict(tree, figure["X"]) == figure["y"]).all() for tree in grown)
    trees.quotes(
        *map(ours.entropy, (RIDE, RIDE[SKY == "sun"], DATE, SKY, WIND)),
        *gains,
        np.mean(gains),
        *(ours.gain_ratio(x, RIDE) for x in (DATE, SKY, WIND)),
        *right,
    )


def test_what_the_lesson_says_of_the_guard_and_of_unseen_values(lesson):
    ours = lesson("08_id3_c45").reference
    useless = np.tile(["red", "grey"], 4)
    assert ours.c45_attribute(np.column_stack([DATE, SKY, WIND]), RIDE) == 0
    assert ours.c45_attribute(np.column_stack([DATE, SKY, WIND, useless]), RIDE) == 1

    ride, puncture = np.repeat(["bike", "bus"], 500), np.repeat(["no", "yes"], [999, 1])
    sky = np.repeat(["sun", "rain", "sun", "rain"], [325, 175, 175, 325])
    assert ours.gain_ratio(puncture, ride) > ours.gain_ratio(sky, ride)
    assert ours.c45_attribute(np.column_stack([puncture, sky]), ride) == 1

    tree = ours.build_tree(np.column_stack([SKY, WIND]), RIDE)
    assert list(ours.predict(tree, np.array([["snow", "calm"], ["sun", "breeze"]]))) == [
        "bus",
        "bike",
    ]


def test_the_things_to_try(lesson):
    trees = lesson("08_id3_c45")
    ours, figure = trees.reference, trees.figure
    X, y = figure["X"][:, 1:], figure["y"]
    assert ours.build_tree(X, y, "id3") == ours.build_tree(X, y, "c45")

    assert ours.information_gain(SKY, RIDE) == pytest.approx(ours.information_gain(RIDE, SKY))
    assert ours.gain_ratio(SKY, RIDE) != pytest.approx(ours.gain_ratio(RIDE, SKY))

    for row in range(len(y)):
        changed = np.where(np.arange(len(y)) == row, "bus" if y[row] == "bike" else "bike", y)
        assert "'odd'" in str(ours.build_tree(X, changed, "c45"))  # It asks about the socks.
