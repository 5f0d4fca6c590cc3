import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.contract import changes, code_lines, contract_of

STUB = '''"""Fit a line."""
import numpy as np
RATE = 0.1
def helper(x):
    return x + 1
def fit(X, steps=10):
    """Returns w."""
    raise NotImplementedError
'''
OWN = STUB.replace("raise NotImplementedError", "return X")


def changed(old, new, own):
    old, new, own = (contract_of(each, ["fit", "predict"]) for each in (old, new, own))
    return {
        name: [line for line in diff if line[0] in "+-"]
        for name, diff in changes([old], new, own).items()
    }


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("=10", "=99", {"fit": ["-def fit(X, steps=10):", "+def fit(X, steps=99):"]}),
        ("0.1", "0.2", {"RATE": ["-RATE = 0.1", "+RATE = 0.2"]}),
        ("x + 1", "x + 2", {"helper": ["-    return x + 1", "+    return x + 2"]}),
        ("a line", "it", {"the opening docstring": ['-"""Fit a line."""', '+"""Fit it."""']}),
        ("RATE = 0.1", "def predict(X):\n    pass",
         {"predict": ["+def predict(X):"], "RATE": ["-RATE = 0.1"]}),
        ("Returns w", "Returns\n    w", {}),
    ],
)  # fmt: skip
def test_a_change_shows_until_the_students_file_has_it(old, new, expected):
    assert changed(STUB, STUB.replace(old, new), OWN) == expected
    assert changed(STUB, STUB.replace(old, new), OWN.replace(old, new)) == {}


@settings(derandomize=True, max_examples=150, database=None, deadline=None)
@given(st.lists(st.sampled_from([*STUB.split("\n"), '"""', "(", "def fit(): pass", "@x", "\t1"])))
def test_whatever_a_student_types_only_a_release_makes_a_change(lines):
    own = "\n".join(lines)
    assert changed(STUB, STUB, own) == {}
    assert changed(STUB, STUB.replace("Returns w", "Returns b"), own).keys() == {"fit"}
    assert set(code_lines(own)) <= set(map(str.strip, lines))
