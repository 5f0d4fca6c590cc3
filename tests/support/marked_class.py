"""A synthetic class with items to mark, two assistants, and its grades in exact fractions."""

import csv
import json
import math
import re
import shutil
from fractions import Fraction
from typing import NamedTuple

import pytest

from grader.source.answers import PLACEHOLDER
from tests.support.term import COURSE, FLIP, NO_MEAN, NO_TOTAL, RIGHT, Term

WHY = "Why does the mean of no values fail?"
POLICY = f"""\
time_zone = "UTC"

[late]
percent_per_day = 10

[exercises.02_signs]
weight = 2

[assignments.hw1]
exercises = ["01", "02"]
due = "2026-03-04 17:00"

[assignments.hw1.items.why]
points = 3
question = "{WHY}"
rubric = {{ vague = 1, "no example" = 0.5 }}

[assignments.hw1.items.style]
points = 2
question = "Is the code easy to read?"
about = "code"
exercise = "01"
"""
EXCEPTIONS = """
[[extension]]
student = "s03"
assignment = "hw1"
due = 2026-03-09
reason = "Medical note"

[[bonus]]
student = "s00"
assignment = "hw1"
points = 1.25
reason = "Found our bug"
comment = "Thank you for the report."

[[comment]]
student = "s01"
exercise = "01"
text = "Come to the office hour."

[[excuse]]
student = "s04"
assignment = "hw1"
reason = "In hospital"

[[excuse]]
student = "s05"
exercise = "02"
reason = "Joined late"

[[override]]
student = "s06"
item = "hw1.why"
score = 2.75
reason = "Explained it in person"
"""
# What an assistant types for an answer or a file, and what that is worth.
ANSWERS = {
    "It divides by zero, as in mean([]).": ({"mark": "3", "comment": "Très bien, «exact»."}, 3),
    "It divides by zero.": ({"deductions": "No example"}, 2.5),
    "Because it is empty.": (
        {"deductions": "vague, no example", "comment": "Why?\nSay more."},
        1.5,
    ),
    "-1 is returned; =SUM(A1)": ({"mark": "0.25"}, 0.25),
    "": ({"mark": "0"}, 0),
}
FILES = {RIGHT: (10, 2), NO_TOTAL: (6, 0.5), NO_MEAN: (4, 1.5)}  # The tasks' points, and style's.


def answer_file(text, heading="## hw1: why (3 points)"):
    return f"# Answers for hw1\n\n{heading}\n\n> {WHY}\n\n{text or PLACEHOLDER}\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})


def as_saved(number, text):
    """The files of one answer and of 02, in one of the ways that they arrive."""
    asked = answer_file("").partition("\n\n")[2]
    return [
        {"hw1-answers.md": answer_file(text), "signs.py": FLIP},
        {
            "HW1-Answers (2).md.txt": "\ufeff" + answer_file(text).replace("\n", " \r\n"),
            "signs.py": FLIP,
        },
        {"answers.md": f"**1. Why**\n{text}", "signs.py": FLIP},
        {"02_signs.ipynb": notebook(("code", FLIP), ("markdown", asked), ("markdown", text))},
    ][number % 4]


class Pupil(NamedTuple):
    number: int

    id = property(lambda self: f"s{self.number:02}")
    name = property(lambda self: f"Ilka{chr(97 + self.number)} Tórvane{chr(97 + self.number)}")
    is_absent = property(lambda self: self.number == 19)
    # s18 hands in nothing, and has the work of s17's group.
    author = property(lambda self: 17 if self.number == 18 else self.number)
    answer = property(lambda self: list(ANSWERS)[self.author % 5])
    code = property(lambda self: list(FILES)[self.author % 3])
    days_late = property(lambda self: {2: 1, 3: 2, 11: 2, 17: 1}.get(self.author, 0))

    def scores(self):
        """By part. None if it is excused."""
        kept = 1 - Fraction(self.days_late * (self.number != 3), 10)
        tasks, style = FILES[self.code]
        earned = (tasks, 5, ANSWERS[self.answer][1], style)
        found = [rounded(Fraction(each) * kept * (not self.is_absent)) for each in earned]
        found[2] = Fraction("2.75") if self.number == 6 else found[2]
        found[1] = None if self.number == 5 else found[1]
        return dict(zip(PARTS, [None] * 4 if self.number == 4 else found, strict=True))

    def total(self, parts=None):
        counted = {
            k: v for k, v in self.scores().items() if v is not None and k in (parts or PARTS)
        }
        score = sum(PARTS[k][0] * v for k, v in counted.items()) + Fraction("1.25") * (
            self.number == 0
        )
        return score, sum(math.prod(PARTS[name]) for name in counted)


PARTS = {"01_sums": (1, 10), "02_signs": (2, 5), "hw1.why": (1, 3), "hw1.style": (1, 2)}
PUPILS = [Pupil(number) for number in range(20)]


def rounded(value):
    return Fraction(math.floor(value * 100 + Fraction(1, 2)), 100)


def handed_in(student, files, day=4):
    files = files | {"timestamp.txt": f"2026-03-{day:02} 12:00:00 UTC"}
    return {f"submitted/{student}/hw/{name}": text for name, text in files.items()}


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def write_sheet(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)


class Marking(Term):
    def sheet(self, name, turn=1):
        return self.out / f"marking/{turn}/{name}.csv"

    def filled(self, name, turn=1):
        """The assistant goes by the first student that a row names."""
        rows = read_sheet(self.sheet(name, turn))
        for row in rows:
            pupil = PUPILS[int(re.search(r"\(s(\d\d)\)", row["students"])[1])]
            is_written = row["item"] == "hw1.why"
            row |= ANSWERS[pupil.answer][0] if is_written else {"mark": str(FILES[pupil.code][1])}
        return rows

    def fill(self):
        for name in ("ann", "bob"):
            write_sheet(self.sheet(name), self.filled(name))

    def mark_everything(self):
        self.fill()
        return self.run("marks", "read")

    def item(self, student, name="hw1.why"):
        entry = self.students[student]["items"][name]
        return entry["status"], entry["score"]


@pytest.fixture(scope="session")
def _handed_out(tmp_path_factory):
    term = Marking(tmp_path_factory.mktemp("marking"))
    roster = "".join(
        f"{p.id},{p.name},{p.id}@example.edu,{'Heron' * (p.author == 17)}\n" for p in PUPILS
    )
    term.write(
        COURSE
        | {"course.toml": POLICY + EXCEPTIONS, "roster.csv": f"id,name,email,group\n{roster}"}
    )
    for each in PUPILS[:18]:
        files = {"sums.py": each.code} | as_saved(each.number, each.answer)
        term.write(handed_in(each.id, files, 4 + each.days_late), "week")
    term.grade("week", "--roster=roster.csv", "--jobs=1")
    term.run("marks", "write", "--for=ann", "--for=bob")
    return term


@pytest.fixture
def marking(_handed_out, tmp_path):
    """A copy in which the class is graded, and Ann and Bob have their empty sheets."""
    return Marking(shutil.copytree(_handed_out.root, tmp_path / "marking"))
