import re

import numpy as np
import pytest

from exercises.shared.library_network import library_network
from tests.support.lessons import with_every_right_answer


def test_the_numbers_in_the_lesson(lesson):
    networks = lesson("23_neural_network")
    ours = networks.reference
    first, last = ours.Linear([[1, 1], [1, 1]], [0, -1.5]), ours.Linear([[0, 1], [0, -4]], [0.5, 0])
    relu = ours.ReLU()
    stairs = ours.Network([first, relu, last])
    on = stairs.forward(np.array([[0, 0], [1, 0], [0, 1], [1, 1]]))[:, 1]
    loss, d_scores = ours.cross_entropy(stairs.forward(np.array([[1, 0]])), np.array([1]))
    d_hidden = last.backward(d_scores)
    d_sums = relu.backward(d_hidden)

    assert on.tolist() == [0, 1, 1, 0]
    for a, b in np.vstack([d_scores, d_hidden, d_sums, first.backward(d_sums)]):
        assert f"| ({a:.3f}, {f'{b:.3f}' if b else 0}) |" in networks.text
    networks.quotes(*d_scores[0], *d_hidden[0], np.exp(-loss), first.dW[0, 0])


def test_on_the_digits_the_reference_equals_scikit_learn(lesson):
    networks = lesson("23_neural_network")
    ours, digits = networks.reference, networks.figure
    settings = [digits[name] for name in ("X", "y", "LEARNING_RATE", "EPOCHS", "BATCH_SIZE")]
    network = ours.random_network(digits["SIZES"])
    linears = network.layers[::2]
    library = library_network([(layer.W, layer.b) for layer in linears], *settings)
    losses = ours.train(network, *settings)
    right = np.sum(network.forward(digits["X_test"]).argmax(axis=1) == digits["y_test"])

    assert (digits["SIZES"], *settings[2:]) == ([64, 32, 10], 0.3, 30, 32)
    assert losses == pytest.approx(library.loss_curve_, abs=5e-9)
    for layer, W, b in zip(linears, library.coefs_, library.intercepts_, strict=True):
        assert np.vstack([layer.W, layer.b]) == pytest.approx(np.vstack([W, b]), abs=5e-9)
    assert f"has {sum(layer.W.size + layer.b.size for layer in linears)} weights" in networks.text
    assert f"reads {right} of the other {len(digits['y_test'])} " in networks.text


@with_every_right_answer("23_neural_network")
def test_the_things_to_try(lesson, answer):
    tried = lesson("23_neural_network", answer)
    bent, flat, from_zero, *percentages, wide, middle, tiny = np.hstack(tried.printed())
    assert bent < 0.05
    assert flat == pytest.approx(np.log(2), abs=5e-4)
    assert re.findall(r"(\d+)%", tried.text) == [f"{each:.0f}" for each in percentages]
    assert 55 <= from_zero <= 65
    assert min(wide, tiny) > 1000 * middle
    tried.answers_quote(60)
