"""`similarity.csv` and its page, from the real command."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing

from benchmarks.copies import answers_to
from tests.support.commands import ROOT
from tests.support.hostile import NASTY
from tests.support.logistic import LOGISTIC

FILES = answers_to(LOGISTIC)
LOUD = FILES["w33"].replace("    return ", f"    return (  # {NASTY}\n) and ", 1)


def hand_in(folder, files):
    for student, text in files.items():
        (folder / student).mkdir(parents=True)
        (folder / student / "logistic.py").write_text(text, encoding="utf-8")


def listed(out):
    with (out / "similarity.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {(row["first"], row["second"]): row for row in csv.DictReader(stream)}


def test_a_term_with_copies_groups_and_an_earlier_year(grader, tmp_path):
    out = tmp_path / "grades"
    hand_in(tmp_path / "old", {"zoe": FILES["w02"]})
    grader("grade", "old", "--out=2026")
    before = (tmp_path / "2026/gradebook.sqlite").read_bytes()
    files = {"ann": "w20", "bob": "w20-disguised", "cy": "w07", "di": "w07", "ed": "w02-disguised"}
    files = {student: FILES[name] for student, name in files.items()} | {"flo": FILES["w03"]}
    hand_in(tmp_path / "class", files | {"gus": LOGISTIC.reference.read_text(encoding="utf-8")})
    (tmp_path / "roster.csv").write_text("id,group\ncy,1\ndi,1\nann,2\nbob,3\nhal,3\n")
    assert "no gradebook" in grader("grade", "class", "--earlier=old", status=2).stderr

    said = grader("grade", "class", "--roster=roster.csv", "--earlier=2026").stdout
    pairs = listed(out)
    origins = {pair: row["second_from"] for pair, row in pairs.items()}
    assert origins == {
        ("ann", "bob"): "this class",
        ("ed", "zoe"): "../2026",
        ("gus", "reference"): "solutions",
    }
    assert "markers" in pairs["gus", "reference"]["notes"]
    assert "Possible copies: 3 pairs" in said
    assert (tmp_path / "2026/gradebook.sqlite").read_bytes() == before
    results = json.loads((out / "results.json").read_bytes())["students"]
    assert results["gus"]["score"] == results["ann"]["score"] == results["bob"]["score"] == 20
    page = (out / "feedback/ann.html").read_text(encoding="utf-8").lower()
    assert not [word for word in ("bob", "similarity", "copies", "alike") if word in page]

    # New groups do not make a pair of an old one, and a renamed student is followed.
    (tmp_path / "roster.csv").write_text("id,group\ncy,1\ndi,2\n")
    grader("grade", "--stored", "--roster=roster.csv")
    assert "Possible copies: 3 pairs" in grader("student", "rename", "bob", "al").stdout
    assert listed(out).keys() == {("al", "ann"), ("ed", "zoe"), ("gus", "reference")}
    grader("undo")
    assert listed(out) == pairs
    shutil.rmtree(tmp_path / "2026")
    assert "no longer searched" in grader("grade", "--stored").stdout
    assert ("ed", "zoe") not in listed(out)


def test_only_a_group_for_this_exercise_is_no_pair(grader, tmp_path):
    out, roster = tmp_path / "grades", tmp_path / "roster.csv"
    hand_in(tmp_path / "class", dict.fromkeys(("ann", "bob", "cy"), FILES["w07"]))
    roster.write_text("id,login,group\n101,ann,A\n102,bob,A\n103,cy,B\n")  # Not the folders' ids.
    grader("grade", "class", "--roster=roster.csv")
    assert listed(out).keys() == {("ann", "cy"), ("bob", "cy")}

    (tmp_path / "next/cy").mkdir(parents=True)
    shutil.copy(ROOT / "solutions/01_linear/linear.py", tmp_path / "next/cy")
    roster.write_text("id,group\nann,A\nbob,B\ncy,A\n")
    grader("grade", "next", "-e01", "--roster=roster.csv")
    grader("grade", "--stored")
    assert {("ann", "cy"), ("bob", "cy")} <= listed(out).keys()


def test_an_earlier_year_may_have_ungraded_files(grader, tmp_path):
    hand_in(tmp_path / "old", {"zoe": FILES["w02"]})
    grader("grade", "old", "--out=2026")
    with closing(sqlite3.connect(tmp_path / "2026/gradebook.sqlite")) as database, database:
        database.execute("DELETE FROM results")  # As a run that was cut short leaves it.
    hand_in(tmp_path / "class", {"ed": FILES["w02-disguised"], "flo": FILES["w03"]})
    grader("grade", "class", "--earlier=2026")
    assert listed(tmp_path / "grades").keys() == {("ed", "zoe")}


def test_the_page_marks_what_is_shared_and_text_stays_text(grader, tmp_path, page):
    other = "<img src=x onerror=alert(1)>"
    hand_in(tmp_path / "class", {"=1+1": LOUD, other: LOUD})
    grader("grade", "class")
    assert listed(tmp_path / "grades").keys() == {(other, "'=1+1")}
    page.goto((tmp_path / "grades/similarity.html").as_uri())
    assert other in page.inner_text("summary")
    assert "<script>alert(1)</script>" in page.inner_text(".sides")
    assert page.locator("img, script").count() == 0
    left, right = (page.locator("pre").nth(n) for n in (0, 1))
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert left.inner_text().startswith("def sigmoid")
    assert page.locator("pre .rare").count() > 20
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
