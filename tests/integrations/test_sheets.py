import csv
import io
import json
import shutil
import zipfile

import pytest

from tests.support import downloads
from tests.support.downloads import BRAM, MIRA, download, write
from tests.support.graded_class import EVE

CANVAS = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Homework 1 (88310),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,100.00,(read only)
"Tolvane, Mira",40117,00417,m_tolvane,ML,4.50,17.50,87.50
"Okwendo, Bram",40152,417,bram-o,ML,,,
"de Núñez, José",40188,1e5,jnunez,ML,-1.00,,
{EVE.first},40666,666,eve,ML,3.00,EX,
"Idle, Ida",40007,7,idle,ML,2.00,12.00,
"Other, Section",40001,1,other,ML 2,1.00,55.00,
"Student, Test",40999,,5f1c9a,ML,,,
"""
WORKSHEET = f"""\
Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Mira Tolvane,00417,Submitted for grading,,50.00,Yes,"2 March 2026, 9:07 PM",-,
Participant 12,Bram Okwendo,417,Submitted for grading,1.00,50.00,Yes,-,-,"- Good
start"
Participant 13,José de Núñez,1e5,Submitted for grading,9.00,50.00,No,-,-,
Participant 14,{EVE.first},666,Submitted for grading,,50.00,Yes,-,-,
Participant 15,Ida Idle,7,No submission,,50.00,Yes,-,-,
Participant 16,Other Section,1,No submission,33.00,50.00,Yes,-,-,Seen
"""


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def without(rows, *columns):
    return [[text for n, text in enumerate(row) if n not in columns] for row in rows]


@pytest.fixture
def export(grader, graded, tmp_path):
    """Export into a template, and give the new file's text and what was printed."""

    def run(system, template, *options, out=graded.out, status=0):
        write(tmp_path, {"lms.csv": template})
        done = grader(
            "export", system, "lms.csv", "--out", out, "--to=up.csv", *options, status=status
        )
        assert (tmp_path / "lms.csv").read_bytes() == template.encode()
        text = (tmp_path / "up.csv").read_bytes().decode() if status == 0 else None
        return text, done.stdout + done.stderr

    return run


def test_canvas_gets_scaled_totals_in_one_column_and_loses_no_grade(export, graded):
    text, printed = export("canvas", CANVAS, "--column", "homework 1")
    scaled = [
        f"{graded.scores[key] * 100 / graded.max_score:.2f}" for key in ("00417", "417", "1e5")
    ]
    rows, before = cells(text), cells(CANVAS)
    assert [row[5] for row in rows] == ["Homework 1 (88310)", "100.00", *scaled]
    assert without(rows, 5) == [before[line][:5] for line in (0, 2, 3, 4, 5)]
    assert "A different grade was replaced (1): Tolvane, Mira" in printed
    assert "\x1b" not in printed


def test_canvas_gets_a_new_column_unless_one_has_the_exercises_name(export, graded):
    text, printed = export("canvas", CANVAS)
    rows = cells(text)
    totals = [f"{graded.scores[key]:.2f}" for key in ("00417", "417", "1e5", "666", "7")]
    assert [row[5:] for row in rows] == [
        [e] for e in ("03_logistic", f"{graded.max_score:.2f}", *totals)
    ]
    assert rows[5][0] == "'=cmd()|../<script>\\x1b[2J"
    assert "Given 0, with nothing to grade (1): Idle, Ida" in printed

    named = cells(export("canvas", CANVAS.replace("Homework 1", "03 Logistic"))[0])
    assert (named[0][5], named[2][5]) == ("03 Logistic (88310)", "100.00")


def test_canvas_with_semicolons_decimal_commas_and_a_byte_order_mark(export):
    rows = [[text.replace(".00", ",00") for text in row] for row in cells(CANVAS)]
    csv.writer(saved := io.StringIO(), delimiter=";").writerows(rows)
    text, _ = export("canvas", "\ufeff" + saved.getvalue(), "--column", "88310")
    assert text.startswith("\ufeffStudent;ID;")
    assert [row[5] for row in cells(text, ";")[1:3]] == ["100,00", "100.00"]


def test_someone_with_work_but_no_row_is_named(export):
    _, printed = export(
        "canvas", "".join(line for line in CANVAS.splitlines(True) if "Bram" not in line)
    )
    assert "NOT ENTERED, since no row is theirs (1): Bram Okwendo (417)" in printed


def test_moodle_gets_its_worksheet_and_each_students_own_page(export, graded, tmp_path):
    rows = cells(export("moodle", WORKSHEET)[0])
    bram = f"{graded.scores['417'] * 50 / graded.max_score:.2f}"
    assert [row[4] for row in rows[1:]] == ["50.00", bram, "9.00", "50.00", "0.00", "33.00"]
    assert without(rows, 1, 4) == without(cells(WORKSHEET), 1, 4)
    assert rows[4][1].startswith("'=cmd()")

    folders = {
        "Mira Tolvane_11": "00417",
        "Bram Okwendo_12": "417",
        "José de Núñez_13": "1e5",
        "cmd script 2J_14": "666",
    }
    with zipfile.ZipFile(tmp_path / "up-feedback.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            f"{folder}_assignsubmission_file_/feedback.html": (
                graded.out / f"feedback/{student}.html"
            ).read_bytes()
            for folder, student in folders.items()
        }


def test_an_anonymous_moodle_assignment_goes_round_by_participant_number(
    export, grader, graded, sources, tmp_path
):
    shutil.copytree(graded.out.parent, tmp_path, dirs_exist_ok=True)
    files = {
        f"Participant_{p.number}_assignsubmission_file/logistic.py": sources[p]
        for p in (MIRA, BRAM)
    }
    grader("grade", write(tmp_path / "moodle.zip", files))
    worksheet = "Identifier,Grade,Maximum grade,Last modified (grade)\n" + "".join(
        f"Participant {person.number},,{graded.max_score},-\n" for person in (BRAM, MIRA)
    )
    rows = cells(export("moodle", worksheet, out="grades")[0])
    assert [float(row[1]) for row in rows[1:]] == [graded.scores["417"], graded.scores["00417"]]


def test_two_ids_for_one_row_enter_nothing(export, grader, graded, sources, tmp_path):
    shutil.copytree(graded.out.parent, tmp_path, dirs_exist_ok=True)
    grader(
        "grade",
        write(
            tmp_path / "c.zip",
            download(downloads.canvas, {MIRA._replace(last="Wed"): sources[BRAM]}),
        ),
    )
    assert {"00417", "40117"} < json.loads((tmp_path / "grades/results.json").read_text())[
        "students"
    ].keys()
    text, printed = export("canvas", CANVAS, "--column", "Homework 1", out="grades")
    assert "Tolvane" not in text
    assert "match one row (1): 00417 and 40117" in printed


@pytest.mark.parametrize(
    ("system", "template", "options", "cause"),
    [
        ("canvas", CANVAS, ["--column", "Homework 2"], "It has: Quiz (1), Homework 1 (88310)"),
        ("canvas", CANVAS, ["--to", "lms.csv"], "would overwrite"),
        ("canvas", WORKSHEET, [], "not a Canvas gradebook"),
        ("moodle", CANVAS, [], "not a Moodle grading worksheet"),
        ("moodle", WORKSHEET.replace("Maximum Grade", "Scale"), [], "no maximum grade"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_call_names_the_cause_and_writes_nothing(
    export, tmp_path, system, template, options, cause
):
    assert cause in export(system, template, *options, status=2)[1]
    assert [path.name for path in tmp_path.iterdir()] == ["lms.csv"]
