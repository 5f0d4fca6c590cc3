"""Your softmax regression as an estimator: `from grader.library import SoftmaxRegression`."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from grader.library.adapters import ProbabilisticClassifier
from grader.library.descent import safe_rate, warn_if_unfinished
from grader.library.settings import Count, Positive


class SoftmaxRegression(ProbabilisticClassifier):
    """A larger C is a weaker penalty. Without a learning rate, it takes a safe one."""

    needs = ("softmax.predict_proba", "softmax.one_hot", "softmax.gradient", "softmax.fit")

    C: Positive = 1.0
    learning_rate: Positive | None = None
    max_iter: Count = 1000

    def learn(self, student, X, y):
        Y = self.finite(student.softmax.one_hot(y, np.unique(y)))
        # With two classes, scikit-learn has one column of weights where you have two halves of it.
        l2 = (2 if len(self.classes_) == 2 else 1) / (self.C * len(y))
        rate = self.learning_rate or safe_rate(X, curvature=1 / 2, penalty=l2)
        W, b = map(self.finite, student.softmax.fit(X, Y, rate, self.max_iter, l2))
        slopes = np.append(*student.softmax.gradient(X, Y, W, b, l2))
        warn_if_unfinished(self, np.abs(slopes).max() > 0.01)
        self.coef_, self.intercept_, self.n_iter_ = W.T, b, self.max_iter

    def probabilities(self, student, X):
        return student.softmax.predict_proba(X, self.coef_.T, self.intercept_)

    def counterpart(self):
        return LogisticRegression(C=self.C, max_iter=1000)
