"""Your k-means with your own starts: `from grader.library import KMeansPlusPlus`."""

from sklearn.utils import check_random_state

from grader.library import KMeans
from grader.library.settings import Count


class KMeansPlusPlus(KMeans):
    """The best of n_init runs of your k-means, each from one of your k-means++ starts."""

    needs = (*KMeans.needs, "choosing_k.plus_plus_start", "choosing_k.best_run")

    n_init: Count = 5

    def search(self, student, X):
        uniforms = check_random_state(self.random_state).rand(self.n_init, self.n_clusters)
        starts = [self.finite(student.choosing_k.plus_plus_start(X, row)) for row in uniforms]
        return student.choosing_k.best_run(starts, lambda start: self.run(student, X, start))
