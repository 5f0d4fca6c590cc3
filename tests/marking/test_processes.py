"""Scores do not depend on how the work is spread, and no process outlives the grader."""

import math
import random
import signal
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest

from grader.authoring.synthetic import hand_in
from grader.marking.file import mark
from grader.marking.suite import record
from grader.sandbox.launcher import python_command
from grader.sandbox.piped import PipedLauncher
from grader.sandbox.remote import ChildRunner
from tests.support.commands import wait_until

LOOP = {"sigmoid": "while True:\n    pass"}


def test_jobs_and_load_change_no_score(grade_class, answers, tmp_path):
    chance = random.Random(0)
    sources = {f"s{n}": answers.flawed(chance) for n in range(8)}
    sources |= {f"right{n}": source for n, source in enumerate(answers.right)}
    alone = grade_class(tmp_path / "one", sources, "--seed=5", "--jobs=1")
    assert grade_class(tmp_path / "two", sources, "--seed=5", "--jobs=2") == alone

    spin = "import time\nend = time.time() + 120\nwhile time.time() < end: pass"
    load = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(4)]
    try:
        assert grade_class(tmp_path / "busy", sources, "--seed=5", "--jobs=2") == alone
    finally:
        for process in load:
            process.kill()
            process.wait()


def start_grading(folder, answers, jobs, sandbox="seccomp"):
    """Returns the grader once students' code is running, with the processes that run it."""
    for number in range(2):
        hand_in(folder / "class", f"s{number}", answers.exercise, answers.with_bodies(LOOP))
    command = [
        sys.executable,
        "-m",
        "grader",
        "grade",
        "class",
        f"--jobs={jobs}",
        f"--sandbox={sandbox}",
    ]
    grader = psutil.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def busy_child():
        assert grader.poll() is None, grader.stdout.read().decode()
        with suppress(psutil.NoSuchProcess):
            for process in grader.children(recursive=True):
                command = process.cmdline()
                is_child = command == process.parent().cmdline() and "-S" in command
                is_deno = any(word.endswith(".snapshot") for word in command)
                if process.cpu_times().user > (0.1 if is_child else 2 if is_deno else math.inf):
                    return process
        return None

    return grader, wait_until(busy_child)


@pytest.mark.parametrize(
    ("sandbox", "jobs"),
    [("seccomp", 1), ("seccomp", 2), ("wasm", 1), pytest.param("wasm", 2, marks=pytest.mark.sweep)],
)
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_process_is_left_behind(answers, tmp_path, sandbox, jobs, ending, status):
    grader, _ = start_grading(tmp_path, answers, jobs, sandbox)
    family = grader.children(recursive=True)
    grader.send_signal(ending)
    output, _ = grader.communicate(timeout=30)
    assert (grader.returncode, b"Traceback" in output) == (status, False)
    _, alive = psutil.wait_procs(family, timeout=2)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize(
    "victim", ["child", "warm parent", pytest.param("Deno", marks=pytest.mark.sweep)]
)
def test_a_process_killed_from_outside_is_not_the_students_fault(answers, tmp_path, victim):
    grader, child = start_grading(tmp_path, answers, 2, "wasm" if victim == "Deno" else "seccomp")
    (child.parent() if victim == "warm parent" else child).kill()
    grader.communicate(timeout=120)
    assert grader.returncode == 0
    assert (tmp_path / "grades/results.json").read_text().count("endless loop") == 2


def test_systems_without_fork_give_the_same_scores(answers):
    (suite,) = record([answers.exercise], seed=1)
    source = answers.with_bodies({"log_loss": "import os\nos._exit(0)", "sigmoid": "return z"})
    with closing(PipedLauncher(python_command("unforked"), 512)) as launcher:
        results = mark(suite, source, lambda load: ChildRunner(launcher, load))
    lost = {task: each.status for task, each in results.items() if each.status != "passed"}
    assert lost == {"sigmoid": "failed", "log_loss": "error"}
