"""A real Dask scheduler and two real workers, on loopback."""

import json
import os
import random
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from distributed import Client

from grader.common.errors import UsageError
from grader.course.catalog import PACKAGE
from grader.marking.cluster import insist_on_encryption
from tests.support import downloads
from tests.support.commands import wait_until
from tests.support.syllabus import BOTH, exercise_files, source

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@contextmanager
def running(*arguments, folder, **environment):
    environment = {**os.environ, "TMPDIR": str(folder), **environment}
    process = psutil.Popen(
        [*DASK, *arguments], cwd=folder, env=environment, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()


def worker(address, folder, **environment):
    options = ["--nthreads=1", "--no-nanny", *ON_LOOPBACK]
    return running("worker", address, *options, folder=folder, **environment)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scheduler")
    with running("scheduler", "--port=0", "--scheduler-file=file", *ON_LOOPBACK, folder=folder):
        for _ in range(600):
            with suppress(OSError, ValueError):
                found = json.loads((folder / "file").read_text())["address"]
                break
            time.sleep(0.1)
        yield found


def wait_for_workers(address, count):
    with Client(address) as client:
        client.wait_for_workers(count, timeout=90)


def test_scores_equal_a_local_runs_even_if_a_worker_is_killed(
    address, grade_class, answers, tmp_path
):
    chance = random.Random(1)
    sources = {f"s{n}": answers.flawed(chance) for n in range(40)}
    local = grade_class(tmp_path / "local", sources, "--seed=9")

    def kill_once_it_grades(victim):
        wait_until(lambda: any(parent.children() for parent in victim.children()))
        victim.kill()

    with worker(address, tmp_path) as victim, worker(address, tmp_path):
        wait_for_workers(address, 2)
        threading.Thread(target=kill_once_it_grades, args=[victim], daemon=True).start()
        spread = grade_class(tmp_path / "cluster", sources, "--seed=9", f"--scheduler={address}")
        assert victim.poll() == -9
    assert spread == local
    assert len(list(tmp_path.glob("mlkata-*"))) == 1  # The survivor removed its copy of the course.


def test_a_worker_gets_the_data_that_a_suite_reads(address, grader, tmp_path):
    course = downloads.write(tmp_path / "course", exercise_files("01_adding"))
    downloads.write(course / "class", {"ann/adding.py": source("01_adding", BOTH)})
    with worker(address, tmp_path):
        wait_for_workers(address, 1)
        grader("grade", "class", f"--scheduler={address}", cwd=course)
    ann = json.loads((course / "grades/results.json").read_text())["students"]["ann"]
    assert ann["score"] == ann["max_score"] == 10


def test_a_worker_with_another_version_is_refused(address, grader, answers, tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "other/grader")
    with (tmp_path / "other/grader/checks/compare.py").open("a") as file:
        file.write("RTOL = 1\n")
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada/logistic.py").write_text(answers.reference)
    with worker(address, tmp_path, PYTHONPATH=str(tmp_path / "other")):
        wait_for_workers(address, 1)
        done = grader("grade", "class", f"--scheduler={address}", status=2)
    assert "another version" in done.stderr


def test_only_an_encrypted_or_local_address_may_be_sent_the_solutions():
    for address in ("tcp://127.0.0.1:1", "localhost:1", "tcp://[::1]:1", "tls://a.invalid:1"):
        insist_on_encryption(address)  # It reads the text, and connects to nothing.
    for address in ("tcp://192.0.2.1:1", "a.invalid:1", "ws://a.invalid", "127.0.0.1.invalid:1"):
        with pytest.raises(UsageError, match="--unencrypted"):
            insist_on_encryption(address)
