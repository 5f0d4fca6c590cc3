"""The kernel's half of a graded cell under `nbgrader autograde`. It holds no secret.

The hidden checks run in a process of their own, on the notebook's file, so that nothing which the
student's code prints or raises during them can reach the feedback page.
"""

import json
import logging
import math
import subprocess
import sys
from functools import cache
from pathlib import Path

HIDDEN = "mlkata_hidden"  # Beside nbgrader's source/, which students never get.
RUNTIME = "mlkata.pyz"  # Beside each notebook: all that its visible checks need.
MARKER = "grader.integrations.nbgrader.autograde"  # In the instructor's installed kit.


def score(exercise: str, task: str) -> float:
    """Print what the student may know, and return the points for nbgrader to record."""
    # We are imported from inside RUNTIME. The current folder is no guide: cells may change it.
    notebook = Path(__file__).parents[3] / f"{exercise}.ipynb"
    try:
        points, feedback = _marks(notebook, notebook.stat().st_mtime_ns)[task]
    except (OSError, ValueError, KeyError, subprocess.CalledProcessError) as error:
        # An exception would be the student's zero. Too high a score makes nbgrader stop instead.
        cause = getattr(error, "stderr", None) or repr(error)
        logging.getLogger("IPKernelApp").error("ML Kata could not grade %s: %s", notebook, cause)
        return math.inf
    print(feedback)
    return float(points)


@cache
def _marks(notebook: Path, version: int) -> dict[str, tuple[float, str]]:
    done = subprocess.run(
        [sys.executable, "-P", "-m", MARKER, notebook],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        encoding="utf-8",
        errors="replace",
    )
    return json.loads(done.stdout)  # type: ignore[no-any-return]
