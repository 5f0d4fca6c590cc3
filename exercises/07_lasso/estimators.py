"""Your coordinate descent as estimators: `from grader.library import ElasticNet, Lasso`."""

from sklearn import linear_model

from grader.library.adapters import Regressor
from grader.library.settings import Count, NonNegative, Positive, Share


class Lasso(Regressor):
    """Least squares, with a price of alpha on the weights' sizes, which sets some to 0."""

    needs = ("lasso.fit", "linear.predict")
    when_compared = {"alpha": 0.01}

    alpha: Positive = 1.0
    positive: bool = False
    tol: NonNegative = 1e-4
    max_iter: Count = 1000

    def learn(self, student, X, y):
        w, b = student.lasso.fit(X, y, **self.get_params())
        self.coef_, self.intercept_ = self.finite(w), float(b)

    def values(self, student, X):
        return student.linear.predict(X, self.coef_, self.intercept_)

    def counterpart(self):
        return linear_model.Lasso(**self.get_params())


class ElasticNet(Lasso):
    """A mixture of the lasso's penalty, whose share is l1_ratio, and ridge's."""

    l1_ratio: Share = 0.5

    def counterpart(self):
        return linear_model.ElasticNet(**self.get_params())
