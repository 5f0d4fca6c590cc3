"""What 0.1.0 wrote still works. The files beside this one are its output: never regenerate them."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.commands import ROOT


def unpacked(name, folder):
    shutil.unpack_archive(ROOT / f"tests/stored/{name}-0.1.0.zip", folder / name)
    return folder / name


def scores(path):
    return {
        (student, exercise, task): (each["score"], result["score"], result["status"])
        for student, entry in json.loads(path.read_bytes())["students"].items()
        for exercise, each in entry["exercises"].items()
        for task, result in each["tasks"].items()
    }


@pytest.mark.parametrize("audited", ["19", pytest.param("09", marks=pytest.mark.sweep)])
def test_a_course_from_init_and_new_builds_audits_and_grades(grader, tmp_path, audited):
    course = unpacked("course", tmp_path)
    grader("build", "--check", cwd=course)
    grader("audit", audited, "--seeds=1", "--no-mutants", cwd=course)
    grader("grade", "class", "--seed=1", cwd=course)
    assert scores(course / "grades/results.json") == scores(course / "results.json")
    pytest_run = subprocess.run([sys.executable, "-m", "pytest", "solutions"], cwd=course)
    assert pytest_run.returncode == 0


def test_a_students_folder_takes_a_new_release_and_keeps_its_work(grader, tmp_path):
    course, student = unpacked("course", tmp_path), unpacked("student", tmp_path)
    grader("release", tmp_path / "new.zip", "--notebooks", cwd=course)
    shutil.unpack_archive(tmp_path / "new.zip", student)
    own = os.environ | {"PYTHONPATH": str(student)}
    assert "1 of 2 done" in grader("status", "knn", cwd=student, env=own).stdout
    assert "instructors" not in grader("--help", cwd=student, env=own).stdout

    notebook = nbformat.read(student / "exercises/19_knn/19_knn.ipynb", 4)
    NotebookClient(notebook, timeout=120).execute(cwd=student / "exercises/19_knn", env=own)
    shown = [each.get("text", "") for cell in notebook.cells for each in cell.get("outputs", [])]
    assert "done" in shown[0]
    assert "to do" in shown[1]


@pytest.mark.parametrize("runtime", ["as it was", pytest.param("renewed", marks=pytest.mark.sweep)])
def test_an_nbgrader_course_still_autogrades(grader, python_m, tmp_path, runtime):
    folder = unpacked("nbgrader", tmp_path)
    source = folder / "source/19_knn/19_knn.ipynb"
    if runtime == "renewed":
        source.write_bytes(source.read_bytes().replace(b"Two flats", b"Two houses"))
        assert (
            "Kept"
            in grader("nbgrader", folder, "-e", "knn", cwd=unpacked("course", tmp_path)).stdout
        )
    python_m("nbgrader", "generate_assignment", "19_knn", cwd=folder)
    shutil.copytree(folder / "release", folder / "submitted/ada")
    answered = nbformat.read(folder / "submitted/ada/19_knn/19_knn.ipynb", 4)
    for cell, solved in zip(answered.cells, nbformat.read(source, 4).cells, strict=True):
        cell.source = solved.source if cell.id.startswith("answer") else cell.source
    nbformat.write(answered, folder / "submitted/ada/19_knn/19_knn.ipynb")
    python_m("nbgrader", "autograde", "19_knn", cwd=folder)
    python_m("nbgrader", "export", cwd=folder)
    assert ",10.0,10.0" in (folder / "grades.csv").read_text()
