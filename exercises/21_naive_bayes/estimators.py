"""Your classifiers as estimators: `from grader.library import GaussianNB, MultinomialNB`."""

import numpy as np
from sklearn import naive_bayes
from sklearn.utils.validation import check_non_negative

from grader.library.adapters import ProbabilisticClassifier
from grader.library.settings import Positive


class _Bayes(ProbabilisticClassifier):
    """It keeps what your model learned, as your own objects cannot be pickled."""

    def learn(self, student, X, y):
        model = self.blank(student)
        model.fit(X, y)
        for name in ("log_prior_", *self.learned):
            setattr(self, name, self.finite(getattr(model, name)))

    def probabilities(self, student, X):
        model = self.blank(student)
        model.classes_ = np.arange(len(self.classes_))
        for name in ("log_prior_", *self.learned):
            setattr(model, name, getattr(self, name))
        return student.naive_bayes.posterior(self.log_prior_, np.asarray(model.log_likelihood(X)))


class GaussianNB(_Bayes):
    """For measurements: within a class, each feature follows a bell curve of its own."""

    needs = (
        "naive_bayes.posterior",
        "naive_bayes.GaussianNB.fit",
        "naive_bayes.GaussianNB.log_likelihood",
    )
    learned = ("means_", "variances_")

    var_smoothing: Positive = 1e-9

    def blank(self, student):
        return student.naive_bayes.GaussianNB(self.var_smoothing)

    def counterpart(self):
        return naive_bayes.GaussianNB(**self.get_params())


class MultinomialNB(_Bayes):
    """For counts, such as those of `CountVectorizer`."""

    needs = (
        "naive_bayes.posterior",
        "naive_bayes.MultinomialNB.fit",
        "naive_bayes.MultinomialNB.log_likelihood",
    )
    learned = ("log_probs_",)

    alpha: Positive = 1.0

    def blank(self, student):
        return student.naive_bayes.MultinomialNB(self.alpha)

    def input_rules(self):
        return super().input_rules() | {"accept_sparse": "csr"}

    def convert(self, X):
        check_non_negative(X, "MultinomialNB")
        return super().convert(X if isinstance(X, np.ndarray) else X.toarray())

    def counterpart(self):
        return naive_bayes.MultinomialNB(**self.get_params())

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.input_tags.sparse = True
        tags.classifier_tags.poor_score = True  # On data that are not counts.
        return tags
