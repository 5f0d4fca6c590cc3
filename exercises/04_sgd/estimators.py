"""Your stochastic descent as an estimator: `from grader.library import SGDRegressor`."""

from typing import Literal

import numpy as np
from sklearn import linear_model
from sklearn.utils import check_random_state

from grader.library.adapters import Regressor
from grader.library.settings import Count, NonNegative, Positive, Seed, Share


class SGDRegressor(Regressor):
    """It runs all max_iter epochs. Without eta0, it starts at 0.01, or lower if rows are long."""

    needs = ("sgd.fit", "linear.predict")

    alpha: NonNegative = 0.0001
    l1_ratio: Share = 0.0
    learning_rate: Literal["constant", "invscaling", "optimal", "adaptive"] = "invscaling"
    eta0: Positive | None = None
    max_iter: Count = 20
    batch_size: Count = 1
    random_state: Seed = None

    def learn(self, student, X, y):
        if self.learning_rate == "optimal" and self.alpha == 0:
            raise ValueError('The learning rate "optimal" needs an alpha above 0.')
        random = check_random_state(self.random_state)
        orders = np.array([random.permutation(len(y)) for _ in range(self.max_iter)])
        eta0 = self.eta0 or min(0.01, 1 / np.linalg.norm(X, axis=1).max() ** 2)
        w, b, losses = student.sgd.fit(
            X, y, orders, self.batch_size, self.learning_rate, eta0, self.alpha, self.l1_ratio
        )
        self.coef_, self.intercept_ = self.finite(w), float(b)
        self.loss_curve_, self.n_iter_ = list(losses), self.max_iter

    def values(self, student, X):
        return student.linear.predict(X, self.coef_, self.intercept_)

    def counterpart(self):
        settings = self.get_params() | {"eta0": self.eta0 or 0.01}
        del settings["batch_size"]
        return linear_model.SGDRegressor(penalty="elasticnet", tol=None, **settings)
