"""A neural network: layers that pass values forwards, and slopes backwards.

The lesson is in README.md. Check your work with `pytest exercises/23_neural_network`.

X has a row for each of n examples, and may hold integers. y has shape (n,), and holds each row's
class as a number from 0 to k - 1. A name such as dW means the gradient of the loss with respect to
W, and has the shape of W. Nothing may change the X, y or d_out that it is given.
"""

import numpy as np


class Linear:
    """A layer of weighted sums. W has shape (inputs, outputs), and b has shape (outputs,)."""

    def __init__(self, W: np.ndarray, b: np.ndarray) -> None:
        self.W, self.b = np.array(W, dtype=float), np.array(b, dtype=float)
        self.dW, self.db = np.zeros_like(self.W), np.zeros_like(self.b)

    def forward(self, X: np.ndarray) -> np.ndarray:
        """Each output is the row's inputs, weighted by that output's column of W, plus its b.

        X has shape (n, inputs). Returns shape (n, outputs).
        Keep what `backward` will need, in an attribute of your choice, such as `self.X`.

        >>> Linear(W=[[1], [2]], b=[10]).forward(np.array([[3, 4]]))
        array([[21.0]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def backward(self, d_out: np.ndarray) -> np.ndarray:
        """From the gradient of the latest `forward`'s output, find those of W, b and its input.

        d_out has shape (n, outputs). Store the first two in `self.dW` and `self.db`, in place of
        any earlier ones, and return the third, of shape (n, inputs). W and b stay as they are.

        >>> layer = Linear(W=[[1], [2]], b=[10])
        >>> out = layer.forward(np.array([[3, 4]]))
        >>> layer.backward(np.array([[5.0]])), layer.dW, layer.db
        (array([[5.0, 10.0]]), array([[15.0], [20.0]]), array([5.0]))
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def step(self, learning_rate: float) -> None:
        """Move W and b against the gradients that `backward` stored."""
        self.W = self.W - learning_rate * self.dW
        self.b = self.b - learning_rate * self.db


class ReLU:
    """A layer that bends, and has nothing to learn."""

    def forward(self, X: np.ndarray) -> np.ndarray:
        """X, with every negative value replaced by 0.

        Keep what `backward` will need, in an attribute of your choice, such as `self.X`.

        >>> ReLU().forward(np.array([[-2.0, 3.0]]))
        array([[0.0, 3.0]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def backward(self, d_out: np.ndarray) -> np.ndarray:
        """From the gradient of the latest `forward`'s output, return that of its input.

        Both have the input's shape. Where the input was exactly 0, either side's slope is right.

        >>> layer = ReLU()
        >>> out = layer.forward(np.array([[-2.0, 3.0]]))
        >>> layer.backward(np.array([[5.0, 7.0]]))
        array([[0.0, 7.0]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def step(self, learning_rate: float) -> None:
        """There are no weights to move."""


class Network:
    """One or more layers of any kind, in a row. `layers` lists them from the first to the last."""

    def __init__(self, layers: list) -> None:
        self.layers = list(layers)

    def forward(self, X: np.ndarray) -> np.ndarray:
        """Pass X through all the layers, and return what comes out of the last, as it is.

        >>> Network([Linear(W=[[1, -1]], b=[0, 0]), ReLU()]).forward(np.array([[3]]))
        array([[3.0, 0.0]])
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def backward(self, d_out: np.ndarray) -> np.ndarray:
        """From the gradient of the latest `forward`'s output, return that of its input.

        Afterwards, every Linear layer holds its dW and db. No weight has moved.

        >>> network = Network([Linear(W=[[2, -1]], b=[0, 0]), ReLU()])
        >>> out = network.forward(np.array([[3]]))
        >>> network.backward(np.array([[5.0, 7.0]])), network.layers[0].dW
        (array([[10.0]]), array([[15.0, 0.0]]))
        """
        # TODO: replace the next line with your code.
        raise NotImplementedError

    def step(self, learning_rate: float) -> None:
        """One step of gradient descent, for every layer."""
        for layer in self.layers:
            layer.step(learning_rate)


def cross_entropy(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The loss of scores of shape (n, k), as a mean over the rows. Returns (loss, d_scores)."""
    log_p = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    is_true = np.eye(log_p.shape[1], dtype=bool)[y]
    return -log_p[is_true].mean(), (np.exp(log_p) - is_true) / len(y)


def random_network(sizes: list[int], seed: int = 0) -> Network:
    """Linear layers from sizes[0] features to sizes[-1] scores, with a ReLU between each two."""
    rng, layers = np.random.default_rng(seed), []
    for i in range(len(sizes) - 1):
        inputs, outputs = sizes[i : i + 2]
        W = rng.normal(scale=np.sqrt(2 / inputs), size=(inputs, outputs))
        layers += [Linear(W, np.zeros(outputs)), ReLU()]
    return Network(layers[:-1])


def numerical_gradients(
    network: Network, layer: Linear, X: np.ndarray, y: np.ndarray, h: float = 1e-5
) -> tuple[np.ndarray, np.ndarray]:
    """Estimate (dW, db) for one of the network's layers, with no use of `backward`.

    The loss is the `cross_entropy` of the network's output for X. For each weight and intercept
    on its own, take the slope of the straight line between the losses at h below and at h above its
    value. Afterwards, the layer must have the W and b that it had before.

    >>> layer = Linear(W=[[0, 0]], b=[0, 0])
    >>> numerical_gradients(Network([layer]), layer, np.array([[3]]), np.array([0]))
    (array([[-1.5, 1.5]]), array([-0.5, 0.5]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def train(
    network: Network,
    X: np.ndarray,
    y: np.ndarray,
    learning_rate: float = 0.1,
    n_epochs: int = 10,
    batch_size: int = 32,
) -> list[float]:
    """Lower the network's `cross_entropy` by mini-batch gradient descent, from its present weights.

    Run exactly n_epochs epochs, even if the loss stalls or rises. An epoch takes the rows in order,
    unshuffled, batch_size at a time, with one step for each batch. The last batch may be short.

    Returns a loss for each epoch: the mean over all the rows, with each row's loss as it was just
    before its own batch's step.

    >>> layer = Linear(W=[[0, 0]], b=[0, 0])
    >>> train(Network([layer]), np.array([[3]]), np.array([0]), n_epochs=1), layer.W
    ([0.6931...], array([[0.15, -0.15]]))
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
