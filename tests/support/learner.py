import compileall
import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from grader.cli import main
from tests.support.commands import ROOT

REFERENCE = (ROOT / "solutions/03_logistic/logistic.py").read_text(encoding="utf-8")
# With Python's own switch to UTF-8 turned off, every file and stream defaults to ASCII.
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
NO_BROWSER = f'"{Path(sys.executable).as_posix()}" -c pass %s'  # For BROWSER: it opens nothing.


class Folder:
    """A release or a course, and someone who works in it."""

    def __init__(self, root):
        self.root = root
        self.work = root / "exercises/03_logistic/logistic.py"
        self.python = [sys.executable, "-m"]
        self.environment = os.environ | {"MPLBACKEND": "agg", "COLUMNS": "100"}
        self.environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # Students have none of ours.
        self.environment.pop("PYTHONIOENCODING", None)  # tox sets it, which would hide the locale.

    def run(self, *words, status=0, inside=".", **variables):
        """In a release, `python -m grader` finds the release's own runtime."""
        done = subprocess.run(
            [*self.python, *map(str, words)],
            cwd=self.root / inside,
            env=self.environment | variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def grader(self, *words, **options):
        return self.run("grader", *words, **options)

    def release(self, *words, status=0):
        return self.in_process("release", *words, status=status)

    def in_process(self, *words, status=0):
        """The command, but in this process, which has imported scikit-learn already."""
        with chdir(self.root), redirect_stdout(said := io.StringIO()), redirect_stderr(said):
            assert main([*map(str, words)]) == status, said.getvalue()
        return said.getvalue()

    @staticmethod
    def answer(**bodies):
        """The right answer to 03, with these tasks' bodies replaced."""
        source = REFERENCE
        for task, body in bodies.items():
            fenced = rf"(def {task}\(.*?)### BEGIN SOLUTION.*?### END SOLUTION"
            indented = body.replace("\n", "\n    ")
            source = re.sub(fenced, rf"\g<1>{indented}", source, count=1, flags=re.DOTALL)
        return re.sub(r" *### (BEGIN|END) SOLUTION\n", "", source)

    def write(self, **bodies):
        self.work.write_text(self.answer(**bodies), encoding="utf-8")


def edit(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode(), 1))


@pytest.fixture(scope="session")
def folder():
    return Folder


@pytest.fixture(scope="session")
def ascii_locale():
    return ASCII_LOCALE


@pytest.fixture(scope="session")
def repository():
    return Folder(ROOT)


@pytest.fixture(scope="session")
def released(repository, tmp_path_factory):
    target = tmp_path_factory.mktemp("released")
    repository.release(target, "-e", "03", "-e", "16")
    compileall.compile_dir(target / "grader", quiet=1)  # Once, not in each test's copy.
    return target


@pytest.fixture
def learner(released, tmp_path):
    """Every test of the loop runs in a path with a space and Chinese, under an ASCII locale."""
    learner = Folder(shutil.copytree(released, tmp_path / "我的 作业"))
    learner.environment |= ASCII_LOCALE
    return learner


@pytest.fixture
def instructor(repository, tmp_path):
    repository.grader("init", tmp_path / "course")
    return Folder(tmp_path / "course")


@pytest.fixture(scope="session")
def leaks():
    """A function that lists the solutions and hidden checks whose text is in a folder or zip."""
    from tests.support.leaks import Secrets

    return Secrets(ROOT).found_in
