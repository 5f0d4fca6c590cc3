"""Your boosting as estimators: `from grader.library import XGBClassifier, XGBRegressor`."""

from grader.library.boosters import BoostedClassifier, BoostedRegressor, Booster
from grader.library.settings import Count, NonNegative, Positive


class _Newton(Booster):
    needs = ("newton_boosting.predict", "newton_boosting.fit")

    n_estimators: Count = 20
    learning_rate: Positive = 0.2
    max_depth: Count = 3
    reg_lambda: NonNegative = 1.0
    gamma: NonNegative = 0.0
    min_child_weight: NonNegative = 1.0

    def boost(self, student, X, y, loss):
        limits = self.max_depth, self.reg_lambda, self.gamma, self.min_child_weight
        rounds = self.n_estimators, self.learning_rate
        return student.newton_boosting.fit(X, y, loss, *rounds, *limits)[0]

    def scores(self, student, model, X):
        return student.newton_boosting.predict(model, X, self.learning_rate)

    def counterpart(self):
        return self.histogram_booster(
            max_iter=self.n_estimators,
            learning_rate=self.learning_rate,
            max_depth=self.max_depth,
            max_leaf_nodes=None,
            l2_regularization=self.reg_lambda,
            min_samples_leaf=1,
        )


class XGBRegressor(_Newton, BoostedRegressor):
    """Trees grown from gradients and Hessians of the squared loss, with XGBoost's settings."""


class XGBClassifier(_Newton, BoostedClassifier):
    """Trees grown from gradients and Hessians of the logistic loss, with XGBoost's settings."""
