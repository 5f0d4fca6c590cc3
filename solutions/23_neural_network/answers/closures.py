"""Model-written: a column of ones, closures for caches, recursion, and nudged copies."""

import numpy as np


class Linear:
    def __init__(self, W, b):
        self.W, self.b = np.array(W, dtype=float), np.array(b, dtype=float)
        self.dW, self.db = np.zeros_like(self.W), np.zeros_like(self.b)

    def forward(self, X):
        self._design = np.column_stack([X, np.ones(len(X))])
        return self._design @ np.vstack([self.W, self.b])

    def backward(self, d_out):
        both = np.einsum("if,ij->fj", self._design, d_out)
        self.dW, self.db = both[:-1], both[-1]
        return np.inner(d_out, self.W)

    def step(self, learning_rate):
        self.W = self.W - learning_rate * self.dW
        self.b = self.b - learning_rate * self.db


class ReLU:
    def forward(self, X):
        out = (X + np.abs(X)) / 2
        self._pull_back = lambda d_out: np.sign(out) * d_out
        return out

    def backward(self, d_out):
        return self._pull_back(d_out)

    def step(self, learning_rate):
        pass


class Network:
    def __init__(self, layers):
        self.layers = list(layers)

    def forward(self, X):
        first, *rest = self.layers
        out = first.forward(X)
        return Network(rest).forward(out) if rest else out

    def backward(self, d_out):
        first, *rest = self.layers
        return first.backward(Network(rest).backward(d_out) if rest else d_out)

    def step(self, learning_rate):
        for layer in self.layers:
            layer.step(learning_rate)


def cross_entropy(scores, y):
    log_p = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    is_true = np.eye(log_p.shape[1], dtype=bool)[y]
    return -log_p[is_true].mean(), (np.exp(log_p) - is_true) / len(y)


def random_network(sizes, seed=0):
    rng, layers = np.random.default_rng(seed), []
    for i in range(len(sizes) - 1):
        inputs, outputs = sizes[i : i + 2]
        W = rng.normal(scale=np.sqrt(2 / inputs), size=(inputs, outputs))
        layers += [Linear(W, np.zeros(outputs)), ReLU()]
    return Network(layers[:-1])


def numerical_gradients(network, layer, X, y, h=1e-5):
    W, b = layer.W, layer.b
    both = np.vstack([W, b])

    def loss_at(nudged):
        layer.W, layer.b = nudged[:-1], nudged[-1]
        return cross_entropy(network.forward(X), y)[0]

    nudges = h * np.eye(both.size).reshape(-1, *both.shape)
    rises = [loss_at(both + nudge) - loss_at(both - nudge) for nudge in nudges]
    layer.W, layer.b = W, b
    slopes = np.reshape(rises, both.shape) / (2 * h)
    return slopes[:-1], slopes[-1]


def train(
    network,
    X,
    y,
    learning_rate=0.1,
    n_epochs=10,
    batch_size=32,
):
    def learn(rows):
        loss, d_scores = cross_entropy(network.forward(X[rows]), y[rows])
        network.backward(learning_rate * d_scores)
        network.step(1)
        return loss

    batches = np.split(np.arange(len(y)), range(batch_size, len(y), batch_size))
    sizes = [len(rows) for rows in batches]
    return [np.average(list(map(learn, batches)), weights=sizes) for _ in range(n_epochs)]
