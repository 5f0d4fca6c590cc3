"""Work is graded against its own course, wherever the command is run."""

import shutil
import zipfile

import pytest

from grader.course.catalog import Course
from grader.course.identity import MARK, mark_of
from tests.support.term import (
    COURSE,
    FORMAT_1,
    RIGHT,
    SIGNS_SUITE,
    STORED_TOTALS,
    TOTALS,
    Term,
    restore,
)


@pytest.fixture
def other(tmp_path):
    """A course with the same exercises and another suite."""
    term = Term(tmp_path / "other")
    term.write(COURSE | {"solutions/02_signs/test_hidden_signs.py": SIGNS_SUITE + "# Mended.\n"})
    return term


def test_a_gradebook_remembers_its_course(term, other, tmp_path):
    stored = ("--stored", "--out", term.out)
    assert term.grade(*stored, cwd=tmp_path).startswith(f"Course: {term.root}\n")
    assert "Passed" in term.run("explain", "00417", "--out", term.out, cwd=tmp_path)
    assert f"--course {term.root}" in other.grade(*stored, status=2)
    assert "Graded 2 files" in other.grade(*stored, "--course", ".", "-j1")
    other.root.rename(tmp_path / "moved")
    assert "that was at" in term.grade(*stored, status=2)
    assert "Graded 0 files" in term.grade(*stored, cwd=tmp_path / "moved")
    assert term.totals() == TOTALS


def test_a_new_gradebook_beside_an_own_course_asks(term, tmp_path):
    assert f"--course {term.root}" in term.grade("term/class", cwd=tmp_path, status=2)


def test_a_gradebook_of_format_1_finds_its_course_or_asks(term, tmp_path):
    restore(term.out, FORMAT_1)
    (away := tmp_path / "far/away").mkdir(parents=True)
    shutil.copy(term.out / "gradebook.sqlite", away)
    assert "--course" in term.grade("--stored", "--out", ".", cwd=away, status=2)
    term.grade("--stored", "--out", term.out, "-j1", cwd=away)
    assert term.totals() == STORED_TOTALS


def test_marks_of_another_course_stop_a_class_and_hold_up_one_student(term, other):
    ours, theirs = (mark_of(Course(each.root).find("02")) for each in (term, other))
    files = {f"{each}/sums.py": RIGHT for each in ("417", "1e5", "zoe")}
    term.write(files | {f"417/{MARK}": theirs, f"1e5/{MARK}": theirs, f"zoe/{MARK}": ours}, "hw")
    assert "released from another course" in term.grade("hw", status=2)
    term.write({f"1e5/{MARK}": ours}, "hw")
    assert "settle 1 417" in term.grade("hw")
    assert term.totals() == TOTALS | {"1e5": 10, "zoe": 10}
    term.grade("hw/417", "--course", ".")
    assert term.totals() == TOTALS | {"417": 15, "1e5": 10, "zoe": 10}
    assert "Nothing is unsettled" in term.run("settle")


def test_a_release_carries_its_mark_into_the_submission(grader, tmp_path):
    grader("release", "out", "-e", "03")
    grader("submit", cwd=tmp_path / "out")
    with zipfile.ZipFile(tmp_path / "out/submission.zip") as archive:
        assert archive.read(f"03_logistic/{MARK}").decode() == mark_of(Course.locate().find("03"))
