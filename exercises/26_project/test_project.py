"""The checks that you can run yourself: `pytest exercises/26_project`.

The checks of `predict` use the practice clients. Grading uses other clients, in the same way.
"""

import numpy as np
import pytest
from numpy import nan

from exercises.shared.bank import BEATS_A_CONSTANT, BEATS_ONE_COLUMN, NEAR_LINEAR, Exam, load_bank
from exercises.shared.tolerances import ROOM
from exercises.shared.toy_models import ladders, memory, nearest, scoring

EXAM = Exam(*load_bank("practice"), rule=283)

JOBS = np.array(["student", "admin.", "retired", "admin.", "services", "admin."])
TRAIN = {
    "job": JOBS,
    "balance": np.array([90.0, -20.0, 4000.0, 310.0, 0.0, 55.0]),
    "age": np.array([19.0, 44.0, 71.0, 38.0, 29.0, 52.0]),
}
NEW = {
    "job": np.array(["retired", "admin."]),
    "balance": np.array([700.0, -5.0]),
    "age": np.array([64.0, 33.0]),
}


def clients(n, k):
    """(table, y, folds), for n clients in k folds whose rows are not neighbours."""
    rng = np.random.default_rng(8)
    folds, y = (np.arange(n) + 1) % k, (np.arange(n) // k % 3 == 0).astype(int)
    table = {"b": rng.normal(size=n), "a": rng.normal(size=n) + y, "ab": rng.choice(JOBS, n)}
    return table, y, folds


def test_fill_missing_with_the_median_of_seen(student):
    column = np.array([7.0, nan, 0.0, -1.0, nan])
    student.fill_missing.given(column, np.array([90.0, 1.0, 2.0])).returns([7, 2, 0, -1, 2])
    student.fill_missing.given(column, np.array([0.0, -8 / 3, 0.0, -9.0])).returns(
        [7, -4 / 3, 0, -1, -4 / 3]
    )


def test_fill_missing_when_seen_has_gaps_too(student):
    student.fill_missing.given(np.array([nan, 5.0]), np.array([nan, 3.0, 40.0, nan, 8.0])).returns(
        [8, 5]
    )


@pytest.mark.edge
def test_fill_missing_when_seen_has_one_number_or_none(student):
    student.fill_missing.given(np.array([nan, nan]), np.array([nan, 6.5])).returns([6.5, 6.5])
    student.fill_missing.given(np.array([nan, 5.0]), np.array([nan, nan])).returns([0, 5])


@pytest.mark.edge
def test_fill_missing_of_whole_numbers(student):
    student.fill_missing.given(np.array([4, 0]), np.array([1, 2])).returns([4, 0])
    student.fill_missing.given(np.array([nan]), np.array([1, 2])).returns([1.5])


def test_one_hot_of_known_categories(student):
    # In sorted order, they are admin., retired, services and student.
    student.one_hot.given(JOBS[[0, 2, 0]], JOBS).returns([[0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 1]])


@pytest.mark.edge
def test_one_hot_of_missing_and_unseen_texts(student):
    column = np.array(["", "mar", "may", "ma", "sep"])
    student.one_hot.given(column, np.array(["may", "", "jun"])).returns(
        [[1, 0, 0], [0, 0, 0], [0, 0, 1], [0, 0, 0], [0, 0, 0]]
    )
    student.one_hot.given(column[:1], np.array(["may", "jun"])).returns([[0, 0]])


@pytest.mark.edge
def test_one_hot_of_one_category_or_very_many(student):
    student.one_hot.given(np.array(["no", "no"]), np.array(["no"])).returns([[1], [1]])
    towns = np.array([f"town {number}" for number in range(100, 220)])
    student.one_hot.given(towns[-2:], towns).returns(np.eye(120)[-2:])


def test_prepare_numbers_on_paper(student):
    # The training ages have a mean of 30 and a standard deviation of 10.
    student.prepare.given({"age": np.array([50, 25, 30])}, {"age": np.array([20, 40])}).returns(
        [[2], [-0.5], [0]], atol=ROOM
    )


def test_prepare_text_and_numbers(student):
    student.prepare.given(NEW, TRAIN).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_prepare_with_missing_numbers(student):
    # Only balance gets a flag, since train has no gap in age.
    train = TRAIN | {"balance": np.array([90.0, nan, 4000.0, 310.0, nan, 55.0])}
    new = NEW | {"balance": np.array([nan, 200.0]), "age": np.array([64.0, nan])}
    student.prepare.given(new, train).matches_reference(atol=ROOM)
    student.prepare.given(NEW, train).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_prepare_finds_columns_by_name(student):
    train = {"age": TRAIN["age"], "job": TRAIN["job"]}
    student.prepare.given(NEW, train).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_prepare_one_row_with_constant_small_and_whole_columns(student):
    train = {
        "same": np.full(3, 0.1),
        "empty": np.full(3, nan),
        "small": np.array([0.01, 0.02, 0.06]),
        "whole": np.array([1, 2, 7]),
    }
    new = {"same": [2.1], "empty": [3.0], "small": [0.04], "whole": [5]}
    student.prepare.given({name: np.array(new[name]) for name in new}, train).matches_reference(
        atol=ROOM
    )


def test_auc_counts_the_pairs_in_the_right_order(student):
    y, scores = np.array([0, 1, 0, 0, 1]), np.array([0.1, 0.3, 0.4, 0.2, 0.9])
    student.auc.given(y, scores).returns(5 / 6)  # Only 0.3 against 0.4 is lost.
    student.auc.given(y, -scores).returns(1 / 6)


@pytest.mark.edge
def test_auc_with_ties(student):
    y = np.array([0, 1, 0, 0, 1])
    student.auc.given(y, np.array([1.0, 2.0, 2.0, 2.0, 3.0])).returns(5 / 6)
    student.auc.given(y, np.array([4, 4, 5, 1, 5])).returns(2 / 3)
    student.auc.given(y, np.zeros(5)).returns(0.5)


@pytest.mark.edge
def test_auc_of_tiny_and_huge_scores(student):
    y, scores = np.array([1, 0, 0, 0]), np.array([3.0, 1.0, 4.0, 2.0])
    student.auc.given(y, 1e-12 * scores).returns(2 / 3)
    student.auc.given(y, 1e9 + scores).returns(2 / 3)


def test_cross_validate_scores_each_fold(student):
    student.cross_validate.given(scoring(0.7, 0.2, 0.9), *ladders(3)).returns([0.7, 0.2, 0.9])


def test_cross_validate_learns_from_all_the_other_rows(student):
    student.cross_validate.given(nearest, *clients(30, 3)).matches_reference()


@pytest.mark.edge
def test_cross_validate_with_two_folds_or_many_of_unequal_size(student):
    student.cross_validate.given(nearest, *clients(15, 2)).matches_reference()
    student.cross_validate.given(nearest, *clients(53, 12)).matches_reference()


def test_column_worth_of_each_column(student):
    student.column_worth.given(nearest, *clients(40, 3)).matches_reference(atol=1e-6)


@pytest.mark.edge
def test_column_worth_of_a_column_that_misleads(student):
    _, y, folds = clients(14, 2)
    table = {"noise": 50 * np.sin(np.arange(14)), "signal": 1.0 * y}
    student.column_worth.given(nearest, table, y, folds).matches_reference(atol=1e-6)


def test_choose_model_by_its_mean(student):
    models = {
        "one great fold": scoring(1.0, 0.3, 0.7),
        "best mean": scoring(0.9, 0.5, 0.8),
        "steady": scoring(0.6, 0.6, 0.9),
        "one poor fold": scoring(0.9, 0.2, 0.9),
    }
    student.choose_model.given(models, *ladders(3)).returns(("best mean", 2.2 / 3))


def test_choose_model_on_rows_that_it_has_not_seen(student):
    models = {"memory": memory, "modest": scoring(0.6, 0.7)}
    student.choose_model.given(models, *ladders(2)).returns(("modest", 0.65))


@pytest.mark.edge
def test_choose_model_in_a_tie_or_among_poor_ones(student):
    models = {name: scoring(0.8, 0.6) for name in ("m", "a", "z")}
    student.choose_model.given(models, *ladders(2)).returns(("m", 0.7))
    student.choose_model.given({"only": scoring(0, 0)}, *ladders(2)).returns(("only", 0))


def test_predict_uses_only_what_is_known_before_the_call(student, rng):
    EXAM.ignores_the_leak(student.predict, rng)


def test_predict_beats_a_constant(student, rng):
    EXAM.reaches(student.predict, BEATS_A_CONSTANT, rng)


@pytest.mark.edge
def test_predict_beats_the_best_single_column(student, rng):
    EXAM.reaches(student.predict, BEATS_ONE_COLUMN, rng)


@pytest.mark.edge
def test_predict_comes_near_a_linear_model(student, rng):
    EXAM.reaches(student.predict, NEAR_LINEAR, rng)


@pytest.mark.edge
def test_predict_for_odd_clients_or_only_one(student, rng):
    EXAM.copes_with_mess(student.predict, rng)
