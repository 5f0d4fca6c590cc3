import numpy as np
import pytest

from exercises.shared.library_network import library_network
from grader.checks import together

ROOM = 1e-6  # For an epsilon.


def both_signs(rng, *shape):
    """Every row and column has values of both signs, and none is near 0."""
    return rng.uniform(0.3, 1.5, shape) * (-1) ** np.indices(shape).sum(axis=0)


def parameters(rng, inputs, outputs):
    return both_signs(rng, inputs, outputs) / np.sqrt(inputs), both_signs(rng, outputs) / 20


def labelled_rows(rng, n, d, k):
    """On these rows, each unit of a layer from `parameters` is on and off by turns."""
    return both_signs(rng, n, d), rng.permutation(np.arange(n) % k)


def network_of(student, *layers):
    """A network with a ReLU between each two of these (W, b), and its Linear layers."""
    linears = [student.Linear(W, b) for W, b in layers]
    chain = [each for linear in linears for each in (student.ReLU(), linear)][1:]
    return student.Network(chain), *linears


def small_network(student, rng):
    return network_of(student, parameters(rng, 3, 4), parameters(rng, 4, 4))


def square_network(student, rng):
    """All its layers are equally wide, so a wrong order gives wrong values, and no error."""
    return network_of(student, parameters(rng, 4, 4), parameters(rng, 4, 4))[0]


def deep_network(student, rng):
    """It starts and ends with a ReLU, and has two Linear layers next to each other."""
    first, second, third = (student.Linear(*parameters(rng, 4, 4)) for _ in range(3))
    layers = [student.ReLU(), first, second, student.ReLU(), third, student.ReLU()]
    return student.Network(layers), first


def slopes(function, at):
    """The gradient of a linear function, which nudges of any size give exactly."""
    nudges = np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([function(at + nudge) - function(at) for nudge in nudges], at.shape)


def test_linear_forward_for_each_row(student, rng):
    layer = student.Linear(*parameters(rng, 3, 4))
    layer.forward.given(both_signs(rng, 5, 3)).matches_reference(atol=ROOM)


def test_linear_forward_when_every_table_is_square(student, rng):
    layer = student.Linear(*parameters(rng, 4, 4))
    layer.forward.given(both_signs(rng, 4, 4)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_linear_forward_of_one_large_whole_number(student, rng):
    layer = student.Linear(*parameters(rng, 1, 1))
    layer.forward.given(rng.integers(3000, 9000, (1, 1))).matches_reference(atol=ROOM)


def test_linear_backward_returns_the_gradient_of_the_input(student, rng):
    for outputs in (4, 2):
        (W, b), X = parameters(rng, 4, outputs), both_signs(rng, 3, 4)
        layer, d_out = student.Linear(W, b), both_signs(rng, 3, outputs)
        layer.forward(X)
        layer.backward.given(d_out).returns(
            slopes(lambda X, W=W, d_out=d_out: np.vdot(d_out, X @ W), X), atol=ROOM
        )


def test_linear_backward_stores_the_gradients_of_the_parameters(student, rng):
    (W, b), X, d_out = parameters(rng, 3, 4), both_signs(rng, 7, 3), both_signs(rng, 7, 4)
    layer = student.Linear(W, b)
    layer.forward(X)
    layer.backward(d_out)
    dW = slopes(lambda W: np.vdot(d_out, X @ W + b), W)
    db = slopes(lambda b: np.vdot(d_out, X @ W + b), b)
    together(layer.dW, layer.db).equals((dW, db), atol=ROOM)


@pytest.mark.edge
def test_linear_backward_of_one_row_at_any_scale(student, rng):
    for size in (2e-6, 3e4):
        layer = student.Linear(2 + rng.uniform(size=(1, 1)), [0.3])
        layer.forward(rng.integers(2, 9, (1, 1)))
        layer.backward.given(np.array([[-size]])).matches_reference(rtol=1e-2)
        together(layer.dW, layer.db).matches_reference(rtol=1e-2)


@pytest.mark.edge
def test_linear_backward_forgets_earlier_passes(student, rng):
    layer = student.Linear(*parameters(rng, 2, 3))
    for _ in range(2):
        layer.forward(both_signs(rng, 5, 2))
        layer.backward(both_signs(rng, 5, 3))
    together(layer.dW, layer.db).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_linear_backward_leaves_the_weights_alone(student, rng):
    W, b = parameters(rng, 2, 3)
    layer = student.Linear(W, b)
    layer.forward(both_signs(rng, 5, 2))
    layer.backward(both_signs(rng, 5, 3))
    together(layer.W, layer.b).equals((W, b))


def test_relu_forward_of_a_table(student, rng):
    X = both_signs(rng, 4, 5)
    student.ReLU().forward.given(X).returns((X + abs(X)) / 2, atol=ROOM)


@pytest.mark.edge
def test_relu_forward_at_any_scale(student, rng):
    X = both_signs(rng, 1, 4) * [5e-5, 5e-5, 1e7, 1e7]
    student.ReLU().forward.given(X).matches_reference(atol=ROOM)


def test_relu_backward_of_a_table(student, rng):
    layer, X = student.ReLU(), both_signs(rng, 4, 5)
    d_out = rng.uniform(0.5, 2, (4, 5)) * [1, 1, -1, -1, 1]
    layer.forward(X)
    layer.backward.given(d_out).returns(np.where(X < 0, 0, d_out), atol=ROOM)


@pytest.mark.edge
def test_relu_backward_at_any_scale(student, rng):
    layer = student.ReLU()
    layer.forward(both_signs(rng, 1, 4) * [5e-5, 5e-5, 1e7, 1e7])
    layer.backward.given(rng.uniform(1, 2, (1, 4)) * [1e4, 1, 1, 1]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_relu_backward_follows_the_latest_whole_numbers(student, rng):
    layer, X = student.ReLU(), rng.integers(1, 9, (3, 1)) * [[1], [-1], [1]]
    layer.forward(-X)
    layer.backward(np.ones((3, 1)))
    layer.forward(X)
    layer.backward.given(rng.uniform(0.2, 0.8, (3, 1))).matches_reference(atol=ROOM)


def test_network_forward_through_three_layers(student, rng):
    network, _, _ = small_network(student, rng)
    for n in (1, 6):
        network.forward.given(both_signs(rng, n, 3)).matches_reference(atol=ROOM)


def test_network_forward_takes_the_layers_in_order(student, rng):
    square_network(student, rng).forward.given(both_signs(rng, 5, 4)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_network_forward_through_any_layers(student, rng):
    for network, _ in (network_of(student, parameters(rng, 4, 2)), deep_network(student, rng)):
        network.forward.given(both_signs(rng, 3, 4)).matches_reference(atol=ROOM)


def test_network_backward_returns_the_gradient_of_the_input(student, rng):
    network = square_network(student, rng)
    network.forward(both_signs(rng, 5, 4))
    network.backward.given(both_signs(rng, 5, 4)).matches_reference(atol=ROOM)


def test_network_backward_reaches_every_layer(student, rng):
    network, first, last = small_network(student, rng)
    network.forward(both_signs(rng, 5, 3))
    network.backward(both_signs(rng, 5, 4))
    together(first.dW, first.db, last.dW, last.db).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_network_backward_through_any_layers(student, rng):
    network, first = deep_network(student, rng)
    network.forward(both_signs(rng, 3, 4))
    network.backward.given(2000 * both_signs(rng, 3, 4)).matches_reference(atol=1e-3)
    first.dW.matches_reference(atol=1e-3)


@pytest.mark.edge
def test_network_backward_leaves_the_network_as_it_was(student, rng):
    network, _, _ = small_network(student, rng)
    network.forward(both_signs(rng, 5, 3))
    network.backward(both_signs(rng, 5, 4))
    together(network.layers[0].W, network.layers[2].W).matches_reference()


def test_numerical_gradients_of_either_layer(student, rng):
    network, *layers = network_of(student, parameters(rng, 3, 2), parameters(rng, 2, 4))
    X, y = labelled_rows(rng, 5, 3, 4)
    for layer in layers:
        student.numerical_gradients.given(network, layer, X, y).matches_reference(atol=ROOM)


def test_numerical_gradients_with_a_wide_nudge(student, rng):
    network, first, _ = network_of(student, parameters(rng, 2, 3), parameters(rng, 3, 3))
    student.numerical_gradients.given(
        network, first, *labelled_rows(rng, 4, 2, 3), h=rng.uniform(0.6, 0.9)
    ).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_numerical_gradients_of_one_large_whole_number(student, rng):
    network, layer = network_of(student, (np.zeros((1, 2)), both_signs(rng, 2)))
    student.numerical_gradients.given(
        network, layer, rng.integers(400, 900, (1, 1)), np.array([1])
    ).matches_reference(rtol=1e-3)


@pytest.mark.edge
def test_numerical_gradients_puts_the_weights_back(student, rng):
    W, b = parameters(rng, 2, 3)
    network, layer = network_of(student, (W, b))
    student.numerical_gradients.own_object(network, layer, *labelled_rows(rng, 3, 2, 3), h=0.2)
    together(layer.W, layer.b).equals((W, b))


def test_train_returns_the_loss_of_each_epoch(student, rng):
    network, _, _ = small_network(student, rng)
    student.train.given(
        network, *labelled_rows(rng, 9, 3, 4), rng.uniform(0.2, 0.4), n_epochs=2, batch_size=3
    ).matches_reference(atol=ROOM)


def test_train_agrees_with_scikit_learn(student, rng):
    layers = [parameters(rng, 3, 5), parameters(rng, 5, 4), parameters(rng, 4, 3)]
    settings = (*labelled_rows(rng, 8, 3, 3), rng.uniform(0.2, 0.4), 2, 4)
    model = library_network(layers, *settings)
    network, *linears = network_of(student, *layers)
    student.train.own_object(network, *settings)
    together(*(each.W for each in linears), *(each.b for each in linears)).equals(
        (*model.coefs_, *model.intercepts_), atol=ROOM
    )


@pytest.mark.edge
def test_train_with_a_short_last_batch(student, rng):
    network, first, _ = small_network(student, rng)
    student.train.given(network, *labelled_rows(rng, 7, 3, 4), 0.25, 2, 3).matches_reference(
        atol=ROOM
    )
    first.W.matches_reference(atol=ROOM)


@pytest.mark.edge
def test_train_on_few_rows_with_the_default_settings(student, rng):
    network, _, _ = small_network(student, rng)
    student.train.given(network, *labelled_rows(rng, 6, 3, 4)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_train_goes_on_when_the_loss_stalls_or_rises(student, rng):
    # At the high rate the weights settle into a swing between two values, whatever the rounding.
    X, y = -np.ones((7, 1)), rng.permutation(7) % 2
    for learning_rate in (2e-7, 2.9):
        network, _ = network_of(student, (np.zeros((1, 2)), np.zeros(2)))
        student.train.given(network, X, y, learning_rate, 32).matches_reference(atol=1e-4)
