"""What the suites of the PCA exercise share."""

import numpy as np

ATOL = 6e-6  # Room for an epsilon or for float32, but not for rounding to four places.
SOLVER_ERROR = 2e-5  # Room for an answer that iterates towards its eigenvectors, too.


def library_pca(X, k=None):
    """scikit-learn's `PCA`, fitted by its exact solver."""
    from sklearn.decomposition import PCA

    return PCA(k, svd_solver="full").fit(X)


def with_settled_signs(result):
    """For `up_to`: (components, variances), with each row turned one way, as v and -v are alike."""
    components, variances = result
    components = np.array(components)
    facing = components @ compass(components.shape[1])
    return np.where(facing[:, None] < 0, -components, components), variances


def compass(d):
    """A direction so crooked that no tidy example is at right angles to it."""
    return np.exp(-np.arange(d) / 3)
