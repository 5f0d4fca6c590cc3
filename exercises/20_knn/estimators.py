"""Your KNN as a scikit-learn estimator: `from grader.library import KNeighborsClassifier`."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from sklearn import neighbors

from grader.library.adapters import ProbabilisticClassifier, in_pieces
from grader.library.settings import Count


class KNeighborsClassifier(ProbabilisticClassifier):
    """The nearest training rows vote, by the Minkowski distance of order p."""

    needs = ("knn.KNN.fit", "knn.KNN.predict_proba")

    n_neighbors: Count = 5
    weights: Literal["uniform", "distance"] = "uniform"
    p: Annotated[float, Meta(ge=1, le=100)] = 2

    def learn(self, student, X, y):
        if self.n_neighbors > len(y):
            raise ValueError(f"X has fewer rows than n_neighbors={self.n_neighbors}.")
        self.X_, self.y_ = X, y

    def probabilities(self, student, X):
        model = student.knn.KNN(self.n_neighbors, self.weights, self.p)
        model.fit(self.X_, self.y_)  # Anew each time, as your own objects cannot be pickled.
        return np.vstack([model.predict_proba(rows) for rows in in_pieces(X, self.X_)])

    def counterpart(self):
        return neighbors.KNeighborsClassifier(**self.get_params())
