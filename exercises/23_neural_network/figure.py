"""Your gradients checked, your loss on the digits, and what your units learn: `grader show 23`."""

import numpy as np
from sklearn.datasets import load_digits

from exercises.shared.library_network import library_network
from grader.course.figures import BLACK, BLUE, GREEN, GREY, ORANGE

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
SIZES, LEARNING_RATE, EPOCHS, BATCH_SIZE = [64, 32, 10], 0.3, 30, 32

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
    start = [(layer.W.copy(), layer.b.copy()) for layer in network.layers[::2]]
    library = library_network(start, X, y, LEARNING_RATE, EPOCHS, BATCH_SIZE)
    losses = student.train(network, X, y, LEARNING_RATE, EPOCHS, BATCH_SIZE)
    right = np.sum(np.argmax(network.forward(X_test), axis=1) == y_test)

    epochs = np.arange(1, EPOCHS + 1)
    axes.plot(epochs, losses, color=GREEN, linewidth=4, label="yours")
    axes.plot(epochs, library.loss_curve_, "--", color=BLACK, linewidth=1, label="scikit-learn")
    axes.set(xlabel="epoch", ylabel="training loss", yscale="log")
    axes.set_title(f"{right} of {len(y_test)} test digits right")
    axes.legend()


def draw_units(W, axes):
    """Each hidden unit's 64 weights as a picture, in a grid with gaps."""
    tiles = np.pad(
        W.T.reshape(8, 4, 8, 8), [(0, 0), (0, 0), (0, 1), (0, 1)], constant_values=np.nan
    )
    top = np.abs(W).max()
    image = axes.imshow(np.block(list(map(list, tiles))), cmap="RdBu", vmin=-top, vmax=top)
    axes.figure.colorbar(image, ax=axes, shrink=0.6, label="change in a pixel's weight")
    axes.set_title("What 32 hidden units learnt")
    axes.set_axis_off()
