"""Every exercise as a notebook."""

import ast
import base64
import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from grader.course.catalog import Course
from grader.handouts.notebook import notebook_bytes
from grader.integrations.nbgrader.course import source_notebook
from grader.marking.reference import Reference
from grader.marking.stated_rules import with_rules
from grader.source.cells import flatten
from grader.source.notebook import notebook_source
from grader.source.outline import Outline
from grader.source.statements import split
from grader.source.stubs import defined_names
from tests.support.commands import ROOT
from tests.support.lessons import sweeping_all_but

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


@every_exercise
def test_each_thing_to_try_is_a_cell_that_the_grader_reads_as_a_comment(exercise, lesson):
    notebook = read(notebook_bytes(exercise))
    experiments = [cell for cell in notebook.cells if cell.id.startswith("experiment")]
    assert [(cell.cell_type, f"{cell.source}\n") for cell in experiments] == [
        ("code", f"%%experiment\n{block}") for block in lesson(exercise.name).blocks
    ]
    assert split(flatten(cell.source for cell in experiments)) == []


def test_only_open_blocks_under_things_to_try_become_cells_and_follow_the_tasks(tmp_path):
    for side in ("exercises", "solutions"):
        shutil.copytree(ROOT / side / "03_logistic", tmp_path / side / "03_logistic")
    exercise = Course(tmp_path).find("03")
    block = "```python\n{}\n```".format
    parts = [
        *("# Title", block("above"), "## Things to try", block("first"), "### More", "<details>"),
        *(block("folded"), "</details>", block("second"), "## Credits", block("below")),
    ]
    exercise.lesson.write_text("\n\n".join(parts), encoding="utf-8")

    sources = [cell.source for cell in read(notebook_bytes(exercise)).cells]
    experiments = [source for source in sources if source.startswith("%%")]
    assert experiments == ["%%experiment\nfirst", "%%experiment\nsecond"]
    assert sources.index('kata.check("predict")') < sources.index("## Things to try")
    assert all(block(name) in "".join(sources) for name in ("above", "folded", "below"))


@pytest.fixture
def released_notebook(exercise, repository, tmp_path, monkeypatch):
    """In a release of that exercise alone."""
    repository.release(tmp_path, "--notebooks", "-e", exercise.name)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))  # The students' runtime, not ours.
    return Course(tmp_path).find(exercise.name).notebook


def outputs_of(notebook, *roles):
    cells = [cell for cell in notebook.cells if cell.id.startswith(roles)]
    return [output for cell in cells for output in cell.outputs]


def printed_by(notebook, *roles):
    """An error has no text, and so it fails here."""
    return re.sub(r"\x1b\[[\d;]+m", "", "".join(each.text for each in outputs_of(notebook, *roles)))


@sweeping_all_but("08_id3_c45")
def test_the_solved_notebook_runs_from_top_to_bottom(exercise, released_notebook, lesson):
    notebook = read(released_notebook.read_bytes())
    for cell, solved in zip(notebook.cells, read(source_notebook(exercise)).cells, strict=True):
        if cell.id.startswith("answer"):
            cell.source = solved.source
    nbformat.write(notebook, released_notebook)
    NotebookClient(notebook, timeout=300).execute(cwd=released_notebook.parent)

    printed = printed_by(notebook, "setup", "given", "answer", "check", "closing")
    rows = [line.split() for line in printed.splitlines() if "as saved" not in line]
    assert rows == [["done", task] for task in exercise.task_names] * 2
    assert sum("image/png" in each.get("data", {}) for each in outputs_of(notebook, "figure")) == 1
    assert printed_by(notebook, "experiment") == lesson(exercise.name).output()


@sweeping_all_but("03_logistic")
def test_the_untouched_notebook_runs_to_its_end(exercise, released_notebook):
    notebook = read(released_notebook.read_bytes())
    NotebookClient(notebook, timeout=300).execute(cwd=released_notebook.parent)

    assert f"Still to write and run: {exercise.task_names[0]}" in printed_by(notebook, "experiment")
    assert "No saved notebook" in printed_by(notebook, "closing")


@pytest.mark.sweep
@every_exercise
def test_nbgrader_gives_the_source_notebook_full_marks(exercise, python_m, tmp_path):
    python_m("grader", "nbgrader", tmp_path, "-e", exercise.name)
    notebook = f"source/{exercise.name}/{exercise.name}.ipynb"
    assert "Success!" in python_m("nbgrader", "validate", notebook, cwd=tmp_path)


def test_an_exercise_whose_lesson_is_still_empty_has_a_notebook(tmp_path):
    for side in ("exercises", "solutions"):
        shutil.copytree(ROOT / side / "03_logistic", tmp_path / side / "03_logistic")
    exercise = Course(tmp_path).find("03")
    exercise.lesson.write_bytes(b"")
    assert 'kata.check("sigmoid")' in [cell.source for cell in read(notebook_bytes(exercise)).cells]
