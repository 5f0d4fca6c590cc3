"""What the manual says of classes, libraries, forbidden calls and dropped tasks."""

import json
import re
import shutil

import pytest

from grader.authoring.synthetic import hand_in
from grader.common.errors import UsageError
from grader.course.catalog import Exercise
from grader.marking.reference import Reference
from tests.support.commands import ROOT
from tests.support.layers import LAYERS, changed, grade_layers

MANUAL = (ROOT / "docs/writing-exercises.md").read_text(encoding="utf-8")
ESTIMATOR, CHECKS = re.findall(r"```python\n(.*?)```", MANUAL.partition("## Classes")[2], re.S)[:2]
HINTS = 'hints = ["One.", "Two."]'
MISTAKE = """
[[mistake]]
task = "Scaler.{0}"
name = "{2}"
right = "{1}"
wrong = "{2}"
advice = "{3}"
"""
MISTAKES = [
    ("fit", "return self", "pass", ""),
    ("fit", "self.min_ =", "min_ =", ""),
    ("fit", "self.range_ =", "Scaler.range_ =", ""),
    ("transform", "(X - self.min_)", "(X - X.min(axis=0))", "Use what `fit` found."),
]
SPREAD = "np.sqrt(((X - X.mean(axis=0)) ** 2).mean(axis=0))"


def edit(path, *pairs):
    path.write_text(changed(*pairs, source=path.read_text("utf-8")), "utf-8")


def replace_from(path, start, text):
    old = path.read_text("utf-8")
    path.write_text(old[: re.search(start, old).start()] + text, "utf-8")


@pytest.mark.sweep
def test_the_manual_turns_a_new_exercise_into_an_estimator(layers, grader):
    grader("new", "scaling")
    exercise = Exercise(layers.root, "02_scaling")
    for path in (exercise.reference, *exercise.other_answers):
        replace_from(path, "def rescale", ESTIMATOR)
    for path in exercise.other_answers:
        edit(
            path,
            "column_ranges(X)\n        self.min_",
            "np.array(column_ranges(X))\n        self.min_",
        )
    for path in (exercise.visible_suite, exercise.hidden_suite):
        replace_from(path, "def test_rescale", CHECKS)
    tasks = "[[task]]\n".join(
        f'name = "Scaler.{method}"\npoints = 3\n{HINTS}\n' for method in ("fit", "transform")
    )
    replace_from(exercise.manifest_file, 'name = "rescale"', tasks)
    replace_from(
        exercise.mistakes,
        r'\[\[mistake]]\ntask = "rescale"',
        "".join(MISTAKE.format(*each) for each in MISTAKES),
    )
    edit(
        exercise.figure_script,
        '"rescale")',
        '"Scaler.fit", "Scaler.transform")',
        "student.rescale(X)",
        "student.Scaler().fit(X).transform(X)",
    )
    grader("build", "scaling", "--figures")
    assert re.search(r" (\d\d)/\1 +0 +\d+% +ok", grader("audit", "scaling", "--seeds", "1").stdout)


def test_the_stub_and_the_notebook_state_the_rules(layers, grader):
    assert "This task may not call numpy.std, numpy.ndarray.std" in layers.work.read_text("utf-8")
    grader("release", "out", "--notebooks")
    notebook = layers.root / "out" / layers.notebook.relative_to(layers.root)
    cells = ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    at = next(n for n, cell in enumerate(cells) if cell.startswith("class Scaler"))
    assert "may not call numpy.sqrt" in cells[at] and "def transform" in cells[at]
    assert cells[at + 1 : at + 3] == ['kata.check("Scaler.fit")', 'kata.check("Scaler.transform")']


@pytest.mark.parametrize("name", ["np.std", "numpy.sdt", "numpy.linalg", "scipy.special.softmax"])
def test_a_rule_that_would_forbid_nothing_is_refused(layers, name):
    edit(layers.manifest_file, '"numpy.std"', f'"{name}"')
    with pytest.raises(UsageError, match=f"spread cannot forbid '{name}'"):
        Reference(layers).stub()


def test_an_exercise_may_allow_a_library(layers, python_m, tmp_path):
    source = changed(
        SPREAD,
        "norm(X - X.mean(axis=0), axis=0) / len(X) ** 0.5",
        "import numpy as np",
        "import numpy as np\nfrom scipy.linalg import norm",
    )
    edit(layers.manifest_file, "title", 'libraries = ["scipy"]\ntitle')
    python_m("grader", "build", cwd=tmp_path)
    assert "you may import scipy" in layers.work.read_text("utf-8")
    layers.work.write_text(source, "utf-8")
    assert "8 of 8 done" in python_m("pytest", cwd=tmp_path)
    other = source.replace("scipy.linalg", "pandas")
    results = grade_layers(python_m, layers, tmp_path, {"ada": source, "bob": other})
    assert results["ada"]["score"] == 16
    assert "only NumPy, scipy and" in results["bob"]["tasks"]["spread"]["message"]


@pytest.mark.parametrize(
    ("library", "options", "words"),
    [("scipy", ["--sandbox=wasm"], "sandbox lacks"), ("absent", [], "not installed here")],
)
def test_a_missing_library_is_said_before_any_work_is_filed(
    layers, grader, tmp_path, library, options, words
):
    edit(layers.manifest_file, "title", f'libraries = ["{library}"]\ntitle')
    hand_in(tmp_path / "class", "ada", layers, LAYERS)
    assert words in grader("grade", "class", *options, status=2).stderr
    assert "holds no work" in grader("grade", "--stored", status=2).stderr


def test_a_dropped_task_counts_nowhere_and_costs_no_other(layers, python_m, tmp_path):
    sources = {
        "right": LAYERS,
        "unwritten": changed(f"return {SPREAD}", "raise NotImplementedError"),
        "wrong": changed(SPREAD, f"2 * {SPREAD}"),
    }
    before = grade_layers(python_m, layers, tmp_path, sources)
    assert [before[name]["score"] for name in sources] == [16, 14, 14]
    edit(layers.manifest_file, "points = 2", "points = 0")
    for suite in (layers.visible_suite, layers.hidden_suite):  # The reason for dropping it.
        edit(suite, "lambda X: X.std(axis=0)", "np.var")
    shutil.rmtree(tmp_path / "class")
    python_m("grader", "grade", "--stored", "-j1", cwd=tmp_path)
    for student in json.loads((tmp_path / "grades/results.json").read_bytes())["students"].values():
        tasks = student["exercises"][layers.name]["tasks"]
        assert (student["score"], student["max_score"], len(tasks)) == (14, 14, 7)
        assert {task["message"] for task in tasks.values()} == {""}

    python_m("grader", "build", cwd=tmp_path)
    assert "This task is dropped" in layers.work.read_text("utf-8")
    layers.work.write_text(LAYERS, "utf-8")
    status = python_m("grader", "status", cwd=tmp_path)
    assert "7 of 7" in status and "spread" not in status


def test_the_figure_names_the_method_that_fails(layers, grader):
    layers.figure_script.write_text(
        "import numpy as np\nNEEDS = ('spread', 'Scaler.fit')\n"
        "def draw(student, figure):\n    student.Scaler().fit(np.eye(2))\n"
    )
    layers.work.write_text(changed("= spread(X)", "= sprad(X)"), "utf-8")
    error = grader("show", "01", "--save", "figure.png", status=1).stderr
    assert "The figure needs Scaler.fit. It raised NameError" in error and "sprad(X)`" in error


def test_a_notebook_checks_a_class_cell_by_its_latest_run(layers):
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(cwd=layers.folder)

    def run(code):
        shown = []
        client.execute_interactive(
            code, output_hook=lambda m: shown.append(m["content"].get("text", "")), timeout=120
        )
        return " ".join(re.sub(r"\x1b\[[\d;]+m", "", "".join(shown)).split())

    square = LAYERS[LAYERS.index("class Square") : LAYERS.index("class Chain")]
    try:
        run('from grader.notebooks.inline import Kata\nkata = Kata("01_layers")')
        run("class Layer: pass")
        run(square)
        assert run("kata.check(Square)") == "done Square.forward done Square.backward"
        run(changed("* gradient", "* gradient)", source=square))
        report = run("kata.check(Square.backward)")
        assert "broken Square.backward Python cannot read it" in report
        assert "cell [5], line 18" in report
        assert run('kata.check("Square.forward")') == "done Square.forward"
        assert "First backward." in run("kata.hint(Square)")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
