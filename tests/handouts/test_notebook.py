"""Every exercise as a notebook."""

import ast
import base64
import re

import nbformat
import pytest
from nbclient import NotebookClient

from grader.course.catalog import Course
from grader.handouts.notebook import notebook_bytes
from grader.integrations.nbgrader.course import source_notebook
from grader.marking.reference import Reference
from grader.marking.stated_rules import with_rules
from grader.source.notebook import notebook_source
from grader.source.outline import Outline
from grader.source.statements import split
from grader.source.stubs import defined_names
from tests.support.commands import ROOT

EXERCISES = Course(ROOT).exercises
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.name)


def read(data):
    notebook = nbformat.reads(data.decode(), 4)
    nbformat.validate(notebook)
    return notebook


def graded_code(exercise, source):
    outline = Outline(split(source))
    used = outline.reach(exercise.task_names)
    return [ast.dump(e.node) for e in outline.statements if e.binds & used and not e.is_import]


@every_exercise
def test_the_cells_hold_the_stub_and_all_that_we_add_is_scratch_code(exercise):
    for data, module in [
        (notebook_bytes(exercise), Reference(exercise).stub()),
        (source_notebook(exercise), with_rules(exercise, Reference(exercise).source)),
    ]:
        assert graded_code(exercise, notebook_source(data)) == graded_code(exercise, module)


@every_exercise
def test_each_task_has_a_cell_with_its_check_under_it_and_no_secret(exercise, secrets_in):
    sources = [cell.source for cell in read(notebook_bytes(exercise)).cells]
    for task in exercise.task_names:
        above = reversed(sources[: sources.index(f'kata.check("{task}")')])
        assert task in defined_names(next(s for s in above if not s.startswith("kata.check(")))
    assert sources.index("kata.show()") > sources.index(f'kata.check("{task}")')
    assert not secrets_in(exercise, "\n".join(sources))
    assert secrets_in(exercise, notebook_source(source_notebook(exercise)))


@every_exercise
def test_the_lesson_is_whole_and_in_jupyters_dialect(exercise):
    cells = read(notebook_bytes(exercise)).cells
    text = "\n".join(cell.source for cell in cells)
    lesson = exercise.lesson.read_text("utf-8")
    for formula in re.findall(r"```math\n(.*?)```", lesson, re.DOTALL):
        assert f"$$\n{formula}$$" in text
    assert all(heading in text for heading in re.findall(r"(?m)^#+ .*", lesson))
    assert not re.findall(r"```math|\bpytest\b|in README\.md|python -|`grader ", text)
    assert cells[-1].source == "kata.check_saved()"

    (pictured,) = [cell for cell in cells if "(attachment:figure.png)" in cell.source]
    picture = base64.b64decode(pictured.attachments["figure.png"]["image/png"])
    assert picture == exercise.figure_image.read_bytes()


@every_exercise
def test_each_task_has_one_graded_cell_with_its_points(exercise):
    marks = [cell.metadata.get("nbgrader", {}) for cell in read(source_notebook(exercise)).cells]
    graded = [(each["grade_id"], each["points"]) for each in marks if each.get("grade")]
    assert graded == [(f"grade_{t.name.replace('.', '-')}", t.points) for t in exercise.tasks]


@pytest.fixture(scope="module")
def release(python_m, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    python_m("grader", "release", folder, "--notebooks")
    return folder


@pytest.mark.sweep
@every_exercise
def test_the_solved_notebook_runs_from_top_to_bottom(exercise, release, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(release))  # The students' runtime, not ours.
    folder = release / "exercises" / exercise.name
    notebook = read((folder / f"{exercise.name}.ipynb").read_bytes())
    for cell, solved in zip(notebook.cells, read(source_notebook(exercise)).cells, strict=True):
        if cell.id.startswith("answer"):
            cell.source = solved.source
    nbformat.write(notebook, folder / f"{exercise.name}.ipynb")
    NotebookClient(notebook, timeout=300).execute(cwd=folder)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = re.sub(r"\x1b\[[\d;]+m", "", "".join(each.get("text", "") for each in outputs))
    rows = [line.split() for line in printed.splitlines() if "as saved" not in line]
    assert rows == [["done", task] for task in exercise.task_names] * 2
    assert sum("image/png" in each.get("data", {}) for each in outputs) == 1


@pytest.mark.sweep
@every_exercise
def test_nbgrader_gives_the_source_notebook_full_marks(exercise, python_m, tmp_path):
    python_m("grader", "nbgrader", tmp_path, "-e", exercise.name)
    notebook = f"source/{exercise.name}/{exercise.name}.ipynb"
    assert "Success!" in python_m("nbgrader", "validate", notebook, cwd=tmp_path)
