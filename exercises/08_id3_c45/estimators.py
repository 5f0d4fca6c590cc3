"""Your trees as estimators: `from grader.library import C45Classifier, ID3Classifier`."""

from numbers import Real

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from grader.library.adapters import Classifier


class ID3Classifier(Classifier):
    """Every different value, text or number, is a category. Cut measurements into bins first."""

    needs = ("id3_c45.build_tree", "id3_c45.predict")
    rule = "id3"

    def learn(self, student, X, y):
        self.tree_ = student.id3_c45.build_tree(X, y.astype(str), self.rule)

    def labels(self, student, X):
        return student.id3_c45.predict(self.tree_, X)

    def input_rules(self):
        return {"dtype": None, "ensure_all_finite": False}

    def convert(self, X):
        """As text, in which 1 and 1.0 are the same."""
        return np.array([[str(float(x) if isinstance(x, Real) else x) for x in row] for row in X])

    def counterpart(self):
        """scikit-learn has no tree with a branch for each value."""
        tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
        return make_pipeline(OneHotEncoder(handle_unknown="ignore"), tree)

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = tags.input_tags.string = tags.input_tags.allow_nan = True
        return tags


class C45Classifier(ID3Classifier):
    """Like ID3Classifier, but it chooses by the gain ratio."""

    rule = "c45"
