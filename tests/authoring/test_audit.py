"""The audit passes on a sound exercise, and names what is wrong with an unsound one."""

import shutil
import subprocess
import sys

import pytest

from grader.authoring.audit.auditor import audit
from grader.authoring.audit.figure import figure_problems
from grader.authoring.audit.texts import text_problems
from grader.course.catalog import Course, Exercise
from grader.marking.reference import Reference
from tests.support.commands import ROOT

WEAK = """
def test_column_ranges_has_the_right_length(student, rng):
    student.column_ranges.given(rng.normal(size=(5, 3))).satisfies(lambda got, X: len(got) == 3)

def test_rescale_stays_in_bounds(student, rng):
    student.rescale.given(rng.normal(size=(5, 3))).satisfies(lambda result, X: max(result[0]) <= 1)
"""
BROKEN_PLAY = """
def play(student, figure):
    yield "Step 1"
    yield {}["typo"]
"""
OVER_STRICT = """
def test_rescale_returns_an_array(student, rng):
    assert isinstance(student.rescale(rng.normal(size=(5, 3))), np.ndarray)
"""


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for side in ("exercises", "solutions"):
        shutil.copytree(ROOT / side / "03_logistic", root / side / "03_logistic")
    subprocess.run([sys.executable, "-m", "grader", "new", "scaling"], cwd=root, check=True)
    return root


@pytest.fixture
def exercise(started, tmp_path):
    shutil.copytree(started, tmp_path, dirs_exist_ok=True)
    return Course(tmp_path).find("04_scaling")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_a_new_exercise_passes(exercise, grader):
    assert exercise.figure_image.exists()
    assert "is equivalent: A constant column" in grader("audit", "scaling", "--equivalents").stdout


@pytest.mark.parametrize("name", ["scaling", "4_other", "xgboost", "random", "../out", "My Task"])
def test_a_bad_name_makes_nothing(exercise, grader, name):
    grader("new", name, status=2)
    assert len(Course(exercise.root).exercises) == 2


def test_a_weak_suite_fails(exercise, grader):
    exercise.hidden_suite.write_text(WEAK)
    output = grader("audit", "scaling", "--seeds=1", status=1).stdout
    for complaint in ("by returning zeros", '"zero over zero" is not caught', "mutant survives"):
        assert complaint in output


def test_an_over_strict_suite_fails(exercise, grader):
    exercise.hidden_suite.write_text(exercise.hidden_suite.read_text() + OVER_STRICT)
    assert (
        "answers/loops.py loses marks" in grader("audit", "scaling", "--seeds=1", status=1).stdout
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("reference", "array([2, 40])", "array([2, 41])", "is not true"),
        ("reference", "Each column's largest", "A column's largest", "not current"),
        ("manifest_file", '    "With `axis=0`', '    # "With `axis=0`', "needs at least 2 hints"),
        ("manifest_file", "points = 6", "points = 6\nseconds = 1e-4", "of its time limit"),
        ("lesson", "## Your", "X.max(axis=0) - X.min(axis=0)\n## Your", "gives away"),
        ("mistakes", 'right = "X.min(axis=0)"', 'right = "X.least()"', "exactly once"),
        ("mistakes", 'wrong = "X.min()"', 'wrong = "0"', "not named by its own advice"),
        ("mistakes", "ranges == 0, 2", "ranges == 0, 3", "no surviving mutant"),
        ("visible_suite", "def test_rescale_with_a_constant", "def unused", "visible suite misses"),
        ("visible_suite", "of_one_row", "of_a_row", "no visible twin"),
        ("reference", "array([2, 40])", "array([2, 40])\n    >>> 1 / 3\n    0.333", "is rounded"),
        ("figure_script", '"column_ranges"', '"dropped"', "figure.py needs dropped"),
        ("figure_script", "def draw(", f"{BROKEN_PLAY}def draw(", "reference: KeyError('typo')"),
        (
            "hidden_suite",
            "agrees_with(minmax_scale)",
            "agrees_with(minmax_scale, rtol=1e-12, atol=1e-12)",
            "an epsilon in the result of column_ranges is punished on rescale",
        ),
    ],
)
def test_each_rule_can_fail(exercise, file, old, new, complaint):
    edit(getattr(exercise, file), old, new)
    exercise = Exercise(exercise.root, exercise.name)
    report = audit(exercise, range(1), sandbox="none", with_mutants=file == "mistakes")
    assert [each for each in report.problems if complaint in each], report.problems


def test_right_answers_whose_functions_cannot_be_mixed_fail(exercise):
    edit(exercise.other_answers[1], "np.array(", "list(")
    report = audit(exercise, range(1), sandbox="none", with_mutants=False)
    assert report.problems == [
        "rescale of the reference fails with column_ranges of answers/loops.py. "
        "If that gives lists, take them in with np.asarray"
    ]


def test_a_short_audit_still_puts_every_mistake_to_the_hidden_suite(exercise):
    exercise.hidden_suite.write_text(WEAK)
    report = audit(exercise, range(1), sandbox="none", with_mutants=False, stride=99)
    assert 'the mistake "zero over zero" is not caught on seed 0' in report.problems


def test_a_lesson_that_is_not_in_utf_8_is_still_searched_for_solutions(exercise):
    exercise.lesson.write_bytes("# Café\n\nX.max(axis=0) - X.min(axis=0)\n".encode("cp1252"))
    assert list(text_problems(Reference(exercise))) == [
        "README.md gives away most of the solution of column_ranges"
    ]


@pytest.mark.parametrize("fault", ["import nothing_of_that_name", "def (", "del NEEDS"])
def test_a_figure_that_does_not_load_is_a_finding(exercise, fault):
    edit(exercise.figure_script, "def draw(", f"{fault}\ndef draw(")
    (problem,) = figure_problems(Reference(exercise))
    assert "figure.py does not load" in problem


def test_a_file_that_shadows_a_library_fails(exercise):
    (exercise.folder / "xgboost.py").touch()
    report = audit(exercise, range(1), sandbox="none", with_mutants=False)
    assert report.problems == ["xgboost.py would shadow the library of that name"]


def test_build_refreshes_a_stub_but_never_overwrites_work(exercise, grader):
    edit(exercise.reference, "Each column's largest", "A column's largest")
    assert "stale" in grader("build", "scaling", "--check", status=1).stdout
    assert "A column's largest" not in exercise.work.read_text()
    grader("build", "scaling")
    assert "A column's largest" in exercise.work.read_text()
    grader("build", "scaling", "--check")

    work = exercise.work.read_text() + "# A note to myself.\n"
    exercise.work.write_text(work)
    edit(exercise.reference, "A column's largest", "Every column's largest")
    assert "left alone" in grader("build", "scaling").stdout
    assert exercise.work.read_text() == work
