"""A later release, unzipped over a student's folder or written into it."""

import json
import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from grader.course.catalog import Course
from grader.course.notices import changed_contract
from grader.course.work import lay_out
from tests.support.commands import ROOT
from tests.support.learner import Folder, edit

OLD, NEW = "A column whose values are all equal becomes zeros.", "A constant column becomes 0."
WORK, NOTEBOOK = "exercises/19_knn/knn.py", "exercises/19_knn/19_knn.ipynb"
START = ("    raise NotImplementedError", "    return np.ptp(X, axis=0)")


@pytest.fixture(scope="module")
def zips(tmp_path_factory):
    """Releases of a small course, before and after a fix to a docstring and to a figure."""
    author = Folder(tmp_path_factory.mktemp("course"))
    shutil.unpack_archive(ROOT / "tests/stored/course-0.1.0.zip", author.root)
    author.release("first.zip", "-e", "19")
    author.release("other.zip", "-e", "09")
    author.release("first-notebooks.zip", "-e", "19", "--notebooks")
    edit(author.root / "solutions/19_knn/knn.py", OLD, NEW)
    edit(author.root / "exercises/19_knn/figure.py", "As measured", "Raw")
    author.grader("build", "19")
    author.release("fixed.zip", "-e", "19")
    author.release("fixed-notebooks.zip", "-e", "19", "--notebooks")
    return author.root


@pytest.fixture
def ada(zips, tmp_path):
    class Student(Folder):
        def unzip(self, name):
            shutil.unpack_archive(zips / f"{name}.zip", self.root)
            return lay_out(Course(self.root))

        def forget(self):
            """0.1.0 kept no record of what it had handed out."""
            shutil.rmtree(self.root / ".mlkata")

        def told(self):
            return changed_contract(Course(self.root).find("19"))

    return Student(tmp_path / "student")


def run_and_save(path):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(execution_count=1, outputs=[nbformat.v4.new_output("stream", text="to do")])
    notebook.cells.append(nbformat.v4.new_code_cell())
    notebook.metadata.language_info["version"] = "3.13.1"
    nbformat.write(notebook, path)


@pytest.mark.parametrize("is_on_record", [True, False])
@pytest.mark.parametrize(("kind", "name"), [("", WORK), ("-notebooks", NOTEBOOK)])
def test_an_untouched_file_is_renewed(ada, kind, name, is_on_record):
    ada.unzip(f"first{kind}")
    path = ada.root / name
    if kind:
        run_and_save(path)
    else:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    if not is_on_record:
        ada.forget()
    before = path.read_bytes()
    assert path in ada.unzip(f"fixed{kind}")
    assert NEW in path.read_text()
    assert ada.told() == ""

    path.write_bytes(before)  # An editor that still had the old text open.
    edit(path, *START)
    assert f"+    {NEW}" in ada.told()


@pytest.mark.parametrize("is_on_record", [True, False])
@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("", *START),
        ("", START[0], "    return (1 +"),
        ("", START[0], f"    # First the maximum?\n{START[0]}"),
        ("", "import numpy as np", "import numpy as np\n\ndef helper(x):\n    return x"),
        ("", "    >>> column_ranges", "    Note to self: axis 0.\n    >>> column_ranges"),
        ("-notebooks", *START),
        ("-notebooks", '"source": []', '"source": ["1 + 1"]'),
        ("-notebooks", '"range:\\n",', '"range:\\n", "My note.\\n",'),
        ("-notebooks", '"cells": [', '"cells": [{"cell_type": "markdown", "source": "Mine"},'),
    ],
)
def test_a_file_with_any_typing_is_left_alone_and_told(ada, kind, old, new, is_on_record):
    ada.unzip(f"first{kind}")
    path = ada.root / (NOTEBOOK if kind else WORK)
    edit(path, old, new)
    if not is_on_record:
        ada.forget()
    before = path.read_bytes()
    ada.unzip(f"fixed{kind}")
    assert path.read_bytes() == before
    assert re.search(rf"  rescale:\n.*\n +-    {OLD}.*\n +\+    {NEW}", ada.told())


def test_the_commands_say_what_changed_until_it_is_copied_or_dismissed(ada):
    ada.unzip("first")
    path = ada.root / WORK
    edit(path, *START)
    edit(path, "Each column's largest value", "My own words: the largest value")
    ada.unzip("first")
    assert ada.told() == ""

    ada.unzip("fixed")
    assert "column_ranges" not in ada.told()
    for said in (ada.run("pytest", status=1), *map(ada.grader, ("status", "submit"))):
        assert f"+    {NEW}" in said
    edit(path, OLD, NEW)
    assert ada.told() == ""
    edit(path, NEW, OLD)
    assert NEW in ada.told()
    assert NEW not in ada.grader("status", "19", "--dismiss")
    assert ada.told() == ""


def test_a_folder_from_the_first_version_is_told_in_its_notebook(ada):
    shutil.unpack_archive(ROOT / "tests/stored/student-0.1.0.zip", ada.root)
    path, figure = ada.root / NOTEBOOK, ada.root / "exercises/19_knn/figure.py"
    edit(figure, "s=12", "s=4")
    before = path.read_bytes(), figure.read_bytes()
    ada.unzip("fixed-notebooks")
    assert (path.read_bytes(), figure.read_bytes()) == before

    notebook = nbformat.read(path, 4)
    del notebook.cells[7:]
    own = ada.environment | {"PYTHONPATH": str(ada.root)}
    NotebookClient(notebook, timeout=120).execute(cwd=path.parent, env=own)
    assert f"+    {NEW}" in "".join(each.text for each in notebook.cells[6].outputs)


def test_an_untouched_notebook_from_the_first_version_is_renewed_and_backed_up(ada):
    shutil.unpack_archive(ROOT / "tests/stored/student-0.1.0.zip", ada.root)
    path = ada.root / NOTEBOOK
    shutil.copy(path.with_name("blank_notebook.json"), path)
    run_and_save(path)
    before = path.read_bytes()
    assert ada.unzip("fixed-notebooks") == [path]
    assert NEW in path.read_text()
    assert [each.read_bytes() for each in ada.root.glob(".mlkata/*/backups/*")] == [before]


def test_a_release_into_the_folder_does_the_same(ada, zips):
    ada.unzip("first")
    ada.forget()
    path, figure = ada.root / WORK, ada.root / "exercises/19_knn/figure.py"
    path.write_text("def rescale(X):\n    return X\n")
    edit(figure, "s=12", "s=4")
    before = path.read_bytes(), figure.read_bytes()
    Folder(zips).release(ada.root, "-e", "19")
    assert (path.read_bytes(), figure.read_bytes()) == before
    assert f"+    {NEW}" in ada.told()
    assert "column_ranges" not in ada.told()


def test_a_figure_is_renewed_unless_it_was_edited(ada):
    ada.unzip("first")
    figure = ada.root / "exercises/19_knn/figure.py"
    assert figure in ada.unzip("fixed")
    edit(figure, "s=12", "s=4")
    ada.unzip("fixed")
    assert "figure.py" not in ada.grader("status")
    ada.unzip("first")
    assert "s=4" in figure.read_text()
    assert "figure.py differs from the latest release's" in ada.grader("status")


def test_the_index_links_to_every_exercise_that_has_arrived_and_no_other(ada, zips):
    def linked():
        index = (ada.root / "exercises/README.md").read_text(encoding="utf-8")
        return re.findall(r"\]\((\d\d)\w+/README.md\)", index)

    ada.unzip("first")
    assert linked() == ["19"]
    ada.unzip("other")
    assert linked() == ["09", "19"]
    shutil.unpack_archive(zips / "fixed.zip", ada.root)
    assert "09" in linked()
    lay_out(Course(ada.root))
    assert linked() == ["09", "19"]


@pytest.mark.parametrize("place", ["exercises/19_knn/Ada's (1).ipynb", "homework.ipynb"])
def test_a_renamed_notebook_is_the_work(ada, zips, tmp_path, place):
    ada.unzip("first-notebooks")
    path = (ada.root / NOTEBOOK).rename(ada.root / place)
    edit(path, *START)
    assert "1 of 2 done" in ada.run("pytest", status=1)
    assert f"19_knn/{path.name}" in ada.grader("submit")
    assert not (ada.root / NOTEBOOK).exists()
    ada.unzip("fixed-notebooks")
    assert NEW in ada.told()

    (tmp_path / "class").mkdir()
    shutil.copy(ada.root / "submission.zip", tmp_path / "class/417.zip")
    Folder(zips).grader("grade", tmp_path / "class", "--out", tmp_path / "grades")
    graded = json.loads((tmp_path / "grades/results.json").read_bytes())["students"]["417"]
    assert graded["exercises"]["19_knn"]["tasks"]["column_ranges"]["status"] == "passed"


def test_the_released_name_counts_once_it_holds_work_and_scratch_code_never_does(ada):
    ada.unzip("first")
    path = ada.root / WORK
    path.with_name("scratch.py").write_text("def rescale(X):\n    return X\n")
    assert "19_knn/knn.py" in ada.grader("status")
    copy = shutil.copy(path, path.with_name("knn copy.py"))
    edit(copy, *START)
    assert "19_knn/knn copy.py" in ada.grader("status")

    edit(path, *START)
    said = ada.grader("submit")
    assert "holds:\n  19_knn/knn.py\n" in said
    assert "knn copy.py holds work too" in said
    assert "knn copy.py still counts" in ada.grader("reset", "19")
    assert "knn copy.py still counts" in ada.grader("reset", "19")
    assert START[1] in copy.read_text()
