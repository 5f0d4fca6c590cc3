import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.downloads import BRAM, MIRA, write, zipped


@pytest.fixture(scope="module")
def autograder(graded):
    folder = graded.out.parent
    command = [sys.executable, "-m", "grader", "export", "gradescope", "-e", "03", "--seed", "1"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "autograder.zip"


@pytest.fixture
def service(autograder, tmp_path):
    """Lay out /autograder as Gradescope does, with this environment in place of setup.sh's."""
    with zipfile.ZipFile(autograder) as archive:
        archive.extractall(tmp_path / "source")
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    (tmp_path / "run_autograder").chmod(0o755)
    (tmp_path / "submission").mkdir()
    (tmp_path / "results").mkdir()

    def run(files, status=0):
        write(tmp_path / "submission", files)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
        done = subprocess.run("./run_autograder", cwd=tmp_path, env={"PATH": path})
        assert done.returncode == status
        results = json.loads((tmp_path / "results/results.json").read_text())
        assert results["output_format"] == "text"
        for test in results.get("tests", ()):
            assert test.keys() == {"name", "score", "max_score", "status", "output"}
            assert test["status"] == ("passed" if test["score"] == test["max_score"] else "failed")
        return results

    return run


def test_the_zip_has_its_scripts_at_the_root_and_only_the_chosen_solutions(autograder):
    with zipfile.ZipFile(autograder) as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            assert archive.read(script).startswith(b"#!/usr/bin/env bash\n")
        folders = {
            name.split("/")[1] for name in archive.namelist() if name.startswith("solutions/")
        }
        assert folders - {"shared"} == {"03_logistic"}
        requirements = archive.read("requirements.txt").decode()
    assert "scikit-learn==" in requirements
    assert "nbgrader" not in requirements


def test_scores_are_the_gradebooks_and_feedback_is_text(service, graded, sources):
    results = service({"hw.zip": zipped({"03_logistic/logistic.py": sources[BRAM]})})
    assert results["score"] == graded.scores[BRAM.sis]
    assert sum(test["score"] for test in results["tests"]) == pytest.approx(results["score"])
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(graded.max_score)
    sigmoid = results["tests"][0]
    assert sigmoid["name"] == "03_logistic: sigmoid"
    assert "raise ValueError('<script>" in sigmoid["output"]
    assert "\x1b" not in sigmoid["output"]


def test_a_notebook_gets_a_notebooks_words(service):
    code = ["import numpy as np", "def sigmoid(z):\n    return g(z)", "def fit(X, y):\nreturn X"]
    cells = [{"cell_type": "code", "source": each} for each in code]
    results = service({"03_logistic.ipynb": json.dumps({"cells": cells})})
    said = "\n".join(test["output"] for test in results["tests"])
    assert "`return g(z)`" in said and 'kata.check("sigmoid")' in said and "SyntaxError" in said
    assert not re.search(r"line \d|pytest", said)


def test_an_empty_submission_is_told_what_to_hand_in(service, graded):
    results = service({})
    assert results["score"] == 0
    assert "No work" in results["output"]
    assert all("logistic.py" in test["output"] for test in results["tests"])
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(graded.max_score)


def test_a_broken_suite_is_not_passed_off_as_a_grade(service, sources, tmp_path):
    (tmp_path / "source/solutions/03_logistic/test_hidden_logistic.py").unlink()
    results = service({"logistic.py": sources[MIRA]}, status=1)
    assert "NOT your grade" in results["output"]
