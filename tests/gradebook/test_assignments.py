"""A run covers one assignment, and changes no other's grades."""

import csv

import pytest

from tests.support.term import COURSE, FLIP, NO_MEAN, NO_TOTAL, RIGHT, STUB, Term

DECLARED = '[assignments.hw1]\nexercises = ["01"]\n[assignments.hw2]\nexercises = ["signs"]\n'
WEEK_1 = {"a/sums.py": RIGHT, "b/sums.py": NO_MEAN, "c/sums.py": STUB, "a/signs.py": FLIP}
WEEK_2 = {f"{each}/sums.py": NO_TOTAL for each in "abc"} | {
    f"{each}/signs.py": FLIP for each in "abc"
}


@pytest.fixture
def fresh(tmp_path):
    term = Term(tmp_path)
    term.write(COURSE)
    return term


@pytest.mark.parametrize("policy", ["", DECLARED], ids=["undeclared", "declared"])
def test_neither_next_weeks_file_nor_last_weeks_moves_a_grade(fresh, policy):
    fresh.policy(policy)
    for _ in range(2):
        fresh.grade(fresh.write(WEEK_1, "week1"), "-j1")
        assert fresh.totals() == {"a": 10, "b": 4, "c": 0}
        assert fresh.students["a"]["max_score"] == 10
    fresh.write(WEEK_2, "week2")
    for download in ("week2", "week2", "week1"):
        fresh.grade(download, "-j1")
        assert fresh.totals() == {"a": 15, "b": 9, "c": 5}

    fresh.write({"c/sums.py": RIGHT}, "week2")
    assert "Say with -a or -e" in fresh.grade("week2", status=2)
    fresh.grade(fresh.write({"c/sums.py": RIGHT, "c/signs.py": FLIP}, "late"))
    assert fresh.totals() == {"a": 15, "b": 9, "c": 15}
    fresh.grade("week2", *(["-a", "hw1"] if policy else ["-e", "01"]), "-j1")
    assert fresh.totals() == {"a": 11, "b": 11, "c": 15}


def test_a_late_student_who_worked_ahead_sets_no_assignment(fresh):
    fresh.grade(fresh.write(WEEK_1, "week1"), "-j1")
    fresh.write({"c/sums.py": RIGHT, "c/signs.py": FLIP}, "late")
    assert "02_signs (1 student)" in fresh.grade("late", status=2)
    assert "Left out 1 new file for 02_signs" in fresh.grade("late", "-e", "01")
    assert fresh.totals() == {"a": 10, "b": 4, "c": 10}


def test_moodles_numbers_tell_which_assignment_a_worksheet_is_for(fresh):
    header = "Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade)\n"
    for week, files in ((5, {"sums.py": NO_MEAN}), (6, {"sums.py": RIGHT, "signs.py": FLIP})):
        fresh.write({f"{week}.csv": f"{header}Participant {week}1,Ana,s1,,5,-\n"})
        download = fresh.write(files, f"week{week}/Ana_{week}1_assignsubmission_file")
        fresh.grade(download.partition("/")[0], "--roster", f"{week}.csv", "-j1")
    for week, grade in ((5, "2.00"), (6, "5.00")):
        fresh.run("export", "moodle", f"{week}.csv")
        (row,) = csv.DictReader((fresh.out / "moodle.csv").read_text().splitlines())
        assert row["Grade"] == grade
