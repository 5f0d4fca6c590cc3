"""The checks that you can run yourself: `pytest exercises/18_pca`.

Grading makes the same checks on other data. Those marked `edge` cost only part of a task's points.
scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.directions import ATOL, SOLVER_ERROR, library_pca, with_settled_signs
from exercises.shared.tolerances import ROUGHLY

X = np.array([[1.0, 10.0], [2.0, 20.0], [6.0, 30.0]])

marks = np.array([[56.0, 68.0], [44.0, 52.0], [46.0, 63.0], [54.0, 57.0]])  # From the lesson.
mean = np.array([50.0, 60.0])
components = np.array([[0.6, 0.8], [-0.8, 0.6]])
scores = np.array([[10.0, 0.0], [-10.0, 0.0], [0.0, 5.0], [0.0, -5.0]])

# Six points on the three axes. Their variances are 2/5, 18/5 and 8/5.
star = np.array([[1, 0, 0], [-1, 0, 0], [0, 3, 0], [0, -3, 0], [0, 0, 2], [0, 0, -2]])

# Six points on three tilted axes, at distances of 9, 6 and 3 from the origin.
tilted = np.array([[6, 6, 3], [-6, -6, -3], [2, -4, 4], [-2, 4, -4], [2, -1, -2], [-2, 1, 2]])

# Nothing in this one is a round number.
cloud = np.array([[9, 2, 4], [1, 5, 0], [7, 8, 6], [0, 1, 2], [16, 7, 5], [4, 6, 5]]) / 3

one_column = np.array([[1.0], [2.0], [6.0]])
two_rows = np.array([[0, 0, 0], [1, 2, 2]])


def check_components(student, X, components, variances):
    student.principal_components.given(X, len(variances)).returns(
        (np.array(components), np.array(variances)), atol=SOLVER_ERROR, up_to=with_settled_signs
    )


def test_center_subtracts_the_mean_of_each_column(student):
    centered = np.array([[-2.0, -10.0], [-1.0, 0.0], [3.0, 10.0]])
    student.center.given(X).returns((centered, np.array([3.0, 20.0])), atol=ATOL)


def test_center_agrees_with_scikit_learn(student):
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler(with_std=False).fit(cloud)
    student.center.given(cloud).returns((scaler.transform(cloud), scaler.mean_), atol=ATOL)


@pytest.mark.edge
def test_center_of_whole_numbers_in_a_square_table(student):
    expected = np.array([[-0.5, -2.0], [0.5, 2.0]]), np.array([1.5, 7.0])
    student.center.given(np.array([[1, 5], [2, 9]])).returns(expected)


@pytest.mark.edge
def test_center_of_one_row_or_one_feature(student):
    student.center.given(X[:1]).returns((np.zeros((1, 2)), np.array([1.0, 10.0])), atol=ATOL)
    student.center.given(one_column).returns((np.array([[-2.0], [-1.0], [3.0]]), np.array([3.0])))


def test_covariance_of_three_rows(student):
    student.covariance.given(X).returns(np.array([[7.0, 25.0], [25.0, 100.0]]))


def test_covariance_agrees_with_scikit_learn(student):
    student.covariance.given(cloud).returns(library_pca(cloud).get_covariance(), atol=ATOL)


@pytest.mark.edge
def test_covariance_of_two_rows_of_whole_numbers(student):
    student.covariance.given(two_rows).returns(np.array([[1, 2, 2], [2, 4, 4], [2, 4, 4]]) / 2)


@pytest.mark.edge
def test_covariance_with_a_constant_column(student):
    table = np.array([[1.0, 4.0], [2.0, 4.0], [6.0, 4.0]])
    student.covariance.given(table).returns(np.array([[7.0, 0.0], [0.0, 0.0]]), atol=ATOL)


@pytest.mark.edge
def test_covariance_of_one_column(student):
    student.covariance.given(one_column).returns(np.array([[7.0]]))


def test_principal_components_of_the_marks(student):
    check_components(student, marks, [[0.6, 0.8]], [200 / 3])


def test_principal_components_come_largest_first(student):
    check_components(student, star, [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], [18 / 5, 8 / 5])


def test_principal_components_agree_with_scikit_learn(student):
    model = library_pca(cloud, 2)
    check_components(student, cloud, model.components_, model.explained_variance_)


@pytest.mark.edge
def test_principal_components_of_whole_numbers_when_all_are_kept(student):
    directions = np.array([[2, 2, 1], [1, -2, 2], [2, -1, -2]]) / 3
    check_components(student, tilted, directions, 2 * np.array([81, 36, 9]) / 5)


@pytest.mark.edge
def test_principal_components_with_more_features_than_rows(student):
    check_components(student, two_rows, [[1 / 3, 2 / 3, 2 / 3]], [4.5])


@pytest.mark.edge
def test_principal_components_of_one_column(student):
    check_components(student, one_column, [[1.0]], [7.0])


def test_transform_gives_a_score_for_each_component(student):
    student.transform.given(marks, mean, components).returns(scores, atol=ATOL)


def test_transform_agrees_with_scikit_learn(student):
    model = library_pca(cloud, 2)
    expected = model.transform(cloud)
    student.transform.given(cloud, model.mean_, model.components_).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_transform_of_new_rows_uses_the_given_mean(student):
    rows, expected = np.array([[53, 64], [51, 60]]), np.array([[5.0, 0.0], [0.6, -0.8]])
    student.transform.given(rows, mean, components).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_transform_of_one_row_onto_one_component(student):
    student.transform.given(marks[:1], mean, components[:1]).returns(np.array([[10.0]]))


@pytest.mark.edge
def test_transform_by_your_own_mean_and_components(student):
    own_mean = student.center.own_result(marks)[1]
    own_components = student.principal_components.own_result(marks, 2)[0]
    student.transform.given(marks, own_mean, own_components).returns(
        scores, atol=20 * SOLVER_ERROR, up_to=np.abs
    )


def test_inverse_transform_loses_nothing_when_all_components_are_kept(student):
    student.inverse_transform.given(scores, mean, components).returns(marks)


def test_inverse_transform_agrees_with_scikit_learn(student):
    model, Z = library_pca(cloud, 2), np.array([[1.0, 0.0], [-2.0, 1.0], [0.5, 0.5], [0.0, 3.0]])
    expected = model.inverse_transform(Z)
    student.inverse_transform.given(Z, model.mean_, model.components_).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_inverse_transform_of_one_row_from_one_component(student):
    student.inverse_transform.given(np.array([[10.0]]), mean, components[:1]).returns(marks[:1])


@pytest.mark.edge
def test_inverse_transform_of_your_own_scores(student):
    own_scores = student.transform.own_result(marks, mean, components)
    student.inverse_transform.given(own_scores, mean, components).returns(marks)


def test_explained_variance_ratio_of_the_marks(student):
    student.explained_variance_ratio.given(marks).returns(np.array([0.8, 0.2]), atol=ATOL)


def test_explained_variance_ratio_agrees_with_scikit_learn(student):
    for table in (star, cloud):
        expected = library_pca(table).explained_variance_ratio_
        student.explained_variance_ratio.given(table).returns(expected, atol=ATOL)


@pytest.mark.edge
def test_explained_variance_ratio_of_whole_numbers_with_a_constant_column(student):
    table = np.array([[4, 1], [4, 2], [4, 6]])
    student.explained_variance_ratio.given(table).returns(np.array([1.0, 0.0]), atol=ATOL)


@pytest.mark.edge
def test_explained_variance_ratio_has_d_shares_even_with_fewer_rows(student):
    student.explained_variance_ratio.given(two_rows).returns(np.array([1.0, 0.0, 0.0]), atol=ATOL)


@pytest.mark.edge
def test_explained_variance_ratio_of_one_column(student):
    student.explained_variance_ratio.given(one_column).returns(np.array([1.0]))


@pytest.mark.edge
def test_explained_variance_ratio_of_small_values(student):
    student.explained_variance_ratio.given(marks / 1000).returns([0.8, 0.2], **ROUGHLY)


def test_n_components_for_several_targets(student):
    ratios = np.array([0.4, 0.25, 0.15, 0.1, 0.06, 0.04])
    for target, needed in [(0.85, 4), (0.5, 2), (0.95, 5)]:
        student.n_components_for.given(ratios, target).returns(needed)


@pytest.mark.edge
def test_n_components_for_a_target_that_needs_one_or_all(student):
    student.n_components_for.given(np.array([0.6, 0.3, 0.1]), 0.5).returns(1)
    student.n_components_for.given(np.array([0.6, 0.3, 0.1]), 0.95).returns(3)


@pytest.mark.edge
def test_n_components_for_a_target_that_is_met_exactly(student):
    ratios = np.array([0.5, 0.25, 0.25, 0.0])
    student.n_components_for.given(ratios, 0.75).returns(2)
    student.n_components_for.given(ratios, 1.0).returns(3)


@pytest.mark.edge
def test_n_components_for_a_target_that_is_just_missed(student):
    ratios = np.array([0.9, 0.0999, 0.00008, 0.00002])
    student.n_components_for.given(ratios, 0.99993).returns(3)


@pytest.mark.edge
def test_n_components_for_your_own_ratios(student):
    student.n_components_for.given(student.explained_variance_ratio.own_result(star), 0.8).returns(
        2
    )
