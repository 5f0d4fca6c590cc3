"""The checks inside a notebook, in a real kernel that has only a release to work with."""

import os
import re

import pytest
from jupyter_client.manager import start_new_kernel

from grader.marking.reference import Reference

RIGHT = "def sigmoid(z):\n    return 1 / (1 + np.exp(-np.clip(z, -50, 50)))"
WRONG = "def sigmoid(z):\n    print('mine')\n    return 1 / (1 + np.exp(z))"
CHECK = 'kata.check("sigmoid")'


@pytest.fixture(scope="module")
def release(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inline") / "机器 学习"
    repository.release(folder, "--notebooks", "-e", "03")
    manifest = folder / "exercises/03_logistic/exercise.toml"  # Cut the endless loop short.
    manifest.write_bytes(manifest.read_bytes().replace(b'"sigmoid"', b'"sigmoid"\nseconds = 0.3'))
    return folder


@pytest.fixture(scope="module")
def kernel(release):
    manager, client = start_new_kernel(
        cwd=release / "exercises/03_logistic", env=os.environ | {"PYTHONPATH": str(release)}
    )
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel, release):
    """Run a cell as JupyterLab does, with its id. A test's cells are deleted after it."""
    used = []

    def run(code, cell="scratch", deleted=()):
        used.append(cell)
        content = {"code": code, "silent": False, "store_history": True, "stop_on_error": False}
        metadata = {"cellId": cell, "deletedCells": list(deleted)}
        request = kernel.session.msg("execute_request", content, metadata=metadata)
        kernel.shell_channel.send(request)
        shown = ""
        while content.get("execution_state") != "idle":
            reply = kernel.get_iopub_msg(timeout=120)
            content = (
                reply["content"]
                if reply["parent_header"].get("msg_id") == request["msg_id"]
                else {}
            )
            shown += content.get("text", "") + content.get("ename", "")
            shown += "".join(content.get("data", {}))
        return re.sub(r"\x1b\[[\d;]+m", "", shown)

    run('from grader.notebooks.inline import Kata\nkata = Kata("03_logistic")')
    assert str(release) in run("import grader; print(grader.__file__)")
    run("import numpy as np", "imports")
    yield run
    run("pass", deleted=used)


def test_a_failure_gets_the_report_that_pytest_gives(run, release, python_m, tmp_path):
    run(WRONG, "answer")
    number = int(run("print(len(In) - 2)"))
    report = run(CHECK)
    (tmp_path / "logistic.py").write_text(f"import numpy as np\n{WRONG}")
    options = ("-k", "sigmoid", f"--answer={tmp_path / 'logistic.py'}")
    terminal = python_m("pytest", "exercises/03_logistic", *options, cwd=release, status=1)

    explanation = report[report.index("sigmoid of a number") : report.index("Stuck?")]
    assert "Check the sign" in explanation and "mine" in explanation
    assert explanation.replace(f"cell [{number}], line 1:", "logistic.py:2:") in terminal


def test_it_judges_the_latest_run_of_each_cell(run):
    assert "Run the cell that defines sigmoid" in run(CHECK)
    run(RIGHT, "answer")
    assert run(CHECK).split() == ["done", "sigmoid"]
    run(RIGHT + ")", "answer")  # The kernel still has the old function, but the notebook has not.
    assert "SyntaxError" in run(CHECK)
    run("def sigmoid(z):\n    raise NotImplementedError", "answer")
    assert run(CHECK).startswith("to do")


def test_of_two_cells_the_better_one_counts_as_in_the_grade(run):
    run(RIGHT, "first")
    run(WRONG, "second")
    assert run(CHECK).startswith("done")
    run(WRONG, "first")
    assert run(CHECK).startswith("broken")


def test_a_task_may_be_given_as_its_function(run):
    run(RIGHT, "answer")
    assert run("kata.check(sigmoid)").split() == ["done", "sigmoid"]
    run("sigmoid = lambda z: z", "answer")
    assert run("kata.check(sigmoid)").startswith("broken")
    assert "03_logistic, sigmoid" in run("kata.hint(sigmoid)")
    assert "do not call it" in run("kata.check(sigmoid(np.zeros(2)))")


def test_a_hint_without_a_task_is_for_the_next_one(run):
    run(RIGHT, "answer")
    assert "03_logistic, predict_proba" in run("kata.hint()")


@pytest.mark.parametrize("slip", ["def sigmoid(z):\nreturn z", "def sigmoid(z):\n    return 'z"])
def test_no_line_number_is_that_of_the_joined_cells(run, slip):
    run("\n".join(f"x{n} = {n}" for n in range(30)), "above")
    run(slip, "answer")
    report = run(CHECK)
    assert "SyntaxError" in report
    assert set(re.findall(r"line (\d+)", report)) <= {"1", "2"}


def test_without_a_saved_file_the_closing_check_says_what_to_do(run):
    run(RIGHT, "answer")
    assert "as on Colab" in run("kata.check_saved()")


def test_a_helper_counts_until_its_cell_is_deleted(run):
    run("LIMIT = 50", "helper")
    run("%%time\n" + RIGHT.replace("(z)", "(z, limit=LIMIT)").replace("50", "limit"), "answer")
    run("LIMIT = 60", "helper")
    assert run(CHECK).startswith("done")
    assert "NameError" in run(CHECK, deleted=["helper"])


def test_an_editor_that_names_no_cells_works_too(run):
    run("def predict_proba(X, w, b):\n    return X @ w + b", cell=None)
    assert run('kata.check("predict_proba")').startswith("broken")
    run("def predict_proba(X, w, b):\n    return 1 / (1 + np.exp(-X @ w - b))", None)
    assert run('kata.check("predict_proba")').startswith("done")


def test_the_from_scratch_rule_holds_for_tasks_but_not_for_scratch_cells(run):
    run("from scipy.special import expit\nprint(expit(0))", "library")
    run(RIGHT, "answer")
    assert run(CHECK).startswith("done")
    run("def sigmoid(z):\n    return expit(z)", "answer")
    assert "Tasks may use only NumPy" in run(CHECK)


def test_a_failure_is_traced_to_the_earlier_task(run):
    run(WRONG, "answer")
    run("def predict_proba(X, w, b):\n    return sigmoid(X @ w + b)", "next")
    assert "It uses sigmoid, so fix that first." in run('kata.check("predict_proba")')


def test_an_endless_loop_ends_with_a_message(run):
    run("def sigmoid(z):\n    while True:\n        pass", "answer")
    assert "Is there an endless loop?" in run(CHECK)
    run(RIGHT, "answer")
    assert run(CHECK).startswith("done")


def test_a_check_leaves_the_students_random_numbers_alone(run):
    run(RIGHT, "answer")
    draw = "print(np.random.rand(), random.random())"
    seed = "import random; random.seed(7); np.random.seed(7)"
    assert run(f"{seed}; {CHECK}; {draw}").endswith(run(f"{seed}; {draw}"))


def test_numpy_settings_in_a_scratch_cell_change_no_verdict(run):
    run("def sigmoid(z):\n    return 1 / (1 + np.exp(-z))", "answer")
    assert run(f"with np.errstate(all='raise'): {CHECK}").startswith("done")


def test_hints_come_one_at_a_time(run):
    assert run('kata.hint("fit")').count("Hint") == 1
    assert run('kata.hint("fit")').count("Hint") == 2
    assert "Did you mean sigmoid?" in run('kata.hint("sigmod")')


def test_the_figure_is_drawn_once_its_tasks_are_written(run, course):
    assert "still needs: sigmoid" in run("kata.show()")
    run(Reference(course.find("03")).source, "answer")
    assert run("kata.show()").endswith("image/png")
    assert run("kata.show(play=True, steps=2)").endswith("text/html")
    assert "steps must be a whole number from 1" in run("kata.show(steps=2.5)")
    assert "learning_rate=1.0  The size of a step" in run("kata.settings()")


def test_a_check_leaves_the_kernel_as_it_found_it(run):
    run("import os, sys, types\nos.environ['PYTEST_ADDOPTS'] = '-x'")
    run("sys.modules['exercises'] = sys.modules['student'] = mine = types.ModuleType('mine')")
    modules = "sys.modules['exercises'], sys.modules['student']"
    state = f"print(sys.path, os.environ['PYTEST_ADDOPTS'], {modules})"
    before = run(state)
    assert "sigmoid" in run('kata.check("sigmoid")')
    assert run(state) == before


def test_an_experiment_runs_in_the_notebook_but_is_no_part_of_the_work(run):
    run(RIGHT, "answer")
    assert run("%%experiment\nhalf = float(sigmoid(0))\nprint(half)", "first") == "0.5\n"
    assert run("print(half)") == "0.5\n"
    run("%%experiment\nnp = None", "second")
    assert run(CHECK).split() == ["done", "sigmoid"]


def test_an_experiment_names_the_unwritten_tasks_and_shows_any_other_error(run):
    run(RIGHT, "answer")
    run("def predict_proba(X, w, b):\n    raise NotImplementedError", "stub")
    assert "Still to write and run: predict_proba, " in run("%%experiment\npredict_proba(1, 2, 3)")
    assert run("%%experiment\n1 / 0") == "ZeroDivisionError"
    assert run("predict_proba(1, 2, 3)") == "NotImplementedError"


def test_experiments_wait_for_an_endless_loop_to_be_mended(run):
    run("def sigmoid(z):\n    while True:\n        pass", "answer")
    run(CHECK)
    assert "the check of sigmoid had to stop it" in run("%%experiment\nprint(sigmoid(0))")
    run(RIGHT, "answer")
    run(CHECK)
    assert run("%%experiment\nprint(sigmoid(0))") == "0.5\n"
