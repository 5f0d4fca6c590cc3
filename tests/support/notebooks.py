import os
import re
import subprocess
import sys

import pytest

from grader.course.catalog import Course
from grader.marking.reference import Reference
from tests.support.commands import ROOT


@pytest.fixture(scope="session")
def course():
    return Course(ROOT)


@pytest.fixture(scope="session")
def python_m(course):
    """Run `grader` or `nbgrader` for fixtures that several tests share. Returns all it printed."""

    def run(*arguments, cwd=course.root, status=0):
        command = [sys.executable, "-m", *map(str, arguments)]
        bare = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run(command, cwd=cwd, env=bare, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="session")
def secrets_in():
    """The lines of an exercise's solutions and hidden suite that a text gives away."""

    def squeeze(text):
        return re.sub(r"\s+", "", text)

    def search(exercise, text):
        shared = (exercise.root / "exercises" / "shared").glob("*.py")
        files = (exercise.visible_suite, exercise.figure_script, *shared)
        public = squeeze(
            Reference(exercise).stub() + "".join(path.read_text("utf-8") for path in files)
        )
        secret = Reference(exercise).source + exercise.hidden_suite.read_text("utf-8")
        lines = {squeeze(line) for line in secret.splitlines() if "import " not in line}
        lines = {line for line in lines if len(line) > 24 and line not in public}
        assert len(lines) > 10
        text = squeeze(text)
        return {line for line in lines if line in text}

    return search
