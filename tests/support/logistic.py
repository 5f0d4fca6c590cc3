import json
import shutil
import subprocess
import sys

import pytest

from grader.authoring.synthetic import Answers, hand_in
from grader.course.catalog import Course
from tests.support.commands import ROOT

LOGISTIC = Course(ROOT).find("03_logistic")


@pytest.fixture(scope="session")
def answers():
    return Answers(LOGISTIC)


@pytest.fixture(scope="session")
def grade_class():
    """Grade {student: source of logistic.py} with the real command, and return each one's tasks."""

    def grade(folder, sources, *options, prefix=(), **settings):
        for student, source in sources.items():
            hand_in(folder / "class", student, LOGISTIC, source)
        command = [*prefix, sys.executable, "-m", "grader", "grade", "class", *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **settings)
        assert done.returncode == 0, done.stdout + done.stderr
        students = json.loads((folder / "grades/results.json").read_text())["students"]
        return {name: each["exercises"][LOGISTIC.name]["tasks"] for name, each in students.items()}

    return grade


@pytest.fixture
def editable(tmp_path):
    """A course of one exercise, to edit. The `grader` fixture runs in the same folder."""
    for folder in ("exercises", "solutions"):
        shutil.copytree(ROOT / folder / LOGISTIC.name, tmp_path / folder / LOGISTIC.name)
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    return Course(tmp_path).find(LOGISTIC.name)
