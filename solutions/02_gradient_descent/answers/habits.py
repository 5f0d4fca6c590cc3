"""Model-written, with common habits: epsilons, `nditer`, copies and `np.isclose` to stop."""

import numpy as np

EPSILON = 1e-8


def decaying_rates(t0, t1, n_steps):
    return np.fromiter((t0 / (t + t1 + EPSILON) for t in range(n_steps)), dtype=float)


def numerical_gradient(f, w, h=1e-5):
    point = np.array(w, dtype=float)
    slopes = np.zeros_like(point)
    entries = np.nditer(point, flags=["multi_index"])
    for _ in entries:
        point[entries.multi_index] += h
        ahead = f(point)
        point[entries.multi_index] -= 2 * h
        slopes[entries.multi_index] = (ahead - f(point)) / (2 * h)
        point[entries.multi_index] += h
    return slopes


def descend(gradient, start, rates):
    w = np.array(start, dtype=float)
    path = [w.copy()]
    for rate in rates:
        w += -rate * gradient(w)
        path.append(w.copy())
    return np.vstack(path)


def standardize(X):
    mean, scale = np.mean(X, axis=0), np.std(X, axis=0)
    scale[scale < EPSILON] = 1
    return (X - mean) / (scale + EPSILON), mean, scale


def mse_gradient(X, y, w, b):
    residuals = y.reshape(-1, 1) - (np.dot(X, np.reshape(w, (-1, 1))) + b)
    return -2 * np.mean(X * residuals, axis=0), float(-2 * np.mean(residuals))


def fit(X, y, learning_rate=0.1, max_iter=1000, tol=1e-6):
    w, b = np.zeros(np.shape(X)[1]), 0
    losses = [float(np.mean(np.square(y)))]
    for _ in range(max_iter):
        dw, db = mse_gradient(X, y, w, b)
        w -= learning_rate * dw
        b -= learning_rate * db
        losses.append(float(np.mean(np.square(y - np.dot(X, w) - b))))
        if tol > 0 and np.isclose(losses[-1], losses[-2], atol=tol):
            break
    return w, b, np.array(losses)
