"""From the second run on, `pytest` imports no library for the checks, and says the same."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.commands import ROOT
from tests.support.learner import Folder, edit

SUITE = """
from exercises.shared.oracle import expected

def test_sigmoid_agrees_with_a_library(student):
    student.sigmoid.given(0.0).returns(expected(0.0))
    student.sigmoid.given(2.0).returns(expected(2.0))

def test_sigmoid_far_out(student):
    student.sigmoid.given(50.0).returns(1.0)

def test_predict_with_a_handed_function(student):
    asked = []

    def half(x):
        asked.append(x)
        return expected(0.0) * x

    student.predict.given(half, 8.0).returns(2.0)
    assert asked == [8.0, 4.0]
"""
HELPER = "def expected(z):\n    from library import expit\n    return expit(z)\n"
LIBRARY = "import math\nprint('IMPORTED')\ndef expit(z):\n    return 1 / (1 + math.exp(-z))\n"
WORK = """
import math

def sigmoid(z):
    print("CALLED", z)
    return 1 / (1 + math.exp(-z))

def predict(f, x):
    return f(f(x))
"""


class Desk:
    def __init__(self, root):
        self.root = root
        self.work = root / "exercises/03_logistic/logistic.py"
        self.suite = root / "exercises/03_logistic/test_logistic.py"
        self.helper = root / "exercises/shared/oracle.py"
        self.library = root / "site/library.py"

    def pytest(self, *options, status=0, **more):
        done = subprocess.run(
            [sys.executable, "-mpytest", "--disable-plugin-autoload", "-s", *options],
            cwd=self.root,
            env={name: value for name, value in os.environ.items() if name != "TOX_ENV_DIR"}
            | {"PYTHONPATH": str(self.library.parent)},  # tox would move pytest's cache.
            capture_output=True,
            text=True,
            **more,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return re.sub(r"=* ?(.*) in [\d.]+s.*", "", done.stdout)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("desk"))
    shutil.copytree(ROOT / "exercises/03_logistic", desk.work.parent)
    shutil.copy(ROOT / "conftest.py", desk.root)
    shutil.copy(ROOT / "pyproject.toml", desk.root)
    files = {desk.suite: SUITE, desk.helper: HELPER, desk.library: LIBRARY, desk.work: WORK}
    for path, text in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    output = desk.pytest()
    assert "IMPORTED" in output
    return desk, output, shutil.copytree(desk.root, tmp_path_factory.mktemp("kept") / "desk")


@pytest.fixture
def desk(first_run):
    """In the same place each time, with the same times on its files."""
    desk, _, kept = first_run
    shutil.rmtree(desk.root)
    shutil.copytree(kept, desk.root)
    return desk


def test_the_code_runs_as_before_but_the_library_is_not_imported(desk, first_run):
    assert desk.pytest() == first_run[1].replace("IMPORTED\n", "")
    edit(desk.work, "f(f(x))", "f(f(x))  # Done.")
    output = desk.pytest("-k", "sigmoid")
    assert ("IMPORTED" in output, output.count("CALLED 2.0")) == (False, 1)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("exp(-z))", "exp(-z)) + 1e-12 * z", 0),
        ("exp(-z)", "exp(z)", 1),
        ("exp(-z))", "exp(-z)) * (z < 9)", 1),
        ("f(f(x))", "x / 4", 1),
    ],
)
def test_changed_code_gets_what_a_first_run_would_say(desk, old, new, status):
    edit(desk.work, old, new)
    second = desk.pytest(status=status)
    first = desk.pytest("--cache-clear", status=status)
    assert second.replace("IMPORTED\n", "") == first.replace("IMPORTED\n", "")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("suite", "expected(2.0)", "expected(3.0)"),
        ("helper", "expit(z)", "expit(-z)"),
        ("library", "1 / (", "2.0 / ("),
    ],
)
def test_a_change_to_the_checks_is_noticed(desk, file, old, new):
    edit(getattr(desk, file), old, new)
    assert "broken  sigmoid" in desk.pytest(status=1)


def test_another_copy_of_the_library_is_noticed(desk):
    (desk.root / "library.py").write_text(LIBRARY.replace("1 / (", "2 / ("))
    assert "broken  sigmoid" in desk.pytest(status=1)


def test_a_damaged_transcript_is_passed_over(desk):
    edit(desk.root / ".pytest_cache/d/mlkata/03_logistic", "test_sigmoid", "test_sigmoix")
    assert "IMPORTED" in desk.pytest()


def test_a_print_in_a_check_shows_every_time(desk):
    edit(desk.suite, "    asked = []", "    asked = []\n    print('MINE')")
    assert ["MINE" in desk.pytest() for _ in range(2)] == [True, True]


def test_the_debugger_opens_in_the_students_frame(desk):
    edit(desk.work, "exp(-z)", "exp(-z) / 0")
    assert "ARGUMENT 0.0" in desk.pytest("--pdb", "-x", status=2, input="print('ARGUMENT', z)\nq\n")


@pytest.mark.sweep
def test_no_exercise_imports_scikit_learn_on_its_second_run(repository, tmp_path):
    repository.grader("release", tmp_path / "release")
    student, answers = Folder(tmp_path / "release"), f"--answer={ROOT / 'solutions'}"
    student.run("pytest", answers)
    assert "sklearn" not in student.run("pytest", "-s", answers, PYTHONPROFILEIMPORTTIME="1")
