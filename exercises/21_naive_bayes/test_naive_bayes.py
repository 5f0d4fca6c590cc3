"""The checks that you can run yourself: `pytest exercises/21_naive_bayes`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tolerances import ROOM

# Class 0 has the means (2, 1) and the variances (8/3, 2). Class 1 has (3, 2.5) and (4, 2.25).
X = np.array([[1.0, 1.0], [0.0, 0.0], [2.0, 0.0], [5.0, 4.0], [4.0, 3.0]])
y = np.array([1, 0, 0, 1, 0])
MEANS, VARIANCES = np.array([[2, 1], [3, 2.5]]), np.array([[8 / 3, 2], [4, 2.25]])
NEW = np.array([[2.0, 1.0], [3.5, 2.0], [0.5, 2.5]])

# The lesson's five messages, as counts of "win", "cash", "now" and "lunch". Spam is labelled 1.
COUNTS = np.array([[2, 1, 0, 0], [1, 1, 1, 0], [0, 0, 1, 1], [0, 1, 0, 1], [0, 0, 0, 1]])
IS_SPAM = np.array([1, 1, 0, 0, 0])
PROBS = np.array([[1, 2, 2, 4], [4, 3, 2, 1]]) / [[9], [10]]

# Three classes with other labels. The last has a single row.
THREE = np.array([2, 0, 0, 1, 1])
OTHER_LABELS = (np.array([-4, 7, 30]), np.array(["blue", "green", "red"]))


def fitted(model, X, y):
    model.fit(X, y)
    return model


def test_log_priors_of_unequal_classes(student):
    student.log_priors.given(y).returns(([0, 1], np.log([3 / 5, 2 / 5])), atol=ROOM)
    student.log_priors.given(THREE).returns(([0, 1, 2], np.log([0.4, 0.4, 0.2])), atol=ROOM)


@pytest.mark.edge
def test_log_priors_with_any_labels(student):
    for names in OTHER_LABELS:
        student.log_priors.given(names[THREE]).returns((names, np.log([0.4, 0.4, 0.2])), atol=ROOM)


@pytest.mark.edge
def test_log_priors_of_one_class_or_a_rare_one(student):
    student.log_priors.given(np.array([0, 0])).returns(([0], [0]), atol=ROOM)
    student.log_priors.given(np.repeat([0, 1], [1, 1999])).returns(
        ([0, 1], np.log([1 / 2000, 1999 / 2000])), atol=1e-3
    )


def test_log_sum_exp_of_each_row(student):
    student.log_sum_exp.given(np.log([[1, 2, 4], [0.5, 0.1, 0.2]])).returns(
        np.log([7, 0.8]), atol=ROOM
    )


def test_log_sum_exp_far_from_zero(student):
    shifts = np.array([-5000, -20, 5000])
    student.log_sum_exp.given(np.log([1, 2]) + shifts[:, None]).returns(
        np.log(3) + shifts, rtol=0, atol=ROOM
    )


@pytest.mark.edge
def test_log_sum_exp_with_entries_far_apart(student):
    logs = np.array([[-9000.0, 3.0, -4000.0], [-np.inf, 0.0, 0.0], [-1e12, -2e12, -3e12]])
    student.log_sum_exp.given(logs).returns([3, np.log(2), -1e12], atol=ROOM)


@pytest.mark.edge
def test_log_sum_exp_of_one_row_or_one_column(student):
    student.log_sum_exp.given(np.zeros((1, 3))).returns([np.log(3)], atol=ROOM)
    student.log_sum_exp.given(np.array([[-3.0], [4.0]])).returns([-3, 4], atol=ROOM)


def test_posterior_follows_bayes_rule(student):
    likelihood = np.array([[0.2, 0.1, 0.5], [0.4, 0.8, 0.1]])
    student.posterior.given(np.log([0.5, 0.3, 0.2]), np.log(likelihood)).returns(
        [[10 / 23, 3 / 23, 10 / 23], [20 / 46, 24 / 46, 2 / 46]], atol=ROOM
    )


@pytest.mark.edge
def test_posterior_of_tiny_and_huge_likelihoods(student):
    logs = np.array([[-5000.0, -5000.0], [900.0, 900.0], [-np.inf, -2000.0]])
    student.posterior.given(np.log([0.25, 0.75]), logs).returns(
        [[0.25, 0.75], [0.25, 0.75], [0, 1]], atol=ROOM
    )


@pytest.mark.edge
def test_posterior_with_your_own_priors(student):
    log_prior = student.log_priors.own_result(y)[1]
    student.posterior.given(log_prior, np.log([[0.1, 0.3]])).returns([[1 / 3, 2 / 3]], atol=ROOM)


def test_gaussian_nb_fit_finds_the_bell_curves(student):
    model = fitted(student.GaussianNB(), X, y)
    model.variances_.equals(VARIANCES, atol=ROOM)
    model.means_.equals(MEANS, atol=ROOM)
    model.classes_.equals([0, 1])
    model.log_prior_.equals(np.log([3 / 5, 2 / 5]), atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_fit_with_smoothing(student):
    # The variances of X's columns are 3.44 and 2.64.
    model = fitted(student.GaussianNB(var_smoothing=0.25), X, y)
    model.variances_.equals(VARIANCES + 0.25 * 3.44, atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_fit_with_any_labels_and_whole_numbers(student):
    for names in OTHER_LABELS:
        model = fitted(student.GaussianNB(), X[:, 1:].astype(int), names[THREE])
        model.means_.equals([[0], [3.5], [1]], atol=ROOM)
        model.variances_.equals([[0], [0.25], [0]], atol=ROOM)
        model.classes_.equals(names)


@pytest.mark.edge
def test_gaussian_nb_fit_on_any_scale(student):
    for unit in (1e-3, 1e9):
        model = fitted(student.GaussianNB(), unit * X, y)
        model.variances_.equals(unit**2 * VARIANCES, rtol=0.02)


@pytest.mark.edge
def test_gaussian_nb_fit_forgets_earlier_data(student):
    model = fitted(student.GaussianNB(var_smoothing=0.25), COUNTS, THREE)
    model.fit(X, y)
    fitted(student.GaussianNB(), COUNTS, THREE)  # Another model must not disturb this one.
    model.means_.equals(MEANS, atol=ROOM)
    model.variances_.equals(VARIANCES + 0.25 * 3.44, atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_fit_returns_the_model(student):
    student.GaussianNB().fit.given(X, y).returns_self()


def test_gaussian_nb_log_likelihood_of_each_class(student):
    fitted(student.GaussianNB(), X, y).log_likelihood.given(NEW).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_log_likelihood_too_small_for_a_float(student):
    model = fitted(student.GaussianNB(), X, y)
    model.log_likelihood.given(np.array([[300, -200]])).matches_reference(rtol=1e-4)
    model = fitted(student.GaussianNB(), np.tile(1000 * X, 80), y)
    model.log_likelihood.given(np.tile(1000 * NEW, 80)).matches_reference(rtol=1e-4)


@pytest.mark.edge
def test_gaussian_nb_log_likelihood_with_any_labels_and_narrow_curves(student):
    model = fitted(student.GaussianNB(0.5), X[:, :1] / 1000, OTHER_LABELS[1][THREE])
    model.log_likelihood.given(NEW[:1, :1] / 1000).matches_reference(atol=0.02)


@pytest.mark.edge
def test_gaussian_nb_log_likelihood_agrees_with_scikit_learn(student):
    from sklearn.datasets import load_iris
    from sklearn.naive_bayes import GaussianNB

    flowers, species = load_iris(return_X_y=True)
    library = GaussianNB().fit(flowers, species)
    expected = library.predict_joint_log_proba(flowers[::30]) - np.log(library.class_prior_)
    model = fitted(student.GaussianNB(), flowers, species)
    model.log_likelihood.given(flowers[::30]).returns(expected, rtol=1e-3, atol=1e-3)


def test_count_words_in_each_document(student):
    documents = [["win", "cash", "win"], ["now", "cash"]]
    student.count_words.given(documents, ["cash", "lunch", "now", "win"]).returns(
        [[1, 0, 0, 2], [1, 0, 1, 0]]
    )


@pytest.mark.edge
def test_count_words_in_the_order_of_the_vocabulary(student):
    student.count_words.given([["a", "b", "b"]], ["b", "c", "a"]).returns([[2, 0, 1]])


@pytest.mark.edge
def test_count_words_with_unknown_words_and_empty_documents(student):
    documents = [["winner", "win", "Now", "know", "now"], [], ["zebra"]]
    student.count_words.given(documents, ["now", "win"]).returns([[1, 1], [0, 0], [0, 0]])


@pytest.mark.edge
def test_count_words_in_a_long_document(student):
    student.count_words.given([["la"] * 600 + ["end"]], ["end", "la"]).returns([[1, 600]])


def test_multinomial_nb_fit_fills_the_bags(student):
    model = fitted(student.MultinomialNB(), COUNTS, IS_SPAM)
    model.log_probs_.equals(np.log(PROBS), atol=ROOM)
    model.classes_.equals([0, 1])
    model.log_prior_.equals(np.log([3 / 5, 2 / 5]), atol=ROOM)


@pytest.mark.edge
def test_multinomial_nb_fit_with_another_alpha(student):
    model = fitted(student.MultinomialNB(alpha=0.5), COUNTS, IS_SPAM)
    model.log_probs_.equals(np.log([[1, 3, 3, 7], [7, 5, 3, 1]]) - np.log([[14], [16]]), atol=ROOM)
    fitted(student.MultinomialNB(alpha=1e-4), COUNTS, IS_SPAM).log_probs_.matches_reference(
        atol=0.01
    )


@pytest.mark.edge
def test_multinomial_nb_fit_with_any_labels_and_unused_words(student):
    counts = np.array([[0, 0, 0], [2, 0, 0], [1, 0, 1], [0, 0, 1], [0, 0, 1]])
    for names in OTHER_LABELS:
        model = fitted(student.MultinomialNB(), counts, names[THREE])
        model.log_probs_.equals(
            np.log([[4, 1, 2], [1, 1, 3], [1, 1, 1]]) - np.log([[7], [5], [3]]), atol=ROOM
        )
        model.classes_.equals(names)


@pytest.mark.edge
def test_multinomial_nb_fit_forgets_earlier_data(student):
    model = fitted(student.MultinomialNB(), COUNTS[::-1], IS_SPAM)
    model.fit(COUNTS, IS_SPAM)
    fitted(student.MultinomialNB(), COUNTS, THREE)  # Another model must not disturb this one.
    model.log_probs_.equals(np.log(PROBS), atol=ROOM)


@pytest.mark.edge
def test_multinomial_nb_fit_on_your_own_counts(student):
    counts = student.count_words.own_result([["a", "a"], ["b"]], ["a", "b"])
    model = fitted(student.MultinomialNB(), counts, np.array([0, 1]))
    model.log_probs_.equals(np.log([[3 / 4, 1 / 4], [1 / 3, 2 / 3]]), atol=ROOM)


@pytest.mark.edge
def test_multinomial_nb_fit_returns_the_model(student):
    student.MultinomialNB().fit.given(COUNTS, IS_SPAM).returns_self()


def test_multinomial_nb_log_likelihood_of_each_class(student):
    model = fitted(student.MultinomialNB(), COUNTS, IS_SPAM)
    messages = np.array([[1, 0, 0, 1], [2, 0, 0, 1], [0, 1, 1, 0]])
    model.log_likelihood.given(messages).returns(
        np.log([[4 / 81, 0.04], [4 / 729, 0.016], [4 / 81, 0.06]]), atol=ROOM
    )


@pytest.mark.edge
def test_multinomial_nb_log_likelihood_of_no_words_or_thousands(student):
    model = fitted(student.MultinomialNB(), COUNTS, OTHER_LABELS[1][THREE])
    model.log_likelihood.given(np.array([[0, 0, 0, 0]])).returns([[0, 0, 0]], atol=ROOM)
    model.log_likelihood.given(np.array([[900, 2000, 0, 700]])).matches_reference(rtol=1e-5)
