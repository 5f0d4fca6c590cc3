"""Code that needs a newer Python or NumPy than the instructor's fails before it is handed in."""

import sys

import msgspec
import pytest

from grader.checks.portability import FILENAME, Environment, too_new


def lines_too_new(folder, code, python=(3, 11), lacking=()):
    names = Environment.here().names
    older = {name: [each for each in has if each not in lacking] for name, has in names.items()}
    (folder / FILENAME).write_bytes(msgspec.json.encode(Environment(python, "2.0", older)))
    source = f"{code}\ndef task():\n    return helper()\ndef other():\n    return 1\n"
    return {task: fault.line for task, fault in too_new(folder, source, ("task", "other")).items()}


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("import itertools as it\ndef helper():\n    return it.pairwise([])", 3),
        ("from itertools import pairwise as helper", 1),
        ("import numpy as np\ndef helper():\n    return np.linalg.vecdot", 3),
    ],
)
def test_a_name_that_the_grader_lacks_fails_the_tasks_that_use_it(tmp_path, code, line):
    assert lines_too_new(tmp_path, code, lacking=("pairwise", "vecdot")) == {"task": line}
    assert lines_too_new(tmp_path, code) == {}


@pytest.mark.skipif(
    sys.version_info < (3, 12), reason="this Python has no syntax newer than 3.11's"
)
@pytest.mark.parametrize(
    ("statement", "is_too_new"),
    [
        ('f"{info["b"]}"', True),
        ("f\"{'\\n'.join(a)}\"", True),
        ("type Row = list", True),
        ("f\"{info['b']:>{n}} it's \\n\"", False),
        ('f"""{info["b"]} "quoted" """', False),
    ],
)
def test_newer_syntax_is_found(tmp_path, statement, is_too_new):
    found = lines_too_new(tmp_path, f"def helper():\n    {statement}")
    assert found == ({"task": 2} if is_too_new else {})


def test_a_release_records_the_environment_and_submit_warns(learner):
    path = learner.root / FILENAME
    there = msgspec.json.decode(path.read_bytes(), type=Environment)
    there.names["numpy"].remove("reciprocal")
    path.write_bytes(msgspec.json.encode(msgspec.structs.replace(there, numpy="2.0.0")))
    learner.write(sigmoid="return np.reciprocal(1 + np.exp(-np.asarray(z, float)))")
    assert "newer than Python 3." in learner.run("pytest", "-k", "sigmoid", status=1)
    assert "failing: sigmoid" in learner.grader("submit", "03")
