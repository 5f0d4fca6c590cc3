from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from exercises.shared.bank import (
    BEATS_A_CONSTANT,
    BEATS_ONE_COLUMN,
    NEAR_LINEAR,
    Exam,
    read_clients,
    rows_of,
)
from exercises.shared.tolerances import ROOM
from exercises.shared.toy_models import ladders, memory, nearest, scoring

# Under this rule the other bank is a little easier than the real one, and its outcomes are
# unrelated to the real ones. tests/exercises/test_project.py checks what follows from that.
EXAM = Exam(*read_clients(Path(__file__).with_name("bank_held_out.csv")), rule=4123)
WORDS = np.array(["oak", "ash", "yew", "elm", "fir", "birch", "pine", "alder"])


def skewed(rng, n):
    """Numbers whose mean is far from their median, with a 0 and a -1 that are not missing."""
    return rng.permutation([0, -1, 500, *rng.uniform(2, 30, n - 3)])


def with_gaps(rng, column, gaps):
    return rng.permutation([*column, *[np.nan] * gaps])


def texts(rng, words, n):
    """Every word, out of order, and then some of them again."""
    return np.append(np.sort(words)[::-1], rng.choice(words, n - len(words)))


def tables(rng, gaps=0):
    """(table, train), whose columns are in no sorted order."""
    words = rng.choice(WORDS, 4, replace=False)
    train = {
        "rain": with_gaps(rng, skewed(rng, 9 - gaps), gaps),
        "tree": texts(rng, words, 9),
        "height": skewed(rng, 9) / 7,
        "soil": texts(rng, ["clay", "sand"], 9),
    }
    new = {"rain": skewed(rng, 4), "height": rng.normal(size=4), "tree": rng.choice(words[1:], 4)}
    return rows_of(train, np.arange(4)) | new, train


def clients(rng, n, k):
    """(table, y, folds). Every fold has both labels, and its rows are not neighbours."""
    order = np.append(k - 1, rng.permutation(np.delete(np.arange(n), k - 1)))
    folds, y = order % k, (order // k % 3 == 0).astype(int)
    table = {"x": rng.normal(size=n), "w": rng.normal(size=n) + y, "wx": rng.choice(WORDS[:3], n)}
    return table, y, folds


def test_fill_missing_with_the_median_of_seen(student, rng):
    for n, sign in [(7, 1), (10, -1), (6, 1)]:
        column = with_gaps(rng, skewed(rng, 5), 3)
        student.fill_missing.given(column, sign * skewed(rng, n) / 1000).matches_reference(
            atol=1e-6
        )
    student.fill_missing.given(
        column, np.array([0, 0, 0, 7, rng.uniform(8, 9)])
    ).matches_reference()


def test_fill_missing_when_seen_has_gaps_too(student, rng):
    column, seen = with_gaps(rng, skewed(rng, 4), 2), with_gaps(rng, skewed(rng, 7), 4)
    student.fill_missing.given(column, seen).matches_reference()


@pytest.mark.edge
def test_fill_missing_when_seen_has_one_number_or_none(student, rng):
    student.fill_missing.given(np.full(3, np.nan), with_gaps(rng, [4.25], 2)).matches_reference()
    student.fill_missing.given(with_gaps(rng, [3, 8], 2), np.full(4, np.nan)).matches_reference()


@pytest.mark.edge
def test_fill_missing_of_whole_numbers(student, rng):
    seen = rng.integers(9) + np.array([1, 9, 4, 3])
    student.fill_missing.given(rng.integers(-5, 5, 3), seen).matches_reference()
    student.fill_missing.given(np.array([np.nan]), seen).matches_reference()


def test_one_hot_of_known_categories(student, rng):
    words = rng.choice(WORDS, 5, replace=False)
    column = rng.permutation(np.tile(np.sort(words)[[0, 1, 4]], 2))
    student.one_hot.given(column, texts(rng, words, 11)).matches_reference()


@pytest.mark.edge
def test_one_hot_of_missing_and_unseen_texts(student, rng):
    column = rng.permutation(["", "oak", "oaks", "oa", "beech", "yew", "ash"])
    student.one_hot.given(column, texts(rng, ["oak", "", "ash", "elm"], 8)).matches_reference()
    student.one_hot.given(np.array([""]), texts(rng, WORDS[:3], 5)).matches_reference()


@pytest.mark.edge
def test_one_hot_of_one_category_or_very_many(student, rng):
    word = rng.choice(WORDS)
    student.one_hot.given(np.full(3, word), np.full(2, word)).matches_reference()
    codes = np.array([f"code {number}" for number in rng.permutation(120) + 300])
    student.one_hot.given(codes[:3], codes).matches_reference()


def test_prepare_text_and_numbers(student, rng):
    student.prepare.given(*tables(rng)).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_prepare_with_missing_numbers(student, rng):
    table, train = tables(rng, gaps=3)
    gaps = {"rain": with_gaps(rng, [0, 12], 2), "height": with_gaps(rng, [1, 2, 5], 1)}
    student.prepare.given(table | gaps, train).matches_reference(atol=ROOM)
    student.prepare.given(table, train).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_prepare_finds_columns_by_name(student, rng):
    table, train = tables(rng)
    train = {name: train[name] for name in ("soil", "height", "rain")}
    student.prepare.given(table, train).matches_reference(atol=ROOM)


@pytest.mark.edge
def test_prepare_one_row_with_constant_small_and_whole_columns(student, rng):
    train = {
        "whole": rng.integers(9) + np.array([0, 3, 11]),
        "same": np.full(3, 0.1),
        "small": np.array([0.0, 0.01, rng.uniform(0.05, 0.06)]),
        "empty": np.full(3, np.nan),
    }
    table = {name: rng.uniform(1, 2, 1) for name in train} | {"whole": np.array([30])}
    table["small"] /= 25
    student.prepare.given(table, train).matches_reference(atol=ROOM)


def ranked(rng, n):
    """Labels, and scores that favour the 1s without being perfect."""
    y, scores = np.array([1, 0, *(np.arange(n - 2) % 3 == 0)]), rng.normal(size=n)
    scores[:2] = -6, 6
    order = rng.permutation(n)
    return y[order], (scores + 2 * y)[order]


def test_auc_counts_the_pairs_in_the_right_order(student, rng):
    for n, sign in [(20, 1), (31, -1), (38, 1)]:
        y, scores = ranked(rng, n)
        student.auc.given(y, sign * scores).agrees_with(roc_auc_score)


@pytest.mark.edge
def test_auc_with_ties(student, rng):
    y, scores = ranked(rng, 24)
    student.auc.given(y, np.clip(scores, 0, 3).astype(int)).matches_reference()
    student.auc.given(y, np.full(24, rng.normal())).returns(0.5)


@pytest.mark.edge
def test_auc_of_tiny_and_huge_scores(student, rng):
    y, scores = ranked(rng, 30)
    student.auc.given(y, 1e-12 * scores).matches_reference()
    student.auc.given(y, 1e9 + scores).matches_reference()


def test_cross_validate_scores_each_fold(student, rng):
    aucs = np.append(0.5, rng.permutation([0.1, 0.3, 0.8]))
    student.cross_validate.given(scoring(*aucs), *ladders(4)).returns(aucs)


def test_cross_validate_learns_from_all_the_other_rows(student, rng):
    student.cross_validate.given(nearest, *clients(rng, 84, 4)).matches_reference()


@pytest.mark.edge
def test_cross_validate_with_two_folds_or_many_of_unequal_size(student, rng):
    for n, k in [(25, 2), (63, 11)]:
        student.cross_validate.given(nearest, *clients(rng, n, k)).matches_reference()


def test_column_worth_of_each_column(student, rng):
    student.column_worth.given(nearest, *clients(rng, 77, 3)).matches_reference(atol=1e-6)


@pytest.mark.edge
def test_column_worth_of_a_column_that_misleads(student, rng):
    _, y, folds = clients(rng, 37, 2)
    table = {"truth": 1.0 * y, "din": rng.normal(0, 500, 37)}
    student.column_worth.given(nearest, table, y, folds).matches_reference(atol=1e-6)


def test_choose_model_by_its_mean(student, rng):
    # Each of the others wins on one fold, or by its median, its best fold or its worst.
    rivals = [(0.6, 0.6, 0.6, 0.6), (1, 0.2, 0.8, 0.8), (0.7, 0.9, 0.2, 1), (0.3, 0.3, 0.3, 0.4)]
    for place in (1, 2):
        aucs = [*rivals[:place], (0.9, 0.5, 0.7, 0.8), *rivals[place:]]
        names = rng.permutation(WORDS).tolist()
        models = {name: scoring(*each) for name, each in zip(names, aucs, strict=False)}
        student.choose_model.given(models, *ladders(4)).returns((names[place], 0.725))


def test_choose_model_on_rows_that_it_has_not_seen(student, rng):
    first, second = rng.choice(WORDS, 2, replace=False).tolist()
    models = {first: memory, second: scoring(0.7, 0.7, 0.9)}
    student.choose_model.given(models, *ladders(3)).returns((second, 2.3 / 3))


@pytest.mark.edge
def test_choose_model_in_a_tie_or_among_poor_ones(student, rng):
    low, middle, high = sorted(rng.choice(WORDS, 3, replace=False).tolist())
    models = {name: scoring(0.9, 0.7) for name in (middle, low, high)}
    student.choose_model.given(models, *ladders(2)).returns((middle, 0.8))
    student.choose_model.given({low: scoring(0, 0)}, *ladders(2)).returns((low, 0))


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
