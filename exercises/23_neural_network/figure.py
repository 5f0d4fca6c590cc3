"""Your gradients checked, your loss on the digits, and what your units learn: `grader show 23`."""

from contextlib import suppress

import numpy as np
from scipy.special import softmax
from sklearn.datasets import load_digits

from exercises.shared.classes import draw_rows, shade
from exercises.shared.library_network import library_network
from exercises.shared.progress import keep_in_view, loss_in_words, plottable, spaced
from exercises.shared.trees import plane_around
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE, setting

NEEDS = (
    "Linear.forward",
    "Linear.backward",
    "ReLU.forward",
    "ReLU.backward",
    "Network.forward",
    "Network.backward",
    "numerical_gradients",
    "train",
)
LEARNING_RATE = setting("learning_rate", 0.3, (1e-6, 1e6), "The size of a step")
HIDDEN = setting("hidden", 32, (1, 128), "The units of the hidden layer")
EPOCHS = setting("epochs", 30, (1, 1000), "The passes over the training rows")
BATCH_SIZE = setting("batch_size", 32, (1, 1200), "The rows behind each step")
SIZES = [64, HIDDEN, 10]

pixels, labels = load_digits(return_X_y=True)
rows = (pixels - pixels[:1200].mean(axis=0)) / 16
X, y, X_test, y_test = rows[:1200], labels[:1200], rows[1200:], labels[1200:]


def draw(student, figure):
    left, middle, right = figure.subplots(1, 3, width_ratios=(5, 5, 4))
    network = student.random_network(SIZES)
    start = network.layers[0].W.copy()
    draw_check(student, network, left)
    draw_training(student, network, middle)
    draw_units(network.layers[0].W - start, right)


def play(student, figure):
    """On three spirals, which no straight borders can part, and where plain loops are quick."""
    rng = np.random.default_rng(0)
    arms, radii = rng.integers(3, size=450), rng.uniform(0.2, 2.5, 450)
    angles = 2 * np.pi * arms / 3 + 1.6 * radii + rng.normal(0, 0.2, 450)
    points = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    plane, network = plane_around(points, steps=50), student.random_network([2, HIDDEN, 3])
    left, right = figure.subplots(1, 2)
    draw_rows(left, points, arms)
    left.set(xlabel="feature 0", ylabel="feature 1", title="Three spirals: paler is less sure")
    right.set(xlabel="epoch", ylabel="training loss", ylim=(0, 1.3), title="The loss as it learns")
    right.locator_params(axis="x", integer=True)
    yield
    theirs, losses = library_losses(network, points, arms), []
    untrained, _ = student.cross_entropy(network.forward(points), arms)
    for epoch in spaced(EPOCHS, most=30):
        more = student.train(network, points, arms, LEARNING_RATE, epoch - len(losses), BATCH_SIZE)
        losses += list(plottable(more))
        shade(left, plane, softmax(np.array(network.forward(plane.reshape(-1, 2))), axis=1))
        draw_losses(right, losses, theirs[:epoch])
        right.plot(epoch, losses[-1], "o", color=GREEN)
        yield f"Epoch {epoch}: {loss_in_words(losses[-1])}"
    keep_in_view(right, [losses], start=untrained)


def library_losses(network, X, y):
    """Those of scikit-learn from the same weights. It gives none if its own overflow."""
    start = [(layer.W.copy(), layer.b.copy()) for layer in network.layers[::2]]
    with suppress(ValueError):
        return library_network(start, X, y, LEARNING_RATE, EPOCHS, BATCH_SIZE).loss_curve_
    return []


def draw_losses(axes, yours, theirs):
    axes.plot(np.arange(len(yours)) + 1, yours, color=GREEN, linewidth=4, label="yours")
    if theirs:
        dashes = {"color": BLACK, "linewidth": 1, "linestyle": "--", "label": "scikit-learn"}
        axes.plot(np.arange(len(theirs)) + 1, theirs, **dashes)
    axes.legend(loc="upper right")


def draw_check(student, network, axes):
    _, d_scores = student.cross_entropy(network.forward(X[:20]), y[:20])
    network.backward(d_scores)
    first, _, last = network.layers
    for layer, name, colour, size in [(first, "first", BLUE, 40), (last, "last", ORANGE, 6)]:
        nudged, _ = student.numerical_gradients(network, layer, X[:20], y[:20])
        axes.scatter(nudged, layer.dW, color=colour, s=size, label=f"{name} layer")
    axes.axline((0, 0), slope=1, color=GREY, linewidth=1, zorder=0, label="equal")
    axes.set(xlabel="dW by nudging", ylabel="dW by backward", title="The gradient check")
    axes.locator_params(nbins=4)
    axes.legend()


def draw_training(student, network, axes):
    theirs = library_losses(network, X, y)
    untrained, _ = student.cross_entropy(network.forward(X), y)
    losses = plottable(student.train(network, X, y, LEARNING_RATE, EPOCHS, BATCH_SIZE))
    right = np.sum(np.argmax(network.forward(X_test), axis=1) == y_test)

    draw_losses(axes, losses, theirs)
    axes.set(xlabel="epoch", ylabel="training loss", yscale="log")
    axes.set_title(f"{right} of {len(y_test)} test digits right")
    keep_in_view(axes, [losses], start=untrained)


def draw_units(W, axes):
    """Each hidden unit's 64 weights as a picture, in a grid with gaps."""
    across = int(np.ceil(np.sqrt(HIDDEN / 2)))
    units = np.pad(plottable(W).T, [(0, -HIDDEN % across), (0, 0)], constant_values=np.nan)
    tiles = np.pad(
        units.reshape(-1, across, 8, 8), [(0, 0), (0, 0), (0, 1), (0, 1)], constant_values=np.nan
    )
    top = np.abs(np.nan_to_num(units)).max()
    image = axes.imshow(np.block(list(map(list, tiles))), cmap="RdBu", vmin=-top, vmax=top)
    axes.figure.colorbar(image, ax=axes, shrink=0.6, label="change in a pixel's weight")
    axes.set_title(f"What {HIDDEN} hidden units learnt")
    axes.set_axis_off()
