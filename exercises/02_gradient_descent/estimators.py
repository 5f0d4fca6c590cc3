"""Your descent as an estimator: `from grader.library import GradientDescentRegressor`."""

from sklearn.linear_model import LinearRegression

from grader.library.adapters import Regressor
from grader.library.descent import safe_rate, warn_if_unfinished
from grader.library.settings import Count, NonNegative, Positive


class GradientDescentRegressor(Regressor):
    """Least squares by descent, on standardised columns. Without a rate, it takes a safe one."""

    needs = ("descent.standardize", "descent.fit", "linear.predict")

    learning_rate: Positive | None = None
    max_iter: Count = 1000
    tol: NonNegative = 1e-7  # As a share of the variance of y.

    def learn(self, student, X, y):
        Z, mean, scale = map(self.finite, student.descent.standardize(X))
        rate = self.learning_rate or safe_rate(Z, curvature=2)
        w, b, losses = student.descent.fit(Z, y, rate, self.max_iter, self.tol * (y.var() or 1))
        self.coef_ = self.finite(w) / scale
        self.intercept_ = float(b - mean @ self.coef_)
        self.loss_curve_, self.n_iter_ = list(losses), len(losses) - 1
        warn_if_unfinished(self, self.n_iter_ == self.max_iter)

    def values(self, student, X):
        return student.linear.predict(X, self.coef_, self.intercept_)

    def counterpart(self):
        return LinearRegression()
