import numpy as np
import pytest
from sklearn import metrics

from tests.support.lessons import with_every_right_answer

BANK, RIVAL = np.array([[960, 20], [8, 12]]), np.array([[980, 0], [20, 0]])
FRAUD, SCORES = np.array([1, 0, 1, 1, 0, 0, 0, 0]), np.array([9, 8, 7, 5, 5, 3, 2, 1]) / 10


def test_the_numbers_in_the_lesson(lesson):
    judging = lesson("19_metrics")
    ours, tumours = judging.reference, judging.figure
    y, radius = tumours["y"], tumours["radius"]
    precision, recall = (each[1] for each in ours.precision_recall(BANK))
    all_flagged = [each[1] for each in ours.precision_recall(RIVAL[:, ::-1])]

    judging.quotes(
        *(np.trace(matrix) / 10 for matrix in (BANK, RIVAL)),
        *(precision, recall, *all_flagged, np.mean(all_flagged), ours.f_score(*all_flagged)),
        *(ours.f_score(precision, recall, beta) for beta in (1, 2)),
        *map(ours.balanced_accuracy, (BANK, RIVAL)),
        *(ours.roc_auc(FRAUD, SCORES) * pairs for pairs in (1, 15)),
        *(len(y), y.sum()),
        *(ours.roc_auc(y, scores) for scores in tumours["SCORES"].values()),
        *(ours.cheapest_threshold(y, radius, 1, cost) for cost in tumours["COSTS_OF_A_MISS"]),
    )


def test_the_tables_of_the_eight_payments(lesson):
    judging = lesson("19_metrics")
    fpr, tpr, _ = judging.reference.roc_curve(FRAUD, SCORES)
    for row in (5 * fpr, 3 * tpr, 5 * 5 * fpr + 20 * 3 * (1 - tpr)):
        assert " | ".join(f"{count:.0f}" for count in row) in judging.text.replace("**", "")


@pytest.mark.filterwarnings("ignore:y_pred contains classes not in y_true")
@pytest.mark.parametrize("seed", range(5))
def test_the_reference_equals_scikit_learn_with_the_lessons_settings(lesson, seed):
    ours, rng = lesson("19_metrics").reference, np.random.default_rng(seed)
    labels = rng.choice([0, 1, 3], 60), rng.choice([0, 1, 2], 60)
    y, scores = rng.integers(0, 2, 60), rng.normal(size=60).round(1)
    matrix = ours.confusion_matrix(*labels, 5)
    precision, recall = ours.precision_recall(matrix)
    f_scores = [ours.f_score(p, r, beta=2) for p, r in zip(precision, recall, strict=True)]
    theirs = metrics.precision_recall_fscore_support(
        *labels, labels=range(5), beta=2, average=None, zero_division=0
    )

    np.testing.assert_equal(matrix, metrics.confusion_matrix(*labels, labels=range(5)))
    np.testing.assert_allclose([precision, recall, f_scores], theirs[:3])
    assert ours.balanced_accuracy(matrix) == pytest.approx(metrics.balanced_accuracy_score(*labels))
    np.testing.assert_allclose(
        ours.roc_curve(y, scores), metrics.roc_curve(y, scores, drop_intermediate=False)
    )
    assert ours.roc_auc(y, scores) == pytest.approx(metrics.roc_auc_score(y, scores))


@with_every_right_answer("19_metrics")
def test_the_things_to_try(lesson, answer):
    tried = lesson("19_metrics", answer)
    common, rare, bent, (seen, unseen) = tried.printed()
    assert rare[1:] == pytest.approx(common[1:])
    assert bent == pytest.approx([common[2], common[2], 1 - common[2]])
    assert 2 * seen < unseen
    tried.answers_quote()
