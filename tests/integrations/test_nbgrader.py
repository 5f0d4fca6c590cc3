"""A small synthetic class through stock nbgrader with real kernels, and through `grader grade`."""

import csv
import html
import json
import re
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook

NAME = "03_logistic"
NOTEBOOK = f"{NAME}/{NAME}.ipynb"

RIGHT = {
    "sigmoid": "def sigmoid(z):\n    return 1 / (1 + np.exp(-np.asarray(z)))",  # It overflows.
    "predict_proba": "def predict_proba(X, w, b):\n    return sigmoid(X.dot(w) + b)",
    "log_loss": "def log_loss(y, p):\n    return -np.log(np.where(y, p, 1 - p) + 1e-15).mean()",
    "gradient": """def gradient(X, y, w, b, l2=0.0):
    miss = predict_proba(X, w, b) - y
    return miss.dot(X) / len(X) + w * l2, np.mean(miss)""",
    "fit": """def fit(X, y, learning_rate=0.1, n_iters=1000, l2=0.0):
    both = np.zeros(X.shape[1] + 1)
    for step in range(n_iters):
        both -= learning_rate * np.append(*gradient(X, y, both[:-1], both[-1], l2))
    return both[:-1], both[-1]""",
    "predict": "def predict(X, w, b, threshold=0.5):\n    return sigmoid(X @ w + b) > threshold",
}
WRONG = RIGHT | {
    "gradient": RIGHT["gradient"].replace(" + w * l2", ""),
    "log_loss": """def log_loss(y, p):
    import sys
    print("saw".upper(), y, p)
    print("saw".upper(), y, p, file=sys.stderr)
    raise ValueError("saw".upper(), y, p)""",
}
ANSWERS = {"right": RIGHT, "unfinished": {"sigmoid": RIGHT["sigmoid"]}, "wrong": WRONG}
POINTS = {
    "right": [2, 2, 4, 5, 5, 2],
    "unfinished": [2, 0, 0, 0, 0, 0],
    "wrong": [2, 2, 0, 4.17, 5, 2],  # One edge check of `gradient` fails, and costs `fit` nothing.
}


def filled_in(path, answers):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        task = cell.metadata.get("nbgrader", {}).get("grade_id", "").removeprefix("answer_")
        cell.source = answers.get(task, cell.source)
    return notebook


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def classroom(python_m, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbgrader") / "my course"
    python_m("grader", "nbgrader", folder, "-e", "03")
    python_m("nbgrader", "generate_assignment", NAME, cwd=folder)
    for student, answers in ANSWERS.items():
        shutil.copytree(folder / "release", folder / "submitted" / student)
        notebook = filled_in(folder / "release" / NOTEBOOK, answers)
        if student == "right":  # A deleted check, and a change of folder as Colab's users make.
            notebook.cells = [each for each in notebook.cells if 'check("fit")' not in each.source]
            notebook.cells.insert(
                [each.id[:5] for each in notebook.cells].index("given"), new_code_cell("%cd ..")
            )
        nbformat.write(notebook, folder / "submitted" / student / NOTEBOOK)
    python_m("nbgrader", "autograde", NAME, cwd=folder)
    return folder


def nbgrader_points(folder, student):
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
        return [book.find_grade(f"grade_{task}", NAME, NAME, student).auto_score for task in RIGHT]


def our_points(out):
    students = json.loads((out / "results.json").read_bytes())["students"]
    return {
        student: [task["score"] for task in each["exercises"][NAME]["tasks"].values()]
        for student, each in students.items()
    }


def test_both_graders_give_each_task_the_same_points(classroom, python_m, tmp_path):
    assert {student: nbgrader_points(classroom, student) for student in ANSWERS} == POINTS

    copy = shutil.copytree(classroom, tmp_path / "copy")
    shutil.copytree(copy / "submitted/wrong", copy / "submitted/late")
    options = ("--out", tmp_path / "out", "--nbgrader-db", copy / "gradebook.db", "--jobs", 1)
    python_m("grader", "grade", copy / "submitted", *options)
    assert our_points(tmp_path / "out") == POINTS | {"late": POINTS["wrong"]}

    python_m("nbgrader", "export", cwd=copy)
    with (copy / "grades.csv").open() as file:
        totals = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert totals == {"right": 20, "unfinished": 2, "wrong": 15.17, "late": 15.17}


def test_a_messy_notebook_scores_as_the_same_code_in_a_file(classroom, python_m, tmp_path):
    notebook = filled_in(classroom / "release" / NOTEBOOK, WRONG)
    stubs = nbformat.read(classroom / "release" / NOTEBOOK, 4).cells
    head, tail = WRONG["fit"].split("\n    for")
    mess = [
        "!pip install torch\n%matplotlib inline\nimport pandas as pd",
        "%%time\n" + WRONG["predict"],
        "fit?\nX = input()\nwhile True:\n    pass",
        "def broken(:",
        head,
        f"    for{tail}",
    ]
    cells = [cell for cell in notebook.cells if cell.source not in (WRONG["fit"], WRONG["predict"])]
    cells = [*cells[::-1], *map(new_code_cell, mess), *stubs]
    flood = [{"output_type": "stream", "name": "stdout", "text": "loss 0.5\n" * 20_000}]
    stripped = [{"cell_type": c.cell_type, "source": c.source, "outputs": flood} for c in cells]
    files = {
        "notebook/Copy of 03_logistic (2).ipynb": json.dumps({"cells": stripped})[:-5000],
        "script/logistic.py": "\n\n".join(["import numpy as np", *WRONG.values()]),
    }
    for name, text in files.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True)
        (tmp_path / "class" / name).write_text(text, "utf-8")
    python_m("grader", "grade", tmp_path / "class", "--out", tmp_path / "out", "--jobs", 1)
    assert our_points(tmp_path / "out") == dict.fromkeys(["notebook", "script"], POINTS["wrong"])


def test_validate_needs_only_the_assignments_own_folder(classroom, python_m, tmp_path):
    home = shutil.copytree(classroom / "submitted/wrong", tmp_path / "home")
    report = python_m("nbgrader", "validate", NOTEBOOK, cwd=home)
    assert re.findall(r'kata\.check\("(\w+)"\)', report) == ["log_loss", "gradient", "fit"]
    assert "It uses gradient, so fix that first." in report


def test_the_release_holds_no_secret(classroom, course, secrets_in):
    folder = classroom / "release" / NAME
    assert {path.name for path in folder.iterdir()} == {f"{NAME}.ipynb", "mlkata.pyz"}
    texts = [cell.source for cell in nbformat.read(folder / f"{NAME}.ipynb", 4).cells]
    with zipfile.ZipFile(folder / "mlkata.pyz") as runtime:
        assert not [name for name in runtime.namelist() if re.search("solutions|grading", name)]
        texts += [runtime.read(name).decode() for name in runtime.namelist()]
    assert not secrets_in(course.find(NAME), "\n".join(texts))
    assert (classroom / "mlkata_hidden/seed").read_text().strip() not in "\n".join(texts)


def test_feedback_teaches_and_gives_nothing_away(classroom, course, python_m, secrets_in):
    python_m("nbgrader", "generate_feedback", NAME, "--student", "wrong", cwd=classroom)
    (page,) = (classroom / "feedback").rglob("*.html")
    markup = page.read_text("utf-8")
    text = html.unescape(re.sub(r"<[^>]*>", "", markup))
    assert 'The check "gradient with a penalty" failed.' in text
    assert 'kata.check("log_loss")' in text
    assert 'src="data:image/png' in markup
    # The exception's words are shown once, and are those of a visible check's call.
    (raised,) = re.findall(r"SAW.*?\)\)", text)
    assert text.count("SAW") == 1 and raised == "SAW', array([1, 0]), array([0.5 , 0.75]))"
    assert not secrets_in(course.find(NAME), text)
    assert {path.name for path in page.parent.iterdir()} == {page.name, "mlkata.pyz"}


@pytest.mark.sweep
def test_a_fault_of_ours_stops_autograde_and_is_nobodys_zero(classroom, python_m, tmp_path):
    copy = shutil.copytree(classroom, tmp_path / "copy")
    (copy / "mlkata_hidden/solutions" / NAME / "logistic.py").unlink()
    arguments = ("autograde", NAME, "--student", "right", "--force")
    assert "logistic.py is missing" in python_m("nbgrader", *arguments, cwd=copy, status=1)
    assert nbgrader_points(copy, "right") == POINTS["right"]


def test_writing_again_keeps_all_that_is_the_instructors(classroom, python_m, tmp_path):
    copy = shutil.copytree(classroom, tmp_path / "copy")
    edited = nbformat.read(copy / "source" / NOTEBOOK, 4)
    edited.cells.append(new_code_cell("# A question of my own"))
    nbformat.write(edited, copy / "source" / NOTEBOOK)
    with (copy / "nbgrader_config.py").open("a") as config:
        config.write("c.Exchange.root = 'exchange'\n")
    before = tree(copy)

    said = python_m("grader", "nbgrader", copy, "-e", "03", "-e", "01")
    after = tree(copy)
    assert f"Kept {copy / 'source' / NOTEBOOK}" in said
    changed = {path.relative_to(copy).as_posix() for path in before if before[path] != after[path]}
    assert changed <= {f"source/{NAME}/mlkata.pyz"}
    assert copy / "source/01_linear/01_linear.ipynb" in after


def test_a_source_notebook_that_was_only_run_follows_the_course(course, python_m, tmp_path):
    for part in ("exercises", "solutions"):
        shutil.copytree(course.root / part / NAME, tmp_path / part / NAME)
    python_m("grader", "nbgrader", "nb", cwd=tmp_path)
    notebook = nbformat.read(path := tmp_path / "nb/source" / NOTEBOOK, 4)
    notebook.cells[-1].execution_count = 1
    nbformat.write(notebook, path)
    with (tmp_path / "exercises" / NAME / "README.md").open("a") as lesson:
        lesson.write("\nA new remark.\n")
    python_m("grader", "nbgrader", "nb", cwd=tmp_path)
    assert "A new remark." in path.read_text("utf-8")


def test_a_folder_that_is_not_ours_is_refused(grader, tmp_path):
    (tmp_path / "file").touch()
    assert "is a file" in grader("nbgrader", "file", status=2).stderr
    (tmp_path / "nb/mlkata_hidden").mkdir(parents=True)
    assert "has no seed" in grader("nbgrader", "nb", "-e", "03", status=2).stderr
