import numpy as np
import pytest
from scipy.stats import ortho_group
from sklearn.preprocessing import StandardScaler

from exercises.shared.directions import ATOL, SOLVER_ERROR, compass, library_pca, with_settled_signs
from exercises.shared.tolerances import ROUGHLY


def tilted_cloud(rng, n, d):
    """Rows away from the origin. The variances are far apart, so each direction is clear."""
    rank = min(n - 1, d)
    scores = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, rank))]))[0][:, 1:]
    spreads = rng.uniform(3, 4) * 0.55 ** np.arange(rank) * (n - 1) ** 0.5
    while True:
        directions = ortho_group.rvs(d, random_state=rng)[:rank]
        if abs(directions @ compass(d)).min() > 0.01:
            return scores * spreads @ directions + rng.uniform(2, 6, d)


def is_clear_cut(X):
    _, spreads, directions = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    has_gaps = (spreads[1:] < 0.7 * spreads[:-1]).all()
    return has_gaps and abs(directions @ compass(X.shape[1])).min() > 0.01


def whole_numbers(rng, n, d):
    while not is_clear_cut(X := rng.integers(0, 20, (n, d))):
        pass
    return X


def library_components(X, k):
    model = library_pca(X, k)
    return model.components_, model.explained_variance_


def check_components(student, X, k):
    student.principal_components.given(X, k).agrees_with(
        library_components, atol=SOLVER_ERROR, up_to=with_settled_signs
    )


def test_center_agrees_with_scikit_learn(student, rng):
    X = tilted_cloud(rng, 9, 4)
    scaler = StandardScaler(with_std=False).fit(X)
    student.center.given(X).returns((scaler.transform(X), scaler.mean_), atol=ATOL)


@pytest.mark.edge
def test_center_of_whole_numbers_in_a_square_table(student, rng):
    student.center.given(5 * rng.integers(0, 4, (5, 5)) + np.eye(5, dtype=int)).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_center_of_one_row_or_one_feature(student, rng):
    for shape in [(1, 3), (4, 1)]:
        student.center.given(rng.normal(size=shape)).matches_reference(atol=ATOL)


def test_covariance_agrees_with_scikit_learn(student, rng):
    for n, d in [(12, 3), (7, 4)]:
        X = tilted_cloud(rng, n, d)
        student.covariance.given(X).returns(library_pca(X).get_covariance(), atol=ATOL)


@pytest.mark.edge
def test_covariance_of_two_rows_of_whole_numbers(student, rng):
    student.covariance.given(
        2 * rng.integers(0, 10, (2, 5)) + np.eye(2, 5, dtype=int)
    ).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_covariance_with_a_constant_column(student, rng):
    student.covariance.given(np.insert(tilted_cloud(rng, 6, 2), 1, 4, axis=1)).matches_reference(
        atol=ATOL
    )


@pytest.mark.edge
def test_covariance_of_one_column(student, rng):
    X = rng.normal(size=(6, 1))
    student.covariance.given(X).returns([[X.var(ddof=1)]], atol=ATOL)


def test_principal_components_agree_with_scikit_learn(student, rng):
    check_components(student, tilted_cloud(rng, 30, 5), k=3)
    check_components(student, tilted_cloud(rng, 20, 3), k=1)


def test_principal_components_come_largest_first(student, rng):
    # `np.linalg.eig` often returns them in order, by luck. Here it does not.
    while True:
        X = tilted_cloud(rng, 25, 4)
        if np.linalg.eigvals(np.cov(X.T)).argmax() > 0:
            break
    check_components(student, X, k=2)


@pytest.mark.edge
def test_principal_components_of_whole_numbers_when_all_are_kept(student, rng):
    check_components(student, whole_numbers(rng, 10, 3), k=3)


@pytest.mark.edge
def test_principal_components_with_more_features_than_rows(student, rng):
    check_components(student, tilted_cloud(rng, 4, 6), k=2)


@pytest.mark.edge
def test_principal_components_of_one_column(student, rng):
    check_components(student, rng.normal(size=(6, 1)), k=1)


def test_transform_agrees_with_scikit_learn(student, rng):
    X = tilted_cloud(rng, 12, 4)
    for model in (library_pca(X, 2), library_pca(X)):
        student.transform.given(X, model.mean_, model.components_).returns(
            model.transform(X), atol=ATOL
        )


@pytest.mark.edge
def test_transform_of_new_rows_uses_the_given_mean(student, rng):
    model, X = library_pca(tilted_cloud(rng, 12, 3)), rng.integers(0, 9, (3, 3))
    student.transform.given(X, model.mean_, model.components_).returns(
        model.transform(X), atol=ATOL
    )


@pytest.mark.edge
def test_transform_of_one_row_onto_one_component(student, rng):
    model, X = library_pca(tilted_cloud(rng, 12, 3), 1), rng.normal(size=(1, 3))
    student.transform.given(X, model.mean_, model.components_).returns(
        model.transform(X), atol=ATOL
    )


@pytest.mark.edge
def test_transform_by_your_own_mean_and_components(student, rng):
    X = tilted_cloud(rng, 8, 3)
    mean = student.center.own_result(X)[1]
    components = student.principal_components.own_result(X, 2)[0]
    student.transform.given(X, mean, components).returns(
        library_pca(X, 2).transform(X), atol=20 * SOLVER_ERROR, up_to=np.abs
    )


def test_inverse_transform_agrees_with_scikit_learn(student, rng):
    model, Z = library_pca(tilted_cloud(rng, 12, 4), 2), rng.normal(size=(7, 2))
    student.inverse_transform.given(Z, model.mean_, model.components_).returns(
        model.inverse_transform(Z), atol=ATOL
    )


def test_inverse_transform_loses_nothing_when_all_components_are_kept(student, rng):
    X = tilted_cloud(rng, 8, 3)
    model = library_pca(X)
    student.inverse_transform.given(model.transform(X), model.mean_, model.components_).returns(
        X, atol=ATOL
    )


@pytest.mark.edge
def test_inverse_transform_of_one_row_from_one_component(student, rng):
    model, Z = library_pca(tilted_cloud(rng, 12, 3), 1), rng.normal(size=(1, 1))
    student.inverse_transform.given(Z, model.mean_, model.components_).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_inverse_transform_of_your_own_scores(student, rng):
    model = library_pca(X := tilted_cloud(rng, 8, 3))
    Z = student.transform.own_result(X, model.mean_, model.components_)
    student.inverse_transform.given(Z, model.mean_, model.components_).returns(X, atol=4 * ATOL)


def test_explained_variance_ratio_agrees_with_scikit_learn(student, rng):
    for n, d in [(20, 5), (9, 2)]:
        X = tilted_cloud(rng, n, d)
        student.explained_variance_ratio.given(X).returns(
            library_pca(X).explained_variance_ratio_, atol=ATOL
        )


@pytest.mark.edge
def test_explained_variance_ratio_of_whole_numbers_with_a_constant_column(student, rng):
    X = np.insert(whole_numbers(rng, 10, 3), 0, 7, axis=1)
    student.explained_variance_ratio.given(X).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_explained_variance_ratio_has_d_shares_even_with_fewer_rows(student, rng):
    X = tilted_cloud(rng, 3, 5)
    student.explained_variance_ratio.given(X).matches_reference(atol=ATOL)


@pytest.mark.edge
def test_explained_variance_ratio_of_one_column(student, rng):
    student.explained_variance_ratio.given(rng.normal(size=(6, 1))).returns([1.0], atol=ATOL)


@pytest.mark.edge
def test_explained_variance_ratio_of_small_values(student, rng):
    X = tilted_cloud(rng, 8, 3) / 400
    student.explained_variance_ratio.given(X).matches_reference(**ROUGHLY)


def test_n_components_for_several_targets(student, rng):
    X = rng.normal(size=(30, 9))
    ratios = library_pca(X).explained_variance_ratio_
    for needed in rng.permutation(np.arange(2, 9))[:4]:
        target = ratios[:needed].sum() - rng.uniform(0.2, 0.8) * ratios[needed - 1]
        student.n_components_for.given(ratios, target).returns(library_pca(X, target).n_components_)


@pytest.mark.edge
def test_n_components_for_a_target_that_needs_one_or_all(student, rng):
    ratios = library_pca(rng.normal(size=(30, 5))).explained_variance_ratio_
    student.n_components_for.given(ratios, ratios[0] / 2).returns(1)
    student.n_components_for.given(ratios, 1 - ratios[-1] / 2).returns(5)


@pytest.mark.edge
def test_n_components_for_a_target_that_is_met_exactly(student, rng):
    # Powers of two add up without rounding.
    ratios, needed = np.array([16, 8, 4, 2, 1, 1, 0]) / 32, int(rng.integers(2, 6))
    student.n_components_for.given(ratios, ratios[:needed].sum()).returns(needed)
    student.n_components_for.given(ratios, 1.0).returns(6)


@pytest.mark.edge
def test_n_components_for_a_target_that_is_just_missed(student, rng):
    gap = rng.uniform(2e-5, 4e-5)
    ratios = np.array([0.7, 0.3 - 3 * gap, 2 * gap, gap])
    student.n_components_for.given(ratios, 1 - 2 * gap).returns(3)


@pytest.mark.edge
def test_n_components_for_your_own_ratios(student, rng):
    ratios = student.explained_variance_ratio.own_result(tilted_cloud(rng, 8, 4))
    student.n_components_for.given(ratios, 0.95).returns(3)
