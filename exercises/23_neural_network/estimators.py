"""Your network as a scikit-learn estimator: `from grader.library import MLPClassifier`."""

import numpy as np
from sklearn import neural_network
from sklearn.utils import check_random_state, shuffle

from grader.library.adapters import ProbabilisticClassifier
from grader.library.settings import Count, Positive, Seed


class MLPClassifier(ProbabilisticClassifier):
    """Linear layers with ReLUs between. It runs all max_iter epochs, each in a new order."""

    needs = (
        "softmax.softmax",
        "neural_network.Linear.forward",
        "neural_network.Linear.backward",
        "neural_network.ReLU.forward",
        "neural_network.ReLU.backward",
        "neural_network.Network.forward",
        "neural_network.Network.backward",
        "neural_network.train",
    )

    hidden_layer_sizes: tuple[Count, ...] | Count = (32,)
    learning_rate_init: Positive = 0.1
    max_iter: Count = 30
    batch_size: Count = 32
    random_state: Seed = None

    def learn(self, student, X, y):
        random = check_random_state(self.random_state)
        network = self.network(student, seed=random.randint(2**31 - 1))
        steps, self.loss_curve_ = (self.learning_rate_init, 1, self.batch_size), []
        for _ in range(self.max_iter):
            rows = shuffle(X, y, random_state=random)
            self.loss_curve_.extend(student.neural_network.train(network, *rows, *steps))
        # Only the weights are kept, as your own objects cannot be pickled.
        self.coefs_ = [self.finite(layer.W) for layer in network.layers[::2]]
        self.intercepts_ = [self.finite(layer.b) for layer in network.layers[::2]]
        self.n_iter_ = self.max_iter

    def probabilities(self, student, X):
        network = self.network(student, seed=0)
        for layer, W, b in zip(network.layers[::2], self.coefs_, self.intercepts_, strict=True):
            layer.W, layer.b = W, b
        return student.softmax.softmax(self.finite(network.forward(X)))

    def network(self, student, seed):
        hidden = np.atleast_1d(self.hidden_layer_sizes).tolist()
        sizes = [self.n_features_in_, *hidden, len(self.classes_)]
        return student.neural_network.random_network(sizes, seed)

    def counterpart(self):
        plain_steps = {"solver": "sgd", "momentum": 0, "alpha": 0, "n_iter_no_change": np.inf}
        return neural_network.MLPClassifier(**plain_steps, **self.get_params())
