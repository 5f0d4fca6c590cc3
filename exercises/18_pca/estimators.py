"""Your principal components as a scikit-learn transformer: `from grader.library import PCA`."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from sklearn import decomposition
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.extmath import svd_flip
from sklearn.utils.validation import check_array, check_is_fitted

from grader.library.adapters import Adapter
from grader.library.settings import Count


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Adapter):
    """n_components is a number of directions, a share of the variance to keep, or None for all."""

    needs = (
        "pca.center",
        "pca.principal_components",
        "pca.transform",
        "pca.inverse_transform",
        "pca.explained_variance_ratio",
        "pca.n_components_for",
    )
    when_compared = {"n_components": 0.9}

    n_components: Count | Annotated[float, Meta(gt=0, lt=1)] | None = None

    def learn(self, student, X, y):
        ratios = self.finite(student.pca.explained_variance_ratio(X))
        k = self.n_components or min(X.shape)
        if k < 1:
            k = int(student.pca.n_components_for(ratios, k))
        if k > min(X.shape):
            raise ValueError(f"X has shape {X.shape}, which is too small for n_components={k}.")
        components, variances = map(self.finite, student.pca.principal_components(X, k))
        # A direction's sign is free, so take the one that scikit-learn takes.
        _, self.components_ = svd_flip(np.ones((1, k)), components, u_based_decision=False)
        self.explained_variance_, self.explained_variance_ratio_ = variances, ratios[:k]
        self.mean_ = self.finite(student.pca.center(X)[1])
        self.n_components_ = self._n_features_out = k

    def transform(self, X):
        with self.given(X) as (student, X):
            return self.finite(student.pca.transform(X, self.mean_, self.components_))

    def inverse_transform(self, X):
        check_is_fitted(self)
        if (Z := check_array(X, dtype=float)).shape[1] != self.n_components_:
            raise ValueError(f"X needs a column for each of {self.n_components_} components.")
        with self.student() as student:
            return self.finite(student.pca.inverse_transform(Z, self.mean_, self.components_))

    def counterpart(self):
        return decomposition.PCA(self.n_components, svd_solver="full")
