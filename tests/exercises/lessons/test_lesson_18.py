import numpy as np
import pytest
from sklearn.datasets import load_wine

from tests.support.lessons import with_every_right_answer


@pytest.fixture
def pca(lesson):
    return lesson("18_pca")


def rebuilt(ours, X, k):
    model = ours.center(X)[1], ours.principal_components(X, k)[0]
    return ours.inverse_transform(ours.transform(X, *model), *model)


def test_the_numbers_in_the_lesson(pca):
    ours, figure = pca.reference, pca.figure
    marks = np.array([[56, 68], [44, 52], [46, 63], [54, 57]])
    centered, mean = ours.center(marks)
    components, variances = ours.principal_components(marks, 2)
    needed = ours.n_components_for(ours.explained_variance_ratio(figure["digits"]), 0.9)

    assert needed == max(figure["KEPT"])
    assert rebuilt(ours, marks, 1) == pytest.approx(np.array([*marks[:2], mean, mean]))
    pca.quotes(
        *mean,
        *centered.ravel(),
        *3 * ours.covariance(marks).ravel(),
        *components.ravel(),
        *3 * ours.covariance(marks) @ components[0],
        *3 * variances,
        *ours.transform(marks, mean, components[:1]).ravel(),
        *ours.explained_variance_ratio(marks),
        100 * ours.explained_variance_ratio(figure["iris"].data)[:2].sum(),
        needed,
    )


@with_every_right_answer("18_pca")
def test_the_things_to_try(lesson, answer):
    tried = lesson("18_pca", answer)
    _, _, direction, two, fifteen, every, many_rows, few_rows = tried.printed()
    assert direction[load_wine().feature_names.index("proline")] == 1
    assert fifteen < two < every
    assert few_rows > 5 * many_rows
    tried.answers_quote()
