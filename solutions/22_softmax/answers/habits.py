"""Model-written, with common habits: epsilons, clipping, labels as indices and `allclose`."""

import numpy as np


def softmax(Z):
    shifted = np.clip(Z - np.max(Z, axis=-1).reshape(-1, 1), -500, 500)
    return np.exp(shifted) / (np.sum(np.exp(shifted), axis=-1).reshape(-1, 1) + 1e-8)


def predict_proba(X, W, b):
    return np.clip(softmax(np.dot(X, W) + b), 1e-7, 1 - 1e-7)


def one_hot(y, classes):
    position = {label: j for j, label in enumerate(classes)}
    return np.eye(len(classes), dtype=int)[[position[label] for label in y]]


def cross_entropy(Y, P):
    return -np.sum(Y * np.log(P + 1e-7)) / Y.shape[0]


def gradient(X, Y, W, b, l2=0.0):
    m = X.shape[0]
    dscores = predict_proba(X, W, b)
    dscores[range(m), np.argmax(Y, axis=1)] -= 1
    dscores /= m
    dW = np.dot(X.T, dscores)
    if l2 > 0:
        dW += l2 * W
    return dW, np.sum(dscores, axis=0)


def fit(X, Y, learning_rate=0.1, n_iters=100, l2=0.0):
    W = np.zeros((X.shape[1], Y.shape[1]))
    b = np.zeros(Y.shape[1])
    for _ in range(n_iters):
        dW, db = gradient(X, Y, W, b, l2)
        new_W, new_b = W - learning_rate * dW, b - learning_rate * db
        if np.allclose(new_W, W) and np.allclose(new_b, b):
            break
        W, b = new_W, new_b
    return W, b


def predict(X, W, b, classes):
    return np.array([classes[j] for j in np.argmax(predict_proba(X, W, b), axis=1)])
