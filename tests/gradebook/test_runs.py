"""What one run writes, and what further runs into the same folder keep and redo."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.term import FLIP, NO_MEAN, RIGHT, SIGNS_SUITE, STUB, TOTALS, stamped


def seed_of(term):
    with closing(sqlite3.connect(term.out / "gradebook.sqlite")) as database:
        return database.execute("SELECT value FROM settings WHERE name = 'seed'").fetchone()[0]


def test_results_follow_the_contract(term):
    assert term.totals() == TOTALS
    assert (term.out / "results.json").read_text().startswith('{"format": 1,')
    assert ".0," not in (term.out / "results.json").read_text()
    student = term.students["1e5"]
    assert (student["score"], student["max_score"]) == (4, 15)
    mean = student["exercises"]["01_sums"]["tasks"]["mean"]
    assert (mean["score"], mean["max_score"], mean["status"]) == (0, 6, "failed")
    assert mean["advice"] == "Did you divide by `n - 1`?"
    assert mean["advice"] in mean["message"]
    assert student["exercises"]["02_signs"]["tasks"]["flip"]["status"] == "missing"
    assert [row["id"] for row in term.rows] == ["00417", "1e5", "417", "zoe"]
    assert "Graded 6 files" in term.first_output


def test_a_rerun_grades_nothing_rewrites_no_page_and_loads_nothing_heavy(term):
    pages = {path: path.stat().st_ino for path in (term.out / "feedback").iterdir()}
    before = (term.out / "results.json").read_bytes(), seed_of(term)
    command = [sys.executable, "-X", "importtime", "-m", "grader", "grade", "class"]
    done = subprocess.run(command, cwd=term.root, capture_output=True, text=True, check=True)
    assert "Graded 0 files" in done.stdout
    assert "moved" not in done.stdout
    assert not {"numpy", "pytest", "sklearn"} & set(done.stderr.split())
    assert {path: path.stat().st_ino for path in pages} == pages
    assert ((term.out / "results.json").read_bytes(), seed_of(term)) == before


def test_deleted_reports_come_back_without_the_download(term):
    shutil.rmtree(term.out / "feedback")
    shutil.rmtree(term.root / "class")
    (term.out / "gradebook.csv").unlink()
    term.grade("--stored")
    assert term.totals() == TOTALS


def test_a_changed_file_is_the_only_one_regraded_and_its_move_is_printed(term):
    term.write({"class/1e5/sums.py": RIGHT + "# Fixed.\n"})
    output = term.grade("class")
    assert "Graded 1 file." in output
    assert "1e5, 01_sums: 4 → 10" in output
    assert term.totals() == TOTALS | {"1e5": 10}


def test_fixing_a_suite_regrades_that_exercise_for_everyone_and_overrides_survive(term):
    term.policy('[[override]]\nstudent = "1e5"\nexercise = "01"\nscore = 9\nreason = "Appeal"')
    negative = "\n\ndef test_flip_of_a_negative(student):\n    student.flip.given(-3).returns(3)\n"
    term.write({"solutions/02_signs/test_hidden_signs.py": SIGNS_SUITE + negative})

    output = term.grade("class", "-e", "01")
    assert "Graded 0 files" in output
    assert "changed after 02_signs had been graded" in output

    output = term.grade(term.write({"00417/signs.py": FLIP}, "one"))
    assert "Graded 2 files" in output
    assert "417, 02_signs: 5 → 0" in output
    assert term.totals() == TOTALS | {"417": 6, "1e5": 9}


def test_a_new_seed_regrades_and_is_kept_and_never_shown(term):
    output = term.grade("class", "--seed", 7355608123, "--jobs", 1)
    assert "Graded 6 files" in output
    assert "Graded 0 files" in term.grade("class")
    assert seed_of(term) == "7355608123"
    reports = [path for path in term.out.rglob("*.*") if path.suffix not in (".sqlite", "")]
    assert len(reports) == 9
    assert not any(
        "7355608123" in text for text in [output, *map(type(term.out).read_text, reports)]
    )


def test_a_broken_suite_zeroes_nobody_and_blocks_reading_until_it_is_mended(term):
    suite = "solutions/02_signs/test_hidden_signs.py"
    term.write({suite: SIGNS_SUITE.replace("-3", "99")})
    assert "suite is broken" in term.grade("class", status=1)
    assert term.totals() == TOTALS
    assert "did not finish" in term.run("explain", "417", status=1)
    term.write({suite: SIGNS_SUITE})
    term.grade("--stored")
    assert term.totals() == TOTALS


def test_one_late_student_leaves_the_others_and_a_look_alike_id_is_pointed_out(term):
    term.grade(term.write({"Zoe/sums.py": RIGHT}, "late"))
    assert term.totals() == TOTALS | {"Zoe": 10}
    assert len({entry["feedback"].lower() for entry in term.students.values()}) == 5


def test_next_weeks_exercise_is_added_and_other_ids_are_pointed_out(term):
    term.out = term.root / "weekly"
    term.grade("class", "-e", "01", "--out", "weekly", "--jobs", 1)
    term.grade(term.write({"u1/signs.py": FLIP, "zoe/signs.py": FLIP}, "week2"), "--out", "weekly")
    assert term.totals() == {"00417": 10, "417": 6, "1e5": 4, "zoe": 5, "u1": 5}


def test_a_stub_replaces_no_work(term):
    term.grade(term.write({"1e5/sums.py": STUB, "1e5/signs.py": FLIP}, "week2"), "-e1", "-e2")
    assert term.totals()["1e5"] == 4 + 5
    term.grade(term.write({"1e5/sums.py": STUB}, "only-a-stub"))
    assert term.totals()["1e5"] == 4 + 5


def test_grading_an_old_download_again_keeps_the_newer_attempt(term):
    term.grade(term.write(stamped("zoe", NO_MEAN, "2026-03-01 10:00:00 UTC"), "old"))
    term.grade(term.write(stamped("zoe", RIGHT, "2026-03-02 10:00:00 UTC"), "new"))
    term.grade("old")
    assert term.totals()["zoe"] == 10
    assert "kept the later attempt" in term.students["zoe"]["notes"][0]


def test_a_problem_is_listed_until_that_students_work_is_taken_in_again(term):
    output = term.grade(term.write({"zoe/essay.txt": "?", "417/sums.py": RIGHT}, "week"))
    assert "zoe: No work" in output
    term.grade(term.write({"zoe/signs.py": FLIP}, "other-exercise"), "-e", "02")
    assert term.students["zoe"]["problems"]
    term.grade(term.write({"zoe/sums.py": RIGHT}, "found"))
    assert "problems" not in term.students["zoe"]


def test_a_roster_adds_names_and_absentees_and_is_remembered(term):
    rows = "id,name\n00417,Mira Tolvané\n417,Bram Okwendo\n1e5,Ines Varga\n9,Absent Ash\n"
    term.write({"roster.csv": rows})
    output = term.grade("class", "--roster", "roster.csv")
    assert "Handed in nothing (1): Absent Ash (9)" in output
    assert "Not on the roster (1): zoe" in output
    assert term.rows[0]["name"] == "Mira Tolvané"
    term.grade(term.write({"9/sums.py": RIGHT}, "late"))
    assert term.totals() == TOTALS | {"9": 10}
    assert term.students["9"]["name"] == "Absent Ash"


def test_someone_who_left_the_roster_goes_unless_they_handed_in(term):
    term.write({"first.csv": "id,name\n9,Ash\nzoe,Zoe\n", "second.csv": "id,name\n417,Bram\n"})
    term.grade("--stored", "--roster", "first.csv")
    assert (term.out / "feedback/9.html").exists()
    term.grade("--stored", "--roster", "second.csv")
    assert term.totals() == TOTALS
    assert not (term.out / "feedback/9.html").exists()


def test_a_moodle_student_stays_one_row_when_the_worksheet_comes_later(term):
    term.grade(term.write({"Ana Ruiz_5821_assignsubmission_file/sums.py": RIGHT}, "moodle"))
    assert term.totals() == TOTALS | {"5821": 10}
    header = "Identifier,Full name,Email address,Grade,Last modified (grade)"
    term.write({"worksheet.csv": f"{header}\nParticipant 5821,Ana Ruiz,a@x.edu,,-\n"})
    term.grade("moodle", "--roster", "worksheet.csv")
    assert term.totals() == TOTALS | {"a@x.edu": 10}


def test_own_work_is_graded_but_never_mixed_with_a_class(term):
    assert "holds a class's grades" in term.grade(status=2)
    assert term.totals() == TOTALS
    term.out = term.root / "mine"
    term.grade("--out", "mine", "--jobs", 1)
    assert term.totals() == {"me": 9}
    term.grade(term.write({"ann/signs.py": FLIP}, "one"), "--out", "mine")
    assert term.totals() == {"ann": 5}
    assert term.students["ann"]["max_score"] == 5
    assert [path.name for path in (term.out / "feedback").iterdir()] == ["ann.html"]


def test_the_output_folder_is_not_taken_for_a_student(term):
    term.out = shutil.move(term.out, term.root / "class/grades")
    term.grade("class", "--out", term.out)
    assert term.totals() == TOTALS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "no folder or zip at nowhere"),
        (["essays"], "Found no student's work"),
        (["class", "-e", "sumz"], "Did you mean 01_sums?"),
        (["class", "--jobs", "0"], "--jobs: must be"),
        (["class", "--out", "theirs"], "could overwrite theirs/gradebook.csv"),
        (["--stored", "--out", "nowhere"], "holds no gradebook"),
    ],
)
def test_a_wrong_call_is_named_and_changes_nothing(term, arguments, message):
    term.write(
        {"essays/ann/essay.txt": "?", "essays/bo/essay.txt": "?", "theirs/gradebook.csv": "x"}
    )
    before = (term.out / "gradebook.sqlite").read_bytes()
    assert message in term.grade(*arguments, status=2)
    assert (term.out / "gradebook.sqlite").read_bytes() == before
    assert (term.root / "theirs/gradebook.csv").read_text() == "x"
    assert not (term.root / "nowhere").exists()
