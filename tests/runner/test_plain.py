"""Seeded property tests of plain data."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.checks.compare import require_close
from grader.marking.file import mark
from grader.marking.suite import record
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import Load, Outcome, Ran

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

DATA = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**62), 2**62)
    | st.floats()
    | st.text(max_size=9)
    | arrays.arrays(st.sampled_from([bool, int, float]), arrays.array_shapes(min_side=0)),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers(0, 9) | st.text(max_size=2), inner, max_size=3)
    ),
    max_leaves=8,
)


def test_no_result_can_upset_the_grader(answers):
    (suite,) = record([answers.exercise], seed=1)

    @seeded
    @given(DATA)
    def check(value):
        runner = LocalRunner(Load(suite.reference.source, suite.exercise.task_names))
        runner.run = lambda task, requests, _: Ran([Outcome(plain.encode(value))] * len(requests))
        results = mark(suite, suite.reference.source, lambda load: runner, detailed=True)
        assert {each.status for each in results.values()} == {"failed"}

    check()


@seeded
@given(DATA)
def test_plain_data_survives_the_wire(value):
    data = plain.encode(value)
    require_close(plain.decode_untrusted(data), value, rtol=0, atol=0)
    assert plain.encode(plain.decode(data)) == data


@seeded
@given(DATA, st.data())
def test_damaged_data_is_refused_or_still_plain(value, data):
    damaged = bytearray(plain.encode(value))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    with suppress(plain.NotPlain):
        decoded = plain.decode_untrusted(bytes(damaged))
        assert type(decoded).__module__ in ("builtins", "numpy")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (range(2), [0, 1]),
        ((n for n in (1, 2)), [1, 2]),
        ({"b": 1, "a": 2}.keys(), ["b", "a"]),
        ({10, 2}, [2, 10]),
        (Counter([np.int64(3)]), {3: 1}),
        (Fraction(1, 4), 0.25),
        (np.str_("a"), "a"),
        (np.array([1, None]), [1, None]),
        (np.complex128(2), 2.0),
    ],
)
def test_other_kinds_of_result_become_plain(value, expected):
    decoded = plain.decode(plain.encode(value))
    assert (decoded, type(decoded)) == (expected, type(expected))


@pytest.mark.parametrize("kind", [np.bool_, np.int32, np.int64, np.uint8, np.float64, np.str_])
def test_an_array_keeps_the_very_type_of_its_items(kind):
    assert type(plain.decode(plain.encode(np.ones(2, kind)))[0]) is kind
