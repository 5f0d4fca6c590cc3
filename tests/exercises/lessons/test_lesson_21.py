from collections import Counter

import numpy as np
from sklearn.datasets import load_wine
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from exercises.shared.passages import load_passages, vocabulary_of
from tests.support.lessons import with_every_right_answer

MESSAGES = ["win cash win", "win cash now", "lunch now", "cash lunch", "lunch", "win win lunch"]


def test_the_numbers_in_the_lesson(lesson):
    bayes = lesson("21_naive_bayes")
    ours = bayes.reference
    counts = ours.count_words([each.split() for each in MESSAGES], ["win", "cash", "now", "lunch"])
    model, new = ours.MultinomialNB().fit(counts[:5], np.array([1, 1, 0, 0, 0])), counts[5:]
    (read, y), (unread, y_new) = map(load_passages, ("train", "test"))
    words = vocabulary_of(read)
    reader = ours.MultinomialNB().fit(ours.count_words(read, words), y)

    for bag, total in zip(np.exp(model.log_probs_), (9, 10), strict=True):
        assert " | ".join(f"{chance * total:.0f}/{total}" for chance in bag) in bayes.text
    bayes.quotes(
        *np.exp(model.log_prior_ + model.log_likelihood(new))[0],
        model.predict_proba(new)[0, 1],
        *(len(y), len(y_new), np.mean(reader.predict(ours.count_words(unread, words)) == y_new)),
    )


def test_each_novel_has_the_same_share_of_both_parts():
    for part, size in [("train", 100), ("test", 50)]:
        novels = Counter(load_passages(part)[1])
        assert novels == dict.fromkeys(["Emma", "Persuasion", "Pride and Prejudice"], size)


def test_the_gaussian_reference_equals_scikit_learn(lesson):
    ours, (X, y) = lesson("21_naive_bayes").reference, load_wine(return_X_y=True)
    for settings in ({}, {"var_smoothing": 0.01}):
        model, theirs = ours.GaussianNB(**settings).fit(X, y), GaussianNB(**settings).fit(X, y)
        np.testing.assert_allclose([model.means_, model.variances_], [theirs.theta_, theirs.var_])
        np.testing.assert_allclose(model.predict_proba(X), theirs.predict_proba(X))
        np.testing.assert_equal(model.predict(X), theirs.predict(X))


def test_the_multinomial_reference_equals_scikit_learn(lesson):
    ours, (documents, y) = lesson("21_naive_bayes").reference, load_passages("test")
    vocabulary = vocabulary_of(documents[:50])
    X = ours.count_words(documents, vocabulary)
    counter = CountVectorizer(analyzer=list, vocabulary=vocabulary)

    np.testing.assert_equal(X, counter.transform(documents).toarray())
    for settings in ({}, {"alpha": 0.01}):
        model, theirs = (kind(**settings).fit(X, y) for kind in (ours.MultinomialNB, MultinomialNB))
        np.testing.assert_allclose(model.log_probs_, theirs.feature_log_prob_)
        np.testing.assert_allclose(model.predict_proba(X), theirs.predict_proba(X))
        np.testing.assert_equal(model.predict(X), theirs.predict(X))


@with_every_right_answer("21_naive_bayes")
def test_the_things_to_try(lesson, answer):
    tried = lesson("21_naive_bayes", answer)
    accuracy, *names, once, five_times, default, smoothed = tried.printed()
    for words in names:
        assert "{}, {} and {}".format(*map(str.title, words)) in tried.experiments[0]
    assert accuracy == once[0] == five_times[0]
    assert default < smoothed
    tried.answers_quote()
