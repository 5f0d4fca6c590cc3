"""Your boosting as estimators: `from grader.library import GradientBoostingRegressor`."""

import numpy as np
from sklearn import ensemble
from sklearn.multiclass import OneVsRestClassifier

from grader.library.boosters import BoostedClassifier, BoostedRegressor, Booster
from grader.library.settings import Count, Positive


class _Boosting(Booster):
    needs = (
        "regression_tree.build_tree",
        "gradient_boosting.fit",
        "gradient_boosting.staged_predict",
    )

    n_estimators: Count = 20
    learning_rate: Positive = 0.2
    max_depth: Count = 3
    min_samples_leaf: Count = 1

    def boost(self, student, X, y, loss):
        def learner(X, targets):
            tree = student.regression_tree.build_tree(
                np.asarray(X), np.asarray(targets, float), self.max_depth, self.min_samples_leaf
            )
            everywhere = np.repeat([[-np.inf], [np.inf]], self.n_features_in_, axis=1)
            return np.array(_regions(tree, everywhere))

        boosting = student.gradient_boosting
        start, trees = boosting.fit(X, y, learner, loss, self.n_estimators, self.learning_rate)
        return start, [(np.asarray(regions), np.asarray(values)) for regions, values in trees]

    def scores(self, student, model, X):
        """Under the squared loss, a prediction is the score itself."""
        return student.gradient_boosting.staged_predict(model, X, "squared", self.learning_rate)[-1]


class GradientBoostingRegressor(_Boosting, BoostedRegressor):
    """Your boosting of your own regression trees, with the squared loss."""

    def counterpart(self):
        return ensemble.GradientBoostingRegressor(random_state=0, **self.get_params())


class GradientBoostingClassifier(_Boosting, BoostedClassifier):
    """Your boosting of your own regression trees, with the logistic loss."""

    def counterpart(self):
        booster = ensemble.GradientBoostingClassifier(random_state=0, **self.get_params())
        return OneVsRestClassifier(booster)


def _regions(tree, box):
    """The boxes into which a tree cuts this one. A box is its two far corners."""
    if not isinstance(tree, dict):
        return [box]
    below, above = box.copy(), box.copy()
    below[1, tree["feature"]] = above[0, tree["feature"]] = tree["threshold"]
    return _regions(tree["left"], below) + _regions(tree["right"], above)
