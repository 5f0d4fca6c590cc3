"""General advice: given when a pattern explains every call, and withheld otherwise."""

import numpy as np
import pytest

from grader.checks.diagnosis import diagnose, known_in_part
from grader.checks.expectation import Expectation, Observation
from grader.marking.suite import record
from grader.marking.trial import try_task
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import Load, Outcome, Request
from grader.verdicts.sentences import say

TABLES = [np.random.default_rng(n).normal(0, 9, (n, 3)) for n in (5, 8)]


def column_means(X):
    return X.mean(axis=0)


def advice_for(answer, right=column_means, tables=TABLES):
    observations = [
        Observation.of(
            "", False, Expectation(Request.of([X], {}), right(X)), Outcome(plain.encode(answer(X)))
        )
        for X in tables
    ]
    return say([diagnose(observations, [])])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda X: -X.mean(0), "wrong sign"),
        (lambda X: 2 * X.mean(0), "twice too large"),
        (lambda X: X.mean(0) / 2, "half"),
        (lambda X: X.sum(0), "n times too large"),
        (lambda X: X.mean(0) / len(X), "n times too small"),
        (lambda X: X.sum(0) / (len(X) - 1), "n/(n−1)"),
        (lambda X: X.mean(0)[:, None], "extra axis"),
        (lambda X: X.mean(0)[:, None] + np.zeros(3), "broadcasts"),
        (lambda X: X.mean(1), "`axis`"),
        (lambda X: X.mean(0).astype(int), "decimals"),
        (lambda X: X.mean(0) * np.nan, "NaN"),
        (lambda X: X.mean(0) * np.inf, "infinite"),
        (lambda X: X.mean(0).round(3), "Do not round"),
        (lambda X: X.mean(0) + 1, "same amount"),
        (lambda X: X.mean(0) * 5, "same factor"),
        (lambda X: X.mean(0) ** 2, "the square of"),
        (lambda X: 1 - X.mean(0), "1 minus"),
        (lambda X: X.mean(0)[::-1], "opposite order"),
        (lambda X: None, "`return`"),
    ],
)
def test_a_pattern_is_named(answer, words):
    assert words in advice_for(answer)


def test_a_transposed_table_is_named():
    assert "transposed" in advice_for(lambda X: X.T, right=lambda X: X)


def test_the_wrong_part_of_a_pair_is_named():
    advice = advice_for(lambda X: (X[0], X.sum(0)), right=lambda X: (X[0], X.mean(0)))
    assert advice.startswith("Part 2 of your result is exactly n times too large")


@pytest.mark.parametrize(
    "answer",
    [
        lambda X: X.mean(0) + len(X),
        lambda X: np.zeros(3, int),
        lambda X: X.mean(0) * (2 if len(X) == 5 else 1),
        lambda X: X.mean(0) * 5 + 1,
        lambda X: "text",
    ],
)
def test_nothing_is_said_rather_than_a_guess(answer):
    assert advice_for(answer) == ""


def test_one_number_is_no_evidence():
    assert advice_for(lambda X: 2.0, right=lambda X: 1.0, tables=TABLES[:1]) == ""


def test_none_is_no_missing_return_where_it_is_an_answer():
    tables = [*TABLES, TABLES[0][:1]]
    right, answer = (lambda X, n=n: X[0] if len(X) > n else None for n in (1, 5))
    assert advice_for(answer, right, tables) == ""
    assert "`return`" in advice_for(lambda X: None, right, tables)


def test_a_known_mistake_is_recognised_beside_an_unknown_one(answers):
    (suite,) = record([answers.exercise], 0, visible=True)
    body = "e = predict_proba(X, w, b) - y\nreturn X.T @ e{} + np.sin(l2) * w, e.sum() / {}"

    def clue(*fill):
        source = answers.with_bodies({"gradient": body.format(*fill)})
        runner = LocalRunner(Load.of(suite.exercise, source))
        calls = try_task(runner, "gradient", suite.checks["gradient"], 2).observations
        return known_in_part(calls, suite.symptoms("gradient"))

    (summed,) = (m for m in suite.mistakes if (m.task, m.name) == ("gradient", "both parts summed"))
    assert clue("", 1).text == summed.advice
    assert clue(" / len(y)", "len(y)") is None
