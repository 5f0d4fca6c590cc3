"""Your boosting as estimators: `from grader.library import CatBoostClassifier`."""

from grader.library.boosters import BoostedClassifier, BoostedRegressor, Booster
from grader.library.settings import Count, Positive


class _Oblivious(Booster):
    needs = (
        "histogram_boosting.bin_edges",
        "oblivious_boosting.predict",
        "oblivious_boosting.fit",
    )

    n_estimators: Count = 20
    learning_rate: Positive = 0.3
    depth: Count = 3
    l2_leaf_reg: Positive = 3.0
    border_count: Count = 15

    def boost(self, student, X, y, loss):
        edges_of = student.histogram_boosting.bin_edges
        borders = [self.finite(edges_of(column, self.border_count + 1)) for column in X.T]
        settings = self.n_estimators, self.learning_rate, self.depth, self.l2_leaf_reg
        return student.oblivious_boosting.fit(X, y, borders, loss, *settings)[0]

    def scores(self, student, model, X):
        return student.oblivious_boosting.predict(model, X, self.learning_rate)

    def counterpart(self):
        """scikit-learn has no oblivious trees."""
        return self.histogram_booster(
            max_iter=self.n_estimators,
            learning_rate=self.learning_rate,
            max_depth=self.depth,
            max_bins=self.border_count + 1,
            l2_regularization=self.l2_leaf_reg,
            min_samples_leaf=1,
        )


class CatBoostRegressor(_Oblivious, BoostedRegressor):
    """Oblivious trees on columns of numbers, with the squared loss and CatBoost's settings."""


class CatBoostClassifier(_Oblivious, BoostedClassifier):
    """Oblivious trees on columns of numbers, with the logistic loss and CatBoost's settings."""
