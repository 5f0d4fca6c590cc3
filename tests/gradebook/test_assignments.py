"""A run covers one assignment, and changes no other's grades."""

import csv

import pytest

from tests.support.term import FLIP, NO_MEAN, NO_TOTAL, RIGHT, STUB

DECLARED = '[assignments.hw1]\nexercises = ["01"]\n[assignments.hw2]\nexercises = ["signs"]\n'
WEEK_1 = {"a/sums.py": RIGHT, "b/sums.py": NO_MEAN, "c/sums.py": STUB, "a/signs.py": FLIP}
WEEK_2 = {f"{each}/sums.py": NO_TOTAL for each in "abc"} | {
    f"{each}/signs.py": FLIP for each in "abc"
}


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


def test_the_summary_does_not_repeat_last_weeks_problems(fresh):
    assert "work.rar" in fresh.grade(
        fresh.write(WEEK_1 | {"d/work.rar": "Rar!\x1a\x07\0"}, "week1")
    )
    assert "work.rar" not in fresh.grade(fresh.write(WEEK_2, "week2"))
    assert "work.rar" in fresh.students["d"]["problems"][0]


def test_a_late_student_who_worked_ahead_sets_no_assignment(fresh):
    fresh.grade(fresh.write(WEEK_1, "week1"), "-j1")
    fresh.write({"c/sums.py": RIGHT, "c/signs.py": FLIP}, "late")
    assert "grader grade late -e 01_sums  # 01_sums (1 student)" in fresh.grade("late", status=2)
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
    assert "worksheet for 01_sums" in fresh.run("export", "moodle", "5.csv", "-e", "02", status=2)
    fresh.policy('time_zone = "UTC"\n[exercises.02]\ndue = 2026-03-04')
    assert "another assignment's" in fresh.grade("week6", "--roster", "5.csv", "-e2", status=2)


def test_a_declared_assignment_has_a_deadline_extensions_and_a_column(fresh):
    fresh.policy(
        'time_zone = "Asia/Manila"\n[late]\npercent_per_day = 10\n'
        '[assignments.hw]\nexercises = ["01", "02"]\ndue = "2026-03-04 21:30"\n'
        '[[extension]]\nstudent = "c"\nassignment = "hw"\ndue = 2026-03-09\nreason = "Ill"\n'
    )
    files = {}
    for student, day in (("a", 4), ("b", 5), ("c", 8)):
        attempt = f"hw_{student}_attempt_2026-03-0{day}-21-07-45"
        files[f"{attempt}.txt"] = f"Name: S ({student})\nAssignment: hw\nDate: 9:07:45 PM PST\n"
        files |= {f"{attempt}_sums.py": RIGHT, f"{attempt}_signs.py": FLIP}
    course, assignment, read, *_ = fresh.grade(fresh.write(files, "bb"), "-j1").splitlines()
    assert course == f"Course: {fresh.root}"
    assert assignment.startswith("Assignment: hw (01_sums, 02_signs), due 4 Mar 2026, 21:30 PST.")
    assert read == "Read bb (Blackboard)."
    assert fresh.totals() == {"a": 15, "b": 13.5, "c": 15}

    fresh.write({"lms.csv": "Student,ID,SIS Login ID,Section,Quiz (1),HW (2)\nS,7,b,ML,3,\n"})
    fresh.run("export", "canvas", "lms.csv", "-a", "hw")
    assert fresh.exported("canvas", "ID", "HW (2)") == {"7": "13.50"}
    assert "It has hw." in fresh.grade("bb", "-a", "hw9", status=2)


def test_a_download_without_the_named_assignment_is_refused(fresh):
    fresh.write({"a/sums.py": RIGHT}, "week1")
    assert "no work on 02_signs" in fresh.grade("week1", "-e", "02", status=2)
