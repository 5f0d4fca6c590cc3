"""Your tree as a scikit-learn estimator: `from grader.library import DecisionTreeRegressor`."""

import numpy as np
from sklearn import tree

from grader.library.adapters import Regressor
from grader.library.settings import Count


class DecisionTreeRegressor(Regressor):
    """A staircase, by squared error. A max_depth of None sets no limit."""

    needs = ("regression_tree.build_tree", "regression_tree.predict")
    when_compared = {"max_depth": 4, "min_samples_leaf": 5}
    precision = np.float32  # As in scikit-learn: a midpoint then lies between its two values.

    max_depth: Count | None = None
    min_samples_leaf: Count = 1

    def learn(self, student, X, y):
        depth = self.max_depth or len(y)
        self.tree_ = student.regression_tree.build_tree(X, y, depth, self.min_samples_leaf)

    def values(self, student, X):
        return student.regression_tree.predict(self.tree_, X)

    def counterpart(self):
        return tree.DecisionTreeRegressor(random_state=0, **self.get_params())
