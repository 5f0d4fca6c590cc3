"""After each misuse of a real JupyterLab, the closing check and the grade agree."""

import json
import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from grader.handouts.notebook import notebook_bytes
from grader.integrations.nbgrader.course import source_notebook
from grader.notebooks.saved import differences
from tests.support.jupyterlab import Lab, serving

NOTEBOOK = "exercises/03_logistic/03_logistic.ipynb"
HELPER = "def squash(z):\n    return np.clip(z, -LIMIT, LIMIT)"
SIGMOID = "def sigmoid(z):\n    return 1 / (1 + np.exp(-squash(z)))"
WRONG = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))"
LACKS, NOT_RUN = "that the saved file lacks", "that the kernel has not run"


def solved(exercise):
    """Right answers, of which `sigmoid` needs a helper and a constant from cells of their own."""
    notebook = nbformat.reads(notebook_bytes(exercise).decode(), 4)
    answers = nbformat.reads(source_notebook(exercise).decode(), 4).cells
    for cell, answer in zip(notebook.cells, answers, strict=True):
        cell.source = answer.source if cell.id.startswith("answer") else cell.source
    # The lesson, the figure and the other checks would only take time.
    kept = ("setup", "given", "answer", "closing")
    cells = [cell for cell in notebook.cells if cell.id.startswith(kept)]
    at = next(at for at, cell in enumerate(cells) if cell.id.startswith("answer"))
    own = ("LIMIT = 500", HELPER, SIGMOID, 'kata.check("sigmoid")')
    cells[at : at + 1] = map(nbformat.v4.new_code_cell, own)
    notebook.cells = cells
    return notebook


@pytest.fixture(scope="module")
def release(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "course"
    repository.release(folder, "--notebooks", "-e", "03")
    return folder


@pytest.fixture(scope="module")
def server(release, tmp_path_factory):
    with serving(release, tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def lab(browser, server, release, course):
    """Every cell but the closing check has been run."""
    for old in release.glob("exercises/03_logistic/[!.]*.ipynb"):
        old.unlink()
    nbformat.write(solved(course.find("03")), release / NOTEBOOK)
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        lab = Lab(context.new_page(), server, NOTEBOOK)
        lab.press("check_saved")
        lab.command("notebook:run-all-above")
        yield lab
        lab.close()


def scratch_loop(lab):
    lab.add_below("def predict(", "for LIMIT in [1, 0.1]:\n    print(sigmoid(2.0))")
    lab.run("for LIMIT")


def second_fit(lab):
    lab.add_below("def predict(", "def fit(X, y, *more, **others):\n    return X[0], 0.0, []")
    lab.run("*more")


def empty_the_helper(lab):
    lab.rewrite("def squash", "")
    lab.page.keyboard.press("ControlOrMeta+Enter")


def make_the_helper_markdown(lab):
    lab.press("def squash", "m")


def delete_the_helper_and_reload(lab):
    lab.press("def squash", "d", "d")
    lab.save()
    lab.reload()


def duplicate_an_answer_and_spoil_the_copy(lab):
    lab.press("def sigmoid")
    lab.command("notebook:duplicate-below")
    lab.rewrite("def sigmoid", WRONG)


def spoil_an_answer_without_running_it(lab):
    lab.rewrite("def sigmoid", WRONG)


def rename_and_spoil(lab):
    lab.rename("my work.ipynb")
    lab.rewrite("def sigmoid", WRONG)
    lab.run("def sigmoid")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.sweep)


@pytest.mark.parametrize(
    ("misuse", "score", "remarks"),
    [
        (make_the_helper_markdown, 18, [LACKS]),
        slow(empty_the_helper, 18, [LACKS]),
        slow(delete_the_helper_and_reload, 18, [LACKS]),
        slow(scratch_loop, 20, []),
        slow(second_fit, 20, []),
        slow(duplicate_an_answer_and_spoil_the_copy, 20, [NOT_RUN]),
        slow(spoil_an_answer_without_running_it, 18, [LACKS, NOT_RUN]),
        slow(rename_and_spoil, 18, []),
    ],
)
def test_the_closing_check_and_the_grade_agree(
    lab, release, grader, tmp_path, misuse, score, remarks
):
    misuse(lab)
    lab.save()
    shown = lab.run("check_saved")
    lab.cell("check_saved").locator(".jp-OutputArea").scroll_into_view_if_needed()
    lab.page.screenshot(path=tmp_path / "closing.png")
    name = re.match(r"(.+\.ipynb), as saved \d+ s ago", shown)[1]
    assert [each for each in (LACKS, NOT_RUN) if each in " ".join(shown.split())] == remarks

    (tmp_path / "class/ada").mkdir(parents=True)
    shutil.copy((release / NOTEBOOK).with_name(name), tmp_path / "class/ada")
    grader("grade", "class", "-e", "03", "--jobs=1")
    ada = json.loads((tmp_path / "grades/results.json").read_bytes())["students"]["ada"]
    assert ada["score"] == score
    # A task that only waits for an earlier one to be fixed keeps its marks.
    at_fault = re.findall(r"(?m)^(?:broken|to do) +(\w+)\b(?! +It uses)", shown)
    tasks = ada["exercises"]["03_logistic"]["tasks"]
    assert at_fault == [task for task, each in tasks.items() if each["status"] != "passed"]
    assert ("6 of 6 done" in shown) == (score == 20)
    for task in at_fault:
        assert not re.search(r"line \d|pytest", shown + json.dumps(tasks[task]))
        page = (tmp_path / "grades" / ada["feedback"]).read_text("utf-8")
        assert "kata.check(" in tasks[task]["example"] and "pytest" not in page


@pytest.mark.sweep
def test_an_answer_that_was_run_but_not_saved_is_named(lab):
    lab.rewrite("def sigmoid", WRONG)
    lab.save()
    lab.rewrite("def sigmoid", SIGMOID)
    assert lab.run("def sigmoid") + lab.run('check("sigmoid")').split()[0] == "done"
    shown = " ".join(lab.run("check_saved").split())
    assert "broken sigmoid" in shown and LACKS in shown
    lab.save()
    assert "6 of 6 done" in lab.run("check_saved")


def test_in_an_nbgrader_assignment_a_renamed_notebook_is_found(python_m, tmp_path):
    python_m("grader", "nbgrader", tmp_path, "-e", "01")
    folder = tmp_path / "source/01_linear"
    notebook = nbformat.read((folder / "01_linear.ipynb").rename(folder / "mine.ipynb"), 4)
    notebook.cells = [cell for cell in notebook.cells if cell.id.startswith(("setup", "closing"))]
    lesson = "from exercises.shared.tables import load_table\nX, y = load_table('health')"
    notebook.cells.insert(1, nbformat.v4.new_code_cell(f"{lesson}\n%cd -q .."))
    NotebookClient(notebook, timeout=120).execute(cwd=folder)
    shown = " ".join("".join(each.text for each in notebook.cells[-1].outputs).split())
    assert re.match(r"mine.ipynb, as saved .*: (\d) of \1 done", shown)
    assert "nbgrader looks for 01_linear.ipynb" in shown and NOT_RUN in shown


@pytest.mark.parametrize(
    ("ran", "saved", "names"),
    [
        (f"{SIGMOID}\nprint(1)\nx = 2", f"y = 3\n{SIGMOID}  # Mine.", []),
        (f"{HELPER}\n{SIGMOID}", SIGMOID, ["squash"]),
        (f"{HELPER}\n{SIGMOID}", f"{HELPER}\n{WRONG}", ["sigmoid", "sigmoid"]),
        ("", "def sigmoid(z):\n    raise NotImplementedError", []),
    ],
)
def test_only_differences_in_what_the_tasks_use_are_named(ran, saved, names):
    assert (
        re.findall(r"code for (.*?) that", " ".join(differences(ran, saved, ["sigmoid"]))) == names
    )
