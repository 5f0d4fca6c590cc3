"""Model-written, as a beginner might: a loop for every sum."""

import numpy as np


class Linear:
    def __init__(self, W, b):
        self.W, self.b = np.array(W, dtype=float), np.array(b, dtype=float)
        self.dW, self.db = np.zeros_like(self.W), np.zeros_like(self.b)

    def forward(self, X):
        self.last_X = X
        out = np.zeros((len(X), len(self.b)))
        for i in range(len(X)):
            for j in range(len(self.b)):
                out[i][j] = self.b[j]
                for f in range(len(self.W)):
                    out[i][j] += X[i][f] * self.W[f][j]
        return out

    def backward(self, d_out):
        self.dW = np.zeros(self.W.shape)
        self.db = np.zeros(len(self.b))
        dX = np.zeros((len(d_out), len(self.W)))
        for i in range(len(d_out)):
            for j in range(len(self.b)):
                self.db[j] += d_out[i][j]
                for f in range(len(self.W)):
                    self.dW[f][j] += self.last_X[i][f] * d_out[i][j]
                    dX[i][f] += self.W[f][j] * d_out[i][j]
        return dX

    def step(self, learning_rate):
        self.W = self.W - learning_rate * self.dW
        self.b = self.b - learning_rate * self.db


class ReLU:
    def forward(self, X):
        self.last_X = X
        return np.array([[max(value, 0.0) for value in row] for row in X])

    def backward(self, d_out):
        dX = np.zeros(d_out.shape)
        for i in range(len(dX)):
            for j in range(len(dX[i])):
                if self.last_X[i][j] > 0:
                    dX[i][j] = d_out[i][j]
        return dX

    def step(self, learning_rate):
        pass


class Network:
    def __init__(self, layers):
        self.layers = list(layers)

    def forward(self, X):
        out = X
        for i in range(len(self.layers)):
            out = self.layers[i].forward(out)
        return out

    def backward(self, d_out):
        i = len(self.layers) - 1
        while i >= 0:
            d_out = self.layers[i].backward(d_out)
            i -= 1
        return d_out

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
    def slope(row, j):
        old = row[j]
        row[j] = old - h
        low = cross_entropy(network.forward(X), y)[0]
        row[j] = old + h
        high = cross_entropy(network.forward(X), y)[0]
        row[j] = old
        return (high - low) / h / 2

    dW = [[slope(row, j) for j in range(len(row))] for row in layer.W]
    db = [slope(layer.b, j) for j in range(len(layer.b))]
    return dW, db


def train(
    network,
    X,
    y,
    learning_rate=0.1,
    n_epochs=10,
    batch_size=32,
):
    losses = []
    while len(losses) < n_epochs:
        row_losses = []
        rest_X, rest_y = X, y
        while len(rest_X) > 0:
            scores = network.forward(rest_X[:batch_size])
            loss, d_scores = cross_entropy(scores, rest_y[:batch_size])
            row_losses += [loss] * len(scores)
            network.backward(d_scores)
            network.step(learning_rate)
            rest_X, rest_y = rest_X[batch_size:], rest_y[batch_size:]
        losses.append(sum(row_losses) / len(row_losses))
    return losses
