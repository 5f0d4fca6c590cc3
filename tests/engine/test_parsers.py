"""Seeded property tests of the two parsers in the sandbox: of source, and of plain data."""

import ast
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.authoring.synthetic import Answers
from grader.checks.compare import require_close
from grader.course.catalog import Course
from grader.marking.reference import Reference
from grader.marking.retries import mark
from grader.marking.suite import record
from grader.runner import plain
from grader.runner.local import LocalRunner
from grader.runner.messages import Load, Outcome, Ran
from grader.source.statements import split
from grader.source.stubs import is_untouched, written_tasks
from grader.source.text import decode

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

JUNK = st.text("()[]{}'\"\\#:= \tx\0\f@", min_size=1, max_size=6)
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


@seeded
@given(junk=JUNK, data=st.data())
def test_junk_inside_one_function_breaks_no_other(answers, junk, data):
    lines = answers.reference.split("\n")
    victim = data.draw(
        st.sampled_from([each for each in split(answers.reference) if each.is_function])
    )
    number = data.draw(st.integers(victim.first_line, victim.last_line - 1))
    lines[number] = f"    {lines[number][4:]}{junk}"
    intact = {name for each in split("\n".join(lines)) if each.code for name in each.binds}
    assert intact >= set(answers.exercise.task_names) - victim.binds


@seeded
@given(st.binary(max_size=60) | st.lists(JUNK | st.just("\n")).map(lambda x: "".join(x).encode()))
def test_any_bytes_can_be_split(content):
    source = decode(content)
    assert all(1 <= each.first_line <= source.count("\n") + 1 for each in split(source))


def test_a_syntax_error_elsewhere_changes_no_other_statement(answers):
    old_code = 'OLD = """\ndef sigmoid(z):\n    return 0\n"""\n'
    source = answers.reference + old_code + "ROWS = [\n1,\n2]\nif OLD: pass\nelse: pass\n"
    whole = [ast.dump(node, include_attributes=True) for node in ast.parse(source).body]
    *rest, broken = split(source + "def broken(:\n    pass\n")
    assert [ast.dump(each.node, include_attributes=True) for each in rest] == whole
    assert (broken.binds, broken.error.lineno) == ({"broken"}, source.count("\n") + 1)


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfdef f():\r\n    return 1\r\n",
        "# 梯度\ndef f():\n    return 1".encode("gbk"),
        b'def f():\n    """Four spaces."""\n\tif True:\n\t\treturn 1',
        b"import pandas, math\ndef f() -> pandas.Series:\n    return math.floor(1.5)",
        b"def f():\n    return 0\ndef f():\n    return 1\ndef f():\n    raise NotImplementedError",
        b"from dataclasses import dataclass\n@dataclass\nclass A:\n    x: int\nf = lambda: A(1).x",
        b"def g():\n    return 1\ndef f():\n    return globals()['g']()",
    ],
)
def test_files_as_people_save_them_load(content):
    assert LocalRunner(Load(decode(content), ("f",))).program.module.f() == 1


@pytest.mark.parametrize("exercise", Course.locate().exercises, ids=lambda each: each.name)
def test_only_the_stub_is_untouched(exercise):
    tasks, stub = exercise.task_names, Reference(exercise).stub()
    assert is_untouched(stub, tasks)
    for done, source in enumerate(Answers(exercise).unfinished, 1):
        assert written_tasks(source, tasks) == set(tasks[:done])
    for addition in (
        "def {}(x): return x",
        "{} = abs",
        "def {}(x):\n  x(\n  raise NotImplementedError",
    ):
        assert not is_untouched(stub + addition.format(tasks[0]), tasks)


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
