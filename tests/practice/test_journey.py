"""From a zip and a bare Python to a grade, by the README's own commands."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest


def set_up(folder, repository, tmp_path, *options, libraries="new"):
    repository.grader("release", tmp_path / "week1.zip", "-e", "03", *options)
    learner = folder(tmp_path / "机器 学习")
    shutil.unpack_archive(tmp_path / "week1.zip", learner.root)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    if libraries == "borrowed":  # Installing scikit-learn again takes longer than all the rest.
        (packages,) = tmp_path.glob("env/lib/*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        (launcher := tmp_path / "env/bin/pytest").touch(0o755)
        launcher.write_text(f"#!{tmp_path}/env/bin/python\nimport pytest\nexit(pytest.main())\n")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    learner.python = []
    learner.environment.pop("PYTHONPATH", None)
    learner.environment["PATH"] = f"{scripts}{os.pathsep}{os.defpath}"
    learner.run(*readme_command(learner, "Set up"), LC_ALL="C", PIP_COMPILE="0")
    return learner


def readme_command(learner, heading):
    readme = (learner.root / "README.md").read_text(encoding="utf-8")
    return shlex.split(re.search(rf"## {heading}.*?```sh\n(.*?)\n```", readme, re.DOTALL)[1])


def score_of(learner, repository, tmp_path):
    (tmp_path / "handed in").mkdir()
    shutil.copy(learner.root / "submission.zip", tmp_path / "handed in/00417.zip")
    repository.grader("grade", tmp_path / "handed in", "--out", tmp_path / "grades")
    results = json.loads((tmp_path / "grades/results.json").read_bytes())
    graded = results["students"]["00417"]["exercises"]["03_logistic"]
    return graded["score"], graded["max_score"]


@pytest.mark.parametrize("libraries", ["borrowed", pytest.param("new", marks=pytest.mark.sweep)])
def test_set_up_fail_hint_pass_draw_submit_and_be_graded(
    folder, repository, tmp_path, leaks, ascii_locale, libraries
):
    learner = set_up(folder, repository, tmp_path, libraries=libraries)
    learner.environment |= ascii_locale
    assert "raise NotImplementedError" in learner.work.read_text(encoding="utf-8")
    assert "For instructors" not in learner.grader("--help")
    assert leaks(tmp_path / "env") == leaks(learner.root) == []

    learner.write(sigmoid="return 1 / (1 + np.exp(z))  # 符号")
    for words, inside in [(["exercises/03_logistic"], "."), ([], "exercises/03_logistic")]:
        failure = learner.run("pytest", *words, inside=inside, status=1)
        assert "Stuck? grader hint 03_logistic sigmoid" in failure
    assert "sigmoid\n  Hint 1 of 3" in learner.grader("hint", "03")

    learner.write()
    assert "6 of 6 done" in learner.run("pytest", "exercises/03_logistic")
    learner.grader("show", "03")
    assert learner.work.with_name("my_figure.png").read_bytes().startswith(b"\x89PNG")
    assert "Every visible check passes" in learner.grader("submit")
    assert score_of(learner, repository, tmp_path) == (20, 20)

    repository.release(tmp_path / "next-release.zip", "-e", "03", "-e", "16")
    learner.run(*readme_command(learner, "Add the next exercises"))
    assert "Next: write" in learner.grader("status")
    assert learner.work.read_text(encoding="utf-8") == learner.answer()
    assert (learner.root / "exercises/16_kmeans/kmeans.py").exists()

    # Where the instructors' package is, set-up must not take over its `grader` command.
    (packages,) = (tmp_path / "env").glob("**/site-packages")
    (packages / "mlkata-1.dist-info").mkdir()
    (packages / "mlkata-1.dist-info/METADATA").write_text("Name: mlkata\nVersion: 1\n")
    refusal = learner.run(*readme_command(learner, "Set up"), status=1, PYTHONUTF8="1")
    assert "has the instructors' mlkata" in refusal


@pytest.mark.sweep
def test_a_notebook_release_sets_up_jupyter_and_no_secret(folder, repository, tmp_path, leaks):
    learner = set_up(folder, repository, tmp_path, "--notebooks")
    assert leaks(tmp_path / "env") == leaks(learner.root) == []
    notebook = "exercises/03_logistic/03_logistic.ipynb"
    learner.run("jupyter", "execute", "--inplace", notebook)
    assert "to do" in (learner.root / notebook).read_text(encoding="utf-8")


def test_a_notebook_is_the_work_for_every_command(folder, repository, tmp_path):
    learner = folder(tmp_path / "release")
    repository.release(learner.root, "-e", "03", "--notebooks")
    path = learner.work.with_name("03_logistic.ipynb")
    blank = path.read_bytes()
    assert not learner.work.exists()
    assert "write sigmoid in exercises/03_logistic/03_logistic.ipynb" in learner.grader("status")

    notebook = json.loads(blank)
    code = "%matplotlib inline\n" + learner.answer(predict="return X @ w + b")
    notebook["cells"].append({"cell_type": "code", "source": code})
    path.write_text(json.dumps(notebook))
    assert "03_logistic.ipynb:  def predict(" in learner.run("pytest", status=1)
    assert "03_logistic, predict\n" in learner.grader("hint", "3")
    assert "failing: predict" in learner.grader("submit")
    assert zipfile.ZipFile(learner.root / "submission.zip").namelist() == [
        "03_logistic/03_logistic.ipynb",
        "03_logistic/.mlkata-course",
    ]
    assert score_of(learner, repository, tmp_path) == (18, 20)
    assert "Saved" in learner.grader("show", "3")

    own = folder(learner.root)
    own.python = [sys.executable, "-P", "-m"]  # The instructors' package, not the release's.
    own.grader("grade", "--out", tmp_path / "own")
    (graded,) = json.loads((tmp_path / "own/results.json").read_bytes())["students"].values()
    assert graded["score"] == 18

    learner.grader("reset", "3")
    assert path.read_bytes() == blank
    (backup,) = learner.root.glob(".mlkata/*/backups/*.ipynb")
    assert json.loads(backup.read_bytes()) == notebook


def test_init_from_the_wheel_gives_a_course_and_leaves_the_package_alone(
    folder, repository, tmp_path
):
    repository.run("build", "--wheel", "--no-isolation", "--outdir", tmp_path / "dist")
    shutil.unpack_archive(next((tmp_path / "dist").iterdir()), tmp_path / "site", "zip")
    before = sorted((tmp_path / "site").rglob("*"))
    user = folder(tmp_path)
    user.environment |= {"PYTHONPATH": str(tmp_path / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
    for command in (["status"], ["watch"], ["hint"], ["show", "3"], ["reset", "3"], ["submit"]):
        assert "`grader init DIR`" in user.grader(*command, status=2)
    user.grader("init", tmp_path / "site/grader/bundled/mine", status=2)

    user.grader("init", "my course")
    assert "not an empty folder" in user.grader("init", "my course", status=2)
    assert "0 of 6 done" in user.run(
        "pytest", "exercises/03_logistic", inside="my course", status=1
    )
    assert "6 of 6 done" in user.run("pytest", "solutions/03_logistic", inside="my course")
    user.grader("release", "../week1", "-e", "3", inside="my course")
    assert "0 of 6 tasks" in user.grader("status", inside="week1")
    assert sorted((tmp_path / "site").rglob("*")) == before
