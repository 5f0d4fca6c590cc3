"""An instructor's folder around a tiny course, driven through the real command."""

import csv
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.commands import ROOT

SUMS = '''\
def total(values):
    """Add the values up."""
    ### BEGIN SOLUTION
    return sum(values) + 0 * len("reference-only")
    ### END SOLUTION


def mean(values):
    """The total over the count."""
    ### BEGIN SOLUTION
    return total(values) / len(values)
    ### END SOLUTION
'''
SUMS_SUITE = """\
def test_total_of_secret_values(student, rng):
    student.total.given([918273, 645, int(rng.integers(10**6, 10**7))]).matches_reference()


def test_mean_of_secret_values(student):
    student.mean.given([918273, 645]).returns(459459)
"""
SUMS_MISTAKES = """\
[[mistake]]
task = "mean"
name = "one too few"
right = "len(values)"
wrong = "(len(values) - 1)"
advice = "Did you divide by `n - 1`?"
"""
SIGNS = '''\
def flip(x):
    """Change the sign."""
    ### BEGIN SOLUTION
    return -x
    ### END SOLUTION
'''
SIGNS_SUITE = "def test_flip_of_a_positive(student):\n    student.flip.given(3).returns(-3)\n"


def manifest(title, module, **tasks):
    head = f'title = "{title}"\nmodule = "{module}"\n'
    return head + "".join(f'[[task]]\nname = "{k}"\npoints = {v}\n' for k, v in tasks.items())


def sums(total="return sum(values)", mean="return total(values) / len(values)"):
    return f"def total(values):\n    {total}\n\n\ndef mean(values):\n    {mean}\n"


RIGHT = sums()  # 10 of 10
NO_TOTAL = sums(total="return values[99]")  # 6
NO_MEAN = sums(mean="return total(values) / (len(values) - 1)")  # 4
STUB = sums("raise NotImplementedError", "raise NotImplementedError")
FLIP = "def flip(x):\n    return -x\n"  # 5 of 5
ABS = "def flip(x):\n    return -abs(x)\n"  # Also 5, until the suite is improved.

COURSE = {
    "exercises/01_sums/exercise.toml": manifest("Sums", "sums", total=4, mean=6),
    "exercises/01_sums/sums.py": NO_MEAN,
    "solutions/01_sums/sums.py": SUMS,
    "solutions/01_sums/test_hidden_sums.py": SUMS_SUITE,
    "solutions/01_sums/mistakes.toml": SUMS_MISTAKES,
    "exercises/02_signs/exercise.toml": manifest("Signs", "signs", flip=5),
    "exercises/02_signs/signs.py": FLIP,
    "solutions/02_signs/signs.py": SIGNS,
    "solutions/02_signs/test_hidden_signs.py": SIGNS_SUITE,
}
# Advice, a marked line and a failing call all come from a visible suite.
VISIBLE_SUITE = {
    "exercises/01_sums/test_sums.py": """\
def test_total_of_two(student):
    student.total.given([3, 4]).returns(7)


def test_mean_of_three(student):
    student.mean.given([1, 2, 6]).returns(3)
"""
}
CLASS = {
    "00417/sums.py": RIGHT,
    "00417/signs.py": FLIP,
    "417/sums.py": NO_TOTAL,
    "417/signs.py": ABS,
    "1e5/sums.py": NO_MEAN,
    "zoe/sums.py": STUB,
}
TOTALS = {"00417": 15, "417": 11, "1e5": 4, "zoe": 0}


FORMAT_1 = (ROOT / "tests/stored/gradebook-1.sql").read_text(encoding="utf-8")
STORED_TOTALS = {"00417": 19, "1e5": 4, "417": 7.5, "9": 0, "zoe": 0}


def restore(folder, script):
    shutil.rmtree(folder / "backups", ignore_errors=True)
    (folder / "gradebook.sqlite").unlink(missing_ok=True)
    with closing(sqlite3.connect(folder / "gradebook.sqlite")) as database:
        database.executescript(script)


def stamped(student, source, time, filename="sums.py"):
    """A submission in nbgrader's layout, which records when it came."""
    return {f"{student}/hw/{filename}": source, f"{student}/hw/timestamp.txt": time}


class Term:
    def __init__(self, root):
        self.root = root
        self.out = root / "grades"

    def write(self, files, under=""):
        for name, text in files.items():
            path = self.root / under / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="")
        return under

    def policy(self, text):
        self.write({"course.toml": text})

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "grader", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, **({"cwd": self.root} | pipes | options))

    def run(self, *arguments, status=0, **options):
        process = self.start(*arguments, **options)
        output, _ = process.communicate()
        assert process.returncode == status, output
        assert "Traceback" not in output
        return output

    def grade(self, *arguments, **options):
        return self.run("grade", *arguments, **options)

    @property
    def students(self):
        return json.loads((self.out / "results.json").read_text())["students"]

    @property
    def rows(self):
        with (self.out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    @property
    def class_page(self):
        return (self.out / "class.html").read_text(encoding="utf-8")

    def exported(self, system, key, column):
        text = (self.out / f"{system}.csv").read_text(encoding="utf-8-sig")
        return {row[key]: row[column] for row in csv.DictReader(text.splitlines()) if row[key]}

    def outputs(self):
        paths = [self.out / name for name in ("results.json", "gradebook.csv", "class.html")]
        return {path.name: path.read_bytes() for path in (*paths, *self.out.glob("feedback/*"))}

    def page(self, student):
        return (self.out / self.students[student]["feedback"]).read_text(encoding="utf-8")

    def totals(self):
        """Everyone's total, having checked that the JSON, the CSV and both pages agree on it."""
        students, class_page = self.students, self.class_page
        for (student, entry), row in zip(students.items(), self.rows, strict=True):
            page = (self.out / entry["feedback"]).read_text(encoding="utf-8")
            link = re.escape(f'<th scope="row"><a href="{entry["feedback"]}">')
            score = str(entry["score"])
            is_wholly_excused = entry["max_score"] == 0 and "EX" in row.values()
            shown = (
                row["score"],
                re.search(r'id="total">([^<]*)', page)[1],
                re.findall(f"{link}.*?<td>([^<]*)", class_page)[-1],  # The term's view is last.
            )
            assert shown == (score, score, "EX" if is_wholly_excused else score), student
        return {student: entry["score"] for student, entry in students.items()}


@pytest.fixture
def fresh(tmp_path):
    """The course, with nothing graded yet."""
    term = Term(tmp_path / "fresh")
    term.write(COURSE)
    return term


@pytest.fixture(scope="session")
def _graded(tmp_path_factory):
    term = Term(tmp_path_factory.mktemp("graded"))
    term.write(COURSE)
    term.first_output = term.grade(term.write(CLASS, "class"))
    return term


@pytest.fixture
def term(_graded, tmp_path):
    """A copy in which CLASS is graded. Its files' results are known, so reusing them is cheap."""
    copy = Term(shutil.copytree(_graded.root, tmp_path / "term"))
    copy.first_output = _graded.first_output
    return copy
