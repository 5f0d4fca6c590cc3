import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine
from sklearn.preprocessing import scale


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
        100 * ours.explained_variance_ratio(load_wine().data)[0],
        needed,
    )


def test_the_first_component_of_wine_is_one_column_until_it_is_standardised(pca):
    wines = load_wine().data
    assert abs(pca.reference.principal_components(wines, 1)[0]).max() > 0.99
    assert pca.reference.explained_variance_ratio(scale(wines))[0] < 0.5


def test_the_error_is_the_variance_that_was_dropped(pca):
    digits = load_digits().data
    error = ((digits - rebuilt(pca.reference, digits, 10)) ** 2).sum() / (len(digits) - 1)
    assert error == pytest.approx(pca.reference.principal_components(digits, 64)[1][10:].sum())


def test_rebuilding_removes_noise(pca):
    clean = load_digits().data
    noisy = clean + np.random.default_rng(0).normal(0, 4, clean.shape)
    denoised = rebuilt(pca.reference, noisy, 15)
    assert np.linalg.norm(denoised - clean) < 0.8 * np.linalg.norm(noisy - clean)
