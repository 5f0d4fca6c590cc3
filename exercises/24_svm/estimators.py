"""Your support vector machine as a scikit-learn estimator: `from grader.library import SVC`."""

from functools import partial
from typing import Literal

import numpy as np
from sklearn import svm
from sklearn.multiclass import OneVsRestClassifier

from grader.library.adapters import Classifier, in_pieces
from grader.library.settings import Count, Positive


class SVC(Classifier):
    """It makes max_iter sweeps. The gamma "scale" is 1 / (columns · the variance of X)."""

    needs = ("svm.rbf_kernel", "svm.fit", "svm.support_vectors", "svm.decision_function")

    C: Positive = 1.0
    kernel: Literal["rbf", "linear"] = "rbf"
    gamma: Positive | Literal["scale"] = "scale"
    max_iter: Count = 30

    def learn(self, student, X, y):
        self.gamma_ = 1 / (X.shape[1] * X.var()) if self.gamma == "scale" else self.gamma
        K, self.models_, self.n_iter_ = self.similarities(student, X, X), [], self.max_iter
        for signs in 2 * self.sides(y) - 1:
            alpha = self.finite(student.svm.fit(K, signs, self.C, self.max_iter))
            # A right answer may take a tiny alpha for 0, so the largest is made 1 for the choice.
            vectors, shares = student.svm.support_vectors(X, signs, alpha / alpha.max())
            self.models_.append((self.finite(vectors), self.finite(shares) * alpha.max()))

    def similarities(self, student, A, B):
        """The kernel, with 1 added for the intercept."""
        A, B = np.asarray(A), np.asarray(B)
        if self.kernel == "linear":
            return A @ B.T + 1
        parts = [student.svm.rbf_kernel(rows, B, self.gamma_) for rows in in_pieces(A, B)]
        return np.vstack(parts) + 1

    def scores(self, student, X):
        kernel = partial(self.similarities, student)
        columns = [student.svm.decision_function(X, *model, kernel) for model in self.models_]
        return self.finite(columns).T

    def labels(self, student, X):
        return self.winners(self.scores(student, X), 0)

    def decision_function(self, X):
        with self.given(X) as (student, X):
            scores = self.scores(student, X)
        return scores.ravel() if len(self.models_) == 1 else scores

    def counterpart(self):
        return OneVsRestClassifier(svm.SVC(C=self.C, kernel=self.kernel, gamma=self.gamma))
