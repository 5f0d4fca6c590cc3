"""Your ridge regression as a scikit-learn estimator: `from grader.library import Ridge`."""

import numpy as np
from sklearn import linear_model

from grader.library.adapters import Regressor
from grader.library.settings import NonNegative


class Ridge(Regressor):
    """Least squares, with a price of alpha on the squared weights."""

    needs = ("ridge.fit", "linear.predict")

    alpha: NonNegative = 1.0

    def learn(self, student, X, y):
        if self.alpha == 0 and np.linalg.matrix_rank(X - X[0]) < X.shape[1]:
            raise ValueError("These columns depend on one another, so alpha must be above 0.")
        w, b = student.ridge.fit(X, y, self.alpha)
        self.coef_, self.intercept_ = self.finite(w), float(b)

    def values(self, student, X):
        return student.linear.predict(X, self.coef_, self.intercept_)

    def counterpart(self):
        return linear_model.Ridge(self.alpha)
