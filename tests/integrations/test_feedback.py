"""Feedback goes back to the LMS, and a group is never wiped out."""

import ast
import io
import json
import zipfile

from tests.support.downloads import write, zipped
from tests.support.term import NO_MEAN, RIGHT, VISIBLE_SUITE

CANVAS = (
    'Student,ID,Section,HW (5)\n"Ruíz, Ana",71,A,\n"Li, Bo",72,A,\n"Oh, Cy",73,A,\n"X, Di",74,A,\n'
)
EXPORT = ("export", "canvas", "lms.csv", "--column", "HW")


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_canvas_gets_each_upload_back_with_the_feedback_in_comments(fresh):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": NO_MEAN}]})
    uploads = {
        "ruízana_LATE_71_901_sums-1.py": NO_MEAN,
        "libo_72_902_submission.zip": zipped({"01_sums/sums.py": NO_MEAN}),
        "ohcy_73_903_hw.ipynb": notebook,
    }
    fresh.write(VISIBLE_SUITE)
    fresh.write({"lms.csv": CANVAS})
    fresh.grade(write(fresh.root / "hw.zip", uploads), "--roster", "lms.csv", "-j1")
    fresh.run(*EXPORT)
    assert [*fresh.exported("canvas", "ID", "HW (5)").values()] == ["4.00"] * 3 + ["0.00"]
    back = files_in((fresh.out / "canvas-feedback.zip").read_bytes())
    script, archive, cells = (back.pop(name) for name in uploads)
    assert not back
    for text in (
        script.decode(),
        files_in(archive)["01_sums.py"].decode(),
        json.loads(cells)["cells"][0]["source"],
    ):
        assert text.startswith("# Feedback on 01_sums: 4 / 10\n")
        assert "Did you divide" in text
        assert "call       mean(" in text
        assert "918273" not in text
        assert ast.dump(ast.parse(text)) == ast.dump(ast.parse(NO_MEAN))


def test_canvas_group_work_gets_no_zero_until_the_members_are_known(fresh):
    groups = "name,canvas_user_id,group_name\nAna Ruíz,71,Herons\nBo Li,72,Herons\nCy Oh,73,Owls\n"
    fresh.write({"lms.csv": CANVAS, "groups.csv": groups, "hw/herons_71_901_sums.py": RIGHT})
    fresh.grade("hw", "--roster", "lms.csv", "-j1")
    assert "this is group work" in fresh.run(*EXPORT)
    assert fresh.exported("canvas", "ID", "HW (5)") == {"71": "10.00"}
    fresh.grade("hw", "--roster", "groups.csv")
    fresh.run(*EXPORT)
    assert fresh.exported("canvas", "ID", "HW (5)") == {"71": "10.00", "72": "10.00", "73": "0.00"}


def test_a_canvas_group_of_one_holds_back_no_zero(fresh):
    groups = "name,canvas_user_id,group_name\nAna Ruíz,71,Herons\nBo Li,72,Owls\nCy Oh,73,Owls\n"
    fresh.write({"lms.csv": CANVAS, "groups.csv": groups, "hw/herons_71_901_sums.py": RIGHT})
    fresh.grade("hw", "--roster", "groups.csv", "-j1")
    fresh.run(*EXPORT)
    assert fresh.exported("canvas", "ID", "HW (5)") == {"71": "10.00", "72": "0.00", "73": "0.00"}
    assert "Group work with" not in fresh.page("71")


def test_an_export_after_nothing_but_a_refused_run_says_to_grade(fresh):
    fresh.write({"lms.csv": CANVAS, "hw/notes.txt": ""})
    fresh.grade("hw", status=2)
    assert "holds no grades yet" in fresh.run(*EXPORT, status=2)


def test_a_moodle_group_and_a_student_with_one_number_stay_apart(fresh):
    header = "Identifier,Full name,ID number,Group,Grade,Maximum Grade,Last modified (grade)\n"
    rows = "Participant 7,Ana,a,Herons,,10,-\nParticipant 9,Cy,c,,,10,-\n"
    sent = {"Herons_9": RIGHT, "Cy_9": NO_MEAN}
    fresh.write({f"hw/{name}_assignsubmission_file/sums.py": sent[name] for name in sent})
    fresh.write({"w.csv": header + rows})
    fresh.grade("hw", "--roster", "w.csv", "-j1")
    assert fresh.totals() == {"a": 10, "c": 4}


def test_canvass_anonymous_grading_is_named(fresh):
    fresh.write(
        {"lms.csv": CANVAS.replace(",A,\n", ",A,N/A\n"), "hw/anon_k3Xq9_901_sums.py": RIGHT}
    )
    assert "anonymous" in fresh.grade("hw", "--roster", "lms.csv", "-j1")
    assert "anonymous" in fresh.run(*EXPORT, status=2)
    fresh.write({"lms.csv": CANVAS})
    fresh.run(*EXPORT)
    assert not fresh.exported("canvas", "ID", "HW (5)")


def test_a_moodle_group_gets_one_page_under_its_own_number(fresh):
    header = "Identifier,Full name,ID number,Group,Grade,Maximum Grade,Last modified (grade)\n"
    rows = "Participant 7,Ana,a,Herons,,10,-\nParticipant 8,Bo,b,Herons,,10,-\n"
    rows += "Participant 9,Cy,c,Owls,,10,-\n"
    fresh.write({"w.csv": header + rows, "hw/Herons_9_assignsubmission_file/sums.py": RIGHT})
    fresh.policy(
        '[[override]]\nstudent="b"\nexercise="01"\nscore=1\nreason="Idle"\ncomment="See me"'
    )
    fresh.grade("hw", "--roster", "w.csv", "-j1")
    fresh.run("export", "moodle", "w.csv")
    assert fresh.exported("moodle", "ID number", "Grade") == {
        "a": "10.00",
        "b": "1.00",
        "c": "0.00",
    }
    ((name, page),) = files_in((fresh.out / "moodle-feedback.zip").read_bytes()).items()
    assert name == "Herons_9_assignsubmission_file_/feedback.html"
    assert b"See me" not in page
