"""Your least squares as a scikit-learn estimator: `from grader.library import LinearRegression`."""

import numpy as np
from scipy.linalg import orth
from sklearn import linear_model

from grader.library.adapters import Regressor


class LinearRegression(Regressor):
    """The weights with the least squared error. Of several such, the smallest."""

    needs = ("linear.least_squares", "linear.predict")

    fit_intercept: bool = True

    def learn(self, student, X, y):
        origin, basis = np.zeros(X.shape[1]), np.eye(X.shape[1])
        if not _has_full_rank(np.insert(X, 0, 1, axis=1) if self.fit_intercept else X):
            # Your function was promised full rank, so it gets independent mixtures of the columns.
            origin = X[0] * self.fit_intercept
            basis = orth((X - origin).T)
            basis /= np.linalg.norm((X - origin) @ basis, axis=0)
        w, b = student.linear.least_squares((X - origin) @ basis, y, self.fit_intercept)
        self.coef_ = basis @ self.finite(w)
        self.intercept_ = float(b - origin @ self.coef_)

    def values(self, student, X):
        return student.linear.predict(X, self.coef_, self.intercept_)

    def counterpart(self):
        return linear_model.LinearRegression(**self.get_params())


def _has_full_rank(A):
    """With room to spare, since the normal equation squares the condition number."""
    return np.linalg.matrix_rank(A, rtol=1e-5) == A.shape[1]
