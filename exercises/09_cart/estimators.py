"""Your tree as a scikit-learn estimator: `from grader.library import DecisionTreeClassifier`."""

import numpy as np
from sklearn import tree

from grader.library.adapters import Classifier
from grader.library.settings import Count


class DecisionTreeClassifier(Classifier):
    """CART, by Gini impurity. A max_depth of None sets no limit."""

    needs = ("cart.build_tree", "cart.predict")
    when_compared = {"max_depth": 5}
    precision = np.float32  # As in scikit-learn: a midpoint then lies between its two values.

    max_depth: Count | None = None
    min_samples_split: Count = 2

    def learn(self, student, X, y):
        self.tree_ = student.cart.build_tree(X, y, self.max_depth or len(y), self.min_samples_split)

    def labels(self, student, X):
        return student.cart.predict(self.tree_, X)

    def counterpart(self):
        return tree.DecisionTreeClassifier(random_state=0, **self.get_params())
