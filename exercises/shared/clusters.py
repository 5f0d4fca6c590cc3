"""What the suites and figures of the clustering exercises share."""

from functools import lru_cache

import numpy as np

ATOL = 6e-6  # Room for an epsilon or for float32, but not for rounding to four places.


def renumbered(run):
    """For `up_to`: (centroids, labels, ...) with the clusters numbered from left to right."""
    centroids, labels, *rest = run
    order = np.lexsort(np.round(centroids, 4).T[::-1])
    new_number = {old: new for new, old in enumerate(order)}
    return np.array(centroids)[order], np.array([new_number[old] for old in labels]), *rest


def library_kmeans(X, start, max_iter=300):
    """scikit-learn's (centroids, labels, inertia), from these centroids and with no early stop."""
    from sklearn.cluster import KMeans

    model = KMeans(len(start), init=start, n_init=1, tol=0, max_iter=max_iter).fit(X)
    return model.cluster_centers_, model.labels_, model.inertia_


def kmeans_on(X):
    """A `run_kmeans` for this table. A whole class tries the same starts, so runs are kept."""

    @lru_cache(maxsize=256)
    def run_from(rows):
        return library_kmeans(X, np.array(rows))

    def run_kmeans(start):
        return run_from(tuple(map(tuple, np.asarray(start, dtype=float).tolist())))

    return run_kmeans
