import json
import subprocess
import sys
from typing import NamedTuple

import pytest

from grader.course.catalog import Course
from grader.marking.reference import Reference
from tests.support import downloads
from tests.support.commands import ROOT
from tests.support.downloads import BRAM, JOSE, MIRA, Person, download, write

EVE = Person("666", "eve", "=cmd()|../<script>\x1b[2J", "Eve", "40666")
IDLE = Person("7", "idle", "Ida", "Idle", "40007")
POLICY = """
[exercises.03_logistic]
weight = 2

[[override]]
student = "1e5"
exercise = "03"
score = 1.25
reason = "Handed in on paper"
"""


class Graded(NamedTuple):
    out: object
    scores: dict
    max_score: float


@pytest.fixture(scope="session")
def sources():
    """A synthetic class: right, wrong with a hostile message, untouched, and right again."""
    exercise = Course(ROOT).find("03")
    right = Reference(exercise).source
    wrong = Reference(exercise).with_bodies({"sigmoid": "    raise ValueError('<script>\x1b[2J')"})
    return {MIRA: right, BRAM: wrong, JOSE: Reference(exercise).stub(), EVE: right}


@pytest.fixture(scope="session")
def graded(tmp_path_factory, sources):
    """That class, graded from plain folders, with one more student who handed in nothing."""
    folder = tmp_path_factory.mktemp("graded")
    roster = "id,name,login\n" + "".join(f"{p.sis},{p.name},{p.login}\n" for p in (*sources, IDLE))
    write(folder, {"course.toml": POLICY, "roster.csv": roster})
    write(folder / "class", download(downloads.plain, sources))
    command = ["grade", "class", "--roster", "roster.csv", "--seed", "1", "--jobs", "1"]
    subprocess.run([sys.executable, "-m", "grader", *command], cwd=folder, check=True)
    students = json.loads((folder / "grades/results.json").read_text())["students"]
    scores = {key: each["score"] for key, each in students.items()}
    most = students[MIRA.sis]["max_score"]
    assert most == scores[MIRA.sis] > scores[BRAM.sis] > scores[JOSE.sis] == 2.5
    return Graded(folder / "grades", scores, most)
