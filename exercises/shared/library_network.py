"""scikit-learn's neural network, made to start from given weights and to take plain steps."""

import numpy as np


def library_network(parameters, X, y, learning_rate, n_epochs, batch_size):
    """An `MLPClassifier` of 3 classes or more, trained from a (W, b) for each linear layer."""
    from sklearn.neural_network import MLPClassifier

    *hidden, n_classes = (len(b) for _, b in parameters)
    model = MLPClassifier(
        hidden,
        solver="sgd",
        alpha=0,
        momentum=0,
        shuffle=False,
        learning_rate_init=learning_rate,
        batch_size=batch_size,
    )
    # Its weights exist only after a first epoch, which we then throw away.
    model.partial_fit(X, y, classes=np.arange(n_classes))
    for i, (W, b) in enumerate(parameters):
        model.coefs_[i][:], model.intercepts_[i][:] = W, b
    model.loss_curve_.clear()
    for _ in range(n_epochs):
        model.partial_fit(X, y)
    return model
