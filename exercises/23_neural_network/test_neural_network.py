"""The checks that you can run yourself: `pytest exercises/23_neural_network`."""

import numpy as np
import pytest

from exercises.shared.library_network import library_network
from grader.checks import together

ROOM = 1e-6  # A result may be this far off, so an epsilon does no harm.

# Five rows of two features, a hidden layer of three, and three classes.
X = np.array([[1.0, 2.0], [-1.0, 0.5], [3.0, -1.0], [0.0, -2.0], [-2.0, -1.5]]) / 3
y = np.array([0, 2, 1, 1, 0])
W1, b1 = np.array([[1.0, -1.0, 2.0], [0.5, 2.0, -1.0]]), np.array([0.3, -0.2, 0.1])
W2, b2 = np.array([[1.0, 0.0, -1.0], [2.0, -1.0, 0.5], [0.0, 1.0, 3.0]]), np.array([0.2, 0, -0.4])
D_OUT = np.array([[1, -2, 3], [2, 1, -1], [-3, 2, 2], [1, -1, 4], [-2, 3, 1]]) / 7


def small_network(student):
    first, last = student.Linear(W1, b1), student.Linear(W2, b2)
    return student.Network([first, student.ReLU(), last]), first, last


def square_network(student):
    """All its layers are equally wide, so a wrong order gives wrong values, and no error."""
    return student.Network([student.Linear(W2, b1), student.ReLU(), student.Linear(W2.T, b2)])


def deep_network(student):
    """It starts and ends with a ReLU, and has two Linear layers next to each other."""
    first, second = student.Linear(W1, b1), student.Linear(W2, b2)
    layers = [student.ReLU(), first, second, student.ReLU(), student.Linear(W2.T, -b2)]
    return student.Network([*layers, student.ReLU()]), first, second


def test_linear_forward_for_each_row(student):
    layer = student.Linear(W1, b1)
    layer.forward.given(np.array([[1.0, 0.0], [0.0, -2.0]])).returns(
        [[1.3, -1.2, 2.1], [-0.7, -4.2, 2.1]]
    )


def test_linear_forward_when_every_table_is_square(student):
    student.Linear(W2, b2).forward.given(D_OUT[:3]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_linear_forward_of_one_large_whole_number(student):
    student.Linear([[3.0]], [0.5]).forward.given(np.array([[-5000]])).returns([[-14_999.5]])


def test_linear_backward_returns_the_gradient_of_the_input(student):
    layer = student.Linear(W2, b2)
    layer.forward(np.array([[1.0, 2.0, 3.0], [0.0, 1.0, -1.0]]))
    layer.backward.given(np.array([[1.0, 0.0, 0.0], [0.0, 2.0, -1.0]])).returns(
        [[1, 2, 0], [1, -2.5, -1]]
    )


def test_linear_backward_stores_the_gradients_of_the_parameters(student):
    layer = student.Linear(W1, b1)
    layer.forward(X)
    layer.backward(D_OUT)
    together(layer.dW, layer.db).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_linear_backward_of_one_row_at_any_scale(student):
    for size in (1e-6, 1e4):
        layer = student.Linear([[3.0]], [0.5])
        layer.forward(np.array([[2]]))
        layer.backward.given(np.array([[size]])).returns([[3 * size]], rtol=1e-2)
        together(layer.dW, layer.db).equals(([[2 * size]], [size]), rtol=1e-2)


@pytest.mark.edge
def test_linear_backward_forgets_earlier_passes(student):
    layer = student.Linear(W1, b1)
    layer.forward(X)
    layer.backward(D_OUT)
    layer.forward(X[::-1])
    layer.backward(2 * D_OUT)
    together(layer.dW, layer.db).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_linear_backward_leaves_the_weights_alone(student):
    layer = student.Linear(W1, b1)
    layer.forward(X)
    layer.backward(D_OUT)
    together(layer.W, layer.b).equals((W1, b1))


def test_relu_forward_of_a_table(student):
    student.ReLU().forward.given(np.array([[-2, 1 / 3, 0], [1.5, -0.1, 3]])).returns(
        [[0, 1 / 3, 0], [1.5, 0, 3]], atol=ROOM
    )


@pytest.mark.edge
def test_relu_forward_at_any_scale(student):
    student.ReLU().forward.given(np.array([[-1e6, -2e-5, 2e-5, 1e6]])).returns(
        [[0, 0, 2e-5, 1e6]], atol=ROOM
    )


def test_relu_backward_of_a_table(student):
    layer = student.ReLU()
    layer.forward(np.array([[-2.0, 0.5, 4.0], [1.5, -0.1, -3.0]]))
    layer.backward.given(np.array([[5.0, -7.0, 1 / 3], [2.0, -4.0, 6.0]])).returns(
        [[0, -7, 1 / 3], [2, 0, 0]], atol=ROOM
    )


@pytest.mark.edge
def test_relu_backward_at_any_scale(student):
    layer = student.ReLU()
    layer.forward(np.array([[-1e6, -2e-5, 2e-5, 1e6]]))
    layer.backward.given(np.array([[1.0, 2.0, 3e4, 4.0]])).returns([[0, 0, 3e4, 4]], atol=ROOM)


@pytest.mark.edge
def test_relu_backward_follows_the_latest_whole_numbers(student):
    layer = student.ReLU()
    layer.forward(np.array([[3], [-2]]))
    layer.backward(np.array([[1.0], [1.0]]))
    layer.forward(np.array([[-3], [2]]))
    layer.backward.given(np.array([[0.5], [0.25]])).returns([[0], [0.25]], atol=ROOM)


def test_network_forward_through_three_layers(student):
    network, _, _ = small_network(student)
    # The hidden layer's values are 1.3, 0 and 2.1.
    network.forward.given(np.array([[1.0, 0.0]])).returns([[1.5, 2.1, 4.6]], atol=ROOM)
    network.forward.given(X).matches_reference(atol=ROOM)


def test_network_forward_takes_the_layers_in_order(student):
    square_network(student).forward.given(D_OUT).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_network_forward_through_any_layers(student):
    student.Network([student.Linear(W1, b1)]).forward.given(X).matches_reference(atol=ROOM)
    deep_network(student)[0].forward.given(X).matches_reference(atol=ROOM)


def test_network_backward_returns_the_gradient_of_the_input(student):
    network = square_network(student)
    network.forward(D_OUT[::-1])
    network.backward.given(D_OUT).matches_reference(atol=ROOM)


def test_network_backward_reaches_every_layer(student):
    network, first, last = small_network(student)
    network.forward(X)
    network.backward(D_OUT)
    together(first.dW, first.db, last.dW, last.db).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_network_backward_through_any_layers(student):
    network, first, _ = deep_network(student)
    network.forward(X[[0, 1, 2]])
    network.backward.given(1000 * D_OUT[:3]).matches_reference(atol=1e-3)
    first.dW.matches_reference(atol=1e-3)


@pytest.mark.edge
def test_network_backward_leaves_the_network_as_it_was(student):
    network, _, _ = small_network(student)
    network.forward(X)
    network.backward(D_OUT)
    together(network.layers[0].W, network.layers[2].W).equals((W1, W2))


def test_numerical_gradients_of_either_layer(student):
    network, first, last = small_network(student)
    student.numerical_gradients.given(network, first, X, y).matches_reference(atol=ROOM)
    student.numerical_gradients.given(network, last, X, y).matches_reference(atol=ROOM)


def test_numerical_gradients_with_a_wide_nudge(student):
    # This far apart, the estimate is not what `backward` would give.
    network, first, _ = small_network(student)
    student.numerical_gradients.given(network, first, X, y, h=0.6).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_numerical_gradients_of_one_large_whole_number(student):
    layer = student.Linear([[0.0, 0.0]], [0.0, 0.0])
    student.numerical_gradients.given(
        student.Network([layer]), layer, np.array([[600]]), np.array([1])
    ).returns(([[300, -300]], [0.5, -0.5]), rtol=1e-3)


@pytest.mark.edge
def test_numerical_gradients_puts_the_weights_back(student):
    network, first, _ = small_network(student)
    student.numerical_gradients.own_object(network, first, X, y, h=0.1)
    together(first.W, first.b).equals((W1, b1))


def test_train_returns_the_loss_of_each_epoch(student):
    network, _, _ = small_network(student)
    student.train.given(network, X[:4], y[:4], 0.3, n_epochs=3, batch_size=2).matches_reference(
        atol=ROOM
    )


def test_train_agrees_with_scikit_learn(student):
    model = library_network([(W1, b1), (W2, b2)], X[:4], y[:4], 0.3, n_epochs=2, batch_size=2)
    network, first, last = small_network(student)
    student.train.own_object(network, X[:4], y[:4], 0.3, n_epochs=2, batch_size=2)
    together(first.W, last.W, first.b, last.b).equals(
        (*model.coefs_, *model.intercepts_), atol=ROOM
    )


@pytest.mark.edge
def test_train_with_a_short_last_batch(student):
    network, first, _ = small_network(student)
    student.train.given(network, X, y, 0.3, n_epochs=2, batch_size=2).matches_reference(atol=ROOM)
    first.W.matches_reference(atol=ROOM)


@pytest.mark.edge
def test_train_on_few_rows_with_the_default_settings(student):
    network, _, _ = small_network(student)
    student.train.given(network, X, y).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_train_goes_on_when_the_loss_stalls_or_rises(student):
    rows, labels = np.ones((5, 1)), np.array([0, 0, 0, 1, 1])
    for learning_rate in (1e-7, 3.0):
        network = student.Network([student.Linear([[0.0, 0.0]], [0.0, 0.0])])
        student.train.given(network, rows, labels, learning_rate, 30).matches_reference(atol=1e-4)
