"""Your logistic regression as an estimator: `from grader.library import LogisticRegression`."""

import numpy as np
from sklearn import linear_model
from sklearn.multiclass import OneVsRestClassifier

from grader.library.adapters import OneAgainstRest
from grader.library.descent import safe_rate, warn_if_unfinished
from grader.library.settings import Count, Positive


class LogisticRegression(OneAgainstRest):
    """A larger C is a weaker penalty. Without a learning rate, it takes a safe one."""

    needs = ("logistic.predict_proba", "logistic.gradient", "logistic.fit")

    C: Positive = 1.0
    learning_rate: Positive | None = None
    max_iter: Count = 1000

    def learn(self, student, X, y):
        super().learn(student, X, y)
        self.coef_, self.intercept_ = map(np.array, zip(*self.models_, strict=True))
        self.n_iter_ = self.max_iter

    def learn_one(self, student, X, y):
        l2 = 1 / (self.C * len(y))
        rate = self.learning_rate or safe_rate(X, curvature=1 / 4, penalty=l2)
        w, b = map(self.finite, student.logistic.fit(X, y, rate, self.max_iter, l2))
        slopes = np.append(*student.logistic.gradient(X, y, w, float(b), l2))
        warn_if_unfinished(self, np.abs(slopes).max() > 0.01)
        return w, float(b)

    def chances(self, student, model, X):
        return student.logistic.predict_proba(X, *model)

    def counterpart(self):
        return OneVsRestClassifier(linear_model.LogisticRegression(C=self.C, max_iter=1000))
