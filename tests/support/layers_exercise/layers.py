"""A scaler, and layers that keep what they saw. No call may change its arguments."""

import numpy as np


def spread(X):
    """Each column's standard deviation, with n as the divisor.

    >>> spread(np.array([[0.0], [4.0]]))
    array([2.0])
    """
    ### BEGIN SOLUTION
    return np.sqrt(((X - X.mean(axis=0)) ** 2).mean(axis=0))
    ### END SOLUTION


class Scaler:
    """Gives each column a mean of 0 and a spread of `width`.

    >>> Scaler(3).fit(np.array([[0.0], [4.0]])).transform(np.array([[4.0]]))
    array([[3.0]])
    """

    def __init__(self, width=1):
        self.width = width

    def fit(self, X):
        """Set `mean_` and `scale_`, which is the spread. Returns self."""
        ### BEGIN SOLUTION
        self.mean_ = X.mean(axis=0)
        self.scale_ = spread(X)
        return self
        ### END SOLUTION

    def transform(self, X):
        """The scaled rows."""
        ### BEGIN SOLUTION
        return self.width * (X - self.mean_) / self.scale_
        ### END SOLUTION


class Layer:
    def __init__(self):
        self.name = type(self).__name__

    def forward(self, x):
        raise NotImplementedError


class Square(Layer):
    """Squares its input.

    >>> Square().forward(3)
    9
    """

    def forward(self, x):
        """x times x."""
        ### BEGIN SOLUTION
        self._kept = x
        return x**2
        ### END SOLUTION

    def backward(self, gradient):
        """The gradient at the last input, given that at the output."""
        ### BEGIN SOLUTION
        return 2 * self._kept * gradient
        ### END SOLUTION


class Chain(Layer):
    """One layer after another.

    >>> Chain([Square(), Square()]).forward(2)
    16
    """

    def __init__(self, layers):
        """Keep the list in `layers`, and its length in `depth`."""
        ### BEGIN SOLUTION
        super().__init__()
        self.layers = layers
        self.depth = len(layers)
        ### END SOLUTION

    def forward(self, x):
        """The last layer's output."""
        ### BEGIN SOLUTION
        for layer in self.layers:
            x = layer.forward(x)
        return x
        ### END SOLUTION

    def backward(self, gradient):
        """The gradient at the last input, given that at the output."""
        ### BEGIN SOLUTION
        for layer in reversed(self.layers):
            gradient = layer.backward(gradient)
        return gradient
        ### END SOLUTION
