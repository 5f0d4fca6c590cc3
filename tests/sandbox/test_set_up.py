"""Systems that lack something. We edit a copy of the package, as children inherit no setting."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from grader.authoring.synthetic import hand_in
from grader.course.catalog import PACKAGE
from grader.sandbox.wasm.runtime import SHA256, snapshot
from tests.support.commands import ROOT

NO_LIBSECCOMP = "import ctypes.util\nctypes.util.find_library = lambda name: None\n"
NO_DENO = "import sys\nsys.modules['deno'] = None\n"


def kit_on_a_system_where(code, folder):
    shutil.copytree(PACKAGE, folder / "kit/grader")
    with (folder / "kit/grader/__init__.py").open("a") as file:
        file.write(code)
    return os.environ | {"PYTHONPATH": str(folder / "kit"), "MLKATA_COURSE": str(ROOT)}


def test_a_python_without_memfd_create_confines(grade_class, answers, tmp_path):
    system = kit_on_a_system_where("vars(os).pop('memfd_create', None)\n", tmp_path)
    graded = grade_class(tmp_path, {"ada": answers.reference}, env=system)
    assert {each["status"] for each in graded["ada"].values()} == {"passed"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_having_neither_sandbox_is_one_clear_message(grader, answers, tmp_path, jobs):
    for name, source in zip("ab", answers.right, strict=False):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "logistic.py").write_text(source, encoding="utf-8")
    system = kit_on_a_system_where(NO_LIBSECCOMP + NO_DENO, tmp_path)
    complaint = grader("grade", "class", "-j", jobs, status=2, env=system).stderr
    assert "libseccomp, is missing" in complaint
    assert 'pip install ".[wasm]"' in complaint
    assert "Traceback" not in complaint


def test_without_seccomp_the_other_sandbox_is_fetched_and_used(grade_class, answers, tmp_path):
    system = kit_on_a_system_where(NO_LIBSECCOMP, tmp_path)
    system["XDG_CACHE_HOME"] = str(tmp_path / "a cache, 空")
    only_in_wasm = "import sys\nassert sys.platform == 'emscripten'\nreturn 1 / (1 + np.exp(-z))"
    graded = grade_class(
        tmp_path, {"ada": answers.with_bodies({"sigmoid": only_in_wasm})}, env=system
    )
    assert {each["status"] for each in graded["ada"].values()} == {"passed"}


def test_a_snapshot_serves_a_kit_in_another_folder(grade_class, answers, tmp_path):
    snapshot()
    shutil.copytree(PACKAGE, (kit := tmp_path / ("long" * 30)) / "grader")
    system = os.environ | {"PYTHONPATH": str(kit), "MLKATA_COURSE": str(ROOT)}
    graded = grade_class(tmp_path, {"ada": answers.reference}, "--sandbox=wasm", env=system)
    assert {each["status"] for each in graded["ada"].values()} == {"passed"}


@pytest.mark.parametrize("trouble", ["offline", "a wrong hash"])
def test_nothing_is_graded_without_the_right_runtime(grader, answers, tmp_path, trouble):
    hand_in(tmp_path / "class", "ada", answers.exercise, answers.reference)
    system = kit_on_a_system_where("", tmp_path) | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if trouble == "offline":
            system["NPM_CONFIG_REGISTRY"] = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        else:
            pins = tmp_path / "kit/grader/sandbox/wasm/runtime.py"
            pins.write_text(pins.read_text().replace(SHA256["numpy-*.whl"], "0" * 64))
        complaint = grader("grade", "class", "--sandbox=wasm", status=2, env=system).stderr
    assert ("Connect to the internet" if trouble == "offline" else "the hash") in complaint
    assert not (tmp_path / "grades/results.json").exists()
    assert list((tmp_path / "cache/mlkata").iterdir()) == []


def test_a_graded_cell_runs_unconfined_only_when_asked(grader, tmp_path):
    system = kit_on_a_system_where(NO_LIBSECCOMP + NO_DENO, tmp_path)
    notebook = tmp_path / "course/source/03_logistic/03_logistic.ipynb"
    command = [sys.executable, "-m", "grader.integrations.nbgrader.autograde", notebook]
    for options, status, words in ([], 1, "--no-sandbox"), (["--no-sandbox"], 0, "Passed"):
        grader("nbgrader", "course", "-e", "03", *options)
        done = subprocess.run(command, env=system, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, words in done.stdout + done.stderr) == (status, True)


@pytest.mark.sweep
def test_a_blocked_task_ends_where_every_process_is_called_running(grade_class, answers, tmp_path):
    as_on_a_mac = "import psutil\npsutil.Process.status = lambda self: 'running'\n"
    source = answers.with_bodies({"predict": "import queue\nqueue.Queue().get()"})
    system = kit_on_a_system_where(as_on_a_mac, tmp_path)
    graded = grade_class(tmp_path, {"ada": source}, env=system, timeout=120)
    assert graded["ada"]["predict"]["status"] == "timeout"
