import numpy as np
import pytest
from sklearn import metrics

from exercises.shared.tolerances import ROOM
from grader.checks import require, require_numbers


def counts(rng, k):
    """A confusion matrix whose cells all differ, so that no row is like a column."""
    return rng.choice(np.arange(1, 8 * k * k), (k, k), replace=False)


def labels_of(rng, matrix):
    """True and predicted labels, in any order, that have this confusion matrix."""
    cells = rng.permutation(np.repeat(np.arange(matrix.size), matrix.ravel()))
    return np.divmod(cells, len(matrix))


def with_rare_classes(rng):
    """Classes 0 and 2 are never predicted, class 1 never occurs, and class 4 has one example."""
    matrix = np.pad(counts(rng, 4), (0, 1))
    matrix[:, [0, 2]], matrix[1], matrix[4, 4] = 0, 0, 1
    order = rng.permutation(5)
    return matrix[order][:, order]


def ranked(rng, labels, sizes=1):
    """Shuffled rows that have these labels from the highest score down. `sizes` makes ties."""
    y = np.array([int(label) for label in labels])
    n_scores = len(y) if sizes == 1 else len(sizes)
    scores = np.repeat(1 - np.cumsum(rng.uniform(0.2, 1, n_scores)) / (n_scores + 1), sizes)
    order = rng.permutation(len(y))
    return y[order], scores[order]


def untied(rng, positives=7, negatives=13):
    return ranked(rng, rng.permutation([1] * positives + [0] * negatives))


def tied(rng):
    """Ties at the top, in the middle and at the bottom, with both labels in each."""
    return ranked(rng, "110" + "1" + "1000" + "1" + "0" * 3 + "100", [3, 1, 4, 1, 3, 3])


def on_every_scale(scores):
    return 50 * scores - 100, 1e13 * scores, 1e-15 * scores, 1 + 1e-10 * scores


def full_curve(y, scores):
    return metrics.roc_curve(y, scores, drop_intermediate=False)


def test_confusion_matrix_of_two_classes(student, rng):
    matrix = counts(rng, 2)
    student.confusion_matrix.given(*labels_of(rng, matrix), 2).returns(matrix)


def test_confusion_matrix_of_more_classes(student, rng):
    matrix = rng.permutation(16).reshape(4, 4)
    student.confusion_matrix.given(*labels_of(rng, matrix), 4).returns(matrix)


@pytest.mark.edge
def test_confusion_matrix_with_classes_that_never_occur(student, rng):
    y_true, y_pred = rng.permutation([1, 1, 3, 3, 3]), rng.permutation([1, 1, 2, 2, 3])
    student.confusion_matrix.given(y_true, y_pred, 5).matches_reference()
    student.confusion_matrix.given(y_true[:1], y_pred[:1], 5).matches_reference()


@pytest.mark.edge
def test_confusion_matrix_of_many_rows_and_classes(student, rng):
    matrix = rng.integers(0, 2, (13, 13))
    matrix[12, 5] = rng.integers(260, 300)
    student.confusion_matrix.given(*labels_of(rng, matrix), 13).returns(matrix)


def test_precision_recall_of_two_classes(student, rng):
    student.precision_recall.given(counts(rng, 2)).matches_reference(atol=ROOM)


def test_precision_recall_of_more_classes(student, rng):
    matrix = counts(rng, 4)
    expected = metrics.precision_recall_fscore_support(*labels_of(rng, matrix), average=None)[:2]
    student.precision_recall.given(matrix).returns(expected, atol=ROOM)


@pytest.mark.edge
def test_precision_recall_of_rare_and_missing_classes(student, rng):
    student.precision_recall.given(with_rare_classes(rng)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_precision_recall_of_your_own_matrix(student, reference, rng):
    matrix = counts(rng, 2)
    own = student.confusion_matrix.own_result(*labels_of(rng, matrix), 2)
    student.precision_recall.given(own).returns(reference.precision_recall(matrix), atol=ROOM)


def test_f_score_with_equal_weights(student, rng):
    for _ in range(5):
        low, high = rng.uniform(0.1, 0.4), rng.uniform(0.6, 0.95)
        student.f_score.given(*rng.permutation([low, high]).tolist()).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_f_score_with_another_beta(student, rng):
    for beta in (3, rng.uniform(0.3, 0.7)):
        precision, recall = rng.uniform(0.1, 0.4), rng.uniform(0.6, 0.95)
        student.f_score.given(precision, recall, beta=beta).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_f_score_at_and_near_zero(student, rng):
    some, tiny = rng.uniform(0.2, 0.8), rng.uniform(0.001, 0.002)
    for pair in [(0.0, 0.0), (0.0, some), (some, 0.0), (tiny, 2 * tiny), (1.0, 1.0)]:
        student.f_score.given(*pair).matches_reference(atol=ROOM)


def test_balanced_accuracy_of_two_classes(student, rng):
    for _ in range(3):
        student.balanced_accuracy.given(counts(rng, 2)).matches_reference(atol=ROOM)


def test_balanced_accuracy_of_more_classes(student, rng):
    for matrix in (counts(rng, 3), counts(rng, 4)):
        expected = metrics.balanced_accuracy_score(*labels_of(rng, matrix))
        student.balanced_accuracy.given(matrix).returns(expected, atol=ROOM)


@pytest.mark.edge
def test_balanced_accuracy_with_rare_and_missing_classes(student, rng):
    student.balanced_accuracy.given(with_rare_classes(rng)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_balanced_accuracy_of_your_own_matrix(student, reference, rng):
    matrix = counts(rng, 2)
    own = student.confusion_matrix.own_result(*labels_of(rng, matrix), 2)
    student.balanced_accuracy.given(own).returns(reference.balanced_accuracy(matrix), atol=ROOM)


def test_roc_curve_of_distinct_scores(student, rng):
    student.roc_curve.given(*untied(rng)).agrees_with(full_curve, atol=ROOM)


def test_roc_curve_with_tied_scores(student, rng):
    student.roc_curve.given(*tied(rng)).agrees_with(full_curve, atol=ROOM)


@pytest.mark.edge
def test_roc_curve_of_whole_numbers_or_one_score(student, rng):
    y, _ = untied(rng)
    student.roc_curve.given(y, rng.integers(0, 6, len(y))).matches_reference(atol=ROOM)
    student.roc_curve.given(y, np.full(len(y), rng.uniform())).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_roc_curve_on_any_scale(student, rng):
    y, scores = tied(rng)
    for rescaled in on_every_scale(scores):
        student.roc_curve.given(y, rescaled).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_roc_curve_of_many_rows(student, rng):
    y, _ = untied(rng, 400, 700)
    student.roc_curve.given(y, rng.choice(rng.normal(size=130), len(y))).matches_reference(
        atol=ROOM
    )


def test_roc_auc_of_distinct_scores(student, rng):
    for ends in ("10", "01", "11", "00"):
        middle = rng.permutation([1] * 5 + [0] * 11)
        rows = ranked(rng, [ends[0], *middle, ends[1]])
        student.roc_auc.given(*rows).agrees_with(metrics.roc_auc_score, atol=ROOM)
    student.roc_auc.given(*ranked(rng, "0010011")).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_roc_auc_with_tied_scores(student, rng):
    y, scores = tied(rng)
    for ties in (scores, (100 * scores).astype(int)):
        student.roc_auc.given(y, ties).agrees_with(metrics.roc_auc_score, atol=ROOM)
    student.roc_auc.given(np.sort(y), np.ones(len(y))).returns(0.5, atol=ROOM)


@pytest.mark.edge
def test_roc_auc_of_the_best_and_the_worst_order(student, rng):
    student.roc_auc.given(*ranked(rng, "10")).returns(1, atol=ROOM)
    student.roc_auc.given(*ranked(rng, "0001")).returns(0, atol=ROOM)


@pytest.mark.edge
def test_roc_auc_on_any_scale(student, rng):
    y, scores = ranked(rng, "1101001000")
    for rescaled in on_every_scale(scores):
        student.roc_auc.given(y, rescaled).matches_reference(atol=ROOM)


def costs_least(threshold, y, scores, cost_fp, cost_fn):
    threshold = require_numbers(threshold, ())
    require(not np.isnan(threshold), "the threshold should be a number")
    flagged = scores >= np.array([threshold, np.inf, *scores])[:, None]
    costs = (flagged != y) @ np.where(y == 1, cost_fn, cost_fp)
    require(costs[0] <= costs.min() * (1 + 1e-9), "another threshold costs less")


def test_cheapest_threshold_follows_the_costs(student, rng):
    # Each pair of costs has a cheapest threshold of its own. Rates would choose others.
    for cost_fp, cost_fn in [(1, 9), (7, 2), (1.0, 1.5), (0.9, 0.7)]:
        rows = ranked(rng, "11" + "011" + "01" + "00001" + "0" * 9)
        student.cheapest_threshold.given(*rows, cost_fp, cost_fn).satisfies(costs_least)


@pytest.mark.edge
def test_cheapest_threshold_may_flag_nothing_or_everything(student, rng):
    y, scores = ranked(rng, "010101")
    for costs in [(8, 1), (1, 8)]:
        student.cheapest_threshold.given(y, scores / scores.max(), *costs).satisfies(costs_least)


@pytest.mark.edge
def test_cheapest_threshold_cannot_part_tied_scores(student, rng):
    low, middle, high = np.sort(rng.choice(20, 3, replace=False))
    scores = np.array([high] + [middle] * 5 + [low])
    for y in ([1, 1, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 1, 0]):
        student.cheapest_threshold.given(np.array(y), scores, 1, 3).satisfies(costs_least)


@pytest.mark.edge
def test_cheapest_threshold_on_any_scale(student, rng):
    y, scores = ranked(rng, "1010100")
    for rescaled in on_every_scale(scores):
        student.cheapest_threshold.given(y, rescaled, 1e12, 3e12).satisfies(costs_least)
    lowest, below = np.argsort(scores)[[2, 1]]
    scores[below] = scores[lowest] - 1e-9  # No grid of thresholds parts these two.
    student.cheapest_threshold.given(y, scores, 1e-12, 3e-12).satisfies(costs_least)
