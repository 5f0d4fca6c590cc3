import numpy as np
import pytest
from scipy.special import logsumexp, softmax
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from exercises.shared.tolerances import ROOM

OTHER_LABELS = (np.array([-7, 12, 300]), np.array(["ash", "elm", "oak"]))


def fitted(model, X, y):
    model.fit(X, y)
    return model


def labels(rng, sizes=(4, 7, 3)):
    """Classes of these sizes, shuffled, but with the last one first."""
    y = np.repeat(np.arange(len(sizes)), sizes)
    return np.append(y[-1], rng.permutation(y[:-1]))


def measurements(rng, d=4):
    """Overlapping classes, in which every mean is near 0 and every variance is from 2 to 9."""
    y = labels(rng)
    X = rng.normal(size=(len(y), d))
    for label in range(3):
        rows = X[y == label]
        standard = (rows - rows.mean(axis=0)) / rows.std(axis=0)
        X[y == label] = standard * rng.uniform(1.5, 3, d) + rng.uniform(-1, 1, d)
    return X, y


def word_counts(rng):
    """Counts with repeats, and a word that one class never uses."""
    y = labels(rng, (2, 4, 3))
    X = rng.integers(0, 4, (len(y), 5))
    X[y == 0, 1], X[0, :2] = 0, (5, 9)
    return X, y


def words(rng, n):
    return [f"{letter}{rng.integers(100)}" for letter in "abcdefgh"[:n]]


def test_log_priors_of_unequal_classes(student, rng):
    for sizes in (np.array([2, 9]), rng.choice(np.arange(1, 12), 5, replace=False)):
        student.log_priors.given(labels(rng, sizes)).returns(
            (np.arange(len(sizes)), np.log(sizes / sizes.sum())), atol=ROOM
        )


@pytest.mark.edge
def test_log_priors_with_any_labels(student, rng):
    for names in OTHER_LABELS:
        student.log_priors.given(names[labels(rng)]).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_log_priors_of_one_class_or_a_rare_one(student, rng):
    student.log_priors.given(labels(rng, [3])).returns(([0], [0]), atol=ROOM)
    student.log_priors.given(labels(rng, [1500, 1])).matches_reference(atol=1e-3)


def test_log_sum_exp_of_each_row(student, rng):
    logs = rng.normal(size=(6, 4))
    student.log_sum_exp.given(logs).returns(logsumexp(logs, axis=1), atol=ROOM)


def test_log_sum_exp_far_from_zero(student, rng):
    logs = rng.normal(size=(4, 3)) + np.array([[-8000], [-900], [-25], [3000]])
    student.log_sum_exp.given(logs).returns(logsumexp(logs, axis=1), rtol=0, atol=ROOM)


@pytest.mark.edge
def test_log_sum_exp_with_entries_far_apart(student, rng):
    apart = [[-7000, 0, -3000, 0], [-np.inf, 0, -np.inf, 0], [-3e12, -1e12, -2e12, -4e12]]
    logs = rng.normal(size=(3, 4)) + apart
    student.log_sum_exp.given(logs).returns(logsumexp(logs, axis=1), atol=ROOM)


@pytest.mark.edge
def test_log_sum_exp_of_one_row_or_one_column(student, rng):
    for shape in [(1, 5), (3, 1)]:
        student.log_sum_exp.given(rng.normal(size=shape)).matches_reference(atol=ROOM)


def test_posterior_follows_bayes_rule(student, rng):
    log_prior, logs = np.log(rng.permutation([0.1, 0.2, 0.3, 0.4])), rng.uniform(-2, 0, (5, 4))
    student.posterior.given(log_prior, logs).returns(softmax(log_prior + logs, axis=1), atol=ROOM)


@pytest.mark.edge
def test_posterior_of_tiny_and_huge_likelihoods(student, rng):
    logs = rng.normal(size=(3, 3)) + np.array([[-6000] * 3, [800] * 3, [-900, -np.inf, -900]])
    student.posterior.given(np.log([0.2, 0.5, 0.3]), logs).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_posterior_with_your_own_priors(student, rng):
    log_prior, logs = student.log_priors.own_result(labels(rng))[1], rng.uniform(-2, 0, (1, 3))
    student.posterior.given(log_prior, logs).returns(softmax(np.log([4, 7, 3]) + logs), atol=ROOM)


def test_gaussian_nb_fit_finds_the_bell_curves(student, rng):
    X, y = measurements(rng)
    model, library = fitted(student.GaussianNB(), X, y), GaussianNB().fit(X, y)
    model.variances_.equals(library.var_, atol=ROOM)
    model.means_.equals(library.theta_, atol=ROOM)
    model.classes_.equals(library.classes_)
    model.log_prior_.equals(np.log(library.class_prior_), atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_fit_with_smoothing(student, rng):
    (X, y), smoothing = measurements(rng), rng.uniform(0.1, 0.4)
    model = fitted(student.GaussianNB(var_smoothing=smoothing), X, y)
    model.variances_.equals(GaussianNB(var_smoothing=smoothing).fit(X, y).var_, atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_fit_with_any_labels_and_whole_numbers(student, rng):
    for names in OTHER_LABELS:
        X = 2 * rng.integers(-4, 5, (6, 1))
        X[0] += 1  # So its class's mean is no whole number.
        model = fitted(student.GaussianNB(), X, names[labels(rng, (3, 1, 2))])
        model.means_.matches_reference(atol=ROOM)
        model.variances_.matches_reference(atol=ROOM)
        model.classes_.equals(names)


@pytest.mark.edge
def test_gaussian_nb_fit_on_any_scale(student, rng):
    X, y = measurements(rng)
    for unit in (1e-3, 1e9):
        fitted(student.GaussianNB(), unit * X, y).variances_.matches_reference(rtol=0.02)


@pytest.mark.edge
def test_gaussian_nb_fit_forgets_earlier_data(student, rng):
    X, y = measurements(rng)
    model = fitted(student.GaussianNB(var_smoothing=0.2), *measurements(rng))
    model.fit(X, y % 2)
    fitted(student.GaussianNB(), *measurements(rng))
    model.means_.matches_reference(atol=ROOM)
    model.variances_.matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_fit_returns_the_model(student, rng):
    student.GaussianNB().fit.given(*measurements(rng)).returns_self()


def test_gaussian_nb_log_likelihood_of_each_class(student, rng):
    model = fitted(student.GaussianNB(), *measurements(rng, 2))
    model.log_likelihood.given(rng.uniform(-1, 1, (5, 2))).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_gaussian_nb_log_likelihood_too_small_for_a_float(student, rng):
    model = fitted(student.GaussianNB(), *measurements(rng))
    model.log_likelihood.given(rng.integers(300, 600, (1, 4))).matches_reference(rtol=1e-4)
    X, y = measurements(rng, 120)
    model = fitted(student.GaussianNB(), 1000 * X, y)
    model.log_likelihood.given(rng.uniform(-1000, 1000, (2, 120))).matches_reference(rtol=1e-4)


@pytest.mark.edge
def test_gaussian_nb_log_likelihood_with_any_labels_and_narrow_curves(student, rng):
    X, y = measurements(rng, 1)
    model = fitted(student.GaussianNB(0.5), X / 1000, OTHER_LABELS[1][y])
    model.log_likelihood.given(rng.uniform(-1, 1, (1, 1)) / 1000).matches_reference(atol=0.02)


@pytest.mark.edge
def test_gaussian_nb_log_likelihood_agrees_with_scikit_learn(student, rng):
    X, y = measurements(rng)
    X += 20 * y[:, None]
    library = GaussianNB().fit(X, y)
    expected = library.predict_joint_log_proba(X[:5]) - np.log(library.class_prior_)
    model = fitted(student.GaussianNB(), X, y)
    model.log_likelihood.given(X[:5]).returns(expected, rtol=1e-3, atol=1e-3)


def documents_with(rng, counts, vocabulary):
    return [rng.permutation(np.repeat(vocabulary, row)).tolist() for row in counts]


def test_count_words_in_each_document(student, rng):
    counts, vocabulary = rng.integers(1, 4, (3, 6)) * [2, 1, 0, 1, 1, 1], words(rng, 6)
    student.count_words.given(documents_with(rng, counts, vocabulary), vocabulary).returns(counts)


@pytest.mark.edge
def test_count_words_in_the_order_of_the_vocabulary(student, rng):
    counts, vocabulary = [rng.permutation(5)], np.roll(words(rng, 5), 2).tolist()
    student.count_words.given(documents_with(rng, counts, vocabulary), vocabulary).returns(counts)


@pytest.mark.edge
def test_count_words_with_unknown_words_and_empty_documents(student, rng):
    first, second, unknown = words(rng, 3)
    documents = [[unknown, second, f"{first}s", first.upper(), second], [unknown], []]
    student.count_words.given(documents, [first, second]).returns([[0, 2], [0, 0], [0, 0]])


@pytest.mark.edge
def test_count_words_in_a_long_document(student, rng):
    counts, vocabulary = [[rng.integers(520, 600), 2]], words(rng, 2)
    student.count_words.given(documents_with(rng, counts, vocabulary), vocabulary).returns(counts)


def test_multinomial_nb_fit_fills_the_bags(student, rng):
    X, y = word_counts(rng)
    model, library = fitted(student.MultinomialNB(), X, y), MultinomialNB().fit(X, y)
    model.log_probs_.equals(library.feature_log_prob_, atol=ROOM)
    model.classes_.equals(library.classes_)
    model.log_prior_.equals(library.class_log_prior_, atol=ROOM)


@pytest.mark.edge
def test_multinomial_nb_fit_with_another_alpha(student, rng):
    for alpha, room in [(rng.uniform(2.2, 2.8), ROOM), (1e-4, 0.01)]:
        model = fitted(student.MultinomialNB(alpha=alpha), *word_counts(rng))
        model.log_probs_.matches_reference(atol=room)


@pytest.mark.edge
def test_multinomial_nb_fit_with_any_labels_and_unused_words(student, rng):
    X, y = word_counts(rng)
    X[:, 3], X[y == 1] = 0, 0
    for names in OTHER_LABELS:
        model = fitted(student.MultinomialNB(), X, names[y])
        model.log_probs_.matches_reference(atol=ROOM)
        model.classes_.equals(names)


@pytest.mark.edge
def test_multinomial_nb_fit_forgets_earlier_data(student, rng):
    model = fitted(student.MultinomialNB(), *word_counts(rng))
    model.fit(*word_counts(rng))
    fitted(student.MultinomialNB(), *word_counts(rng))
    model.log_probs_.matches_reference(atol=ROOM)


@pytest.mark.edge
def test_multinomial_nb_fit_on_your_own_counts(student, rng):
    (X, y), vocabulary = word_counts(rng), words(rng, 5)
    counts = student.count_words.own_result(documents_with(rng, X, vocabulary), vocabulary)
    model = fitted(student.MultinomialNB(), counts, y)
    model.log_probs_.equals(MultinomialNB().fit(X, y).feature_log_prob_, atol=ROOM)


@pytest.mark.edge
def test_multinomial_nb_fit_returns_the_model(student, rng):
    student.MultinomialNB().fit.given(*word_counts(rng)).returns_self()


def test_multinomial_nb_log_likelihood_of_each_class(student, rng):
    X, y = word_counts(rng)
    new = rng.permuted(np.tile([2, 1, 0, 0, 0], (4, 1)), axis=1)
    library = MultinomialNB().fit(X, y)
    expected = library.predict_joint_log_proba(new) - library.class_log_prior_
    fitted(student.MultinomialNB(), X, y).log_likelihood.given(new).returns(expected, atol=ROOM)


@pytest.mark.edge
def test_multinomial_nb_log_likelihood_of_no_words_or_thousands(student, rng):
    X, y = word_counts(rng)
    model = fitted(student.MultinomialNB(), X, OTHER_LABELS[1][y])
    model.log_likelihood.given(np.zeros((1, 5), int)).returns([[0, 0, 0]], atol=ROOM)
    model.log_likelihood.given(rng.integers(500, 900, (1, 5))).matches_reference(rtol=1e-5)
