"""The checks that you can run yourself: `pytest exercises/19_metrics`.

scikit-learn is imported inside the checks that use it, so that the others start at once.
"""

import numpy as np
import pytest

from exercises.shared.tolerances import ROOM
from grader.checks import require, require_numbers

THREE_CLASSES = np.array([[5, 1, 1], [2, 3, 4], [1, 0, 2]])

# The lesson's eight payments, out of order. One fraud and one honest payment tie at 0.5.
y = np.array([0, 1, 0, 1, 0, 0, 1, 0])
scores = np.array([0.3, 0.5, 0.8, 0.9, 0.1, 0.5, 0.7, 0.2])
CURVE = (
    np.array([0, 0, 1, 1, 2, 3, 4, 5]) / 5,
    np.array([0, 1, 1, 2, 3, 3, 3, 3]) / 3,
    np.array([np.inf, 0.9, 0.8, 0.7, 0.5, 0.3, 0.2, 0.1]),
)
UNTIED = np.array([0.31, 0.52, 0.83, 0.94, 0.15, 0.66, 0.77, 0.28]) / 3
STARS = np.array([2, 2, 5, 5, 1, 2, 5, 1])
SCALES = (1000 * scores - 2000, 1e12 * scores, 1e-14 * scores, 1 + 1e-10 * scores)


def test_confusion_matrix_of_two_classes(student):
    flagged = np.array([1, 1, 1, 1, 0, 1, 0, 0])
    student.confusion_matrix.given(y, flagged, 2).returns([[2, 3], [1, 2]])


def test_confusion_matrix_of_more_classes(student):
    y_true, y_pred = np.array([2, 0, 1, 2, 2, 0, 2]), np.array([2, 0, 2, 0, 2, 1, 0])
    student.confusion_matrix.given(y_true, y_pred, 3).returns([[1, 1, 0], [0, 0, 1], [2, 0, 2]])


@pytest.mark.edge
def test_confusion_matrix_with_classes_that_never_occur(student):
    student.confusion_matrix.given(np.array([2]), np.array([0]), 4).returns(
        [[0, 0, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]
    )


@pytest.mark.edge
def test_confusion_matrix_of_many_rows_and_classes(student):
    from sklearn.metrics import confusion_matrix

    y_true, y_pred = np.append(np.arange(12), [11] * 300), np.append(np.arange(12), [3] * 300)
    student.confusion_matrix.given(y_true, y_pred, 12).returns(confusion_matrix(y_true, y_pred))


def test_precision_recall_of_two_classes(student):
    student.precision_recall.given(np.array([[960, 20], [8, 12]])).returns(
        ([960 / 968, 12 / 32], [960 / 980, 12 / 20]), atol=ROOM
    )


def test_precision_recall_of_more_classes(student):
    student.precision_recall.given(THREE_CLASSES).returns(
        ([5 / 8, 3 / 4, 2 / 7], [5 / 7, 3 / 9, 2 / 3]), atol=ROOM
    )


@pytest.mark.edge
def test_precision_recall_of_rare_and_missing_classes(student):
    # Class 1 is never predicted, class 2 never occurs, and class 3 has one example.
    matrix = np.array([[2, 0, 1, 0], [3, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]])
    student.precision_recall.given(matrix).returns(([2 / 5, 0, 0, 1], [2 / 3, 0, 0, 1]), atol=ROOM)


@pytest.mark.edge
def test_precision_recall_of_your_own_matrix(student):
    matrix = student.confusion_matrix.own_result(y, np.array([1, 1, 1, 1, 0, 1, 0, 0]), 2)
    student.precision_recall.given(matrix).returns(([2 / 3, 2 / 5], [2 / 5, 2 / 3]), atol=ROOM)


def test_f_score_with_equal_weights(student):
    student.f_score.given(0.5, 1.0).returns(2 / 3, atol=ROOM)
    student.f_score.given(0.375, 0.6).returns(6 / 13, atol=ROOM)


@pytest.mark.edge
def test_f_score_with_another_beta(student):
    student.f_score.given(0.375, 0.6, beta=2).returns(15 / 28, atol=ROOM)
    student.f_score.given(0.375, 0.6, beta=0.5).returns(15 / 37, atol=ROOM)


@pytest.mark.edge
def test_f_score_at_and_near_zero(student):
    for precision, recall in [(0.0, 0.0), (0.0, 0.5), (0.5, 0.0)]:
        student.f_score.given(precision, recall).returns(0, atol=ROOM)
    student.f_score.given(0.001, 0.003).returns(0.0015, atol=ROOM)
    student.f_score.given(1.0, 1.0).returns(1, atol=ROOM)


def test_balanced_accuracy_of_two_classes(student):
    student.balanced_accuracy.given(np.array([[960, 20], [8, 12]])).returns(387 / 490, atol=ROOM)


def test_balanced_accuracy_of_more_classes(student):
    student.balanced_accuracy.given(THREE_CLASSES).returns(4 / 7, atol=ROOM)


@pytest.mark.edge
def test_balanced_accuracy_with_rare_and_missing_classes(student):
    # Classes 1 and 3 are never found, but they count. Class 2 never occurs, so it does not.
    matrix = np.array([[2, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0], [3, 0, 0, 0]])
    student.balanced_accuracy.given(matrix).returns(2 / 9, atol=ROOM)


@pytest.mark.edge
def test_balanced_accuracy_of_your_own_matrix(student):
    matrix = student.confusion_matrix.own_result(y, np.array([1, 1, 1, 1, 0, 1, 0, 0]), 2)
    student.balanced_accuracy.given(matrix).returns(8 / 15, atol=ROOM)


def test_roc_curve_of_distinct_scores(student):
    student.roc_curve.given(y, UNTIED).matches_reference(atol=ROOM)


def test_roc_curve_with_tied_scores(student):
    student.roc_curve.given(y, scores).returns(CURVE, atol=ROOM)


@pytest.mark.edge
def test_roc_curve_of_whole_numbers_or_one_score(student):
    student.roc_curve.given(y, STARS).returns(
        ([0, 1 / 5, 3 / 5, 1], [0, 2 / 3, 1, 1], [np.inf, 5, 2, 1]), atol=ROOM
    )
    student.roc_curve.given(y, np.zeros(8)).returns(([0, 1], [0, 1], [np.inf, 0]), atol=ROOM)


@pytest.mark.edge
def test_roc_curve_on_any_scale(student):
    for rescaled in SCALES:
        student.roc_curve.given(y, rescaled).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_roc_curve_of_many_rows(student):
    from sklearn.datasets import load_breast_cancer
    from sklearn.metrics import roc_curve

    tumours, is_benign = load_breast_cancer(return_X_y=True)
    malignant, radius = np.tile(1 - is_benign, 2), np.tile(tumours[:, 0].round(1), 2)
    student.roc_curve.given(malignant, radius).returns(
        roc_curve(malignant, radius, drop_intermediate=False), atol=ROOM
    )


def test_roc_auc_of_distinct_scores(student):
    student.roc_auc.given(y, UNTIED).returns(12 / 15, atol=ROOM)
    student.roc_auc.given(y[1:-1], -UNTIED[1:-1]).returns(3 / 9, atol=ROOM)


@pytest.mark.edge
def test_roc_auc_with_tied_scores(student):
    student.roc_auc.given(y, STARS).returns(12 / 15, atol=ROOM)
    student.roc_auc.given(y, scores).returns(12.5 / 15, atol=ROOM)
    student.roc_auc.given(y, np.zeros(8)).returns(0.5, atol=ROOM)


@pytest.mark.edge
def test_roc_auc_of_the_best_and_the_worst_order(student):
    student.roc_auc.given(np.array([0, 1]), np.array([0.2, 0.7])).returns(1, atol=ROOM)
    student.roc_auc.given(np.array([1, 0]), np.array([0.2, 0.7])).returns(0, atol=ROOM)


@pytest.mark.edge
def test_roc_auc_on_any_scale(student):
    for rescaled in SCALES:
        student.roc_auc.given(y, rescaled).returns(12.5 / 15, atol=ROOM)


def between(low, high):
    """All the thresholds above one score, and up to the next, flag the same rows."""

    def costs_least(threshold, *arguments):
        found = require_numbers(threshold, ())
        require(low < found <= high, f"the cheapest are above {low}, up to and including {high}")

    return costs_least


def test_cheapest_threshold_follows_the_costs(student):
    student.cheapest_threshold.given(y, scores, 5, 20).satisfies(between(0.3, 0.5))
    student.cheapest_threshold.given(y, scores, 20, 5).satisfies(between(0.8, 0.9))
    student.cheapest_threshold.given(y, UNTIED, 1.0, 1.5).satisfies(between(0.31 / 3, 0.52 / 3))
    student.cheapest_threshold.given(y, UNTIED, 0.9, 0.7).satisfies(between(0.83 / 3, 0.94 / 3))


@pytest.mark.edge
def test_cheapest_threshold_may_flag_nothing_or_everything(student):
    labels, ratings = np.array([1, 0, 1, 0]), np.array([0.1, 0.4, 0.6, 1.0])
    student.cheapest_threshold.given(labels, ratings, 9, 1).satisfies(between(1.0, np.inf))
    student.cheapest_threshold.given(labels, ratings, 1, 9).satisfies(between(-np.inf, 0.1))


@pytest.mark.edge
def test_cheapest_threshold_cannot_part_tied_scores(student):
    ratings = np.array([9, 5, 5, 5, 5, 1])
    for labels in ([1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 1, 0]):
        student.cheapest_threshold.given(np.array(labels), ratings, 1, 2).satisfies(between(5, 9))


@pytest.mark.edge
def test_cheapest_threshold_on_any_scale(student):
    for rescaled in SCALES:
        cheapest = between(rescaled[0], rescaled[1])
        student.cheapest_threshold.given(y, rescaled, 5e12, 2e13).satisfies(cheapest)
    close = np.array([0.3, 0.300001, 0.8, 0.9, 0.1, 0.5, 0.7, 0.2])
    student.cheapest_threshold.given(y, close, 5e-12, 2e-11).satisfies(between(0.3, 0.300001))
