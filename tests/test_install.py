"""The kit, installed in a new environment outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.support.commands import ROOT


def run(*words, cwd, **options):
    done = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    ignored = shutil.ignore_patterns(
        ".*_cache", ".git", ".tox", ".venv", "__pycache__", "demo", "grades"
    )
    shutil.copytree(ROOT, folder, ignore=ignored, dirs_exist_ok=True)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "-mAll",
        cwd=folder,
    )
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=repository)  # By way of the sdist.
    return next(folder.glob("*.whl"))


def test_the_wheel_adds_one_package(wheel):
    tops = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in tops if not name.endswith(".dist-info")} == {"grader"}


@pytest.mark.parametrize("libraries", ["borrowed", pytest.param("new", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=pytest.mark.sweep)])
def test_demo_and_grade_work_once_installed(wheel, repository, tmp_path, origin, libraries):
    venv.create(tmp_path / "env")
    python, grader = tmp_path / "env/bin/python", tmp_path / "env/bin/grader"
    source = wheel if origin == "wheel" else f"git+{repository.as_uri()}"
    options = ["--no-deps"] * (libraries == "borrowed")
    run(sys.executable, "-m", "pip", "--python", python, "install", *options, source, cwd=tmp_path)
    if libraries == "borrowed":  # Installing scikit-learn again takes longer than all the rest.
        (site,) = tmp_path.glob("env/lib/*/site-packages")
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert str(tmp_path) in run(python, "-c", "import grader; print(grader.__file__)", cwd=tmp_path)

    assert "20 students" in run(grader, "demo", cwd=tmp_path)
    (tmp_path / "class/00417").mkdir(parents=True)
    shutil.copy(ROOT / "solutions/09_cart/cart.py", tmp_path / "class/00417")
    run(grader, "grade", "class", cwd=tmp_path)
    assert (
        json.loads((tmp_path / "grades/results.json").read_text())["students"]["00417"]["score"]
        == 20
    )


@pytest.mark.sweep
def test_the_readmes_main_command_ends_with_a_graded_class(repository, tmp_path):
    run("git", "clone", repository, tmp_path, cwd=repository)
    command = re.search(r"```sh\n(.*)\n", (tmp_path / "README.md").read_text(encoding="utf-8"))[1]
    assert "20 students" in run(command, cwd=tmp_path, shell=True)
    assert (tmp_path / "demo/grades/class.html").exists()


def test_ci_runs_the_readmes_test_command():
    command = re.findall(r"```sh\n(.*)\n", (ROOT / "README.md").read_text(encoding="utf-8"))[1]
    assert command in (ROOT / ".ci/run").read_text().splitlines()
