import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from exercises.shared.bank import load_bank
from tests.support.lessons import with_every_right_answer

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


@with_every_right_answer("08_id3_c45")
def test_the_things_to_try(lesson, answer):
    tried = lesson("08_id3_c45", answer)
    poutcome, balance, (chosen,), nonsense, *shares = tried.printed()
    always_no, _, one_on_new, _, all_on_new = shares
    clients, y = load_bank()
    gains = {name: mutual_info_score(x, y) for name, x in clients.items() if x.dtype.kind == "U"}
    assert max(gains, key=gains.get) == "poutcome"
    assert round(balance[0] / poutcome[0]) == 10 and balance[1] < poutcome[1]
    assert chosen == "balance"
    assert nonsense[1] == pytest.approx(poutcome[0], abs=5e-4)
    assert one_on_new > always_no > all_on_new + 0.015  # Ties move the last one a little.
    tried.answers_quote()
