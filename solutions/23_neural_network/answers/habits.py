"""Model-written, with common habits: masks, copies, `nditer`, an epsilon and nudges that drift."""

import numpy as np


class Linear:
    def __init__(self, W, b):
        self.W, self.b = np.array(W, dtype=float), np.array(b, dtype=float)
        self.dW, self.db = np.zeros_like(self.W), np.zeros_like(self.b)

    def forward(self, X):
        self.x = X.copy()
        self.out = np.dot(X, self.W) + self.b.reshape(1, -1)
        return self.out

    def backward(self, d_out):
        dx = np.dot(d_out, self.W.T)
        self.dW[...] = np.dot(self.x.T, d_out)
        self.db[...] = np.sum(d_out, axis=0)
        return dx

    def step(self, learning_rate):
        self.W = self.W - learning_rate * self.dW
        self.b = self.b - learning_rate * self.db


class ReLU:
    def forward(self, X):
        self.mask = X < 0
        out = X.copy()
        out[self.mask] = 0
        return out

    def backward(self, d_out):
        dx = d_out.copy()
        dx[self.mask] = 0
        return dx

    def step(self, learning_rate):
        pass


class Network:
    def __init__(self, layers):
        self.layers = list(layers)

    def forward(self, X):
        self.activations = [X]
        for layer in self.layers:
            self.activations.append(layer.forward(self.activations[-1]))
        return self.activations[-1]

    def backward(self, d_out):
        grad = d_out
        for layer in self.layers[::-1]:
            grad = layer.backward(grad)
        return grad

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
    grads = []
    for param in (layer.W, layer.b):
        grad = np.zeros_like(param)
        it = np.nditer(param, flags=["multi_index"], op_flags=["readwrite"])
        while not it.finished:
            ix = it.multi_index
            param[ix] += h
            plus = cross_entropy(network.forward(X), y)[0]
            param[ix] -= 2 * h
            minus = cross_entropy(network.forward(X), y)[0]
            param[ix] += h
            grad[ix] = (plus - minus) / (2 * h + 1e-12)
            it.iternext()
        grads.append(grad)
    return grads


def train(
    network,
    X,
    y,
    learning_rate=0.1,
    n_epochs=10,
    batch_size=32,
):
    n_batches = int(np.ceil(len(X) / batch_size))
    history = np.zeros(n_epochs)
    for epoch in range(n_epochs):
        for i in range(n_batches):
            rows = np.arange(i * batch_size, min((i + 1) * batch_size, len(X)))
            loss, grad = cross_entropy(network.forward(X[rows]), y[rows])
            history[epoch] += loss * len(rows) / len(X)
            network.backward(grad)
            for layer in network.layers:
                if isinstance(layer, Linear):
                    layer.W -= learning_rate * layer.dW
                    layer.b -= learning_rate * layer.db
    return history
