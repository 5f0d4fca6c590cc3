"""Model-written, with common habits: copies changed in place, masks, and a stacked table."""

import numpy as np


def row_step(x, y, w, b, eta):
    residual = y - (float(np.dot(w, x)) + b)
    w = np.array(w, dtype=float)
    w += eta * residual * x
    return w, b + eta * residual


def shuffled_batches(X, y, order, batch_size):
    table = np.column_stack([X, y])[order]
    n_full, n_spare = divmod(len(table), batch_size)
    pieces = [table[k * batch_size : (k + 1) * batch_size] for k in range(n_full)]
    if n_spare:
        pieces.append(table[-n_spare:])
    return [(piece[:, :-1], piece[:, -1]) for piece in pieces]


def scheduled_rate(schedule, t, eta0, alpha):
    t0 = (alpha + 1e-12) ** -0.75
    rates = {
        "constant": eta0,
        "invscaling": eta0 / pow(t, 0.25),
        "optimal": 1 / (alpha * (t0 + t - 1) + 1e-8),
    }
    return rates[schedule]


def adaptive_rate(losses, eta0, tol, patience=5):
    if len(losses) == 0:
        return eta0
    best, waiting = losses[0], patience
    for loss in losses[1:]:
        waiting = patience if best - loss >= tol else waiting - 1
        if loss < best:
            best = loss
        if waiting == 0:
            eta0, waiting = eta0 * 0.2, patience
    return eta0


def shrink_l2(w, eta, strength):
    w = np.array(w, dtype=float)
    w *= max(0.0, 1.0 - eta * strength)
    return w


def shrink_l1(w, eta, strength):
    w = np.asarray(w)
    moved = w - eta * strength * np.sign(w)
    moved[moved * w < 0] = 0
    return moved


def batch_step(X, y, w, b, eta, alpha=0.0, l1_ratio=0.0):
    X = np.atleast_2d(X)
    errors = np.dot(X, w) + b - y
    if alpha > 0:
        w = shrink_l2(w, eta, alpha * (1 - l1_ratio))
    w = w - eta * np.mean(X * errors[:, None], axis=0)
    if alpha > 0:
        w = shrink_l1(w, eta, alpha * l1_ratio)
    return w, b - eta * np.mean(errors)


def fit(
    X, y, orders, batch_size=1, schedule="invscaling", eta0=0.01, alpha=0.0, l1_ratio=0.0, tol=0.001
):
    w, b, losses = np.zeros(X.shape[1]), 0, []
    steps_per_epoch = int(np.ceil(len(X) / batch_size))
    for epoch, order in enumerate(orders):
        errors = []
        for step, (rows, targets) in enumerate(shuffled_batches(X, y, order, batch_size), 1):
            if schedule == "adaptive":
                eta = adaptive_rate(losses, eta0, tol)
            else:
                eta = scheduled_rate(schedule, epoch * steps_per_epoch + step, eta0, alpha)
            errors.extend(np.dot(rows, w) + b - targets)
            w, b = batch_step(rows, targets, w, b, eta, alpha, l1_ratio)
        losses.append(0.5 * float(np.mean(np.square(errors))))
    return w, b, losses
