"""Model-written, as a beginner might: loops, lists and `math`."""

import math

import numpy as np


def softmax(Z):
    rows = []
    for scores in Z:
        top = max(scores)
        powers = [math.exp(score - top) for score in scores]
        total = sum(powers)
        rows.append([power / total for power in powers])
    return np.array(rows)


def predict_proba(X, W, b):
    Z = np.zeros((len(X), len(b)))
    for i in range(len(X)):
        for j in range(len(b)):
            Z[i][j] = b[j]
            for f in range(len(W)):
                Z[i][j] += X[i][f] * W[f][j]
    return softmax(Z)


def one_hot(y, classes):
    Y = np.zeros((len(y), len(classes)))
    for i in range(len(y)):
        Y[i][list(classes).index(y[i])] = 1
    return Y


def cross_entropy(Y, P):
    total = 0
    for i in range(len(Y)):
        for j in range(len(Y[i])):
            if Y[i][j] == 1:
                total -= math.log(max(P[i][j], 1e-300))
    return total / len(Y)


def gradient(X, Y, W, b, l2=0.0):
    P = predict_proba(X, W, b)
    dW = l2 * W
    db = np.zeros(len(b))
    for i in range(len(X)):
        for j in range(len(b)):
            error = (P[i][j] - Y[i][j]) / len(X)
            db[j] += error
            for f in range(len(W)):
                dW[f][j] += error * X[i][f]
    return dW, db


def fit(X, Y, learning_rate=0.1, n_iters=100, l2=0.0):
    W = np.zeros((len(X[0]), len(Y[0])))
    b = np.zeros(len(Y[0]))
    step = 0
    while step < n_iters:
        dW, db = gradient(X, Y, W, b, l2)
        W -= learning_rate * dW
        b -= learning_rate * db
        step += 1
    return W, b


def predict(X, W, b, classes):
    labels = []
    for row in predict_proba(X, W, b):
        best = 0
        for j in range(len(row)):
            if row[j] >= row[best]:
                best = j
        labels.append(classes[best])
    return labels
