"""Running the real command, and waiting for it."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def grader(tmp_path):
    """Run the real command in a scratch folder, and insist on its exit status."""

    def run(*arguments, status=0, cwd=tmp_path, **options):
        command = [sys.executable, "-m", "grader", *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def wait_until(condition, seconds=120):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.01)
    return found


def needs(is_present, what):
    """Skip on a machine that lacks something, but never in CI, which installs all of it."""
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
