"""Kills, full disks and rival graders: a rerun ends with the reports of an undisturbed run."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from tests.support.commands import wait_until
from tests.support.term import NO_MEAN, NO_TOTAL, RIGHT, TOTALS, Term

NEWCOMERS = {
    f"s{number:03}/sums.py": f"{(RIGHT, NO_TOTAL, NO_MEAN)[number % 3]}# {number}\n"
    for number in range(90)
}
EXPECTED = TOTALS | {f"s{number:03}": (10, 6, 4)[number % 3] for number in range(90)}


def reports(term):
    """All but the class page, which also tells what the last run did."""
    files = [term.out / "results.json", term.out / "gradebook.csv", *term.out.glob("feedback/*")]
    return {path.name: path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def undisturbed(_graded, tmp_path_factory):
    term = Term(shutil.copytree(_graded.root, tmp_path_factory.mktemp("calm") / "term"))
    term.grade(term.write(NEWCOMERS, "more"))
    assert term.totals() == EXPECTED
    return reports(term)


def assert_sound(term):
    """The gradebook is whole, and so is every report, with the earlier class still in it."""
    with closing(sqlite3.connect(term.out / "gradebook.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not database.execute("PRAGMA foreign_key_check").fetchall()
    assert {key: each["score"] for key, each in term.students.items()} in (TOTALS, EXPECTED)
    assert len(term.rows) in (len(TOTALS), len(EXPECTED))
    for page in term.out.rglob("*.html"):
        assert page.read_text().rstrip().endswith("</html>")


def wait_for(condition, process):
    wait_until(lambda: condition() or process.poll() is not None)
    assert process.poll() is None, process.stdout.read()


def workers_of(process):
    grader = psutil.Process(process.pid)
    with suppress(psutil.Error):
        return [each for each in grader.children() if each.cmdline() == grader.cmdline()]
    return []


def kill_and_resume(term, undisturbed, phase, delay):
    journal = term.out / "gradebook.sqlite-journal"
    with term.start("grade", "more", "--jobs", 2) as process:
        has_begun = {
            "intake": journal.exists,
            "grading": lambda: workers_of(process),
            "reporting": (term.out / "feedback/s000.html").exists,
        }
        wait_for(has_begun[phase], process)
        time.sleep(delay)
        process.kill()
    assert_sound(term)
    term.grade("more")
    assert reports(term) == undisturbed
    assert term.totals() == EXPECTED
    return process.returncode


@pytest.mark.parametrize("phase", ["intake", "grading", "reporting"])
def test_a_kill_in_each_phase(term, undisturbed, phase):
    term.write(NEWCOMERS, "more")
    assert kill_and_resume(term, undisturbed, phase, 0.1 * (phase == "grading")) == -9


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(20))
def test_a_kill_at_a_random_moment(term, undisturbed, seed):
    term.write(NEWCOMERS, "more")
    phase, length = [("intake", 0.04), ("grading", 0.3), ("reporting", 0.03)][seed % 3]
    delay = random.Random(seed).uniform(0, length)
    if kill_and_resume(term, undisturbed, phase, delay) != -9:
        pytest.skip("the run ended before the kill")


def test_a_killed_worker(term, undisturbed):
    with term.start("grade", term.write(NEWCOMERS, "more"), "--jobs", 2) as process:
        wait_for(lambda: workers_of(process), process)
        workers_of(process)[0].kill()
        output, _ = process.communicate()
    assert process.returncode == 0, output
    assert reports(term) == undisturbed


def test_two_graders_on_one_folder_take_turns(term, undisturbed):
    halves = dict(list(NEWCOMERS.items())[:45]), dict(list(NEWCOMERS.items())[45:])
    with term.start("grade", term.write(halves[0], "first")) as first:
        wait_for((term.out / "gradebook.sqlite-journal").exists, first)
        first.send_signal(signal.SIGSTOP)  # So that it cannot finish too soon.
        with term.start("grade", term.write(halves[1], "second")) as second:
            said = second.stdout.readline()
            first.send_signal(signal.SIGCONT)
            outputs = [each.communicate()[0] for each in (first, second)]
    assert "Waiting for another grader" in said
    assert (first.returncode, second.returncode) == (0, 0), outputs
    assert reports(term) == undisturbed


@contextmanager
def small_disk(folder):
    """Yields a function that leaves so many KB free, and returns how to start the grader."""
    contents = shutil.move(folder, folder.with_name("contents"))
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]
    mounted = os.geteuid() == 0 and not subprocess.run(mount, capture_output=True).returncode
    shutil.copytree(contents, folder, dirs_exist_ok=True)

    def fill(free_kb):
        (folder / "ballast").write_bytes(b"")
        (folder / "ballast").write_bytes(
            bytes(max(0, shutil.disk_usage(folder).free - free_kb * 1024))
        )
        return {}

    def limit(free_kb):
        most = (folder / "gradebook.sqlite").stat().st_size + free_kb * 1024
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))}

    try:
        yield fill if mounted else limit
    finally:
        if mounted:
            subprocess.run(["umount", folder], check=True)


def test_a_full_disk(term, undisturbed):
    term.write(NEWCOMERS, "more")
    with small_disk(term.out) as leave_free:
        failures = 0
        for free_kb in (0, 16, 400, 4096):  # Too little to file the work, then for the pages.
            process = term.start("grade", "more", **leave_free(free_kb))
            output, _ = process.communicate()
            assert_sound(term)
            if process.returncode:
                failures += 1
                assert process.returncode == 1
                assert "Check for a full disk" in output
                assert "Traceback" not in output
                assert term.totals() == TOTALS
        assert failures >= 2
        assert reports(term) == undisturbed
